"""The figures of the census, the Python module and the studio."""

import gzip
import re
import sys
from collections.abc import Iterator
from statistics import median

from harness import PEERS, Bench, Table

WEB = PEERS.parent.parent / "web"
SOUPS = 10_000
SMALL_WORLD = "world 1 x 1 torus; field f = 0"

Lines = Iterator[tuple[list[str], bool]]


def census(bench: Bench) -> Lines:
    command = [bench.binary, "census", "B3/S23", "--soups", SOUPS, "--threads", 1]
    seconds = median(bench.seconds(command) for _ in range(3))
    yield [f"{SOUPS:,} soups of Life, on one thread", f"{SOUPS / seconds:,.0f}"], True


def python(bench: Bench) -> Lines:
    def step(source: str, steps: int) -> str:
        setup = f"import lifescript; world = lifescript.World({source!r})"
        timeit = [sys.executable, "-m", "timeit", "-u", "usec", "-s", setup]
        printed = bench.run([*timeit, f"world.step({steps})"])
        return f"{float(re.findall(r'([0-9.e+]+) usec', printed)[0]) / steps:.2f}"

    changing = SMALL_WORLD + " { each step { f += 1 } }"
    for name, source in [
        ("one cell of a field", changing),
        ("the same with a hook", changing + "; hooks { fn after_step(world) {} }"),
    ]:
        yield [name, step(source, 1), step(source, 200)], True


def studio(bench: Bench) -> Lines:
    environment = ["env", f"LIFESCRIPT={bench.binary}"]
    printed = bench.run([*environment, "npm", "--prefix", WEB, "run", "measure"])
    page = (WEB / "dist/lifescript.html").read_bytes()
    for name, data in [("MB", page), ("MB, gzipped", gzip.compress(page))]:
        yield ["the file", name, f"{len(data) / 1e6:.2f}"], True
    for found in re.findall(r"(?m)^\| (.*) \| (.*) \| (.*) \|$", printed):
        yield list(found), True


# fmt: off
TABLES = [
    Table("census", "| work | soups a second |\n|---|--:|", census),
    Table("python", "| world | `step(1)`, µs | a step of `step(200)`, µs |\n|---|--:|--:|", python),
    Table("studio", "| work | figure | median |\n|---|---|--:|", studio),
]
# fmt: on
