"""A match played one action id at a time, races included. Both adapters are thin covers for this."""

from __future__ import annotations

from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from attrs import evolve, frozen

from ..core import BoardRulesError, Draws, Match, dump_json, game_over, to_data
from ..core._game.frozen import copier, without
from ..core._match.match import with_move
from ..render import plain
from ._recall import Answer, Origin, obliged, seen_by
from ._table import Table, events_of, moment

Trail: TypeAlias = "tuple[Trail, int, int, int] | None"
"""The earlier answers, and the latest: its seat, how many moves had been played, and its id."""


@frozen(eq=False, repr=False)
class Episode:
    """An immutable match, with the question that is going round the table.

    Each seat that may act is asked in turn, and the match stays as it is until all have answered. So no
    answer can show in what a later seat sees. Lots then put the seats that did not wait in order.
    """

    origin: Origin
    table: Table
    match: Match
    length: int
    """How many moves the match has."""
    trail: Trail
    """Every answer since the origin. No event tells of a wait."""
    memories: list[tuple[int, Any]]
    """A cache for this match: how many of each seat's events the encoder has had, and its memory of them."""
    asked: tuple[int, ...]
    """The seats to which the question goes. Empty at the end."""
    may_wait: bool
    seat: int | None
    """The seat to answer. `None` when a lot is due, and at the end."""
    answers: tuple[int, ...] = ()
    lots: tuple[int, ...] = ()
    """When a lot is due, the seats that it may fall on."""
    order: tuple[int, ...] = ()
    """The seats whose lots have been drawn."""

    @staticmethod
    def begin(table: Table, match: Match, origin: Origin | None = None) -> Episode:
        memories = [(0, table.packer.blank)] * table.players
        return _ask(origin or Origin(table, match), match, len(match.moves), None, memories)

    @property
    def is_done(self) -> bool:
        """Whether the game is over, or was cut short."""
        return not self.asked

    def legal_ids(self, seat: int) -> list[int]:
        """The answers open to a seat now, ascending."""
        if seat != self.seat:
            return []
        table = self.table
        ids = table.ids_of(table.game.legal_actions(self.match.state, seat))
        return [*ids, table.wait] if self.may_wait else [*ids]

    def answer(self, action: object) -> Episode:
        """The episode after the seat that is asked gives this id."""
        table, seat, asked = self.table, self.seat, self.asked
        if seat is None:
            raise game_over()
        index = table.check_id(action)
        if index not in self.legal_ids(seat):
            raise self._refusal(seat, index)
        trail, answers = (self.trail, seat, self.length, index), self.answers + (index,)
        if len(answers) < len(asked):
            return changed(self, trail=trail, answers=answers, seat=asked[len(answers)])
        if len(asked) == 1:
            return self._play(asked, answers, trail)
        movers = tuple([each for each, given in zip(asked, answers, strict=True) if given != table.wait])
        if len(movers) > 1:
            return changed(self, trail=trail, answers=answers, seat=None, lots=movers)
        if movers:
            return self._play(movers, answers, trail)
        asked = obliged(table, self.match.state, asked)
        return changed(self, trail=trail, asked=asked, may_wait=False, seat=asked[0], answers=())

    def draw_lot(self, seat: int) -> Episode:
        """The episode after the next place in the race falls to this seat, one of `lots`."""
        order, lots = self.order + (seat,), without(self.lots, seat)
        if len(lots) > 1:
            return changed(self, order=order, lots=lots)
        return self._play(order + lots, self.answers, self.trail)

    def _play(self, order: tuple[int, ...], answers: tuple[int, ...], trail: Trail) -> Episode:
        """Play these seats' answers in order. Those that come too late are dropped."""
        table, match, length = self.table, self.match, self.length
        game, before = table.game, match.state
        for seat in order:
            action = table.actions[seat][answers[self.asked.index(seat)]]
            if length == self.length:
                events: tuple[Any, ...] | None = game.decide(before, action)
            elif length < table.max_steps and seat in game.active_seats(match.state):
                action = evolve(action, **moment(action, game.view(before, seat)))
                events = events_of(game, match.state, action)
            else:
                continue
            if events is not None:
                match, length = with_move(match, action, events), length + 1
        return _ask(self.origin, match, length, trail, self.memories.copy())

    def rewards(self) -> list[float]:
        """The winners share 1 and the others share -1. Until the end, or if nobody loses, all get 0."""
        winners, players = self.match.winners, self.table.players
        if len(winners) in (0, players):
            return [0.0] * players
        return [
            1 / len(winners) if seat in winners else -1 / (players - len(winners)) for seat in range(players)
        ]

    def observe(self, seat: int) -> bytes:
        """A seat's observation, as doubles."""
        packer, (told, memory) = self.table.packer, self.memories[seat]
        if events := self.match.events_for(seat, told):
            memory = packer.remember(memory, events)
            self.memories[seat] = told + len(events), memory
        return packer.pack(self.table.game.view(self.match.state, seat), memory)

    def recall(self, seat: int) -> str:
        """All that a seat has seen and done, as JSON."""
        events, answers = _knowledge(self, seat)
        return dump_json({"seat": seat, "events": to_data(events), "answers": answers})

    def follows(self, earlier: Episode) -> bool:
        """Whether this is that episode, or was reached from it."""
        trail = self.trail
        while trail is not earlier.trail and trail is not None:
            trail = trail[0]
        return trail is earlier.trail and self.origin is earlier.origin

    def draw(self) -> str:
        """The table as a spectator sees it."""
        game, view = self.table.game, self.match.view(None)
        return (
            plain(game.draw_text(view, self.match.players))
            if isinstance(game, Draws)
            else dump_json(to_data(view))
        )

    def resample(self, seat: int, rng: Random) -> Episode:
        """An episode that the seat cannot tell from this one, made only from what it knows."""
        table, (events, own) = self.table, _knowledge(self, seat)
        match = table.imagine(events, seat, rng)
        start = Episode.begin(table, match, Origin(table, match, seat, own, rng.random()))
        if start.may_wait and not self.may_wait:
            for _ in start.asked:
                start = start.answer(table.wait)
        start = changed(start, asked=self.asked, may_wait=self.may_wait, seat=next(iter(self.asked), None))
        while True:  # What the others have answered is as hidden as their cards.
            sample = start
            for other, index in zip(self.asked, self.answers, strict=False):
                sample = sample.answer(index if other == seat else rng.choice(sample.legal_ids(other)))
            if sample.lots or not self.lots:
                break
        trail: Trail = None  # The origin has the seat's own answers already.
        for each in _flat(sample.trail):
            trail = trail if each[0] == seat else (trail, *each)
        return changed(sample, trail=trail)

    def _refusal(self, seat: int, index: int) -> BoardRulesError:
        action, legal = self.table.actions[seat][index], self.legal_ids(seat)
        error: BoardRulesError | None = None if action is None else self.match.check(action)
        if error is None:  # The rules accept some actions that they do not list, and know nothing of waiting.
            what = "wait" if action is None else f"play {action}"
            message = f"{self.match.players[seat]} may not {what} now. The legal ids are {legal}."
            error = BoardRulesError("masked_action", message, {"seat": seat, "action": index, "legal": legal})
        return error.within(f"action {index}")

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """Without the chains, which would overflow the stack in pickle."""
        question = {name: getattr(self, name) for name in _QUESTION}
        return _restore, (self.origin, self.match, _flat(self.trail), question)


