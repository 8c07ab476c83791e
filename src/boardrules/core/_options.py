"""Checks on options that several games share. Each raises the `SetupError` that `specs/core` describes."""

from ._errors import SetupError


def bad_option(option: str, demand: str) -> SetupError:
    """The error for an option that is well formed but unplayable. `demand` completes "it must"."""
    return SetupError("bad_option", f'The option "{option}" must {demand}.', {"option": option})


def check_range(option: str, value: int | None, lowest: int, highest: int | None = None) -> None:
    """Refuse an option that is set and out of range."""
    if value is not None and (value < lowest or (highest is not None and value > highest)):
        span = f"at least {lowest}" if highest is None else f"from {lowest} to {highest}"
        raise bad_option(option, f"be {span}, not {value}")


def check_deck_size(size: int, needed: int) -> None:
    """Refuse a deck that is too small for the table."""
    if size < needed:
        message = f"This game needs a deck of at least {needed} cards, not {size}."
        raise SetupError("deck_too_small", message, {"size": size, "needed": needed})
