"""examples/forest-fire.rule on a torus in NumPy: forest_fire.py SIDE STEPS

Prints the trees and fires of each step, then the seconds taken, which leave out importing NumPy.
"""

import sys
import time

import numpy as np


def main(side: int, steps: int) -> None:
    start = time.process_time()
    rng = np.random.default_rng(1)
    tree = rng.random((side, side), np.float32) < 0.4
    fire = np.zeros_like(tree)
    for _ in range(steps):
        # A cell is empty or a tree, never both, so one draw serves growth and lightning.
        draw = rng.random((side, side), np.float32)
        catches = draw < 0.00001
        for axis in range(2):
            catches |= np.roll(fire, 1, axis) | np.roll(fire, -1, axis)
        sprouts = ~(tree | fire) & (draw < 0.01)
        tree, fire = tree & ~catches | sprouts, tree & catches
        print(np.count_nonzero(tree), np.count_nonzero(fire), sep=",")
    print(time.process_time() - start)


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]))
