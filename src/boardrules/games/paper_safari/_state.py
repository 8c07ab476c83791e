"""The state. Its layout is private, and split by how often each part changes."""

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
    """The seats in `waiting` have yet to flip a card."""

    waiting: tuple[int, ...]
    starter: int


@final
@frozen
class Drawing:
    """`seat` is to draw."""

    seat: int


@final
@frozen
class Placing:
    """`seat` holds a card, and is to play it."""

    seat: int
    card: Card
    source: Source
    has_peeked: bool = False


Phase: TypeAlias = Dealing | Opening | Drawing | Placing | Over


@quick
@frozen
class Context(BaseContext[Rules]):
    """What changes only with a shuffle, a peek or a round's end."""

    tokens: tuple[int, ...]
    round: int = 0
    dealt: tuple[
        Cards, ...
    ] = ()  # By seat. No card moves unseen, so a face-down card is the one dealt there.
    reshuffles: int = 0
    peeked: frozenset[tuple[int, int]] = frozenset()  # Each seat and slot that was peeked at in this round.
    last_round: RoundResult | None = None


@frozen
class State(BaseState[Rules]):
    """The whole truth about a game of Paper Safari. Only `players` and `rules` are public."""

    context: Context
    phase: Phase
    face_up: tuple[Grid, ...] = ()  # By seat, with `None` for a card that is face down.
    deck: Cards = ()  # The top first.
    discards: Cards = ()  # The top last.
    turns: int = 0


def card_at(state: State, seat: int, slot: int) -> Card:
    card = state.face_up[seat][slot]
    return state.context.dealt[seat][slot] if card is None else card


def grids_of(state: State) -> tuple[Cards, ...]:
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
    rows, row = [*grids], [*grids[seat]]
    row[slot] = card
    rows[seat] = tuple(row)
    return tuple(rows)
