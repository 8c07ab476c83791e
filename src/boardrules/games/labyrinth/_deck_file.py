"""Decks as people keep them in files."""

from collections.abc import Iterator
from itertools import groupby

from ...core import FormatError, Source, parse_field, parse_json, read_text
from ...core._codec.typed import MAX_ITEMS
from ...maze import Maze
from ._values import MAX_TILES, Deck, Rows, check_tiles, custom_deck, in_card

_MAX_LINES = MAX_TILES + 10 * MAX_ITEMS


def read_deck(source: Source, /, *, encoding: str | None = None) -> tuple[Rows, ...]:
    """A value for the option `deck`, from a JSON list of mazes or a text with blank lines between them."""
    text = read_text(source, encoding=encoding)
    check_tiles(
        text.count('"') // 2
    )  # Each row of JSON has a tile, so this refuses a flood of them unparsed.
    is_json = text.lstrip().startswith(("[", "{"))
    deck = parse_field("deck", parse_json(text) if is_json else _mazes(text), Deck)
    if not deck:
        raise FormatError("empty", "The file is empty: it holds no maze.")
    return tuple(card.rows for card in custom_deck(deck))


def _mazes(text: str) -> list[Rows]:
    if text.count("\n") > _MAX_LINES:
        message = f"The file is longer than the limit of {_MAX_LINES:,} lines."
        raise FormatError("too_large", message, {"limit": _MAX_LINES})
    deck: list[Rows] = []
    tiles = 0
    for number, (skipped, lines) in enumerate(_paragraphs(text.split("\n")), 1):
        if number > MAX_ITEMS:
            message = f"The deck has more than the limit of {MAX_ITEMS:,} cards."
            raise FormatError("too_large", message, {"limit": MAX_ITEMS})
        try:
            maze = Maze.parse("\n".join(lines))
        except FormatError as error:
            line, error.line = skipped + (error.line or 1), None
            raise in_card(number, error).at_line(line) from None
        tiles += maze.width * maze.height
        check_tiles(tiles)
        deck.append(maze.rows)
    return deck


def _paragraphs(lines: list[str]) -> Iterator[tuple[int, list[str]]]:
    """Each run of rows, with the number of lines before it."""
    is_row = [bool(line.strip(" \t")) for line in lines]
    # Spaces that are exactly as wide as a row beside them are a row of corridor, and not a gap.
    spaces = [index for index, line in enumerate(lines) if line and not line.strip(" ")]
    for step in (1, -1):
        for index in spaces[::step]:
            beside = index - step
            if 0 <= beside < len(lines) and is_row[beside] and len(lines[beside]) == len(lines[index]):
                is_row[index] = True
    start = 0
    for is_maze, run in groupby(is_row):
        end = start + len(list(run))
        if is_maze:
            yield start, lines[start:end]
        start = end
