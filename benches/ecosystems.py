"""The workloads of agents, fields and chance.

The two sides draw different random numbers, so their results are compared as averages over the run.
"""

import csv
import re
import sys
from functools import partial
from statistics import mean, median

from harness import (
    PEERS,
    WORKLOADS,
    Bench,
    Command,
    Figures,
    Mismatch,
    Row,
    alternate,
    expect_equal,
    race,
)

EXAMPLES = PEERS.parent.parent / "examples"
# Averages of two seeds of one model differ by up to about half of this.
TOLERANCE = 0.1

Series = list[list[float]]


def history(bench: Bench, command: Command, columns: tuple[str, str]) -> Series:
    rows = csv.DictReader(bench.run([*command, "--csv", "-"]).splitlines())
    return [[float(row[column]) for column in columns] for row in rows][1:]


def expect_alike(ours: Series, printed: str) -> None:
    theirs = [line.split(",") for line in printed.splitlines() if "," in line]
    if len(ours) != len(theirs):
        raise Mismatch(f"{len(ours)} steps against {len(theirs)}")
    for column in range(2):
        one, other = (
            mean(float(row[column]) for row in side) for side in (ours, theirs)
        )
        if abs(one - other) > TOLERANCE * other:
            raise Mismatch(f"the means differ: {one:.4g} against {other:.4g}")


def against_python(
    bench: Bench, ours: Command, columns: tuple[str, str], script: str, *words: int
) -> Figures:
    """The script times itself, to leave out its imports."""
    theirs: Command = [sys.executable, PEERS / script, *words]
    expect_alike(history(bench, ours, columns), bench.run(theirs))
    return alternate(lambda: bench.seconds(ours), lambda: bench.own_seconds(theirs))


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


def example(bench: Bench, name: str, *options: object, measures: str = "") -> Command:
    """A built-in example, with its own measures changed for these: the peers take none."""
    text = re.sub(
        r"(?m)^(measure|plot|histogram) .*\n",
        "",
        (EXAMPLES / f"{name}.rule").read_text().partition("\ntest ")[0],
    )
    file = bench.write(f"{name}-{len(measures)}.rule", f"{text}\n{measures}")
    return bench.lifescript(file, "--seed", 1, *options)


def check(
    bench: Bench,
    name: str,
    steps: int,
    options: Command,
    figures: tuple[str, str],
    theirs: Command,
) -> None:
    """A peer gives its figures for every step, or for the last."""
    printed = bench.run(theirs)
    every = 1 if printed.count(",") == steps else steps
    measures = (
        f"measure first_figure = {figures[0]}\nmeasure second_figure = {figures[1]}"
    )
    ours = example(
        bench, name, "--steps", steps, *options, "--every", every, measures=measures
    )
    expect_alike(history(bench, ours, ("first_figure", "second_figure")), printed)


def against_rust(
    name: str, steps: int, options: Command, figures: tuple[str, str], bench: Bench
) -> Figures:
    program = bench.folder / "models"
    if not program.exists():
        flags = ["--edition=2024", "-Copt-level=3", "-Ctarget-cpu=native"]
        bench.run(["rustc", *flags, "-o", program, PEERS / "rust/main.rs"])
    check(bench, name, steps, options, figures, [program, name, steps])
    return race(
        bench, example(bench, name, "--steps", steps, *options), [program, name, steps]
    )


def lenia(bench: Bench) -> Figures:
    options, theirs = (
        ["--set", "size=256"],
        [sys.executable, PEERS / "lenia.py", 256, 100],
    )
    check(bench, "smooth", 100, options, ("sum(life)", "max(life)"), theirs)
    ours = example(bench, "smooth", "--steps", 100, *options)
    return alternate(lambda: bench.seconds(ours), lambda: bench.own_seconds(theirs))


def against_mason(bench: Bench, run: Command, steps: int, model: str) -> Figures:
    """MASON's models print only their time, without their set-up. So our run is compared with our plain interpreter's."""
    rows = [*run, "--steps", steps, "--csv", "-", "--engine"]
    expect_equal(
        bench.run([*rows, "auto"]), bench.run([*rows, "reference"]), "the two paths"
    )
    classes = f"{bench.mason / model / 'Mason'}:{bench.mason / 'mason.22.jar'}"
    java = [
        "java",
        "-cp",
        classes,
        f"{model}_large",
        "-seed",
        1,
        "-for",
        steps,
        "-repeat",
        35,
        "-quiet",
    ]

    def warm() -> float:
        return (
            median(map(int, re.findall(r"JobTime: (\d+)", bench.run(java))[-25:])) / 1e9
        )

    return alternate(
        lambda: median(bench.stepping(run, steps) for _ in range(5)),
        warm,
        threaded=True,
    )


