"""Write the conformance cases that are too large to write by hand: `python -m tools.limit_cases`.

They are the files `specs/*/cases/limits.json`. Every expected value is worked out here from the rules. The
library is not imported, because a case that copied its answers could not test it.

A released case never changes, so a run must reproduce the existing cases exactly. New ones may be added.
"""

import json
from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

SPECS = Path(__file__).parent.parent / "specs"
SEED = "case"
MAX_ENTRIES = 10_000  # CORE-2.4
MAX_SIDE = 2_048  # LAB-1.2
MAX_TILES = 1_000_000  # LAB-1.4
# The smallest and the largest number of players.
PLAYERS = {"labyrinth": (2, 6), "motley-west": (3, 6), "paper-safari": (2, 5), "pix": (4, 9)}

Json = dict[str, Any]
T = TypeVar("T")


def case(name: str, about: str, rule: str, header: Json, **expected: Any) -> Json:
    return {"id": name, "about": about, "rules": [rule], "header": header, **expected}


def header(game: str, **fields: Any) -> Json:
    """The header of a match with the fewest players, unless `fields` says otherwise."""
    return {"game": game, "players": PLAYERS[game][0], "seed": SEED, **fields}


def too_large(**details: Any) -> Json:
    return {"code": "too_large", "type": "format_error", "details": details}


def shuffled(items: Sequence[T], label: str) -> list[T]:
    """CORE-4.2."""
    order = sorted(range(len(items)), key=lambda i: sha256(f"{SEED}\n{label}\n{i}".encode()).digest())
    return [items[i] for i in order]


def long_shuffle(game: str) -> tuple[Json, Json]:
    """Options with a deck of hundreds of cards, and the fields of the event that shows its shuffled order."""
    if game == "labyrinth":  # LAB-2.2
        return {"deck": [["E"]] * 1000}, {"deck": shuffled(range(1000), "deck")}
    if game == "motley-west":  # MW-2.2
        rewards = range(1000, 600_001, 1000)
        deck = [{"type": "bounty", "shows": "hat", "color": "red", "reward": reward} for reward in rewards]
        dealt = [{"reward": reward} for reward in shuffled(rewards, "deck")]
        return {"deck": deck}, {"decks": [dealt[:200], dealt[200:400], dealt[400:]], "left_over": []}
    if game == "paper-safari":  # PS-2.2 and PS-2.3
        cards = shuffled(range(1000), "round-1")
        event = {"grids": [cards[:6], cards[6:12]], "discard": cards[12], "deck": cards[13:]}
        return {"deck": list(range(1000))}, event
    # PIX-4.3. Two teams use all 600 cards in 300 rounds.
    card = {"upper": {"subject": "a", "hint": ""}, "lower": {"subject": "b", "hint": ""}}
    return {"deck": [card] * 600, "rounds": 300}, {"cards": shuffled(range(600), "deck")}


def common_cases(game: str, prefix: str) -> Iterator[Json]:
    """The limits that all games share."""
    fewest, most = PLAYERS[game]
    count = {"players": MAX_ENTRIES, "min": fewest, "max": most}
    yield case(
        f"{prefix}longest-list",
        "A list of 10,000 entries is well formed.",
        "CORE-2.4",
        header(game, players=[""] * MAX_ENTRIES),
        error={"code": "player_count", "type": "setup_error", "details": count},
    )
    yield case(
        f"{prefix}list-too-long",
        "A list of 10,001 entries is too large.",
        "CORE-2.4",
        header(game, players=[""] * (MAX_ENTRIES + 1)),
        error=too_large(limit=MAX_ENTRIES, path=["players"]),
    )
    yield case(
        f"{prefix}deal-too-long",
        "A deal of 10,001 labels is too large.",
        "CORE-2.4",
        header(game, deal={f"{label:x}": [] for label in range(MAX_ENTRIES + 1)}),
        error=too_large(limit=MAX_ENTRIES, path=["deal"]),
    )
    rules, event = long_shuffle(game)
    yield case(
        f"{prefix}long-shuffle",
        "Among hundreds of keys some begin alike, so all of each key counts.",
        "CORE-4.2",
        header(game, rules=rules),
        steps=[{"seat": "host", "events": [{}, event]}],
    )


def with_maze_on_top(maze: list[str]) -> Json:
    """A header whose first card is `maze`. Two players need nine cards, so eight tiny ones follow."""
    return header("labyrinth", rules={"deck": [maze, *[["E"]] * 8]}, deal={"deck": [0]})