if TYPE_CHECKING:  # So that mypy checks the keywords.
    from attrs import evolve as changed
else:
    changed = copier(Episode)

_QUESTION = ("asked", "may_wait", "seat", "answers", "lots", "order")


def _ask(origin: Origin, match: Match, length: int, trail: Trail, memories: list[tuple[int, Any]]) -> Episode:
    """The next question. Only played actions count, so no wait nears the cap."""
    table = origin.table
    asked = table.game.active_seats(match.state) if length < table.max_steps else ()
    may_wait, seat = len(asked) > 1, asked[0] if asked else None
    return Episode(origin, table, match, length, trail, memories, asked, may_wait, seat, (), (), ())


def _flat(trail: Trail) -> list[tuple[int, int, int]]:
    answers = []
    while trail is not None:
        answers.append(trail[1:])
        trail = trail[0]
    return answers[::-1]


def _restore(
    origin: Origin, match: Match, answers: list[tuple[int, int, int]], question: dict[str, Any]
) -> Episode:
    trail: Trail = None
    for answer in answers:
        trail = (trail, *answer)
    return changed(Episode.begin(origin.table, match, origin), trail=trail, **question)


@lru_cache(maxsize=4)  # A search resamples one state many times.
def _knowledge(episode: Episode, seat: int) -> tuple[tuple[Any, ...], tuple[Answer, ...]]:
    """A seat's events, and its answers."""
    events, counts = seen_by(episode.match, seat)
    answers = [(counts[length], index) for each, length, index in _flat(episode.trail) if each == seat]
    return tuple(events), (*episode.origin.answers_of(seat), *answers)
