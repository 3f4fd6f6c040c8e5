"""Random rule strings and tables give bgolly's cells, on every kind of edge."""

import base64
import random
import re
import sys
from pathlib import Path

from oracle import bgolly, check_all, compare, expect_same, lifescript, write_soup

LETTERS = [
    "",
    "ce",
    "aceikn",
    "aceijknqry",
    "aceijknqrtwyz",
    "aceijknqry",
    "aceikn",
    "ce",
    "",
]
# Golly's name, ours, the number of neighbours, and the symmetries besides `none` and `permute`.
NEIGHBOURHOODS = [
    ("vonNeumann", "von_neumann", 4, ["rotate4", "rotate4reflect", "reflect"]),
    (
        "Moore",
        "moore",
        8,
        ["rotate4", "rotate4reflect", "reflect", "rotate8", "rotate8reflect"],
    ),
    ("hexagonal", "hex", 6, ["rotate2", "rotate3", "rotate6", "rotate6reflect"]),
]


def world(chance: random.Random) -> tuple[str, tuple[int, int]]:
    """A suffix, and the size of a soup that fills its world or nearly does."""
    w, h = (chance.choice([5, 8, 21, 30, 63, 64, 65, 70]) for _ in range(2))
    shift = f"{chance.choice([-3, -1, 1, 2]):+}"
    plain = [
        "",
        "",
        f":T{w},{h}",
        f":P{w},{h}",
        f":T{w},0",
        f":T0,{h}",
        f":P{w},0",
        f":P0,{h}",
    ]
    shifted = [
        f":T{w}{shift},{h}",
        f":T{w},{h}{shift}",
        f":K{w}*+1,{h}",
        f":K{w},{h}*+1",
    ]
    suffix = chance.choice(
        [*plain, *shifted, f":K{w}*,{h}", f":K{w},{h}*", f":C{w},{h}", f":S{w}"]
    )
    h = w if suffix.startswith(":S") else h
    return suffix, (w - chance.randrange(3), h - chance.randrange(3))


def counts(chance: random.Random, least: int, most: int, with_letters: bool) -> str:
    def letters(count: int) -> str:
        chosen = "".join(letter for letter in LETTERS[count] if chance.random() < 0.4)
        return chance.choice(["", "-"]) + chosen if chosen and with_letters else ""

    return "".join(
        f"{count}{letters(count)}"
        for count in range(least, most + 1)
        if chance.random() < 0.4
    )


def larger_than_life(chance: random.Random, states: int) -> str:
    radius, shape = chance.randint(1, 7), chance.choice("MNC")
    cells = 2 * radius * (radius + 1)
    survival, birth = (
        sorted(chance.randint(1, cells) for _ in range(2)) for _ in range(2)
    )
    ranges = f"S{survival[0]}..{survival[1]},B{birth[0]}..{birth[1]}"
    return f"R{radius},C{states},M{chance.randrange(2)},{ranges},N{shape}"


def check_string(seed: int, folder: Path) -> None:
    chance = random.Random(seed)
    suffix, size = world(chance)
    states = chance.choice([2, 2, 2, 3, 5, 40])
    # Golly follows the definition of B0 only in an infinite world of two states.
    least_birth = 0 if suffix == "" and states == 2 else 1
    family = chance.choice(["", "", "", "V", "H", "letters", "map", "larger"])
    if family == "larger":
        rule = larger_than_life(chance, states)
        suffix = chance.choice(
            ["", f":T{size[0] + 1},{size[1]}", f":P{size[0]},{size[1] + 1}"]
        )
    elif family == "map":
        bits = bytearray(chance.randbytes(chance.choice([4, 16, 64])))
        bits[0] &= 0xFF >> least_birth
        rule = (
            "MAP"
            + base64.b64encode(bits).decode().rstrip("=")
            + ("" if states == 2 else f"/{states}")
        )
    else:
        most, mark = {"V": (4, "V"), "H": (6, "H")}.get(family, (8, ""))
        birth, survival = (
            counts(chance, least, most, family == "letters")
            for least in (least_birth, 0)
        )
        rule = (
            f"B{birth}/S{survival}" if states == 2 else f"{survival}/{birth}/{states}"
        ) + mark
    soup = write_soup(folder / "soup.rle", chance, rule + suffix, states, size)
    for steps in (1, chance.randint(2, 40)):
        compare(soup, steps, folder)


def check_table(seed: int, folder: Path) -> None:
    """One table, as a Golly rule and in the rule language."""
    chance = random.Random(seed)
    golly_name, our_name, neighbours, symmetries = chance.choice(NEIGHBOURHOODS)
    symmetry, states = (
        chance.choice(["none", "permute", *symmetries]),
        chance.randint(2, 5),
    )
    variables = {
        name: chance.sample(range(states), chance.randint(2, states)) for name in "dbca"
    }
    variables |= {f"any{place}": list(range(states)) for place in range(neighbours + 1)}
    rows = []
    for _ in range(chance.randint(1, 12)):
        # Golly lists every arrangement of a row, and under `permute` different names make 8! of them.
        wild = "any0" if symmetry == "permute" and neighbours == 8 else None
        inputs = [
            chance.choice(
                [
                    str(chance.randrange(states)),
                    chance.choice("abcd"),
                    *[wild or f"any{place}"] * 2,
                ]
            )
            for place in range(neighbours + 1)
        ]
        inputs[chance.randrange(len(inputs))] = str(chance.randrange(1, states))
        rows.append((inputs, chance.choice([*inputs, str(chance.randrange(states))])))
    declared = "".join(
        f"var {name}={{{','.join(map(str, values))}}}\n"
        for name, values in variables.items()
    )
    golly_symmetry = "reflect_horizontal" if symmetry == "reflect" else symmetry
    (folder / "Random.rule").write_text(
        f"@RULE Random\n@TABLE\nn_states:{states}\nneighborhood:{golly_name}\nsymmetries:{golly_symmetry}\n"
        + declared
        + "".join(f"{','.join(inputs)},{output}\n" for inputs, output in rows)
    )
    (folder / "ours.rule").write_text(
        f"states {states}\nneighbourhood {our_name}\ntable {symmetry} {{\n{declared}"
        + "".join(f"{', '.join(inputs)} -> {output}\n" for inputs, output in rows)
        + "}\n"
    )
    suffix, size = world(chance)
    suffix = chance.choice([suffix, suffix, "", ":T70,71", ":P71,70"])
    soup = write_soup(folder / "soup.rle", chance, "Random" + suffix, states, size)
    steps, ours, theirs = (
        chance.randint(1, 12),
        folder / "ours.rle",
        folder / "theirs.rle",
    )
    bgolly(soup, steps, theirs, folder)
    # The rule language has no words for Golly's twisted, shifted and half-infinite worlds.
    is_plain = re.fullmatch(r"(:[TP][1-9]\d*,[1-9]\d*)?", suffix)
    for options in ([], ["--rule", folder / "ours.rule"]) if is_plain else ([],):
        lifescript("run", soup, *options, "--steps", steps, "--rle", ours)
        expect_same(
            ours,
            theirs,
            f"after {steps} steps of {'our table' if options else 'the Golly table'}",
        )


if __name__ == "__main__":
    strings = check_all("random rule strings run as in Golly", check_string, range(600))
    tables = check_all("random tables run as in Golly", check_table, range(300))
    sys.exit(not (strings and tables))
