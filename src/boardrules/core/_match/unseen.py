"""Parts for making up what a seat has not seen, which twin matches and search both need."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from .._errors import SetupError
from .._game.capabilities import SamplesHistories
from .._game.game import Game
from .._game.registry import as_game
from .._game.values import StateT
from .match import Match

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
) -> Match:
    """These actions, played on this deal and a new seed."""
    match = Match.start(game, players, seed=rng.getrandbits(128), rules=rules, deal=deal)
    for action in actions:
        match = match.play(action)
    return match


def sample_state(
    game: Game[StateT, Any, Any, Any, Any] | str, events: Sequence[Any], seat: int | None, rng: Random
) -> StateT:
    """A whole state that agrees with all that a seat has seen: its `events`, from the set-up on."""
    game = as_game(game)
    if not isinstance(game, SamplesHistories):
        raise SetupError("unsupported", f"{game.title} cannot sample hidden cards.", {"game": game.name})
    return game.from_events(game.sample_history(events, seat, rng))
