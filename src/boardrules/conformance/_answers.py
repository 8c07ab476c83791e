"""Filling in the expected results of a case with this library's own answers."""

from collections.abc import Iterable, Iterator
from typing import Any

import attrs

from ..core import Game, Match
from ._cases import Case, ExpectedError, Seat, Step
from ._ports import LibraryPort
from ._runner import QUERIES, play_request, query

_SEAT_QUERIES = ("view", "events", "legal")  # The other queries have the same answer for every viewer.


class LibraryAnswers:
    """Plays steps on this library, and returns them with its answers. It holds one match at a time."""

    def __init__(self, game: Game | None, strict: bool) -> None:
        self._library, self._strict = LibraryPort(game), strict

    @property
    def match(self) -> Match:
        """The current match."""
        return self._library.match

    def start(self, header: dict[str, Any]) -> ExpectedError | None:
        """Start a match. If the set-up is refused, return the error that a port must give."""
        error = self._refusal({"op": "start", "header": header})
        if error and "label" in (error.details or ()) and len(header["deal"]) > 1:
            return attrs.evolve(error, details=None)  # CORE-4.4: any label that fails may be named.
        return error

    def play(self, step: Step) -> Step:
        """Play a step's action, if it has one. The result expects the refusal, if any, and nothing else."""
        error = None if step.action is None else self._refusal(play_request(step))
        return Step(action=step.action, by=step.by, at=step.at, error=error)

    def ask(self, step: Step, seat: Seat, queries: Iterable[str] = QUERIES) -> Step:
        """The step, with the answers that a viewer gets in the current position."""
        fields: dict[str, Any] = {}
        for op in queries:
            if (op, seat) != ("view", "host"):
                fields |= self._library(query(op, seat))
        fields = {key: tuple(value) if isinstance(value, list) else value for key, value in fields.items()}
        return attrs.evolve(step, seat=seat, **fields)

    def ask_each(self, first: Step, others: Step, seats: Iterable[Seat]) -> Iterator[Step]:
        """One step for each viewer. Only the first one checks what is the same for all of them."""
        for place, seat in enumerate(seats):
            yield self.ask(others, seat, _SEAT_QUERIES) if place else self.ask(first, seat)

    def answer(self, step: Step, with_queries: bool) -> Step:
        """Play a step. If `with_queries`, also record the answers to its seat's queries."""
        played = self.play(step)
        return self.ask(played, step.seat) if with_queries else played

    def answered(self, case: Case, *, every_step: bool) -> Case:
        """The case with this library's answers filled in, for every step or only for the last."""
        if error := self.start(case.header):
            return attrs.evolve(case, error=error, steps=())
        steps = [self.answer(step, every_step or step is case.steps[-1]) for step in case.steps]
        return attrs.evolve(case, steps=tuple(steps))

    def _refusal(self, request: dict[str, Any]) -> ExpectedError | None:
        error = self._library(request).get("error")
        if error is None:
            return None
        # Earlier specs did not define the whole `path` of every error, so only a strict run compares it.
        details = {key: value for key, value in error["details"].items() if self._strict or key != "path"}
        return ExpectedError(code=error["code"], type=error["type"], rule=error.get("rule"), details=details)


def seats_of(match: Match) -> list[Seat]:
    return [*range(len(match.players)), "spectator", "host"]
