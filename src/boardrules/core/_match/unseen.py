"""Parts for making up what a seat has not seen, which twin matches and search both need."""

from __future__ import annotations

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import partial, reduce
from itertools import pairwise
from typing import TYPE_CHECKING, Any, TypeVar

import attrs

from .._codec.typed import parse_field
from .._errors import SetupError
from .._game.capabilities import KeepsRecords, SamplesHistories
from .._game.game import Game
from .._game.registry import as_game
from .._game.values import EventT, StateT
from .following import Entry, Examiner, Follower, Step
from .history import build_move
from .match import Match, Recorder

if TYPE_CHECKING:
    from random import Random

CardT = TypeVar("CardT", bound=Hashable)


def fill_unseen(seen: Sequence[CardT | None], cards: Iterable[CardT], rng: Random) -> list[CardT]:
    """An order of `cards` that has the seen ones in their places, and the others shuffled into the gaps."""
    rest = list((Counter(cards) - Counter(card for card in seen if card is not None)).elements())
    rng.shuffle(rest)
    return [rest.pop() if card is None else card for card in seen]


def play_again(
    game: Game,
    players: int | Sequence[str],
    rules: object,
    deal: Mapping[str, Sequence[Any]],
    actions: Iterable[Any],
    rng: Random,
    *,
    rules_version: int | None = None,
) -> Match:
    """These actions, played on this deal and a new seed, by the newest rules unless told otherwise."""
    match = Match.start(
        game, players, seed=rng.getrandbits(128), rules=rules, deal=deal, rules_version=rules_version
    )
    for action in actions:
        match = match.play(action)
    return match


class Dealer(Follower[StateT, EventT]):
    """A follower of a game whose only secret is the deal, which it can therefore make up."""

    @abstractmethod
    def deal(self, rng: Random, /) -> tuple[Any, Mapping[str, Sequence[Any]]]:
        """Options and a `deal` under which the viewer would have seen the same."""

    def sample(self, state: Any, rng: Random, /) -> Any:
        """The latest state, with made-up cards for its stand-ins. This suits a `table` that is dealt once."""
        rules, deal = self.deal(rng)
        start = self.game.setup(state.players, seed=rng.getrandbits(128), rules=rules, deal=deal)
        dealt = reduce(self.game.evolve, start, state)
        return attrs.evolve(state, table=dealt.table)


def _follow(game: Game, events: Sequence[Any], seat: int | None) -> tuple[Any, list[Step]]:
    setup, *rest = [seen for event in events if (seen := game.redact(event, seat)) is not None]
    examiner = Examiner(game, setup, seat)
    return examiner.follower, list(
        examiner.steps(Entry(event, (), line) for line, event in enumerate(rest, 2))
    )


def has_dealer(game: Game, seat: int | None) -> bool:
    """Whether a game can follow a history once, and then make up any number of deals for it."""
    return isinstance(game, KeepsRecords) and isinstance(game.follower(seat), Dealer)


def redealer(
    game: Any, events: Sequence[Any], seat: int | None, names: Sequence[str] | None
) -> Callable[[Random], Match]:
    """A function that gives the same moves, with every card that the seat has not seen dealt anew."""
    dealer, steps = _follow(game, events, seat)
    actions = [game.action_of(before.state, move.events[0]) for before, move in pairwise(steps)]
    players, version = names or events[0].players, events[0].rules_version

    def deal_again(rng: Random) -> Match:
        rules, deal = dealer.deal(rng)
        recorder = Recorder(play_again(game, players, rules, deal, (), rng, rules_version=version))
        for action in actions:  # The game made them, so they need no parsing.
            recorder.add(build_move(action, game.decide(recorder.state, action), None))
        return recorder.match()

    return deal_again


def redeal(
    game: Any, events: Sequence[Any], seat: int | None, names: Sequence[str] | None, rng: Random
) -> Match:
    """One match from a `redealer`."""
    return redealer(game, events, seat, names)(rng)


def sampler(
    game: Game[StateT, Any, Any, Any, Any] | str, events: Sequence[Any], seat: int | None
) -> Callable[[Random], StateT]:
    """A function from a `Random` to a state, like `sample_state`, that has read the history once.

    >>> from random import Random
    >>> match = Match.start("paper-safari", 2, seed="demo")
    >>> sample = sampler(match.game, match.events_for(0), 0)
    >>> match.game.view(sample(Random(1)), 0) == match.view(0)
    True
    """
    game, seat = as_game(game), parse_field("seat", seat, int | None)
    if not isinstance(game, SamplesHistories):
        raise SetupError("unsupported", f"{game.title} cannot sample hidden cards.", {"game": game.name})
    if has_dealer(game, seat):
        dealer, steps = _follow(game, events, seat)
        return partial(dealer.sample, steps[-1].state)
    history = tuple(events)
    return lambda rng: game.from_events(game.sample_history(history, seat, rng))


def sample_state(
    game: Game[StateT, Any, Any, Any, Any] | str, events: Sequence[Any], seat: int | None, rng: Random
) -> StateT:
    """A whole state that agrees with all that a seat has seen: its `events`, from the set-up on."""
    return sampler(game, events, seat)(rng)
