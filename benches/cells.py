"""The workloads of cell rules."""

import csv
import random
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from harness import PEERS, Bench, Command, Figures, Mismatch, Row, expect_equal, race

sys.path.append(str(Path(__file__).resolve().parent.parent / ".ci/golly"))

from oracle import Disagreement, expect_same, first_step

LIFE_SPELLINGS = {
    "rule": "rule B3/S23",
    "cells": "cells {\n dead -> alive if neighbours(alive) == 3\n alive -> dead if not (neighbours(alive) in 2..3)\n}",
    "table": "table permute {\n _ 1 1 1 0 0 0 0 0 -> 1\n 1 1 1 0 0 0 0 0 0 -> 1\n _ _ _ _ _ _ _ _ _ -> 0\n}",
}

Source = Callable[[Bench], Path]


def write_soup(bench: Bench, side: int, rule: str) -> Path:
    """A square of cells as RLE, each alive with chance one half."""
    chance, letters = random.Random(1), str.maketrans("01", "bo")
    lines = [f"x = {side}, y = {side}, rule = {rule}"]
    for y in range(side):
        cells = f"{chance.getrandbits(side):0{side}b}".translate(letters)
        runs = [
            f"{len(run)}{run[0]}" if run[1:] else run
            for run in re.findall("b+|o+", cells)
        ]
        runs.append("$" if y + 1 < side else "!")
        lines += (
            "".join(runs[start : start + 32]) for start in range(0, len(runs), 32)
        )
    return bench.write("soup.rle", "\n".join(lines) + "\n")


def soup(side: int, rule: str, torus: bool = True) -> Source:
    return partial(
        write_soup, side=side, rule=f"{rule}:T{side},{side}" if torus else rule
    )


def installed(name: str) -> Source:
    """A pattern of Golly's, whose versions keep some in different folders."""
    folder, _, file = name.partition("/")
    return lambda bench: next((bench.golly / "Patterns" / folder).rglob(file))


LANGTON = installed("Loops/Langtons-Loops.rle")
METAPIXEL = installed("HashLife/metapixel-galaxy.mc.gz")


def populations(path: Path) -> list[int]:
    with path.open() as table:
        return [int(row["population"]) for row in csv.DictReader(table)]


def bgolly(
    bench: Bench, algorithm: str, pattern: Path, steps: int, *options: object
) -> Command:
    end, rules = first_step(pattern) + steps, f"{bench.golly}/Rules/"
    return [
        bench.folder / "bgolly",
        "-a",
        algorithm,
        "-s",
        rules,
        "-m",
        end,
        *options,
        pattern,
    ]


@dataclass(frozen=True)
class Golly:
    """One pattern, run by both programs. bgolly takes all the steps at once: no smaller step is clearly quicker."""

    source: Source
    steps: int
    algorithm: str = "QuickLife"
    # A built-in example that we run in place of the same pattern.
    example: str = ""

    def commands(self, bench: Bench) -> tuple[Command, Command]:
        pattern = self.source(bench)
        theirs = bgolly(
            bench, self.algorithm, pattern, self.steps, "-i", self.steps, "-q", "-q"
        )
        options = "--steps", self.steps, "--rules-dir", bench.golly / "Rules"
        return bench.lifescript(self.example or pattern, *options), theirs

    def time(self, bench: Bench) -> Figures:
        self.check(bench)
        return race(bench, *self.commands(bench))

    def check(self, bench: Bench) -> Figures:
        """Compares the cells at the last step, and gives the times of that one run, which writes them."""
        ours, (*options, pattern) = self.commands(bench)
        kind = "mc" if ".mc" in Path(str(pattern)).suffixes else "rle"
        files = bench.folder / f"ours.{kind}", bench.folder / f"theirs.{kind}"
        first = bench.seconds([*ours, f"--{kind}", files[0]])
        second = bench.seconds([*options, "-o", files[1], pattern])
        try:
            expect_same(*files, "at the last step")
        except Disagreement as disagreement:
            raise Mismatch(disagreement) from disagreement
        return Figures(1000 * first, 1000 * second, "ms")

    def memory(self, bench: Bench) -> Figures:
        ours, theirs = map(bench.peak_mebibytes, self.commands(bench))
        return Figures(ours, theirs, "MiB")


