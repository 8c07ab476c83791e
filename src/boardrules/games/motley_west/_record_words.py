"""The words for a mistake in a record: which card it is, and what to check."""

from collections.abc import Sequence

from ...core._hidden.wording import CHECK_SEAT, player, seat_numbers
from ._state import State
from ._values import Arrested, ArrestFailed, Card, Event, Outlaw

_ACCUSATION = 'Each accusation has a "slapped" line, and then an "arrested" or an "arrest_failed" line.'
_LAST_CALL = 'If you played on after the last flip, put "last_call": true in the header\'s "rules".'
_FLIPS = "Check the suspects, and the cards that they flipped."

_ADVICE = {
    "badge_taken": f"{CHECK_SEAT} {_ACCUSATION}",
    "must_accuse": f"A line may be missing. {_ACCUSATION}",
    "not_slapped": f"A line may be missing. {_ACCUSATION}",
    "too_few_piles": 'A "flipped" line may be missing.',
    "game_ended": 'The game ends when every card is flipped, so a "flipped" line may be missing.',
    "game_over": _LAST_CALL,
    "dealt.deck_size": (
        '"deck_size" is the number of cards that each player gets. Check the header\'s "players", and '
        '"deck" in its "rules".'
    ),
    "arrested.suspects": "Write the lower seat first.",
    "arrest_failed.suspects": "Write the lower seat first.",
    "arrested.cards": _FLIPS,
    "arrest_failed.cards": _FLIPS,
    "arrested.points": _FLIPS,
}


def advice_on(state: State, event: Event, topic: str, names: Sequence[str]) -> str:
    if topic in ("no_such_suspect", "same_suspect", "empty_pile"):
        return f"Check the suspects. {seat_numbers(names)}"
    if topic in ("arrested", "arrest_failed") and isinstance(event, Arrested | ArrestFailed):
        one, other = (
            f"{player(names, seat)}'s top card is {describe_card(state.piles.cards[seat][-1])}"
            for seat in event.suspects
        )
        return f"{one}, and {other}. {_FLIPS} {seat_numbers(names)}"
    return _ADVICE.get(topic, "")


def describe_card(card: Card) -> str:
    if isinstance(card, Outlaw):
        return (
            f"an {'armed' if card.armed else 'unarmed'} outlaw in a {card.hat} hat and a {card.scarf} scarf"
        )
    return f"a bounty of {card.reward:,} for a {f'{card.color} ' if card.color else ''}{card.shows}"
