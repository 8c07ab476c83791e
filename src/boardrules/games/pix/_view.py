"""What a seat may know, of the state and of each event."""

from collections.abc import Container, Iterable
from typing import Literal

import attrs
from attrs import frozen

from ...core import check_viewer, default_names
from ._actions import SideName
from ._cards import DeckName
from ._events import Built, Drafted, Event, RoundStarted, Setup, Shuffled
from ._legal import deadline, winners
from ._pictures import EMPTY, Picture
from ._state import Building, Finished, Guessing, Ready, State


@frozen(kw_only=True)
class View:
    """The table as one seat, or a spectator, sees it. A round stays on it until the next one starts."""

    seat: int | None
    """The viewer."""
    deck: DeckName | None
    """The built-in deck in use, if one is."""
    rounds: int
    timer_ms: int
    round: int
    """How many have been started."""
    phase: Literal["ready", "build", "guess", "over"]
    side: SideName | None
    teams: tuple[tuple[int, ...], ...]
    """For each team its seats, ascending."""
    subjects: tuple[str | None, ...]
    """For each team, if the viewer may know it."""
    hints: tuple[str | None, ...]
    """For each team, if the viewer may know it."""
    pictures: tuple[Picture | None, ...]
    """For each seat, nine rows of nine, if the board is not empty and the viewer may see it."""
    finished: tuple[int, ...]
    """The seats that are done, in order."""
    shown: tuple[int, ...]
    """The seats whose pictures have been put up, in order."""
    ended: tuple[int, ...]
    """The teams whose turns have ended, in order."""
    team: int | None
    """The team being guessed."""
    artist: int | None
    """The seat whose picture is up; `None` during a hint."""
    guesses: tuple[str | None, ...]
    """For each seat, its latest wrong guess at the picture or hint that is up."""
    window: int
    """How many pictures and hints have been put up in the game."""
    now: int
    """The time of the latest accepted action."""
    deadline: int | None
    """When the hourglass runs out."""
    scores: tuple[int, ...]
    winners: tuple[int, ...]

    def _repr_svg_(self) -> str:
        from ._draw import draw_svg

        return draw_svg(self, default_names(len(self.scores)))


_PHASES: dict[type, Literal["ready", "build", "guess", "over"]] = {
    Ready: "ready",
    Building: "build",
    Guessing: "guess",
    Finished: "over",
}


def view(state: State, seat: int | None) -> View:
    """What a seat, or a spectator, may know of a state (PIX-10.2)."""
    table, round = state.table, state.round
    check_viewer(seat, table.players)
    up = state.phase if type(state.phase) is Guessing else None
    known = [*round.ended, *_own_team(round.teams, seat)]  # PIX-4.4, PIX-7.5
    hinted = [*known, up.team] if up and up.artist is None else known  # PIX-7.4
    seen = [seat, *round.shown, *[member for team in round.ended for member in round.teams[team]]]  # PIX-5.4
    no_cards = (None,) * len(round.teams)
    return View(
        seat=seat,
        deck=table.rules.deck if isinstance(table.rules.deck, str) else None,
        rounds=table.rounds,
        timer_ms=table.rules.timer_ms,
        round=round.number,
        phase=_PHASES[type(state.phase)],
        side=round.side,
        teams=round.teams,
        subjects=_only(known, [task.subject for task in round.tasks]) or no_cards,
        hints=_only(hinted, [task.hint for task in round.tasks]) or no_cards,
        pictures=tuple(
            [board if owner in seen and board != EMPTY else None for owner, board in enumerate(round.boards)]
        ),
        finished=round.finished,
        shown=round.shown,
        ended=round.ended,
        team=up.team if up else None,
        artist=up.artist if up else None,
        guesses=up.guesses if up else (None,) * table.players,
        window=state.window,
        now=state.now,
        deadline=deadline(state),
        scores=table.scores,
        winners=winners(state),
    )


def _own_team(teams: tuple[tuple[int, ...], ...], seat: int | None) -> list[int]:
    return [team for team, seats in enumerate(teams) if seat in seats]


def _only(teams: Container[int], texts: Iterable[str | None]) -> tuple[str | None, ...]:
    return tuple([text if team in teams else None for team, text in enumerate(texts)])


def redact(event: Event, seat: int | None) -> Event | None:
    """What a seat, or a spectator, learns of an event; `None` if nothing (PIX-10.3)."""
    if type(event) is Drafted and event.seat != seat:
        return Drafted(None, event.at, None)  # PIX-5.5
    if type(event) is Built and event.seat != seat:
        return attrs.evolve(event, picture=None)  # PIX-5.4
    if type(event) is RoundStarted:
        own = _own_team(event.teams, seat)  # PIX-4.4
        return attrs.evolve(event, subjects=_only(own, event.subjects), hints=_only(own, event.hints))
    if type(event) is Setup:
        return event.without_secrets(deck=event.rules.deck if isinstance(event.rules.deck, str) else ())
    return None if type(event) is Shuffled else event
