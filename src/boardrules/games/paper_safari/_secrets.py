"""What a seat may know about the state and about each event."""

from typing import Literal, assert_never

import attrs

from ...core import Dealing, Over, check_viewer, replaced
from ._rules import Referee
from ._state import Drawing, Grid, Opening, Phase, Placing, State, card_at
from ._values import (
    Dealt,
    Discarded,
    Drew,
    Event,
    Flipped,
    GameEnded,
    Peeked,
    Reshuffled,
    RoundEnded,
    Setup,
    Swapped,
    Swung,
    View,
)


class Secrets(Referee):
    def view(self, state: State, seat: int | None) -> View:
        """What a seat, or a spectator, may know of a state (PS-10.2)."""
        context, rules, phase = state.context, state.context.rules, state.phase
        seat = check_viewer(seat, context.players)
        drawn = phase if type(phase) is Placing else None
        sees_drawn = drawn and (drawn.seat == seat or drawn.source == "discard")  # PS-4.4
        peeked, peeked_slots = _peeks(state, seat)
        return View(
            seat=seat,
            edition=rules.edition,
            tokens_to_win=rules.tokens_to_win,
            round=context.round,
            phase=_phase_name(phase),
            turn=phase.seat if isinstance(phase, (Drawing, Placing)) else None,
            turns_left=rules.turn_limit - state.turns if rules.turn_limit else None,
            grids=state.face_up,  # PS-2.1
            held=drawn.card if drawn and sees_drawn else None,
            source=drawn.source if drawn else None,
            peeked=peeked,
            peeked_slots=peeked_slots,
            discard=state.discards[-1] if state.discards else None,
            deck_size=len(state.deck),
            tokens=context.tokens,
            last_round=context.last_round,
            winners=self.winners(state),
        )

    def redact(self, event: Event, seat: int | None) -> Event | None:
        """What a seat, or a spectator, learns of an event (PS-10.3)."""
        match event:
            case Drew():
                is_seen = event.seat == seat or event.source == "discard"  # PS-4.4
                return event if is_seen else Drew(event.seat, event.source, None)
            case Swapped() | Discarded() | Flipped() | Swung() | RoundEnded() | GameEnded():
                return event
            case Peeked():
                return event if event.seat == seat else attrs.evolve(event, card=None)
            case Dealt():
                return attrs.evolve(event, grids=None, deck=None)
            case Reshuffled():
                return attrs.evolve(event, deck=None)
            case Setup():
                return event.without_deck()
            case _:
                assert_never(event)


def _peeks(state: State, viewer: int | None) -> tuple[Grid, tuple[tuple[int, ...], ...]]:
    """The cards that the viewer has peeked at, and each seat's peeked slots. Face-up cards are left out."""
    cards: Grid = (None,) * 6
    slots: tuple[tuple[int, ...], ...] = ((),) * len(state.face_up)
    if not state.context.peeked:
        return cards, slots
    for owner, slot in sorted(state.context.peeked):
        if state.face_up[owner][slot] is None:
            slots = replaced(slots, owner, (*slots[owner], slot))  # PS-9.4
            if owner == viewer:
                cards = replaced(cards, slot, card_at(state, owner, slot))  # PS-9.3
    return cards, slots


def _phase_name(phase: Phase) -> Literal["opening", "draw", "place", "over"]:
    match phase:
        case Drawing():
            return "draw"
        case Placing():
            return "place"
        case Opening():
            return "opening"
        case Over() | Dealing():
            return "over"
        case _:
            assert_never(phase)
