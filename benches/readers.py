"""Each reader on an input, and on one ten times as large."""

import gzip
import random
import resource
import struct
import subprocess
import zlib
from collections.abc import Callable, Iterator

from harness import Bench, Table

WIDTH = 1000
RUNS = 5


def soup(rows: int, dead: str, alive: str) -> Iterator[str]:
    chance, symbols = random.Random(1), str.maketrans("01", dead + alive)
    return (
        f"{chance.getrandbits(WIDTH):0{WIDTH}b}".translate(symbols) for _ in range(rows)
    )


def rle(rows: int) -> bytes:
    runs = (
        row.replace("bbb", "3b").replace("oo", "2o") for row in soup(rows, "b", "o")
    )
    return (f"x = {WIDTH}, y = {rows}\n" + "$\n".join(runs) + "!\n").encode()


def rle3(rows: int) -> bytes:
    ends = ("/" if y % 100 == 99 else "$" for y in range(rows))
    body = "".join(row + end + "\n" for row, end in zip(soup(rows, "b", "o"), ends))
    return f"3D version=1 world=P0,0,0\nx=0 y=0 z=0 rule=3D4,5/5\n{body}!".encode()


def drawn(
    opening: str, dead: str, alive: str, line: str = "{}\n"
) -> Callable[[int], bytes]:
    return lambda rows: (
        opening.format(rows) + "".join(map(line.format, soup(rows, dead, alive)))
    ).encode()


def life_106(rows: int) -> bytes:
    lines = (
        f"{x} {y}\n"
        for y, row in enumerate(soup(rows, "0", "1"))
        for x, cell in enumerate(row)
        if cell == "1"
    )
    return ("#Life 1.06\n" + "".join(lines)).encode()


def macrocell(leaves: int) -> bytes:
    """A tree whose leaves are random, so that nothing is shared."""
    chance, symbols = random.Random(1), str.maketrans("01", ".*")
    lines = [
        "".join(f"{byte:08b}$" for byte in chance.randbytes(8)).translate(symbols)
        for _ in range(leaves)
    ]
    level, below = 4, list(range(1, leaves + 1))
    while len(below) > 1:
        first = len(lines) + 1
        for at in range(0, len(below), 4):
            lines.append(" ".join(map(str, [level, *below[at : at + 4], 0, 0, 0][:5])))
        level, below = level + 1, list(range(first, len(lines) + 1))
    return ("[M2]\n" + "\n".join(lines) + "\n").encode()


def raw_pbm(rows: int) -> bytes:
    return f"P4\n{WIDTH} {rows}\n".encode() + random.Random(1).randbytes(
        WIDTH // 8 * rows
    )


def png(rows: int) -> bytes:
    def chunk(data: bytes) -> bytes:
        return (
            struct.pack(">I", len(data) - 4)
            + data
            + struct.pack(">I", zlib.crc32(data))
        )

    chance = random.Random(1)
    pixels = zlib.compress(
        b"".join(b"\0" + chance.randbytes(WIDTH) for _ in range(rows))
    )
    header = struct.pack(">IIBBBBB", 8 * WIDTH, rows, 1, 0, 0, 0, 0)
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR" + header)
        + chunk(b"IDAT" + pixels)
        + chunk(b"IEND")
    )


def golly_table(rows: int) -> bytes:
    chance = random.Random(1)
    lines = (
        ",".join(str(chance.randrange(1, 16)) for _ in range(6)) + "\n"
        for _ in range(rows)
    )
    return (
        "n_states:16\nneighborhood:vonNeumann\nsymmetries:none\n" + "".join(lines)
    ).encode()


def golly_tree(width: int) -> bytes:
    chance = random.Random(1)
    sizes = [width, width // 16 + 1, 256, 16, 1]
    lines: list[str] = []
    below = range(16)
    for depth, size in enumerate(sizes, 1):
        first = len(lines)
        for node in range(size):
            spread = (below[(16 * node + state) % len(below)] for state in range(16))
            children = chance.choices(below, k=16) if depth == 1 else list(spread)
            children[0] *= (depth, node) != (1, 0)
            lines.append(" ".join(map(str, [depth, *children])) + "\n")
        below = range(first, len(lines))
    return (
        f"num_states=16\nnum_neighbors=4\nnum_nodes={len(lines)}\n" + "".join(lines)
    ).encode()


READERS: list[tuple[str, Callable[[int], bytes], int]] = [
    ("RLE", rle, 8000),
    ("RLE, gzipped", lambda rows: gzip.compress(rle(rows), 1), 20000),
    (
        "RLE in UTF-16 with CRLF",
        lambda rows: rle(rows).decode().replace("\n", "\r\n").encode("utf-16"),
        4000,
    ),
    ("RLE3", rle3, 4000),
    ("`.cells`", drawn("!\n", ".", "O"), 4000),
    ("Life 1.05", drawn("#Life 1.05\n#P 0 0\n", ".", "*"), 4000),
    ("Life 1.06", life_106, 400),
    ("MCell", drawn("#MCell 4.00\n", ".", "A", "#L {}$\n"), 8000),
    ("macrocell", macrocell, 30000),
    ("PBM, plain", drawn(f"P1\n{WIDTH} {{}}\n", "0", "1"), 8000),
    ("PBM, raw", raw_pbm, 8000),
    ("PNG", png, 1000),
    ("Golly table", golly_table, 10000),
    ("Golly tree", golly_tree, 6000),
]


def measure(bench: Bench, data: bytes) -> tuple[float, float]:
    """Milliseconds of processor time, and MiB at the peak."""
    path = bench.folder / "input"
    path.write_bytes(data)
    # GNU time starts the program from a small process. A child of this one would inherit its peak.
    command = ["/usr/bin/time", "-f", "%M", str(bench.binary), "check", str(path)]
    figures = []
    for _ in range(RUNS):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        peak = subprocess.run(
            command, capture_output=True, text=True, check=True
        ).stderr.split()[-1]
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
        figures.append((1000 * seconds, int(peak) / 1024))
    return min(time for time, _ in figures), min(peak for _, peak in figures)


def lines(bench: Bench) -> Iterator[tuple[list[str], bool]]:
    idle = measure(bench, b"o!")
    for name, make, size in READERS:
        inputs = [make(size), make(10 * size)]
        cells = [name, " → ".join(f"{len(data) / 2**20:.1f}" for data in inputs)]
        for small, large, base in zip(*(measure(bench, data) for data in inputs), idle):
            cells += [
                f"{small - base:.0f} → {large - base:.0f}",
                f"{(large - base) / (small - base):.1f}",
            ]
        yield cells, True


HEADER = "| reader | input, MiB | time, ms | ratio | memory, MiB | ratio |\n|---|--:|--:|--:|--:|--:|"
TABLE = Table("readers", HEADER, lines)
