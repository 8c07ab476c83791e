"""Reconstructs what each seat answered before an episode began.

An information state includes the seat's own answers. But an episode may begin from a match that is under
way, and a match records neither waits nor actions that were dropped in a race.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import Any, TypeAlias

from attrs import frozen

from ..core import Match
from ._encoded_game import EncodedGame, race_stamp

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


def seats_that_must_act(encoded: EncodedGame, state: Any, asked: Sequence[int]) -> tuple[int, ...]:
    """The seats that are asked again, and may not wait, after all have waited.

    If some seats have an action that is not part of a race, the game is waiting for them, so only they must
    act. Otherwise such a seat could wait on purpose, to force the others into a move that has a penalty.
    """
    game, owing = encoded.game, []
    for seat in asked:
        view = game.view(state, seat)
        if not all(race_stamp(action, view) for action in game.legal_actions(state, seat)):
            owing.append(seat)
    return tuple(owing or asked)


@frozen(eq=False, repr=False)
class StartingPoint:
    """The match from which an episode began. The answers that led to it are computed only on demand.

    Consecutive moves that could have come from one race are treated as one race. A seat that was asked and
    did not move is taken to have waited. In a sampled match, it may instead have given any action that
    would have been dropped.
    """

    encoded: EncodedGame
    match: Match
    seat: int | None = None
    """For a sampled match, the seat whose knowledge it was made from."""
    own: tuple[Answer, ...] = ()
    """That seat's real answers."""
    seed: float | None = None
    """For a sampled match, the seed for choosing the other seats' dropped actions."""

    def answers_of(self, seat: int) -> Sequence[Answer]:
        return self.own if seat == self.seat else self._answers[seat]

    @cached_property
    def _answers(self) -> list[list[Answer]]:
        encoded, game, moves = self.encoded, self.encoded.game, list(self.match.moves)
        rng, state, done = Random(self.seed), self.match.after(0).state, 0
        counts = [seen_by(self.match, seat)[1] for seat in range(encoded.players)]
        own = Counter(count for count, _ in self.own)
        # How many times the sampling seat was asked before each move.
        times = [own.get(count, 0) for count in counts[self.seat or 0]]
        answers: list[list[Answer]] = [[] for _ in counts]
        while done < len(moves):
            before, start, asked = state, done, game.active_seats(state)
            waits = [encoded.wait] if len(asked) > 1 else []
            if times[start] > 1:  # It was asked twice, so everyone waited the first time.
                for seat in asked:
                    answers[seat].append((counts[seat][start], encoded.wait))
                asked, waits = seats_that_must_act(encoded, state, asked), []
            given: dict[int, int | None] = {}
            while done == start or (done < len(moves) and len(given) < len(asked) and not times[done]):
                mover = getattr(moves[done].action, "seat", -1)
                index = encoded.id_of(moves[done].action, state, mover) if mover in asked else None
                if given and (mover in given or not self._still_applies(index, mover, before, state)):
                    break
                for event in moves[done].events:
                    state = game.evolve(state, event)
                given[mover], done = index, done + 1
            for seat in asked:
                if seat not in given:
                    given[seat] = rng.choice([*self._dropped(seat, before, state), *waits] or [None])
                if (index := given[seat]) is not None:  # An action that is accepted but not listed has no id.
                    answers[seat].append((counts[seat][start], index))
        return answers

    def _still_applies(self, index: int | None, seat: int, before: Any, now: Any) -> bool:
        """Whether a seat could give this id in one state, and it would still be played in a later one."""
        encoded, game = self.encoded, self.encoded.game
        if index is None or any(index not in encoded.legal_ids(at, seat) for at in (before, now)):
            return False
        action = encoded.actions[seat][index]
        return race_stamp(action, game.view(before, seat)) == race_stamp(action, game.view(now, seat))

    def _dropped(self, seat: int, before: Any, now: Any) -> list[int]:
        """For a sampled match, the ids that would have been dropped if the seat had given them in a race."""
        if self.seat is None:
            return []
        ids = self.encoded.legal_ids(before, seat)
        return [index for index in ids if not self._still_applies(index, seat, before, now)]
