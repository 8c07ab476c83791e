"""Working back from events: to the actions behind them, and to a deal that agrees with what a viewer saw."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import ClassVar, assert_never

import attrs

from ...core import Entry, Follower, KeepsRecords, impossible
from ...core._hidden.sampling import SamplesByFollower, SamplingFollower
from ...maze import Maze
from ._rules import Referee, cards_needed
from ._state import Drawing, State
from ._values import (
    MAX_TILES,
    Action,
    Call,
    Called,
    Card,
    Draw,
    Drew,
    Event,
    GameEnded,
    Rows,
    Rules,
    Setup,
    Shuffled,
    Took,
    check_tiles,
    deck_of,
    standard_deck,
)


class HiddenCards(Referee, KeepsRecords[State, Action, Event], SamplesByFollower[Event]):
    def action_of(self, state: State, event: Event) -> Action | None:
        match event:
            case Called():
                return Call(event.seat, event.count)
            case Drew():
                return Draw(event.seat)
            case Setup() | Shuffled() | Took() | GameEnded():
                return None
            case _:
                assert_never(event)

    def is_shuffle_of(self, state: State, event: Event, due: Event) -> bool:
        return type(event) is Shuffled and type(due) is Shuffled and Counter(event.deck) == Counter(due.deck)

    def follower(self, seat: int | None) -> Follower[State, Event]:
        return _Follower(self, seat)


class _Follower(SamplingFollower[State, Event]):
    """All seats have seen the same mazes, and a back follows from its maze."""

    rules: ClassVar = {
        "shuffled": "LAB-2.1",
        "drew": "LAB-2.4",
        "drew.hunt": "LAB-4.7",
        "called.right": "LAB-4.2",
        "called.solution": "LAB-3.4",
        "took": "LAB-4.3",
        "took.key": "LAB-5.1",
        "took.cards": "LAB-6.2",
        "game_ended": "LAB-6.1",
    }
    required: ClassVar = {"drew": ("seat", "maze"), "called": ("seat", "count")}

    def first_state(self, setup: Setup) -> State:
        self._rules, self._is_secret = setup.rules, setup.rules.deck == ()
        self._needed = cards_needed(min(setup.players, self.game.max_players), self.game.cards_to_win)
        self._drawn: list[Card] = []
        self._unseen = Counter(deck_of(setup.rules))
        rules = attrs.evolve(setup.rules, deck=[["E"]] * self._needed) if self._is_secret else setup.rules
        state: State = self.game.from_events([attrs.evolve(setup, rules=rules, seed="", deal=None)])
        return state

    def learn(self, state: State, told: Sequence[Event], entry: Entry[Event]) -> State:
        event = entry.event
        if type(event) is not Drew or type(state.phase) is not Drawing:
            return state
        card = next((card for card in self._unseen if card.rows == event.maze), None) or _card_of(event.maze)
        entry.event = attrs.evolve(event, maze=card.rows)  # Either spelling will do.
        self._drawn.append(card)
        if not self._is_secret and not self._unseen[card]:
            raise impossible("LAB-2.1", "This maze is not among the cards that are still covered.")
        self._unseen[card] -= 1
        covered = self._needed - len(self._drawn)  # Each has at least its entrance.
        if sum(len(each.rows) * len(each.rows[0]) for each in self._drawn) + covered > MAX_TILES:
            raise impossible("LAB-1.4", f"No deck has more than {MAX_TILES:,} tiles.")
        order = tuple(range(len(self._drawn)))
        return attrs.evolve(state, context=attrs.evolve(state.context, deck=tuple(self._drawn), order=order))

    def deal(self, rng: Random) -> tuple[Rules, dict[str, list[int]]]:
        if not self._is_secret:
            free: list[Card | None] = list(deck_of(self._rules))
            top = []
            for card in self._drawn:
                top.append(free.index(card))
                free[top[-1]] = None
            return self._rules, {"deck": top}
        # Its size, its order and its other cards are secret too: any deck with the drawn ones will do.
        deck = rng.choices(standard_deck(), k=self._needed + rng.randrange(3))
        top = rng.sample(range(len(deck)), len(self._drawn))
        for position, card in zip(top, self._drawn, strict=True):
            deck[position] = card
        return attrs.evolve(self._rules, deck=[card.rows for card in deck]), {"deck": top}


def _card_of(rows: Rows) -> Card:
    check_tiles(sum(map(len, rows)))
    maze = Maze(rows)
    return Card(maze.rows, maze.chests, maze.solutions())
