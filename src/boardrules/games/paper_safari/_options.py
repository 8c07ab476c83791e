"""The options."""

from typing import Literal

from attrs import frozen

from ._cards import Cards, Edition, standard_deck


@frozen(kw_only=True)
class Rules:
    """The options of a game of Paper Safari."""

    edition: Edition = "basic"
    """`full` adds pairs, elephants, Tarzans and wilds."""
    deck: Literal["standard"] | Cards = "standard"
    """Or a list of at least six cards a player, and two more."""
    first: int = 0
    """The seat that starts round 1."""
    tokens_to_win: int = 3
    """How many rounds a player must win."""
    turn_limit: int | None = None
    """Turns in a round, all seats together, after which it is scored as it stands."""


def deck_of(rules: Rules) -> Cards:
    return standard_deck(rules.edition) if rules.deck == "standard" else rules.deck
