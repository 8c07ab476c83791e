"""Dealing a game again so that no seat can tell: for twin matches, and for search.

This follows the rules on who sees a card, and never `view` or `redact`, which the twins are there to test.
All seats have seen the same mazes, and a back follows from its maze, so the seat makes no difference.
"""

from collections.abc import Iterator, Sequence
from random import Random

import attrs

from ...core import Game, Match, play_again
from ._actions import Action, Call, Draw
from ._cards import standard_deck
from ._events import Called, Drew, Event, Setup
from ._setup import LABEL, cards_needed


def redeal(game: Game, events: Sequence[Event], names: Sequence[str] | None, rng: Random) -> Match:
    """The same moves on the same mazes, with a new seed for the cards that are still covered."""
    setup = events[0]
    assert isinstance(setup, Setup)
    rules, drawn = setup.rules, [event.maze for event in events if isinstance(event, Drew)]
    standard = [card.rows for card in standard_deck()]
    if rules.deck == "standard":
        top = [standard.index(maze) for maze in drawn]
    else:  # Its size, its order and its other cards are secret too: any deck with the drawn ones will do.
        deck = rng.choices(standard, k=cards_needed(setup.players) + rng.randrange(3))
        top = rng.sample(range(len(deck)), len(drawn))
        for position, maze in zip(top, drawn, strict=True):
            deck[position] = maze
        rules = attrs.evolve(rules, deck=deck)
    return play_again(game, names or setup.players, rules, {LABEL: top}, _actions(events), rng)


def _actions(events: Sequence[Event]) -> Iterator[Action]:
    for event in events:
        match event:
            case Drew():
                yield Draw(event.seat)
            case Called():
                yield Call(event.seat, event.count)
