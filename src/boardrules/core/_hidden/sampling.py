"""Sampling the cards that a seat has not seen. Search uses this, and twins use its helpers."""

from __future__ import annotations

from abc import abstractmethod
from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import partial, reduce
from typing import TYPE_CHECKING, Any, TypeVar, cast

import attrs

from .._arguments import names_wrong_arguments
from .._codec.typed import parse_field
from .._errors import FormatError, SetupError
from .._game.capabilities import KeepsRecords, SamplesHistories
from .._game.game import Game
from .._game.registry import as_game
from .._game.values import BaseEvent, EventT, StateT
from .._match.history import Move, redacted
from .._match.match import Match, Recorder
from .checker import RecordChecker
from .follower import Entry, Follower

if TYPE_CHECKING:
    from random import Random

CardT = TypeVar("CardT", bound=Hashable)


@names_wrong_arguments
def fill_unseen(seen: Sequence[CardT | None], cards: Iterable[CardT], rng: Random) -> list[CardT]:
    """An order of `cards` that has the seen ones in their places, and the others shuffled into the gaps."""
    rest = list((Counter(cards) - Counter(card for card in seen if card is not None)).elements())
    rng.shuffle(rest)
    return [rest.pop() if card is None else card for card in seen]


@names_wrong_arguments
def play_again(
    game: Game | str,
    players: int | Sequence[str],
    rules: object,
    deal: Mapping[str, Sequence[Any]],
    actions: Iterable[Any],
    rng: Random,
    *,
    rules_version: int | None = None,
) -> Match:
    """Play these actions on this deal, with a new seed. By default, the newest rules are used."""
    match = Match.start(
        game, players, seed=rng.getrandbits(128), rules=rules, deal=deal, rules_version=rules_version
    )
    for action in actions:
        match = match.play(action)
    return match


class SamplingFollower(Follower[StateT, EventT]):
    """A follower that can also sample a deal. It suits a game whose only secret is the deal."""

    @abstractmethod
    def deal(self, rng: Random, /) -> tuple[Any, Mapping[str, Sequence[Any]]]:
        """Options and a `deal` under which the viewer would have seen the same."""

    def sample(self, state: Any, rng: Random, /) -> Any:
        """The latest state, with sampled cards for its stand-ins. This default suits a game with one deal."""
        rules, deal = self.deal(rng)
        start = self.game.setup(state.players, seed=rng.getrandbits(128), rules=rules, deal=deal)
        dealt = reduce(self.game.evolve, start, state)
        return attrs.evolve(state, context=dealt.context)


def _entries(events: Sequence[Any], start: int) -> Iterable[Entry]:
    return (Entry(event, (), line) for line, event in enumerate(events[start:], start + 1))


def has_sampling_follower(game: Game, seat: int | None) -> bool:
    """Whether a game can follow a history once, and then sample any number of deals for it."""
    return isinstance(game, KeepsRecords) and isinstance(game.follower(seat), SamplingFollower)


class MatchSampler:
    """Replays the moves that a seat saw, on a new deal of every card that the seat has not seen.

    Checking a history costs five times as much as playing it. A search passes the same history many times,
    and then a longer one, so the sampler keeps its work and checks only the new events.
    """

    def __init__(self, game: Any, seat: int | None, names: Sequence[str] | None) -> None:
        self._game, self._seat, self._names = game, seat, names
        self._seen: tuple[Any, ...] = ()

    def deal(self, seen: tuple[Any, ...], rng: Random) -> Match:
        game, setup = self._game, seen[0]
        if seen != self._seen:
            self._read(seen)
        rules, deal = cast("SamplingFollower[Any, Any]", self._checker.follower).deal(rng)
        players = self._names or setup.players
        recorder = Recorder(
            play_again(game, players, rules, deal, (), rng, rules_version=setup.rules_version)
        )
        for action in self._actions:  # The game made them, so they need no parsing.
            recorder.add(Move(action, game.decide(recorder.state, action), None))
        return recorder.match()

    def _read(self, seen: tuple[Any, ...]) -> None:
        known, self._seen = self._seen, ()
        if not known or seen[: len(known)] != known:
            known, self._checker = seen[:1], RecordChecker(self._game, seen[0], self._seat)
            self._actions: list[Any] = []
            self._state = None
        for events, state in self._checker.steps(_entries(seen, len(known))):
            if events and self._state is not None:
                self._actions.append(self._game.action_of(self._state, events[0]))
            self._state = state
        self._seen = seen


class SamplesByFollower(SamplesHistories[EventT]):
    """Samples for a game whose follower is a `SamplingFollower`."""

    def sample_history(self, events: Sequence[EventT], seat: int | None, rng: Random) -> Sequence[EventT]:
        return tuple(
            MatchSampler(self, seat, None).deal(redacted(cast(Game, self), events, seat), rng).events
        )


@names_wrong_arguments
def sampler(
    game: Game[StateT, Any, Any, Any, Any] | str, events: Sequence[Any], seat: int | None
) -> Callable[[Random], StateT]:
    """A function that takes a `Random` and gives a state, as `sample_state` does. It reads the history once.

    >>> from random import Random
    >>> match = Match.start("paper-safari", 2, seed="demo")
    >>> sample = sampler(match.game, match.events_for(0), 0)
    >>> match.game.view(sample(Random(1)), 0) == match.view(0)
    True
    """
    game, seat = as_game(game), parse_field("seat", seat, int | None)
    if not isinstance(game, SamplesHistories):
        raise SetupError("unsupported", f"{game.title} cannot sample hidden cards.", {"game": game.name})
    history = _read_history(game, events)
    if has_sampling_follower(game, seat):
        seen = redacted(game, history, seat)
        checker = RecordChecker(game, seen[0], seat)
        [last] = deque(checker.steps(_entries(seen, 1)), maxlen=1)
        return partial(cast("SamplingFollower[Any, Any]", checker.follower).sample, last.state)
    return lambda rng: game.from_events(game.sample_history(history, seat, rng))


def _read_history(game: Game, events: Iterable[Any]) -> tuple[Any, ...]:
    """A seat's events, typed or as JSON, as typed events that start with the game's set-up."""
    history = []
    for number, event in enumerate(events, 1):
        try:
            history.append(event if isinstance(event, BaseEvent) else game.parse_event(event))
        except FormatError as error:
            error.details["event"] = number
            raise error.within(f"event {number}") from None
    if not (history and isinstance(history[0], game.setup_type)):
        message = f"events: A history starts with the set-up of {game.title}. This one does not."
        raise FormatError("bad_history", message, {"event": 1})
    return tuple(history)


@names_wrong_arguments
def sample_state(
    game: Game[StateT, Any, Any, Any, Any] | str, events: Sequence[Any], seat: int | None, rng: Random
) -> StateT:
    """A whole state that agrees with a seat's `events`, from the set-up on. They may be typed or JSON."""
    return sampler(game, events, seat)(rng)
