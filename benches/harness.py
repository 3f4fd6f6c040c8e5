"""Times whole processes, ours and a peer's in turn, and reports each workload as a line of a table."""

import os
import resource
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[object]

PEERS = Path(__file__).resolve().parent / "peers"
WORKLOADS = PEERS.parent / "workloads"

FEWEST_ROUNDS = 3
MOST_ROUNDS = 31
# Rounds go on for this long in any case: those of a short run would all fall in one of the machine's slow spells.
FEWEST_SECONDS = 2.0
# Quick workloads are repeated for this long, since they are the noisiest.
SECONDS_FOR_A_ROW = 6.0
# A row on several cores is slowed whenever one of them is, which can last for seconds.
SECONDS_UNPINNED = 30.0
# A side that has waited longer runs once untimed. A virtual machine gives idle memory back to its host, and is slow to regain it.
SECONDS_WARM = 1.0


class Mismatch(Exception):
    """A command failed, or the two sides did not get the same result."""


@dataclass(frozen=True)
class Bench:
    """Where the workloads run."""

    binary: Path
    folder: Path
    # Count processor time instead of elapsed time, which other work on the machine disturbs more.
    cpu_time: bool
    # The folder with Golly's `bgolly`, `Patterns` and `Rules`, and the one with MASON's jar and models.
    golly: Path = Path()
    mason: Path = Path()

    def lifescript(self, *arguments: object, threads: int = 1) -> Command:
        return [self.binary, "run", *arguments, "--threads", threads]

    def write(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(text)
        return self.folder / name

    def run(self, command: Command) -> str:
        """The standard output of a command that must succeed."""
        words = [str(word) for word in command]
        ran = subprocess.run(
            words, cwd=self.folder, capture_output=True, text=True, check=False
        )
        if ran.returncode != 0:
            raise Mismatch(
                f"{' '.join(words)} exited with {ran.returncode}:\n{ran.stderr}"
            )
        return ran.stdout

    def seconds(self, command: Command, elapsed: bool = False) -> float:
        def clock() -> float:
            if elapsed or not self.cpu_time:
                return time.perf_counter()
            used = resource.getrusage(resource.RUSAGE_CHILDREN)
            return used.ru_utime + used.ru_stime

        start = clock()
        self.run(command)
        return clock() - start

    def stepping(self, run: Command, steps: int) -> float:
        """The seconds of our run's steps alone: those of a run of none are taken off."""
        return self.seconds([*run, "--steps", steps]) - self.seconds(
            [*run, "--steps", 0]
        )

    def own_seconds(self, command: Command) -> float:
        """For a script that times itself, and prints that last."""
        return float(self.run(command).split()[-1])

    def peak_mebibytes(self, command: Command) -> float:
        # A child of Python would inherit Python's own peak, so GNU time starts the command.
        self.run(["/usr/bin/time", "-f", "%M", "-o", "peak.txt", *command])
        return int((self.folder / "peak.txt").read_text()) / 1024


@dataclass(frozen=True)
class Figures:
    """Ours and the peer's, in one unit. Less is better."""

    ours: float
    theirs: float
    unit: str

    def show(self, amount: float) -> str:
        digits = 0 if amount >= 100 else 1
        return f"{amount:,.{digits}f} {self.unit}"


@dataclass(frozen=True)
class Row:
    name: str
    stage: str
    workload: str
    steps: str
    peer: str
    # The least that the peer's figure divided by ours may be.
    target: float
    # Checks that both sides agree, raising Mismatch if not, and then measures them.
    measure: Callable[[Bench], Figures]


@dataclass(frozen=True)
class Table:
    """Figures that have no peer, and a table of their own on the page."""

    name: str
    header: str
    # The cells of each line, and whether it met its aim.
    lines: Callable[[Bench], Iterator[tuple[list[str], bool]]]


def alternate(
    ours: Callable[[], float], theirs: Callable[[], float], threaded: bool = False
) -> Figures:
    """The medians of two measurements in seconds, taken in turn.

    Unless they are `threaded`, both run on one core, since the cores of a shared machine differ in speed.
    """
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, cores if threaded else {min(cores)})
    try:
        return medians(
            ours, theirs, SECONDS_UNPINNED if threaded else SECONDS_FOR_A_ROW
        )
    finally:
        os.sched_setaffinity(0, cores)


def medians(
    ours: Callable[[], float], theirs: Callable[[], float], seconds: float
) -> Figures:
    started = time.perf_counter()
    rounds: list[tuple[float, float]] = []
    while len(rounds) < FEWEST_ROUNDS or time.perf_counter() - started < (
        seconds if len(rounds) < MOST_ROUNDS else FEWEST_SECONDS
    ):
        rounds.append((ours(), theirs()))
    first, second = (1000 * statistics.median(side) for side in zip(*rounds))
    return Figures(first, second, "ms")


def race(
    bench: Bench, ours: Command, theirs: Command, elapsed: bool = False
) -> Figures:
    """Two whole processes. Those timed as `elapsed` use several threads."""
    ended: dict[int, float] = {}

    def warm(side: int, command: Command) -> float:
        if time.perf_counter() - ended.get(side, 0) > SECONDS_WARM:
            bench.run(command)
        seconds = bench.seconds(command, elapsed)
        ended[side] = time.perf_counter()
        return seconds

    return alternate(lambda: warm(0, ours), lambda: warm(1, theirs), elapsed)


def expect_equal(ours: object, theirs: object, what: str) -> None:
    if not ours or ours != theirs:
        raise Mismatch(f"{what} differ, or are missing")