@cache
def collection(bench: Bench) -> list[Figures]:
    """Golly's Larger than Life, History and Super patterns, from our worst to our best."""
    figures = []
    for folder, algorithm in [
        ("Larger-than-Life", "Larger than Life"),
        ("Super", "Super"),
    ]:
        for path in sorted((bench.golly / "Patterns" / folder).iterdir()):
            # A pattern that fills the plane, or has a wide radius, would take many minutes.
            for steps in (3, 30, 200, 1000):
                golly = Golly(installed(f"{folder}/{path.name}"), steps, algorithm)
                timed = golly.check(bench)
                if max(timed.ours, timed.theirs) > 500:
                    break
            else:
                timed = race(bench, *golly.commands(bench))
            figures.append(timed)
            print(
                f"  {path.name}, {steps} steps: {timed.theirs / timed.ours:.2f}",
                file=sys.stderr,
            )
    return sorted(figures, key=lambda one: one.theirs / one.ours)


def life_spelled(spelling: str, bench: Bench) -> Figures:
    start = write_soup(bench, 1024, "B3/S23")

    def command(name: str) -> Command:
        text = f'world 1024 x 1024 torus\n{LIFE_SPELLINGS[name]}\nstart {{ file "{start.name}" }}\n'
        return bench.lifescript(bench.write(f"{name}.rule", text), "--steps", 2000)

    return race_ourselves(bench, command(spelling), command("rule"))


def race_ourselves(
    bench: Bench, first: Command, second: Command, elapsed: bool = False
) -> Figures:
    expect_equal(
        bench.run([*first, "--pbm", "-"]),
        bench.run([*second, "--pbm", "-"]),
        "the cells",
    )
    return race(bench, first, second, elapsed)


def two_threads(bench: Bench) -> Figures:
    start = soup(4096, "B3678/S34678")(bench)
    two, one = (
        bench.lifescript(start, "--steps", 5000, threads=threads) for threads in (2, 1)
    )
    return race_ourselves(bench, two, one, elapsed=True)


def langton_csv(bench: Bench) -> Figures:
    ours = bench.lifescript("langton", "--steps", 3000, "--csv", "langton.csv")
    theirs = bgolly(bench, "RuleLoader", LANGTON(bench), 3000, "-i", 1)
    printed = re.findall(r"^[\d,]+: ([\d,]+)$", bench.run(theirs), re.MULTILINE)
    bench.run(ours)
    expected = [int(population.replace(",", "")) for population in printed]
    expect_equal(populations(bench.folder / "langton.csv"), expected, "the populations")
    return race(bench, ours, theirs)


def life_3d(bench: Bench) -> Figures:
    rule = bench.write(
        "3d.rule",
        "world 256 x 256 x 256 torus\nrule B4..7/S6..9\nstart { random 30% }\n",
    )
    ours = bench.lifescript(rule, "--steps", 200, "--seed", 1)
    theirs = [
        sys.executable,
        PEERS / "life3d.py",
        256,
        200,
    ]
    expected = [int(line) for line in bench.run([*theirs, "start.rle3"]).split()]
    bench.run([*ours, "--start", "start.rle3", "--csv", "3d.csv"])
    expect_equal(populations(bench.folder / "3d.csv"), expected, "the populations")
    return race(bench, ours, theirs)


def gif_commands(bench: Bench) -> tuple[Command, Command]:
    ours = bench.lifescript("langton", "--steps", 600, "--gif", "ours.gif")
    theirs = ["gifsicle", "-O2", "ours.gif", "-o", "theirs.gif"]
    for command in [ours, theirs, ["gifdiff", "ours.gif", "theirs.gif"]]:
        bench.run(command)
    return ours, theirs


def gif_size(bench: Bench) -> Figures:
    gif_commands(bench)
    ours, theirs = (
        (bench.folder / f"{side}.gif").stat().st_size / 1024
        for side in ("ours", "theirs")
    )
    return Figures(ours, theirs, "KiB")


