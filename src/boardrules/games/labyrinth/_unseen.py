"""Dealing a game again so that no seat can tell: for twin matches, and for search.

This follows the rules on who sees a card, and never `view` or `redact`, which the twins are there to test.
All seats have seen the same mazes, and a back follows from its maze, so the seat makes no difference.
"""

from collections.abc import Iterator, Sequence
from random import Random

import attrs

from ...core import HasTwins, Match, SamplesHistories, play_again
from ._rules import Referee, cards_needed
from ._values import Action, Call, Called, Draw, Drew, Event, Setup, standard_deck


class Unseen(Referee, HasTwins, SamplesHistories[Event]):
    def twin(self, match: Match, seat: int | None, rng: Random) -> Match:
        return _redeal(self, tuple(match.events), match.players, rng)

    def sample_history(self, events: Sequence[Event], seat: int | None, rng: Random) -> Sequence[Event]:
        return tuple(_redeal(self, events, None, rng).events)


def _redeal(game: Referee, events: Sequence[Event], names: Sequence[str] | None, rng: Random) -> Match:
    """The same moves on the same mazes, with a new seed for the cards that are still covered."""
    setup = events[0]
    assert isinstance(setup, Setup)
    rules, drawn = setup.rules, [event.maze for event in events if isinstance(event, Drew)]
    standard = [card.rows for card in standard_deck()]
    if rules.deck == "standard":
        top = [standard.index(maze) for maze in drawn]
    else:  # Its size, its order and its other cards are secret too: any deck with the drawn ones will do.
        deck = rng.choices(standard, k=cards_needed(setup.players, game.cards_to_win) + rng.randrange(3))
        top = rng.sample(range(len(deck)), len(drawn))
        for position, maze in zip(top, drawn, strict=True):
            deck[position] = maze
        rules = attrs.evolve(rules, deck=deck)
    return play_again(game, names or setup.players, rules, {"deck": top}, _actions(events), rng)


def _actions(events: Sequence[Event]) -> Iterator[Action]:
    for event in events:
        match event:
            case Drew():
                yield Draw(event.seat)
            case Called():
                yield Call(event.seat, event.count)
