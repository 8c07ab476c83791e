"""What a seat may know about the state and about each event."""

from functools import lru_cache
from typing import Literal, assert_never

import attrs

from ...core import Dealing, Over, check_viewer
from ._rules import Referee
from ._state import Accusing, LastCall, Phase, Playing, State
from ._values import (
    Arrested,
    ArrestFailed,
    Dealt,
    Event,
    Flipped,
    GameEnded,
    Passed,
    Setup,
    Shown,
    Slapped,
    View,
)


class Secrets(Referee):
    def view(self, state: State, seat: int | None) -> View:
        """What a seat, or a spectator, may know of a state (MW-9.2)."""
        context, rules, phase = state.context, state.context.rules, state.phase
        seat = check_viewer(seat, context.players)
        return View(
            seat=seat,
            phase=_name_of(phase),
            turn=_next_to_flip(phase, rules.first),
            window=state.window,
            badge=phase.badge if type(phase) is Accusing else None,
            showing=tuple([Shown(owner, card) for owner, card in state.showing]),  # MW-3.5
            deck_sizes=_deck_sizes(context.players, rules.first, len(context.order), state.piles.flips),
            pile_sizes=tuple(map(len, state.piles.cards)),
            fame=state.winnings.fame,
            pool=state.winnings.pool,
            out=tuple(sorted(state.out)),
            arrests=state.winnings.arrests,
            scores=self.scores(state),
            lost_fame=rules.lost_fame,
            last_call=rules.last_call,
            winners=self.winners(state),
        )

    def redact(self, event: Event, seat: int | None) -> Event | None:
        """What a seat, or a spectator, learns of an event (MW-9.3)."""
        match event:
            case Flipped() | Slapped() | ArrestFailed() | Arrested() | Passed() | GameEnded():
                return event
            case Dealt():
                return attrs.evolve(event, decks=None, left_over=None)
            case Setup():
                return event.without_deck()
            case _:
                assert_never(event)


def _name_of(phase: Phase) -> Literal["play", "accuse", "last_call", "over"]:
    match phase:
        case Playing() | Dealing():
            return "play"
        case Accusing():
            return "accuse"
        case LastCall():
            return "last_call"
        case Over():
            return "over"
        case _:
            assert_never(phase)


def _next_to_flip(phase: Phase, first: int) -> int | None:
    if type(phase) is Accusing:
        phase = phase.paused
    if type(phase) is Playing:
        return phase.turn
    return first if type(phase) is Dealing else None


@lru_cache(maxsize=1024)
def _deck_sizes(players: int, first: int, dealt: int, flips: int) -> tuple[int, ...]:
    """How many cards each seat has not yet flipped. The seats flip in turn, starting with `first`."""
    full_rounds, extra_flips = divmod(flips, players)
    size = dealt // players - full_rounds
    return tuple([size - 1 if (seat - first) % players < extra_flips else size for seat in range(players)])
