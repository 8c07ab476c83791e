"""The state of a game. Its layout is private. The parts that seldom change are kept in `Context`."""

from typing import TypeAlias, final

from attrs import frozen

from ...core import Dealing, Over
from ...core._game.built_in import BaseContext, BaseState
from ...core._game.frozen import quick
from ._values import Card, Cards, RoundResult, Rules, Source

Grid: TypeAlias = tuple[Card | None, ...]


@final
@quick
@frozen
class Opening:
    """The seats in `waiting` must still flip a card. Then `starter` takes the first turn."""

    waiting: tuple[int, ...]
    starter: int


@final
@quick
@frozen
class Drawing:
    """`seat` must draw a card."""

    seat: int


@final
@quick
@frozen
class Placing:
    """`seat` has drawn a card, and must swap or discard it."""

    seat: int
    card: Card
    source: Source
    has_peeked: bool = False


Phase: TypeAlias = Dealing | Opening | Drawing | Placing | Over


@quick
@frozen
class Context(BaseContext[Rules]):
    """The part of the state that changes only with a shuffle, a peek or the end of a round."""

    tokens: tuple[int, ...]
    round: int = 0
    # Each seat's cards as they were dealt. A card that moves is turned up, so a face-down card is found here.
    dealt: tuple[Cards, ...] = ()
    reshuffles: int = 0
    peeked: frozenset[tuple[int, int]] = frozenset()  # Each seat and slot that was peeked at in this round.
    last_round: RoundResult | None = None


@frozen
class State(BaseState[Rules]):
    """The full state of Paper Safari, with all secrets. Only `players` and `rules` are public attributes."""

    context: Context
    phase: Phase
    face_up: tuple[Grid, ...] = ()  # By seat, with `None` for a card that is face down.
    deck: Cards = ()  # The top card is first.
    discards: Cards = ()  # The top card is last.
    turns: int = 0  # How many turns have been completed in this round.


def card_at(state: State, seat: int, slot: int) -> Card:
    """The card in a slot, whether it is face up or face down."""
    card = state.face_up[seat][slot]
    return state.context.dealt[seat][slot] if card is None else card


def grids_of(state: State) -> tuple[Cards, ...]:
    """Every seat's six cards, including those that are face down."""
    grids = []
    for seat, face_up in enumerate(state.face_up):
        cards = [*state.context.dealt[seat]]
        for slot, card in enumerate(face_up):
            if card is not None:
                cards[slot] = card
        grids.append(tuple(cards))
    return tuple(grids)


def turned_up(grids: tuple[Grid, ...], seat: int, slot: int, card: Card) -> tuple[Grid, ...]:
    """The grids, with a card face up in one slot."""
    changed, grid = [*grids], [*grids[seat]]
    grid[slot] = card
    changed[seat] = tuple(grid)
    return tuple(changed)
