"""`--engine auto` against each fixed engine. It may take 1.5 times as long as the best, plus 20 ms."""

import json
import resource
import subprocess
import sys
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from cells import Source, installed, soup, write_soup
from harness import Bench, Table

ROOT = Path(__file__).resolve().parent.parent
ROUNDS = 3
# A fixed engine is stopped once it has taken this many times as long as auto, in whole seconds.
PATIENCE = 2


@dataclass(frozen=True)
class Workload:
    name: str
    source: Source
    steps: str
    bounded: bool = False
    # Whether the cells are counted after every step, so that the steps come one at a time.
    counted: bool = False


def example(name: str) -> Source:
    return lambda _: ROOT / "examples" / f"{name}.rule"


def open_soup(side: int, rule: str = "B3/S23") -> Source:
    return soup(side, rule, torus=False)


GUN = installed("Life/Guns/p59-gun-with-Snark-reflectors.rle")
BREEDER = installed("Life/Breeders/breeder.lif")
PRIMES = installed("WireWorld/primes.mc")
# fmt: off
WORKLOADS = [
    *(Workload("256² soup", open_soup(256), steps) for steps in ("100", "5000", "2^16", "2^20")),
    Workload("1024² soup", open_soup(1024), "10000"),
    *(Workload("glider gun", GUN, steps) for steps in ("3000", "2^30")),
    Workload("glider gun", GUN, "10000", counted=True),
    *(Workload("breeder", BREEDER, "3000", counted=counted) for counted in (False, True)),
    *(Workload("Langton's loop", example("langton"), steps) for steps in ("1000", "2^15")),
    Workload("Langton's loop", example("langton"), "3000", counted=True),
    *(Workload("WireWorld primes", PRIMES, steps) for steps in ("500", "2^16")),
    Workload("WireWorld primes", PRIMES, "5000", counted=True),
    Workload("metapixel galaxy", installed("HashLife/metapixel-galaxy.mc.gz"), "2^14"),
    Workload("32² soup, `B2/S`", open_soup(32, "B2/S"), "1500"),
    Workload("64² soup, `/2/3`", open_soup(64, "/2/3"), "1500"),
    Workload("full 256² torus", soup(256, "B3/S23"), "100000", bounded=True),
    *(Workload("full 1024² torus", soup(1024, "B3/S23"), steps, bounded=True) for steps in ("2000", "20000")),
    Workload("full 1024² torus", soup(1024, "B3/S23"), "5000", bounded=True, counted=True),
    Workload("64² soup, 8192² torus", partial(write_soup, side=64, rule="B3/S23:T8192,8192"), "5000", bounded=True),
]
# fmt: on


def processor_time() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (used.ru_utime + used.ru_stime)


def measure(
    bench: Bench, workload: Workload, engine: str, seconds: int
) -> tuple[float, dict[str, object]] | None:
    """The least milliseconds and the summary, or None if it takes longer than `seconds`."""
    options = [
        "--steps",
        workload.steps,
        "--engine",
        engine,
        "--rules-dir",
        bench.golly / "Rules",
    ]
    options += ["--csv", "counts.csv"] if workload.counted else []
    command = bench.lifescript(workload.source(bench), *options, "--json")
    times = []
    for _ in range(ROUNDS):
        start = processor_time()
        ran = subprocess.run(
            ["prlimit", f"--cpu={seconds}", "--core=0", *map(str, command)],
            cwd=bench.folder,
            stdout=subprocess.PIPE,
            check=False,
        )
        if ran.returncode < 0:
            return None
        ran.check_returncode()
        times.append(processor_time() - start)
    return min(times), json.loads(ran.stdout)


def report(bench: Bench, workload: Workload) -> tuple[list[str], bool]:
    """The line of a workload, and whether auto kept to its bound."""
    auto = measure(bench, workload, "auto", 60)
    if auto is None:
        sys.exit(f"{workload.name}: auto took over a minute")
    seconds = int(PATIENCE * auto[0] / 1000) + 1
    engines = ["sparse", "dense" if workload.bounded else "hashlife"]
    fixed = {engine: measure(bench, workload, engine, seconds) for engine in engines}
    ended = [result for result in fixed.values() if result]
    best = min((time for time, _ in ended), default=1000.0 * seconds)
    agree = all(summary["population"] == auto[1]["population"] for _, summary in ended)
    met = agree and auto[0] <= 1.5 * best + 20
    shown = {
        engine: f"{result[0]:,.0f}" if result else f"over {seconds},000"
        for engine, result in fixed.items()
    }
    cells = [
        workload.name,
        workload.steps + (", `--csv`" if workload.counted else ""),
        *(shown.get(engine, "") for engine in ("dense", "sparse", "hashlife")),
        f"{auto[0]:,.0f}" + ("" if met else " **missed**" if agree else " **differs**"),
        str(auto[1]["engine"]),
    ]
    return cells, met


HEADER = "| workload | steps | dense | sparse | hashlife | auto | ends in |\n|---|---|--:|--:|--:|--:|---|"
TABLE = Table("auto", HEADER, lambda bench: (report(bench, one) for one in WORKLOADS))