def dense_memory(bench: Bench) -> Figures:
    rule = bench.write(
        "large.rule", "world 16384 x 16384 torus\nrule B3/S23\nstart { random 50% }\n"
    )
    peak = bench.peak_mebibytes(bench.lifescript(rule, "--steps", 100, "--seed", 1))
    return Figures(peak, 16384**2 / 2 / 2**20 + 16, "MiB")


LTL = "R5,C0,M1,S34..58,B34..45,NM"
TORUS = "1024² torus, "
HASHED = {
    "hash-soup": (
        "256² soup, `B3/S23`, infinite",
        Golly(soup(256, "B3/S23", torus=False), 2**20, "HashLife"),
    ),
    "metapixel": (
        "`metapixel-galaxy.mc.gz`",
        Golly(METAPIXEL, 2**20, "HashLife"),
    ),
    "primes": (
        "WireWorld's `primes.mc`",
        Golly(installed("WireWorld/primes.mc"), 2**20, "RuleLoader"),
    ),
    "langton-far": (
        "`langton.rule`",
        Golly(LANGTON, 2**15, "RuleLoader", "langton"),
    ),
}


def against_golly(
    name: str, stage: str, workload: str, golly: Golly, target: float
) -> Row:
    return Row(
        name, stage, workload, f"{golly.steps:,}", golly.algorithm, target, golly.time
    )


# fmt: off
ROWS = [
    against_golly("life", "cells", TORUS + "`B3/S23`", Golly(soup(1024, "B3/S23"), 2000), 20),
    against_golly("day-and-night", "cells", TORUS + "`B3678/S34678`", Golly(soup(1024, "B3678/S34678"), 2000), 20),
    Row("life-cells", "cells", "the same Life as `cells`", "2,000", "our `B3/S23`", 1 / 1.2, partial(life_spelled, "cells")),
    Row("life-table", "cells", "the same Life as a `table`", "2,000", "our `B3/S23`", 1 / 1.2, partial(life_spelled, "table")),
    against_golly("generations", "cells", TORUS + "`/2/3`", Golly(soup(1024, "/2/3"), 300, "Generations"), 200),
    Row("langton-csv", "cells", "`langton.rule --csv`", "3,000", "RuleLoader, `-i 1`", 3, langton_csv),
    Row("3d", "cells", "256³ torus, `B4..7/S6..9`", "200", "NumPy", 25, life_3d),
    Row("gif", "cells", "`langton.rule --gif`", "600", "`gifsicle -O2` on our GIF", 1, lambda bench: race(bench, *gif_commands(bench))),
    Row("gif-size", "cells", "the size of that GIF", "600", "`gifsicle -O2`", 1 / 1.3, gif_size),
    against_golly("hensel", "cells", TORUS + "`B3/S2-i34q`", Golly(soup(1024, "B3/S2-i34q"), 2000), 10),
    against_golly("ltl", "cells", f"{TORUS}`{LTL}`", Golly(soup(1024, LTL), 500, "Larger than Life"), 10),
    against_golly("large", "cells", "4096² torus, `B3678/S34678`", Golly(soup(4096, "B3678/S34678"), 500), 30),
    Row("threads", "cells", "the same, on two threads", "5,000", "our single thread", 1.7, two_threads),
    *(against_golly(name, "cells", workload, golly, 1.5) for name, (workload, golly) in HASHED.items() if golly.algorithm == "RuleLoader"),
    Row("patterns", "cells", "the median of Golly's Larger than Life, History and Super patterns", "up to 1,000", "Larger than Life; Super", 2, lambda bench: collection(bench)[len(collection(bench)) // 2]),
    Row("worst-pattern", "cells", "the worst of them", "up to 1,000", "Larger than Life; Super", 0.7, lambda bench: collection(bench)[0]),
    Row("dense-memory", "memory", "16,384² torus, `B3/S23`", "100", "4 bits a cell + 16 MiB", 1, dense_memory),
    *(Row(f"{name}-memory", "memory", workload, f"{golly.steps:,}", golly.algorithm, 1, golly.memory)
      for name, (workload, golly) in HASHED.items()),
]
# fmt: on