def schelling(bench: Bench) -> Figures:
    return against_mason(
        bench,
        bench.lifescript(WORKLOADS / "schelling-large.rule", "--seed", 1),
        20,
        "Schelling",
    )


def boids(bench: Bench) -> Figures:
    return against_mason(bench, bench.lifescript("boids", "--seed", 1), 100, "Flocking")


def forest_fire(bench: Bench) -> Figures:
    world = ["--world", "1024x1024:torus"]
    ours = bench.lifescript("forest-fire", "--seed", 1, "--steps", 200, *world)
    return against_python(bench, ours, ("tree", "fire"), "forest_fire.py", 1024, 200)


def agent_scaling(bench: Bench) -> Figures:
    """The time of one agent's step, with the start-up of a run of no steps taken off."""

    def sampler(steps: int, scale: int) -> tuple[Command, Command, float]:
        run = wolf_sheep(bench, steps, scale)
        turns = sum(map(sum, history(bench, run, ("sheep", "wolf"))))
        return run, wolf_sheep(bench, 0, scale), turns

    def cost(run: Command, start_up: Command, turns: float) -> float:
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


def boids_growth(bench: Bench) -> Figures:
    many, few = (
        example(bench, "boids", f"--set=birds={birds}", f"--set=size={size}")
        for birds, size in [(100_000, 2372), (10_000, 750)]
    )
    figures = alternate(lambda: bench.stepping(many, 5), lambda: bench.stepping(few, 5))
    return Figures(figures.ours / figures.theirs, 15, "times")


def sweep_threads(bench: Bench) -> Figures:
    sweep = [
        bench.binary,
        "sweep",
        "deer",
        "--vary",
        "regrow=0.01..0.1:0.01",
        "--runs",
        100,
        "--seed",
        1,
        "--csv",
        "-",
    ]
    two, one = ([*sweep, "--threads", threads] for threads in (2, 1))
    expect_equal(bench.run(two), bench.run(one), "the rows")
    return race(bench, two, one, elapsed=True)


def start_up(bench: Bench) -> Figures:
    return race(
        bench, bench.lifescript("life", "--steps", 0), [bench.binary, "--version"]
    )


MODEL, RUST, LARGE = "`wolf-sheep.rule`", "plain Rust", ["--world", "512x512:torus"]
# fmt: off
ROWS = [
    Row("schelling", "models", "`schelling-large.rule`", "20", "MASON 22", 4, schelling),
    Row("boids", "models", "`boids.rule`", "100", "MASON 22", 2, boids),
    Row("mesa", "models", MODEL, "100", "Mesa 3", 30, against_mesa),
    Row("wolf-sheep", "models", MODEL, "1,000", RUST, 0.67, partial(against_rust, "wolf-sheep", 1000, [], ("count(sheep)", "count(wolf)"))),
    Row("ants", "models", "`ants.rule`", "1,000", RUST, 0.5, partial(against_rust, "ants", 1000, [], ("delivered", "count(ant)"))),
    Row("sugarscape", "models", "`sugarscape.rule`", "1,000", RUST, 0.5, partial(against_rust, "sugarscape", 1000, [], ("count(forager)", "mean(forager.metabolism)"))),
    Row("gray-scott", "models", "`gray-scott.rule` on 512²", "500", RUST, 0.7, partial(against_rust, "gray-scott", 500, LARGE, ("sum(u)", "sum(v)"))),
    Row("ising", "models", "`ising.rule` on 512²", "100", RUST, 0.5, partial(against_rust, "ising", 100, LARGE, ("count(up)", "count(_ where cell == east)"))),
    Row("lenia", "models", "`smooth.rule` on 256²", "100", "NumPy, by FFT", 0.5, lenia),
    Row("forest-fire", "models", "`forest-fire.rule` on a 1024² torus", "200", "NumPy", 4, forest_fire),
    Row("agent-scaling", "models", f"one agent's step in {MODEL}, from 150,000 agents", "30", "our own, from 1,500", 0.5, agent_scaling),
    Row("boids-growth", "models", "100,000 boids against 10,000, at one density", "5", "the bound", 1, boids_growth),
    Row("sweep", "models", "a sweep of 1,000 runs of `deer.rule`, on two threads", "", "our single thread", 1.7, sweep_threads),
    Row("start-up", "models", "`life.rule`", "0", "our `--version`", 1 / 3, start_up),
    Row("agent-memory", "memory", "each of 2 million agents with one property", "3", "the bound", 1, agent_memory),
]
# fmt: on
