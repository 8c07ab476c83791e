"""What each seat answered before an episode began. A match tells of no wait, and of no dropped action."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import Any, TypeAlias

from attrs import frozen

from ..core import Match
from ._table import Table, moment

Answer: TypeAlias = tuple[int, int]
"""How many events a seat had seen when it answered, and the id that it gave."""


def seen_by(match: Match, seat: int) -> tuple[list[Any], list[int]]:
    """A seat's events, and how many of them it had after each number of moves."""
    redact, counts = match.game.redact, []
    events = list(match.after(0).events_for(seat))
    for move in match.moves:
        counts.append(len(events))
        events += [seen for event in move.events if (seen := redact(event, seat)) is not None]
    return events, [*counts, len(events)]


def obliged(table: Table, state: Any, asked: Sequence[int]) -> tuple[int, ...]:
    """Who must act once all have waited.

    A seat with an action that does not race is holding the game up. Were the others obliged too, it could
    wait in order to force them into a race that they would be penalised for.
    """
    game, owing = table.game, []
    for seat in asked:
        view = game.view(state, seat)
        if not all(moment(action, view) for action in game.legal_actions(state, seat)):
            owing.append(seat)
    return tuple(owing or asked)


@frozen(eq=False, repr=False)
class Origin:
    """The match at which an episode began. Its answers are worked out only if somebody asks for them.

    Moves that could have been one race are taken for one. A seat that was asked and did not move has
    waited. In a sample it may instead have given any action that would have been dropped.
    """

    table: Table
    match: Match
    seat: int | None = None
    """For a sample, the seat whose knowledge it was made from."""
    own: tuple[Answer, ...] = ()
    """That seat's real answers."""
    seed: float | None = None

    def answers_of(self, seat: int) -> Sequence[Answer]:
        return self.own if seat == self.seat else self._answers[seat]

    @cached_property
    def _answers(self) -> list[list[Answer]]:
        table, game, moves = self.table, self.table.game, list(self.match.moves)
        rng, state, done = Random(self.seed), self.match.after(0).state, 0
        counts = [seen_by(self.match, seat)[1] for seat in range(table.players)]
        own = Counter(count for count, _ in self.own)
        times = [own.get(count, 0) for count in counts[self.seat or 0]]  # Its answers before each move.
        answers: list[list[Answer]] = [[] for _ in counts]
        while done < len(moves):
            before, start, asked = state, done, game.active_seats(state)
            waits = [table.wait] if len(asked) > 1 else []
            if times[start] > 1:  # It was asked twice, so all had waited.
                for seat in asked:
                    answers[seat].append((counts[seat][start], table.wait))
                asked, waits = obliged(table, state, asked), []
            given: dict[int, int | None] = {}
            while done == start or (done < len(moves) and len(given) < len(asked) and not times[done]):
                mover = getattr(moves[done].action, "seat", -1)
                index = table.id_of(moves[done].action, state, mover) if mover in asked else None
                if given and (mover in given or not self._stands(index, mover, before, state)):
                    break
                for event in moves[done].events:
                    state = game.evolve(state, event)
                given[mover], done = index, done + 1
            for seat in asked:
                if seat not in given:
                    given[seat] = rng.choice([*self._dropped(seat, before, state), *waits] or [None])
                if (index := given[seat]) is not None:  # A move may have no id.
                    answers[seat].append((counts[seat][start], index))
        return answers

    def _stands(self, index: int | None, seat: int, before: Any, now: Any) -> bool:
        """Whether a seat could give this id in one state, and it would still be played in a later one."""
        table, game = self.table, self.table.game
        if index is None or any(
            index not in table.ids_of(game.legal_actions(at, seat)) for at in (before, now)
        ):
            return False
        action = table.actions[seat][index]
        return moment(action, game.view(before, seat)) == moment(action, game.view(now, seat))

    def _dropped(self, seat: int, before: Any, now: Any) -> list[int]:
        if self.seat is None:
            return []
        ids = self.table.ids_of(self.table.game.legal_actions(before, seat))
        return [index for index in ids if not self._stands(index, seat, before, now)]
