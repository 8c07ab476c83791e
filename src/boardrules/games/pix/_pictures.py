"""Pictures: their form, and the magnets in them."""

from collections.abc import Iterable
from typing import Annotated, TypeAlias

from ...core import Form, FormatError, quote

SIZE = 9
SQUARES = ".#R^>v<"
SUPPLY = {"black": 20, "red": 1, "L": 1}  # PIX-5.3
EMPTY = ("." * SIZE,) * SIZE


def _check_row(row: str) -> None:
    if len(row) > SIZE:
        raise FormatError("long_row", f"A row has at most {SIZE} squares, not {len(row)}.", {"limit": SIZE})
    for column, square in enumerate(row, 1):
        if square not in SQUARES:
            message = (
                f"Column {column} has {quote(square)}. Use . for empty, # black, R red, or ^ > v < for the L."
            )
            raise FormatError("unknown_square", message, {"column": column, "square": square})


def _check_rows(rows: tuple[str, ...]) -> None:
    if len(rows) > SIZE:
        raise FormatError("wrong_length", f"A picture has at most {SIZE} rows, not {len(rows)}.")


_Row: TypeAlias = Annotated[str, Form(_check_row, {"maxLength": SIZE, "not": {"pattern": f"[^{SQUARES}]"}})]
Picture: TypeAlias = Annotated[tuple[_Row, ...], Form(_check_rows, {"maxItems": SIZE})]


def filled(rows: Iterable[str]) -> Picture:
    """All nine rows of nine (PIX-5.1)."""
    return (*[row.ljust(SIZE, ".") for row in rows], *EMPTY)[:SIZE]


def magnets(picture: Picture) -> dict[str, int]:
    """How many of each kind a picture uses."""
    squares = "".join(picture)
    return {"black": squares.count("#"), "red": squares.count("R"), "L": sum(map(squares.count, "^>v<"))}


def cost(picture: Picture) -> int:
    """What a picture counts as, in black magnets (PIX-6.3)."""
    used = magnets(picture)
    return used["black"] + 2 * used["L"] + 4 * used["red"]
