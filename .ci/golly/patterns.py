"""Every pattern in Golly's collection gives bgolly's cells after 1 and 100 steps."""

import re
import sys
from pathlib import Path

from oracle import (
    PATTERNS,
    Disagreement,
    check_all,
    compare,
    install_golly,
    lifescript,
    text_of,
)

# The rest of the collection is scripts and zip archives, which bgolly does not open.
KINDS = {".rle", ".mc", ".mcl", ".lif"}
BUILT_IN = re.compile(r"^(?:x.*rule *= *|#R )(JvN29|Nobili32|Hutton32)", re.MULTILINE)


def built_in_rule(pattern: Path) -> str | None:
    found = BUILT_IN.search(text_of(pattern))
    return found[1] if found else None


def check_pattern(pattern: Path, folder: Path) -> None:
    for steps in (1, 100):
        compare(pattern, steps, folder, "mc" if ".mc" in pattern.suffixes else "rle")


def check_refusal(pattern: Path, _: Path) -> None:
    try:
        lifescript("run", pattern, "--steps", 1)
    except Disagreement as refusal:
        if "exited with 2" in str(
            refusal
        ) and f"`{built_in_rule(pattern)}` is built into Golly" in str(refusal):
            return
        raise
    raise Disagreement("it was not refused")


if __name__ == "__main__":
    install_golly()
    files = sorted(path for path in PATTERNS.rglob("*") if KINDS & set(path.suffixes))
    refused = [path for path in files if built_in_rule(path)]
    same = check_all(
        "patterns run as in Golly",
        check_pattern,
        [path for path in files if path not in refused],
    )
    named = check_all(
        "patterns of Golly's built-in rules are refused by name", check_refusal, refused
    )
    sys.exit(not (same and named))
