"""What a seat may know, of the state and of each event."""

from collections.abc import Container, Iterable
from typing import Literal, assert_never

import attrs

from ...core import Dealing, Over, check_viewer
from ._rules import Referee
from ._state import Building, Guessing, Phase, Ready, State
from ._values import (
    EMPTY,
    Accepted,
    Built,
    Drafted,
    Event,
    GameEnded,
    Guessed,
    HintGiven,
    PictureShown,
    RoundEnded,
    RoundStarted,
    Scored,
    Setup,
    Shuffled,
    TimedOut,
    TurnEnded,
    View,
)


class Secrets(Referee):
    def view(self, state: State, seat: int | None) -> View:
        """What a seat, or a spectator, may know of a state (PIX-10.2)."""
        context, round = state.context, state.round
        seat = check_viewer(seat, context.players)
        up = state.phase if type(state.phase) is Guessing else None
        known = [*round.ended, *_own_team(round.teams, seat)]  # PIX-4.4, PIX-7.5
        hinted = [*known, up.team] if up and up.artist is None else known  # PIX-7.4
        seen = [
            seat,
            *round.shown,
            *[member for team in round.ended for member in round.teams[team]],
        ]  # PIX-5.4
        no_cards = (None,) * len(round.teams)
        return View(
            seat=seat,
            deck=context.rules.deck if isinstance(context.rules.deck, str) else None,
            rounds=context.rounds,
            timer_ms=context.rules.timer_ms,
            round=round.number,
            phase=_name_of(state.phase),
            side=round.side,
            teams=round.teams,
            subjects=_only(known, [task.subject for task in round.tasks]) or no_cards,
            hints=_only(hinted, [task.hint for task in round.tasks]) or no_cards,
            pictures=tuple(
                [
                    board if owner in seen and board != EMPTY else None
                    for owner, board in enumerate(round.boards)
                ]
            ),
            finished=round.finished,
            shown=round.shown,
            ended=round.ended,
            team=up.team if up else None,
            artist=up.artist if up else None,
            guesses=up.guesses if up else (None,) * context.players,
            window=state.window,
            now=state.now,
            deadline=self.deadline(state),
            scores=context.scores,
            winners=self.winners(state),
        )

    def redact(self, event: Event, seat: int | None) -> Event | None:
        """What a seat, or a spectator, learns of an event; `None` if nothing (PIX-10.3)."""
        match event:
            case Drafted():
                return (
                    event if event.seat == seat else Drafted(seat=None, at=event.at, picture=None)
                )  # PIX-5.5
            case Built():
                return event if event.seat == seat else attrs.evolve(event, picture=None)  # PIX-5.4
            case Guessed() | TimedOut() | PictureShown() | HintGiven() | Accepted() | Scored():
                return event
            case TurnEnded() | RoundEnded() | GameEnded():
                return event
            case RoundStarted():
                own = _own_team(event.teams, seat)  # PIX-4.4
                return attrs.evolve(event, subjects=_only(own, event.subjects), hints=_only(own, event.hints))
            case Shuffled():
                return None
            case Setup():
                return event.without_deck()
            case _:
                assert_never(event)


def _name_of(phase: Phase) -> Literal["ready", "build", "guess", "over"]:
    match phase:
        case Ready() | Dealing():
            return "ready"
        case Building():
            return "build"
        case Guessing():
            return "guess"
        case Over():
            return "over"
        case _:
            assert_never(phase)


def _own_team(teams: tuple[tuple[int, ...], ...], seat: int | None) -> list[int]:
    return [team for team, seats in enumerate(teams) if seat in seats]


def _only(teams: Container[int], texts: Iterable[str | None]) -> tuple[str | None, ...]:
    return tuple([text if team in teams else None for team, text in enumerate(texts)])
