"""Reading a deck of mazes from a JSON file or a text file."""

from collections.abc import Iterator
from itertools import groupby

from ...core import FormatError, Source, parse_field, parse_json, read_text
from ...core._arguments import names_wrong_arguments
from ...core._codec.typed import MAX_ITEMS
from ...maze import Maze
from ._values import MAX_TILES, Deck, Rows, check_tiles, custom_deck, in_card

_MAX_LINES = MAX_TILES + 10 * MAX_ITEMS


@names_wrong_arguments
def read_deck(source: Source, /, *, encoding: str | None = None) -> tuple[Rows, ...]:
    """Read a value for the option `deck`: a JSON list of mazes, or mazes with blank lines between them."""
    text = read_text(source, encoding=encoding)
    # Each JSON string is a row with at least one tile, so a huge file can be refused before it is parsed.
    check_tiles(text.count('"') // 2)
    is_json = text.lstrip().startswith(("[", "{"))
    deck = parse_field("deck", parse_json(text) if is_json else _parse_mazes(text), Deck)
    if not deck:
        raise FormatError("empty", "The file is empty: it holds no maze.")
    return tuple(card.rows for card in custom_deck(deck))


def _parse_mazes(text: str) -> list[Rows]:
    if text.count("\n") > _MAX_LINES:
        message = f"The file is longer than the limit of {_MAX_LINES:,} lines."
        raise FormatError("too_large", message, {"limit": _MAX_LINES})
    deck: list[Rows] = []
    tiles = 0
    for number, (lines_before, lines) in enumerate(_paragraphs(text.split("\n")), 1):
        if number > MAX_ITEMS:
            message = f"The deck has more than the limit of {MAX_ITEMS:,} cards."
            raise FormatError("too_large", message, {"limit": MAX_ITEMS})
        try:
            maze = Maze.parse("\n".join(lines))
        except FormatError as error:
            line = lines_before + (error.line or 1)
            error.line = None  # It counted from the start of the maze, not of the file.
            raise in_card(number, error).at_line(line) from None
        tiles += maze.width * maze.height
        check_tiles(tiles)
        deck.append(maze.rows)
    return deck


def _paragraphs(lines: list[str]) -> Iterator[tuple[int, list[str]]]:
    """The lines of each maze, with the number of lines that come before it in the file."""
    is_row = [bool(line.strip(" \t")) for line in lines]
    # A line of spaces is a row of corridor, not a gap, if it is exactly as wide as the row above or below it.
    # There may be several such lines together, so we scan once downwards and once upwards.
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