def solved_maze(name: str, about: str, rule: str, maze: list[str]) -> Json:
    """A case for a maze with no doors, in which every chest can be reached."""
    chests = "".join(maze).count("T")
    call = {"type": "call", "seat": 0, "count": chests}
    steps = [
        {"action": {"type": "draw", "seat": 0}},
        {"action": call, "events": [{"right": True, "solution": [chests] * 4}, {}]},
    ]
    return case(f"labyrinth/{name}", about, rule, with_maze_on_top(maze), steps=steps)


def oversized_maze(name: str, about: str, maze: list[str], *, row: int, column: int) -> Json:
    error = too_large(card=1, row=row, column=column, limit=MAX_SIDE, path=["rules", "deck"])
    return case(f"labyrinth/{name}", about, "LAB-1.2", with_maze_on_top(maze), error=error)


def rectangle(width: int, height: int, tile: str) -> list[str]:
    """A maze that is filled with one tile, apart from the entrance at the top left."""
    return ["E".ljust(width, tile), *[tile * width] * (height - 1)]


def winding_maze() -> list[str]:
    """One corridor that runs left and right through 101 rows of 200 tiles, with a chest at its far end."""
    corridor, gap_on_right, gap_on_left = "." * 200, ".".rjust(200, "#"), ".".ljust(200, "#")
    rows = [corridor, gap_on_right, corridor, gap_on_left] * 50
    return ["E".ljust(200, "."), *rows[1:], "T".rjust(200, ".")]


def maze_cases() -> Iterator[Json]:
    """The limits on Labyrinth's mazes and decks."""
    beyond = MAX_SIDE + 1
    yield solved_maze("widest-maze", "A row may have 2,048 tiles.", "LAB-1.2", [f"E{'.' * (MAX_SIDE - 2)}T"])
    yield solved_maze(
        "tallest-maze", "A maze may have 2,048 rows.", "LAB-1.2", ["T", *["."] * (MAX_SIDE - 2), "E"]
    )
    yield oversized_maze(
        "too-tall", "A maze may not have 2,049 rows.", rectangle(1, beyond, "."), row=beyond, column=1
    )
    yield oversized_maze(
        "rows-before-width",
        "Too many rows are reported before a row that is too long.",
        ["E".ljust(beyond, "."), *["."] * MAX_SIDE],
        row=beyond,
        column=1,
    )
    yield oversized_maze(
        "size-before-tile",
        "A row that is too long is reported before an earlier unknown tile.",
        ["E?", "." * beyond],
        row=2,
        column=beyond,
    )
    yield solved_maze(
        "many-chests",
        "An answer may be beyond 65,535, and a way may cross that many tiles.",
        "LAB-3.1",
        rectangle(257, 257, "T"),
    )
    yield solved_maze(
        "longest-way", "A way of 20,000 steps is too deep for most call stacks.", "LAB-3.1", winding_maze()
    )
    # 500,000 + 499,000 + 993 + 7 tiles. No card is too large by itself.
    full_deck = [rectangle(1000, 500, "#"), rectangle(1000, 499, "#"), rectangle(993, 1, "#"), *[["E"]] * 7]
    yield case(
        "labyrinth/most-tiles",
        "A deck may have 1,000,000 tiles.",
        "LAB-1.4",
        header("labyrinth", rules={"deck": full_deck}),
        steps=[{"over": False}],
    )
    yield case(
        "labyrinth/too-many-tiles",
        "The limit is on all the cards together.",
        "LAB-1.4",
        header("labyrinth", rules={"deck": [*full_deck, ["E"]]}),
        error=too_large(limit=MAX_TILES, path=["rules", "deck"]),
    )


def layout(cases: Sequence[Json]) -> str:
    """The text of a file of cases, with one field or one step on each line."""

    def field(key: str, value: Any) -> str:
        if key != "steps":
            return f'    "{key}": {json.dumps(value)}'
        return '    "steps": [\n' + ",\n".join(f"      {json.dumps(step)}" for step in value) + "\n    ]"

    bodies = (",\n".join(field(key, value) for key, value in each.items()) for each in cases)
    body = ",\n".join(f"  {{\n{each}\n  }}" for each in bodies)
    return f'{{"format": "boardrules-cases", "version": 1, "cases": [\n{body}\n]}}\n'


def files() -> dict[Path, str]:
    """The text of each generated file."""
    folders = {
        "core": [*common_cases("paper-safari", "core/")],  # The common rules are played on Paper Safari.
        "labyrinth": [*common_cases("labyrinth", "labyrinth/common-"), *maze_cases()],
        "motley-west": [*common_cases("motley-west", "motley-west/common-")],
        "pix": [*common_cases("pix", "pix/common-")],
    }
    return {SPECS / folder / "cases/limits.json": layout(cases) for folder, cases in folders.items()}


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text, encoding="utf-8", newline="\n")
