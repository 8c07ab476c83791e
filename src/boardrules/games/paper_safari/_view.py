"""What a seat may know, of the state and of each event."""

from typing import Literal

import attrs
from attrs import frozen

from ...core import check_viewer, default_names
from ._actions import Source
from ._cards import SLOTS, Card, Cards, Edition
from ._events import Dealt, Drew, Event, Peeked, Reshuffled, Setup
from ._state import Drawing, Finished, Opening, Placing, State


@frozen
class RoundResult:
    """How a finished round was scored."""

    grids: tuple[Cards, ...]
    sums: tuple[int, ...]
    winners: tuple[int, ...]


@frozen(kw_only=True)
class View:
    """The table as one seat, or a spectator, sees it."""

    seat: int | None
    """The viewer."""
    edition: Edition
    tokens_to_win: int
    round: int
    phase: Literal["opening", "draw", "place", "over"]
    turn: int | None
    """The seat to draw or place."""
    turns_left: int | None
    """Before the turn limit ends this round, if there is one."""
    grids: tuple[tuple[Card | None, ...], ...]
    """Six entries a seat: the card if it is face up."""
    held: Card | None
    """The drawn card, if the viewer may see it."""
    source: Source | None
    """Where the drawn card came from."""
    peeked: tuple[Card | None, ...]
    """The viewer's own cards that they have peeked at, and that are still face down."""
    peeked_slots: tuple[tuple[int, ...], ...]
    """For each seat, the slots that it has peeked at, and that are still face down."""
    discard: Card | None
    deck_size: int
    tokens: tuple[int, ...]
    last_round: RoundResult | None
    winners: tuple[int, ...]

    def _repr_svg_(self) -> str:
        from ._draw import draw_svg

        return draw_svg(self, default_names(len(self.tokens)))


_PHASES: dict[type, Literal["opening", "draw", "place", "over"]] = {
    Opening: "opening",
    Drawing: "draw",
    Placing: "place",
    Finished: "over",
}
_NOTHING = (None,) * 6


def view(state: State, seat: int | None) -> View:
    """What a seat, or a spectator, may know of a state (PS-10.2)."""
    table, phase, last = state.table, state.phase, state.table.last_round
    check_viewer(seat, table.players)
    drawn = phase if type(phase) is Placing else None
    shown = _showing(state.cards, state.face_up)  # PS-2.1
    peeked = table.peeked & ~state.face_up
    starts = range(0, len(state.cards), 6)
    return View(
        seat=seat,
        edition=table.rules.edition,
        tokens_to_win=table.rules.tokens_to_win,
        round=table.round,
        phase=_PHASES[type(phase)],
        turn=phase.seat if isinstance(phase, Drawing | Placing) else None,
        turns_left=table.rules.turn_limit - state.turns if table.rules.turn_limit else None,
        grids=tuple([shown[start : start + 6] for start in starts]),
        held=drawn.card if drawn and (drawn.seat == seat or drawn.source == "discard") else None,  # PS-4.4
        source=drawn.source if drawn else None,
        peeked=_showing(state.cards, peeked)[6 * seat : 6 * seat + 6]
        if peeked and seat is not None
        else _NOTHING,
        peeked_slots=tuple([_slots(peeked >> start) if peeked else () for start in starts]),  # PS-9.4
        discard=state.discards[-1] if state.discards else None,
        deck_size=len(state.deck),
        tokens=table.tokens,
        last_round=RoundResult(last.grids, last.sums, last.winners) if last else None,
        winners=phase.winners if type(phase) is Finished else (),
    )


def _showing(cards: Cards, places: int) -> tuple[Card | None, ...]:
    return tuple([card if places >> place & 1 else None for place, card in enumerate(cards)])


def _slots(slots: int) -> tuple[int, ...]:
    return tuple([slot for slot in SLOTS if slots >> slot & 1])


def redact(event: Event, seat: int | None) -> Event | None:
    """What a seat, or a spectator, learns of an event (PS-10.3)."""
    if type(event) is Drew:
        return (
            event
            if event.seat == seat or event.source == "discard"
            else _unseen_draw(event.seat, "deck", None)
        )
    if type(event) not in _SECRET:
        return event
    if type(event) is Peeked:
        return event if event.seat == seat else attrs.evolve(event, card=None)
    if type(event) is Dealt:
        return attrs.evolve(event, grids=None, deck=None)
    if type(event) is Setup:
        return event.without_secrets(deck="standard" if event.rules.deck == "standard" else ())
    assert type(event) is Reshuffled
    return attrs.evolve(event, deck=None)


_SECRET = frozenset({Peeked, Dealt, Setup, Reshuffled})
_unseen_draw = Drew
