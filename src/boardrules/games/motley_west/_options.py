"""The options."""

from typing import Literal

from attrs import frozen

from ._cards import Cards, CheckedCard, standard_deck


@frozen(kw_only=True)
class Rules:
    """The options of a game of Motley West."""

    deck: Literal["standard"] | tuple[CheckedCard, ...] = "standard"
    """Or a list of at least one card a player."""
    first: int = 0
    """The seat that flips first."""
    lost_fame: Literal["pool", "discard"] = "pool"
    """Whether lost fame waits for the next good arrest, or leaves the game."""
    last_call: bool = False
    """Arrests go on after the last flip, until everyone is out."""


def deck_of(rules: Rules) -> Cards:
    return standard_deck() if rules.deck == "standard" else rules.deck
