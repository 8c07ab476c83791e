"""Phrases that the errors of every game's records share."""

from collections.abc import Sequence

from .._language import name_of

OWN_DECK = 'If you played with your own cards, put "deck": [] in the header\'s "rules".'
CHECK_CARD_OR_DECK = f"Check the card. {OWN_DECK}"
CHECK_SEAT = "Check the seat, and whether a line before this one is missing."


def player(names: Sequence[str], seat: int) -> str:
    """A seat's name, or its number if the names are not known or the table has no such seat."""
    return name_of("en", names, seat)


def seat_numbers(names: Sequence[str]) -> str:
    """A reminder for people who count the seats from 1."""
    seats = ", ".join(f"{name} is {seat}" for seat, name in enumerate(names))
    return f"Seats count from 0: {seats}." if names else "Seats count from 0."


def sentences(*parts: str) -> str:
    """The sentences that are not empty, as one text."""
    return " ".join(filter(None, parts))
