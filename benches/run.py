"""Measures lifescript against its peers, and prints the table of docs/performance.md.

Needs Linux, bgolly, gifsicle, GNU time, rustc, NumPy and Mesa. Exits with 1 if a row misses its target or its results differ.
"""

import argparse
import json
import os
import re
import sys
import tempfile
from pathlib import Path

from cells import ROWS as CELL_ROWS
from ecosystems import ROWS as ECOSYSTEM_ROWS
from harness import Bench, Mismatch, Row

ROWS = CELL_ROWS + ECOSYSTEM_ROWS
ROOT = Path(__file__).resolve().parent.parent


def machine(bench: Bench) -> str:
    cpu = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    summary = json.loads(bench.run(bench.lifescript("life", "--steps", 0, "--json")))
    clock = "processor" if bench.cpu_time else "elapsed"
    return (
        f"{cpu[1] if cpu else 'Unknown processor'}, {os.cpu_count()} cores, "
        f"`{summary['simd']}`. Medians of {clock} time."
    )


def report(bench: Bench, row: Row) -> bool:
    """Prints the line of a row, and says whether it met its target."""
    try:
        figures = row.measure(bench)
    except Mismatch as mismatch:
        print(f"{row.name}: {mismatch}", file=sys.stderr)
        met, results = False, ["", "", "**failed**"]
    else:
        ratio = figures.theirs / figures.ours
        met = ratio >= row.target
        shown = f"{ratio:.0f}" if ratio >= 20 else f"{ratio:.2f}"
        results = [
            figures.show(figures.theirs),
            figures.show(figures.ours),
            shown if met else f"**{shown}, missed**",
        ]
    cells = [
        f"`{row.name}`",
        row.workload,
        row.steps,
        row.peer,
        *results,
        f"{row.target:.3g}",
    ]
    print("|", " | ".join(cells), "|", flush=True)
    return met


def main() -> int:
    names = sorted({row.stage for row in ROWS}) + [row.name for row in ROWS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "rows",
        nargs="*",
        metavar="ROW_OR_STAGE",
        help=f"all by default: {', '.join(names)}",
    )
    parser.add_argument(
        "--binary", type=Path, default=ROOT / "target/release/lifescript"
    )
    parser.add_argument(
        "--cpu-time",
        action="store_true",
        help="count processor time, on a busy machine",
    )
    options = parser.parse_args()
    for unknown in set(options.rows) - set(names):
        parser.error(f"there is no row or stage called {unknown}")
    if not options.binary.is_file():
        parser.error(f"{options.binary} is missing: run `cargo build --release`")
    chosen = [
        row
        for row in ROWS
        if not options.rows or {row.name, row.stage} & set(options.rows)
    ]
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options.binary.resolve(), Path(folder), options.cpu_time)
        print(machine(bench), end="\n\n")
        print("| row | workload | steps | peer | theirs | ours | ratio | target |")
        print("|---|---|--:|---|--:|--:|--:|--:|")
        missed = [row for row in chosen if not report(bench, row)]
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
