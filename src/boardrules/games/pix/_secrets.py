"""What a seat may know about the state and about each event."""

from collections.abc import Container, Iterable
from typing import Literal, assert_never

import attrs

from ...core import Dealing, Over, check_viewer
from ._rules import Referee
from ._state import Building, Guessing, Phase, Ready, Round, State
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
        open_subjects = [*round.ended, *_own_team(round.teams, seat)]  # PIX-4.4, PIX-7.5
        open_hints = [*open_subjects, up.team] if up and up.artist is None else open_subjects  # PIX-7.4
        open_boards = [seat, *public_boards(round)]  # PIX-5.4
        pictures = [
            board if owner in open_boards and board != EMPTY else None
            for owner, board in enumerate(round.boards)
        ]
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
            subjects=_only(open_subjects, [task.subject for task in round.tasks]) or no_cards,
            hints=_only(open_hints, [task.hint for task in round.tasks]) or no_cards,
            pictures=tuple(pictures),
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
            case Drafted():  # PIX-5.5
                return event if event.seat == seat else Drafted(seat=None, at=event.at, picture=None)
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


def public_boards(round: Round) -> list[int]:
    """The seats whose boards everyone has seen: they were put up, or their team's turn ended (PIX-7.5)."""
    return [*round.shown, *[seat for team in round.ended for seat in round.teams[team]]]


def _own_team(teams: tuple[tuple[int, ...], ...], seat: int | None) -> list[int]:
    """A list with the seat's team in it. It is empty for a spectator."""
    return [team for team, seats in enumerate(teams) if seat in seats]


def _only(teams: Container[int], texts: Iterable[str | None]) -> tuple[str | None, ...]:
    """The texts of these teams, with `None` in place of every other team's."""
    return tuple([text if team in teams else None for team, text in enumerate(texts)])
