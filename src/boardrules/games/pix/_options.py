"""The options."""

from attrs import frozen

from ._cards import Card, DeckName, built_in_deck


@frozen(kw_only=True)
class Rules:
    """The options of a game of Pix."""

    deck: DeckName | tuple[Card, ...] = "en"
    """Or a list of cards: at least one for each team in each round."""
    rounds: int | None = None
    """Unset, it is 4 for four or five players, 3 for six or seven, and 2 for eight or nine."""
    timer_ms: int = 30_000
    """The hourglass, in milliseconds."""


def deck_of(rules: Rules) -> tuple[Card, ...]:
    return built_in_deck(rules.deck) if isinstance(rules.deck, str) else rules.deck


def rounds_of(rules: Rules, players: int) -> int:
    return 6 - players // 2 if rules.rounds is None else rules.rounds  # PIX-1.4
