"""What a seat may know, of the state and of each event."""

from typing import Literal, TypeAlias

import attrs
from attrs import frozen

from ...core import check_viewer, default_names
from ._cards import Card
from ._events import Dealt, Event, Setup
from ._legal import scores
from ._state import State

Phase: TypeAlias = Literal["play", "accuse", "last_call", "over"]


@frozen
class Shown:
    """A card that is uncovered for now, and the seat on whose pile it lay."""

    seat: int
    card: Card


@frozen(kw_only=True)
class View:
    """The table as one seat, or a spectator, sees it. All see the same."""

    seat: int | None
    """The viewer."""
    phase: Phase
    turn: int | None
    """The seat that flips next, until all cards are played."""
    window: int
    """Goes up by one with each flip and each accusation."""
    badge: int | None
    """The seat that has slapped, and must accuse."""
    showing: tuple[Shown, ...]
    """The card just flipped, or the two just compared, by seat."""
    deck_sizes: tuple[int, ...]
    pile_sizes: tuple[int, ...]
    fame: tuple[int, ...]
    pool: int
    """The lost fame that waits for the next good arrest."""
    out: tuple[int, ...]
    """The seats that may not slap or pass for now, ascending."""
    arrests: tuple[int, ...]
    """For each seat, its good arrests, each of which took two cards."""
    scores: tuple[int, ...]
    lost_fame: Literal["pool", "discard"]
    last_call: bool
    winners: tuple[int, ...]

    def _repr_svg_(self) -> str:
        from ._draw import draw_svg

        return draw_svg(self, default_names(len(self.fame)))


def view(state: State, seat: int | None) -> View:
    """What a seat, or a spectator, may know of a state (MW-9.2)."""
    table, piles = state.table, state.piles
    check_viewer(seat, table.players)
    return View(
        seat=seat,
        phase=_phase(state),
        turn=piles.turn,
        window=state.window,
        badge=state.badge,
        showing=tuple([Shown(*each) for each in state.showing]),  # MW-3.5
        deck_sizes=_deck_sizes(state),
        pile_sizes=tuple(map(len, piles.cards)),
        fame=state.winnings.fame,
        pool=state.winnings.pool,
        out=tuple([each for each in range(table.players) if state.out >> each & 1]),
        arrests=state.winnings.arrests,
        scores=scores(state),
        lost_fame=table.rules.lost_fame,
        last_call=table.rules.last_call,
        winners=table.winners,
    )


def _phase(state: State) -> Phase:
    if state.table.winners:
        return "over"
    if state.badge is not None:
        return "accuse"
    return "last_call" if state.piles.turn is None else "play"


def _deck_sizes(state: State) -> tuple[int, ...]:
    players, first = state.table.players, state.table.rules.first
    rounds, extra = divmod(state.piles.flips, players)
    size = len(state.table.order) // players - rounds
    return tuple([size - ((seat - first) % players < extra) for seat in range(players)])


def redact(event: Event, seat: int | None) -> Event | None:
    """What a seat, or a spectator, learns of an event (MW-9.3)."""
    if type(event) is Dealt:
        return attrs.evolve(event, decks=None, left_over=None)
    if type(event) is Setup:
        return event.without_secrets(deck="standard" if event.rules.deck == "standard" else ())
    return event
