"""B4..7/S6..9 on a torus in NumPy: life3d.py SIDE STEPS [START.rle3]

Given a file name, it also writes its start there and prints the population at every step.
"""

import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Cells = NDArray[np.uint8]


def step(cells: Cells) -> Cells:
    """Three separable sums count the cube around each cell, with the cell itself."""
    total = cells
    for axis in range(3):
        total = total + np.roll(total, 1, axis) + np.roll(total, -1, axis)
    # Bytes wrap round, so one comparison tests 4..7 for a dead cell and 7..10 for a live one.
    alive: NDArray[np.bool_] = total - cells * np.uint8(3) - np.uint8(4) < 4
    return alive.view(np.uint8)


def rle3(cells: Cells) -> str:
    side = len(cells)
    letters = np.where(cells, ord("o"), ord("b")).astype(np.uint8)
    layers = ("$\n".join(row.tobytes().decode() for row in layer) for layer in letters)
    header = f"3D version=1 size={side} pos=0,0,0\nx={side} y={side} z={side} rule=3D6..9/4..7\n"
    return header + "/\n".join(layers) + "!\n"


def main(side: int, steps: int, start: Path | None) -> None:
    cells = (np.random.default_rng(1).random((side,) * 3, np.float32) < 0.3).view(
        np.uint8
    )
    if start:
        start.write_text(rle3(cells))
    for _ in range(steps):
        if start:
            print(np.count_nonzero(cells))
        cells = step(cells)
    print(np.count_nonzero(cells))


if __name__ == "__main__":
    main(
        int(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3]) if sys.argv[3:] else None
    )
