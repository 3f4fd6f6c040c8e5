"""A private X server, and a `lifescript watch` window on it that can be read and driven."""

import os
import re
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes.util import find_library
from pathlib import Path
from typing import TypeVar

PATIENCE_SECONDS = 120
PROGRAMS = ["Xvfb", "xdotool", "import"]
LIBRARIES = ["GLX_mesa", "GL", "xkbcommon-x11", "Xcursor", "Xi", "X11-xcb"]
PACKAGES = [
    *["xvfb", "xdotool", "imagemagick", "libgl1", "libglx-mesa0", "libgl1-mesa-dri"],
    *["libxkbcommon-x11-0", "libxcursor1", "libxi6", "libx11-xcb1"],
]

Seen = TypeVar("Seen")
Colour = tuple[int, int, int]
# The left, top, right and bottom pixels.
Box = tuple[int, int, int, int]


def install() -> None:
    if all(map(shutil.which, PROGRAMS)) and all(map(find_library, LIBRARIES)):
        return
    apt = ([] if os.geteuid() == 0 else ["sudo"]) + ["apt-get", "-qq"]
    subprocess.run([*apt, "update"], check=True)
    subprocess.run([*apt, "install", "--no-install-recommends", *PACKAGES], check=True)


def wait(what: str, look: Callable[[], Seen], holds: Callable[[Seen], object]) -> Seen:
    """Looks again and again until what it sees holds."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not holds(seen := look()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited for {what}, and last saw {seen!r}")
        time.sleep(0.1)
    return seen


@contextmanager
def display(*options: str) -> Iterator[None]:
    """Starts a server on a free display, and points this process's children at it."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-noreset"]
    with subprocess.Popen(
        [*command, "-nolisten", "tcp", *options], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            assert server.stdout is not None
            number = server.stdout.readline().strip()
            assert number, "Xvfb did not start"
            os.environ["DISPLAY"] = f":{number}"
            os.environ.pop("WAYLAND_DISPLAY", None)
            yield
        finally:
            os.environ.pop("DISPLAY", None)
            server.terminate()


def xdotool(*words: object) -> str:
    command = ["xdotool", *map(str, words)]
    ran = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    return ran.stdout.strip()


class Screenshot:
    def __init__(self, window: str) -> None:
        command = ["import", "-silent", "-window", window, "-depth", "8", "ppm:-"]
        data = subprocess.run(command, capture_output=True, check=True).stdout
        header = re.match(rb"P6\s+(\d+)\s+(\d+)\s+255\s", data)
        assert header is not None
        self.width, self.pixels = int(header[1]), data[header.end() :]

    def at(self, x: int, y: int) -> tuple[int, ...]:
        start = 3 * (y * self.width + x)
        return tuple(self.pixels[start : start + 3])

    def runs(self, colour: Colour, length: int = 12) -> list[tuple[int, int]]:
        """The x and y at which each level run of `length` pixels of this colour starts."""
        found = re.finditer(re.escape(bytes(colour) * length), self.pixels)
        starts = (run.start() // 3 for run in found if run.start() % 3 == 0)
        return [(start % self.width, start // self.width) for start in starts]

    def box(self, colour: Colour) -> Box | None:
        """Around the pixels of this colour, away from the swatches in the side panels."""
        runs = [(x, y) for x, y in self.runs(colour, 1) if 0.21 < x / self.width < 0.73]
        if not runs:
            return None
        columns, rows = zip(*runs, strict=True)
        return min(columns), min(rows), max(columns), max(rows)


class Window:
    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        self.process = process
        self.id = wait("a window", self.find, bool)
        xdotool("windowfocus", "--sync", self.id)
        self.move(0, 0)

    def find(self) -> str:
        assert self.process.poll() is None, "the program ended without a window"
        return xdotool("search", "--onlyvisible", "--pid", self.process.pid)

    def title(self) -> str:
        assert self.process.poll() is None, "the program has ended"
        return xdotool("getwindowname", self.id)

    def expect_title(self, pattern: str) -> str:
        return wait(pattern, self.title, re.compile(pattern).fullmatch)

    def expect_picture(self, what: str, read: Callable[[Screenshot], Seen]) -> Seen:
        """Waits until `read` finds something in a screenshot, and gives it."""
        return wait(what, lambda: read(Screenshot(self.id)), bool)

    def expect_exit(self, code: int) -> None:
        assert self.process.wait(PATIENCE_SECONDS) == code, self.process.returncode

    def press(self, *keys: str) -> None:
        xdotool("key", *keys)

    def move(self, x: int, y: int) -> None:
        xdotool("mousemove", "--window", self.id, x, y)

    def click(self, x: int, y: int) -> None:
        self.move(x, y)
        xdotool("click", 1)


@contextmanager
def watch(binary: Path, *arguments: object) -> Iterator[Window]:
    with subprocess.Popen([binary, "watch", *map(str, arguments)]) as process:
        try:
            yield Window(process)
        finally:
            process.kill()
