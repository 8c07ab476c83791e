"""What a seat may know, of the state and of each event."""

from typing import Literal

from attrs import frozen

from ...core import check_viewer, default_names
from ._cards import KEYS, Handicap, Key, Rows, Solution, key_count
from ._events import Called, Event, Setup, Shuffled
from ._legal import winners
from ._state import Drawing, Finished, Hunting, State


@frozen(kw_only=True)
class View:
    """The table as one seat, or a spectator, sees it."""

    seat: int | None
    """The viewer."""
    phase: Literal["draw", "hunt", "over"]
    turn: int | None
    """The seat to draw."""
    hunt: int
    """How many cards have been drawn."""
    maze: Rows | None
    """The latest card drawn."""
    out: tuple[int, ...]
    """The seats that called wrong on it."""
    solution: Solution | None
    """Its four answers, if the viewer has seen its back."""
    taker: int | None
    """The seat that took it, once one has."""
    taker_keys: tuple[Key, ...] | None
    """The keys that this seat had during the hunt, before the card brought another."""
    cards: tuple[int, ...]
    keys: tuple[tuple[Key, ...], ...]
    handicaps: tuple[Handicap, ...]
    winners: tuple[int, ...]

    def _repr_svg_(self) -> str:
        from ._draw import draw_svg

        return draw_svg(self, default_names(len(self.cards)))


_PHASES: dict[type, Literal["draw", "hunt", "over"]] = {Drawing: "draw", Hunting: "hunt", Finished: "over"}


def view(state: State, seat: int | None) -> View:
    """What a seat, or a spectator, may know of a state (LAB-8.2)."""
    table, phase, cards = state.table, state.phase, state.cards
    check_viewer(seat, len(cards))
    card = state.table.pile[state.hunt - 1] if state.hunt else None
    out = tuple([each for each in range(len(cards)) if each not in phase.hunters])
    taker = None if card is None or type(phase) is Hunting else phase.seat
    is_shown = taker is not None and len(phase.hunters) > 1  # LAB-4.3: taken, but not by the last one left.
    return View(
        seat=seat,
        phase=_PHASES[type(phase)],
        turn=phase.seat if type(phase) is Drawing else None,
        hunt=state.hunt,
        maze=card.rows if card else None,
        out=out,
        solution=card.solution if card and (is_shown or seat in out) else None,  # LAB-3.5
        taker=taker,
        taker_keys=None if taker is None else _keys(table.handicaps[taker], cards[taker] - 1),
        cards=cards,
        keys=tuple(map(_keys, table.handicaps, cards)),
        handicaps=table.handicaps,
        winners=winners(state),
    )


def _keys(handicap: Handicap, cards: int) -> tuple[Key, ...]:
    return KEYS[: key_count(handicap, cards)]


def redact(event: Event, seat: int | None) -> Event | None:
    """What a seat, or a spectator, learns of an event (LAB-8.3)."""
    if type(event) is Called and not event.right and event.seat != seat:  # LAB-4.4
        return Called(event.seat, event.count, event.right, None)
    if type(event) is Shuffled:  # LAB-2.1
        return Shuffled(None)
    if type(event) is Setup:
        return event.without_secrets(deck="standard" if event.rules.deck == "standard" else ())
    return event
