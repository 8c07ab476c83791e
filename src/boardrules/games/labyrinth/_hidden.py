"""Working back from events to the actions that caused them, and to a deal that fits what a viewer saw."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any, ClassVar, assert_never

import attrs

from ...core import Entry, Follower, FormatError, KeepsRecords, impossible
from ...core._hidden.sampling import SamplesByFollower, SamplingFollower
from ...core._hidden.wording import CHECK_CARD_OR_DECK, player, seat_numbers
from ...maze import Maze
from ._rules import Referee, cards_needed, key_count
from ._state import Drawing, State, card_of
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
    Handicap,
    Rows,
    Rules,
    Setup,
    Shuffled,
    Took,
    check_tiles,
    deck_of,
    standard_deck,
)

_CALL_IS_MISSING = 'Every call needs a "called" line. Check that none is missing, and check each count.'
_ADVICE = {
    "hunt_not_over": _CALL_IS_MISSING,
    "took": _CALL_IS_MISSING,
    "game_ended": _CALL_IS_MISSING,
    "not_your_turn": 'Whoever took the last card draws next. Check the seat, and the option "first".',
    "no_hunt": 'The "drew" line may be missing, or the call before this one may already have won the card.',
    "called.solution": "Check the tiles of the maze.",
}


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
    """Only the undrawn cards are unknown: every seat sees each maze, and its answers can be worked out."""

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
        self._rules, self._is_deck_secret = setup.rules, setup.rules.deck == ()
        self._min_deck_size = cards_needed(min(setup.players, self.game.max_players), self.game.cards_to_win)
        self._drawn: list[Card] = []
        self._undrawn = Counter(deck_of(setup.rules))
        rules = setup.rules
        if self._is_deck_secret:  # Any legal deck will do, because `learn` replaces it at each draw.
            rules = attrs.evolve(rules, deck=[["E"]] * self._min_deck_size)
        state: State = self.game.from_events([attrs.evolve(setup, rules=rules, seed="", deal=None)])
        return state

    def learn(self, state: State, told: Sequence[Event], entry: Entry[Event]) -> State:
        event = entry.event
        if type(event) is not Drew or type(state.phase) is not Drawing:
            return state
        try:
            card = next((card for card in self._undrawn if card.rows == event.maze), None)
            card = card or _solved_card(event.maze)
        except FormatError as error:
            raise error.within(self.place_of(entry, ["maze"])) from None
        entry.event = attrs.evolve(event, maze=card.rows)  # A record may use either spelling of the tiles.
        self._drawn.append(card)
        if not self._is_deck_secret and not self._undrawn[card]:
            reason = (
                "It was drawn before, and the deck has no other copy. Check whether a line is written twice."
                if card in self._undrawn
                else f"The deck has no such maze. {CHECK_CARD_OR_DECK}"
            )
            raise impossible("LAB-2.1", f"{self.place_of(entry, ['maze'])}: {reason}")
        self._undrawn[card] -= 1
        drawn_tiles = sum(len(each.rows) * len(each.rows[0]) for each in self._drawn)
        undrawn_cards = self._min_deck_size - len(self._drawn)  # Each has at least one tile, its entrance.
        if drawn_tiles + undrawn_cards > MAX_TILES:
            raise impossible("LAB-1.4", f"No deck has more than {MAX_TILES:,} tiles.")
        order = tuple(range(len(self._drawn)))
        return attrs.evolve(state, context=attrs.evolve(state.context, deck=tuple(self._drawn), order=order))

    def standard_form(self, event: Event) -> Event:
        if type(event) is Setup:
            deck = [card.rows for card in deck_of(event.rules)]
            no_handicap: Handicap = "none"
            handicaps = event.rules.handicaps or (no_handicap,) * event.players
            return attrs.evolve(event, rules=attrs.evolve(event.rules, deck=deck, handicaps=handicaps))
        if type(event) is Drew and event.maze:
            return attrs.evolve(event, maze=Maze(event.maze).rows)
        return event

    def place_of(self, entry: Entry[Event], path: Sequence[Any]) -> str:
        match entry.event, path:
            case Drew(seat=int(seat)), ["maze", *rows]:
                maze = f"The maze that {player(self.player_names, seat)} drew"
                return f"{maze}, row {rows[0]}" if rows else maze
            case _:
                return super().place_of(entry, path)

    def advice_on(self, state: State, entry: Entry[Event], topic: str) -> str:
        event = entry.event
        if topic == "called.right" and type(event) is Called:
            keys = key_count(state.context.handicaps[event.seat], state.cards[event.seat])
            answer = card_of(state.context, state.hunt).solution[keys]
            name = player(self.player_names, event.seat)
            return (
                f"{name} holds {keys} of the 3 keys, so the answer is {answer}. "
                'Check the seat, the count, the maze, and the "handicaps" in the header\'s "rules".'
            )
        if topic == "took.seat":
            return f"Check this seat, and the seats of the calls before it. {seat_numbers(self.player_names)}"
        return _ADVICE.get(topic, "")

    def deal(self, rng: Random) -> tuple[Rules, dict[str, list[int]]]:
        if not self._is_deck_secret:
            return self._rules, {"deck": _positions_in(deck_of(self._rules), self._drawn)}
        # The size, the order and the undrawn cards are all secret, so any deck with the drawn cards will do.
        deck = rng.choices(standard_deck(), k=self._min_deck_size + rng.randrange(3))
        positions = rng.sample(range(len(deck)), len(self._drawn))
        for position, card in zip(positions, self._drawn, strict=True):
            deck[position] = card
        return attrs.evolve(self._rules, deck=[card.rows for card in deck]), {"deck": positions}


def _positions_in(deck: Sequence[Card], cards: Sequence[Card]) -> list[int]:
    """The position of each card in the deck. Equal cards get different positions."""
    unused: list[Card | None] = list(deck)
    positions = []
    for card in cards:
        position = unused.index(card)
        unused[position] = None
        positions.append(position)
    return positions


def _solved_card(rows: Rows) -> Card:
    check_tiles(sum(map(len, rows)))
    maze = Maze(rows)
    return Card(maze.rows, maze.chests, maze.solutions())
