"""The workloads of agents and chance.

The two sides draw different random numbers, so their results are compared as averages over the run.
"""

import csv
import sys
from pathlib import Path
from statistics import mean

from harness import Bench, Command, Figures, Mismatch, Row, alternate, race

PEERS = Path(__file__).resolve().parent / "peers"
# Averages of two seeds of one model differ by up to about half of this.
TOLERANCE = 0.1

Series = list[list[int]]


def history(bench: Bench, command: Command, columns: tuple[str, str]) -> Series:
    rows = csv.DictReader(bench.run([*command, "--csv", "-"]).splitlines())
    return [[int(row[column]) for column in columns] for row in rows][1:]


def expect_alike(ours: Series, printed: str) -> None:
    theirs = [line.split(",") for line in printed.splitlines() if "," in line]
    if len(ours) != len(theirs):
        raise Mismatch(f"{len(ours)} steps against {len(theirs)}")
    for column in range(2):
        one, other = (mean(int(row[column]) for row in side) for side in (ours, theirs))
        if abs(one - other) > TOLERANCE * other:
            raise Mismatch(f"mean populations differ: {one:.0f} against {other:.0f}")


def against_python(
    bench: Bench, ours: Command, columns: tuple[str, str], script: str, *words: int
) -> Figures:
    """The script times itself, to leave out its imports."""
    theirs: Command = [sys.executable, PEERS / script, *words]
    expect_alike(history(bench, ours, columns), bench.run(theirs))
    return alternate(
        lambda: bench.seconds(ours), lambda: float(bench.run(theirs).split()[-1])
    )


def wolf_sheep(bench: Bench, steps: int, scale: int = 1) -> Command:
    """`scale` multiplies the side of the world, and keeps the density of agents."""
    sizes = {
        "size": 100 * scale,
        "initial_sheep": 1000 * scale**2,
        "initial_wolves": 500 * scale**2,
    }
    settings = [f"--set={name}={value}" for name, value in sizes.items()]
    return bench.lifescript("wolf-sheep", "--seed", 1, "--steps", steps, *settings)


def against_mesa(bench: Bench) -> Figures:
    ours = wolf_sheep(bench, 100)
    return against_python(bench, ours, ("sheep", "wolf"), "wolf_sheep.py", 100)


def against_rust(bench: Bench) -> Figures:
    bench.run(["rustc", "--edition=2024", "-Copt-level=3", PEERS / "wolf_sheep.rs"])
    ours, theirs = wolf_sheep(bench, 1000), [bench.folder / "wolf_sheep", 1000]
    expect_alike(history(bench, ours, ("sheep", "wolf")), bench.run(theirs))
    return race(bench, ours, theirs)


def forest_fire(bench: Bench) -> Figures:
    world = ["--world", "1024x1024:torus"]
    ours = bench.lifescript("forest-fire", "--seed", 1, "--steps", 200, *world)
    return against_python(bench, ours, ("tree", "fire"), "forest_fire.py", 1024, 200)


def agent_scaling(bench: Bench) -> Figures:
    """The time of one agent's step, with the start-up of a run of no steps taken off."""

    def sampler(steps: int, scale: int) -> tuple[Command, Command, int]:
        run = wolf_sheep(bench, steps, scale)
        turns = sum(map(sum, history(bench, run, ("sheep", "wolf"))))
        return run, wolf_sheep(bench, 0, scale), turns

    def cost(run: Command, start_up: Command, turns: int) -> float:
        return (bench.seconds(run) - bench.seconds(start_up)) / turns

    many, few = sampler(30, 10), sampler(1000, 1)
    figures = alternate(lambda: cost(*many), lambda: cost(*few))
    return Figures(figures.ours * 1e6, figures.theirs * 1e6, "ns")


def agent_memory(bench: Bench) -> Figures:
    model = "world 100 x 100 torus\nagent a { energy = 1; each step { move random; energy += here(a) } }"

    def peak(agents: int) -> float:
        file = bench.write("crowd.rule", f"{model}\nstart {{ {agents} a }}")
        return bench.peak_mebibytes(bench.lifescript(file, "--steps", 3))

    return Figures((peak(2_000_000) - peak(0)) * 2**20 / 2_000_000, 100, "bytes")


MODEL = "`wolf-sheep.rule`"
ROWS = [
    Row("mesa", "ecosystems", MODEL, "100", "Mesa 3", 30, against_mesa),
    Row("rust", "ecosystems", MODEL, "1,000", "plain Rust", 0.4, against_rust),
    Row(
        "forest-fire",
        "ecosystems",
        "`forest-fire.rule` on a 1024² torus",
        "200",
        "NumPy",
        4,
        forest_fire,
    ),
    Row(
        "agent-scaling",
        "ecosystems",
        f"one agent's step in {MODEL}, from 150,000 agents",
        "30",
        "our own, from 1,500",
        0.5,
        agent_scaling,
    ),
    Row(
        "agent-memory",
        "memory",
        "each of 2 million agents with one property",
        "3",
        "the bound",
        1,
        agent_memory,
    ),
]
