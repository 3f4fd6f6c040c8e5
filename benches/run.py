"""Measures lifescript against its peers, and writes the tables of docs/performance.md, which says what it needs.

Exits with 1 if a row misses its target or its results differ.
"""

import argparse
import json
import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

from auto import TABLE as AUTO
from cells import ROWS as CELL_ROWS
from cliffs import ROWS as CLIFF_ROWS
from ecosystems import ROWS as ECOSYSTEM_ROWS
from front_ends import TABLES as FRONT_ENDS
from harness import Bench, Mismatch, Row, Table
from lifelib_rows import ROWS as LIFELIB_ROWS
from readers import TABLE as READERS

ROWS = CELL_ROWS + LIFELIB_ROWS + ECOSYSTEM_ROWS + CLIFF_ROWS
TABLES = [AUTO, READERS, *FRONT_ENDS]
ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs/performance.md"
STAGES = {
    "cells": "Cells",
    "models": "Agents and fields",
    "cliffs": "Off the tabulated path",
    "memory": "Memory",
}
HEADER = "| row | workload | steps | peer | theirs | ours | ratio | target |\n|---|---|--:|---|--:|--:|--:|--:|"
OPENING, CLOSING = "<!-- benches/run.py writes {} from here -->", "<!-- to here -->"


def machine(bench: Bench) -> str:
    cpu = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    summary = json.loads(bench.run(bench.lifescript("life", "--steps", 0, "--json")))
    clock = "processor" if bench.cpu_time else "elapsed"
    return (
        f"{cpu[1] if cpu else 'Unknown processor'}, {os.cpu_count()} cores, "
        f"`{summary['simd']}`. Medians of {clock} time."
    )


def report(bench: Bench, row: Row) -> tuple[str, bool]:
    """Prints and gives the line of a row, and says whether it met its target."""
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
    line = f"| {' | '.join(cells)} |"
    print(line, flush=True)
    return line, met


def report_table(bench: Bench, table: Table) -> tuple[str, bool]:
    """The same for a whole table."""
    print(f"\n{table.header}")
    lines, all_met = [table.header], True
    for cells, met in table.lines(bench):
        lines.append(f"| {' | '.join(cells)} |")
        print(lines[-1], flush=True)
        all_met &= met
    return "\n".join(lines), all_met


def page_around(name: str) -> tuple[str, str, str]:
    """The page up to a part that is written here, that part, and the rest."""
    before, opening, rest = PAGE.read_text().partition(OPENING.format(name))
    part, closing, after = rest.partition(CLOSING)
    return before + opening, part, closing + after


def publish_table(name: str, text: str) -> None:
    before, _, after = page_around(name)
    PAGE.write_text(f"{before}\n\n{text}\n\n{after}")


def publish_rows(measured_on: str, measured: dict[str, str]) -> None:
    """The rows that were not measured keep their lines."""
    _, tables, _ = page_around("rows")
    lines = {
        found[1]: found[0] for found in re.finditer(r"(?m)^\| `([\w-]+)` \|.*", tables)
    } | measured
    parts = [measured_on]
    for stage, title in STAGES.items():
        rows = [
            lines[row.name] for row in ROWS if row.stage == stage and row.name in lines
        ]
        parts += [f"### {title}", "\n".join([HEADER, *rows])]
    publish_table("rows", "\n\n".join(parts))


def main() -> int:
    names = list(STAGES) + [table.name for table in TABLES] + [row.name for row in ROWS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "rows",
        nargs="*",
        metavar="NAME",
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
    parser.add_argument(
        "--golly", type=Path, required=True, help="Golly 5's folder, with its bgolly"
    )
    parser.add_argument(
        "--mason", type=Path, required=True, help="a copy of ABMFrameworksComparison"
    )
    parser.add_argument(
        "--write", action="store_true", help="write the rows into docs/performance.md"
    )
    options = parser.parse_args()
    for needed in [options.golly / "bgolly", options.mason / "mason.22.jar"]:
        if not needed.is_file():
            parser.error(f"{needed} is missing")
    for unknown in set(options.rows) - set(names):
        parser.error(f"there is no row, stage or table called {unknown}")
    if not options.binary.is_file():
        parser.error(f"{options.binary} is missing: run `cargo build --release`")
    chosen = [
        row
        for row in ROWS
        if not options.rows or {row.name, row.stage} & set(options.rows)
    ]
    with tempfile.TemporaryDirectory() as folder:
        peers = options.golly.resolve(), options.mason.resolve()
        # Fresh from the linker, a program is cached in small pieces, and starts later than it does once installed.
        for program in (options.binary, options.golly / "bgolly"):
            shutil.copy(program, folder)
        binary = Path(folder, options.binary.name)
        bench = Bench(binary, Path(folder), options.cpu_time, *peers)
        measured_on = machine(bench)
        print(measured_on, HEADER, sep="\n\n")
        all_met = True
        for row in chosen:
            line, met = report(bench, row)
            all_met &= met
            if options.write:
                publish_rows(measured_on, {row.name: line})
        for table in TABLES:
            if not options.rows or table.name in options.rows:
                try:
                    text, met = report_table(bench, table)
                except Mismatch as mismatch:
                    print(f"{table.name}: {mismatch}", file=sys.stderr)
                    text, met = "**Failed.**", False
                all_met &= met
                if options.write:
                    publish_table(table.name, text)
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
