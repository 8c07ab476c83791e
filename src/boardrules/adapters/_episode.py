"""A match that is played one action id at a time, races included. Each adapter is a thin wrapper of this."""

from __future__ import annotations

from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from attrs import evolve, frozen

from ..core import BoardRulesError, Draws, Match, dump_json, game_over, to_data
from ..core._game.frozen import copier, quick, without
from ..core._match.match import new_events, with_move
from ..render import plain
from ._earlier_answers import Answer, StartingPoint, seats_that_must_act, seen_by
from ._encoded_game import EncodedGame, events_of, race_stamp

AnswerChain: TypeAlias = "tuple[AnswerChain, int, int, int] | None"
"""A linked list of answers: the earlier ones, then the latest one's seat, number of moves played, and id."""

_Memories: TypeAlias = list[tuple[int | None, Any]]
"""For each seat: how many moves the encoder has read, and its memory of them."""


@quick
@frozen(eq=False, repr=False)
class Episode:
    """An immutable match, and the progress of asking its seats for their next actions.

    Each seat that may act is asked in turn, and its *answer* is an action id. The match does not change
    until all of them have answered, so a later seat cannot see an earlier answer. If several seats want to
    move, the caller *draws lots*: it picks at random which of them goes next, until their order is known.
    """

    start: StartingPoint
    encoded: EncodedGame
    match: Match
    length: int
    """How many moves the match has."""
    chain: AnswerChain
    """Every answer since the start. The match cannot give these, because a wait causes no event."""
    memories: _Memories
    """A cache, which is valid for this match only."""
    asked: tuple[int, ...]
    """The seats that are asked before the next move. It is empty when the episode is done."""
    may_wait: bool
    seat: int | None
    """The seat that answers next. It is `None` when a lot must be drawn, and when the episode is done."""
    action_ids: tuple[int, ...]
    """The ids of that seat's legal actions, without the id for waiting."""
    answers: tuple[int, ...] = ()
    """What the first seats in `asked` have answered."""
    lots: tuple[int, ...] = ()
    """When a lot must be drawn, the seats to draw from."""
    order: tuple[int, ...] = ()
    """The seats that have been drawn so far."""

    @staticmethod
    def begin(encoded: EncodedGame, match: Match, start: StartingPoint | None = None) -> Episode:
        memories: _Memories = [(None, encoded.packer.blank)] * encoded.players
        return _ask(start or StartingPoint(encoded, match), match, len(match.moves), None, memories)

    @property
    def is_done(self) -> bool:
        """Whether the game is over, or has reached `max_steps`."""
        return not self.asked

    def legal_ids(self, seat: int) -> list[int]:
        """The answers that a seat may give now, ascending."""
        if seat != self.seat:
            return []
        return [*self.action_ids, self.encoded.wait] if self.may_wait else [*self.action_ids]

    def answer(self, action: object) -> Episode:
        """The episode after the seat that is asked gives this id."""
        encoded, seat, asked = self.encoded, self.seat, self.asked
        if seat is None:
            raise game_over()
        index = action if type(action) is int else encoded.check_id(action)
        if index not in self.action_ids and not (self.may_wait and index == encoded.wait):
            raise self._refusal(seat, encoded.check_id(index))
        chain, state = (self.chain, seat, self.length, index), self.match.state
        if len(asked) == 1:  # There is no race.
            typed = encoded.actions[seat][index]
            match = with_move(self.match, typed, encoded.game.decide(state, typed))
            return _ask(self.start, match, self.length + 1, chain, self.memories.copy())
        answers = self.answers + (index,)
        if len(answers) < len(asked):
            seat = asked[len(answers)]
            ids = encoded.legal_ids(state, seat)
            return changed(self, chain=chain, answers=answers, seat=seat, action_ids=ids)
        movers = tuple([each for each, given in zip(asked, answers, strict=True) if given != encoded.wait])
        if len(movers) > 1:
            return changed(self, chain=chain, answers=answers, seat=None, action_ids=(), lots=movers)
        if movers:
            return self._play_race(movers, answers, chain)
        # Everyone has waited.
        return changed(self, chain=chain)._ask_again(seats_that_must_act(encoded, state, asked), False)

    def _ask_again(self, asked: tuple[int, ...], may_wait: bool) -> Episode:
        """The episode with the same match, in which these seats are asked and none has answered yet."""
        seat = asked[0] if asked else None
        ids = self.encoded.legal_ids(self.match.state, seat)
        return changed(self, asked=asked, may_wait=may_wait, seat=seat, action_ids=ids, answers=())

    def draw_lot(self, seat: int) -> Episode:
        """The episode after this seat, one of `lots`, is drawn for the next place in the race."""
        order, lots = self.order + (seat,), without(self.lots, seat)
        if len(lots) > 1:
            return changed(self, order=order, lots=lots)
        return self._play_race(order + lots, self.answers, self.chain)

    def _play_race(self, order: tuple[int, ...], answers: tuple[int, ...], chain: AnswerChain) -> Episode:
        """Play these seats' answers in order. An answer that comes too late is dropped."""
        encoded, match, length = self.encoded, self.match, self.length
        game, before = encoded.game, match.state
        for seat in order:
            action = encoded.actions[seat][answers[self.asked.index(seat)]]
            if length == self.length:
                events: tuple[Any, ...] | None = game.decide(before, action)
            elif length < encoded.max_steps and seat in game.active_seats(match.state):
                action = evolve(action, **race_stamp(action, game.view(before, seat)))
                events = events_of(game, match.state, action)
            else:
                continue
            if events is not None:
                match, length = with_move(match, action, events), length + 1
        return _ask(self.start, match, length, chain, self.memories.copy())

    def rewards(self) -> list[float]:
        """The winners share 1, and the others share -1. All get 0 before the end, or if nobody loses."""
        winners, players = self.match.winners, self.encoded.players
        if len(winners) in (0, players):
            return [0.0] * players
        return [
            1 / len(winners) if seat in winners else -1 / (players - len(winners)) for seat in range(players)
        ]

    def observe(self, seat: int) -> bytes:
        """A seat's observation, as doubles."""
        return self.encoded.packer.pack(*self.view_and_memory(seat))

    def view_and_memory(self, seat: int) -> tuple[Any, Any]:
        """What the encoder needs for a seat's observation."""
        moves_read, memory = self.memories[seat]
        if moves_read != self.length:
            events, moves_read = new_events(self.match, seat, moves_read)
            memory = self.encoded.packer.remember(memory, events)
            self.memories[seat] = moves_read, memory
        return self.encoded.game.view(self.match.state, seat), memory

    def information_state(self, seat: int) -> str:
        """All that a seat has seen and done, as JSON."""
        events, answers = _knowledge(self, seat)
        return dump_json({"seat": seat, "events": to_data(events), "answers": answers})

    def follows(self, earlier: Episode) -> bool:
        """Whether this is that episode, or was reached from it."""
        chain = self.chain
        while chain is not earlier.chain and chain is not None:
            chain = chain[0]
        return chain is earlier.chain and self.start is earlier.start

    def draw(self) -> str:
        """The table as a spectator sees it."""
        game, view = self.encoded.game, self.match.view(None)
        return (
            plain(game.draw_text(view, self.match.players))
            if isinstance(game, Draws)
            else dump_json(to_data(view))
        )

    def resample(self, seat: int, rng: Random) -> Episode:
        """An episode that looks the same as this one to the seat, made only from what the seat knows."""
        encoded, (events, own) = self.encoded, _knowledge(self, seat)
        match = encoded.sample_match(events, seat, rng)
        first = Episode.begin(encoded, match, StartingPoint(encoded, match, seat, own, rng.random()))
        if first.may_wait and not self.may_wait:  # Everyone has waited once already.
            for _ in first.asked:
                first = first.answer(encoded.wait)
        first = first._ask_again(self.asked, self.may_wait)
        # The other seats' answers are hidden too, so they are sampled. If a lot must be drawn in this
        # episode, try again until that is also true of the sample.
        while True:
            sample = first
            for other, index in zip(self.asked, self.answers, strict=False):
                sample = sample.answer(index if other == seat else rng.choice(sample.legal_ids(other)))
            if sample.lots or not self.lots:
                break
        chain: AnswerChain = None  # The seat's own answers are left out, since the starting point has them.
        for each in _as_list(sample.chain):
            chain = chain if each[0] == seat else (chain, *each)
        return changed(sample, chain=chain)

    def _refusal(self, seat: int, index: int) -> BoardRulesError:
        action, legal = self.encoded.actions[seat][index], self.legal_ids(seat)
        error: BoardRulesError | None = None if action is None else self.match.check(action)
        if error is None:  # The rules do not judge a wait, and they accept some unlisted actions.
            what = "wait" if action is None else f"play {action}"
            message = f"{self.match.players[seat]} may not {what} now. The legal ids are {legal}."
            error = BoardRulesError("masked_action", message, {"seat": seat, "action": index, "legal": legal})
        return error.within(f"action {index}")

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """The chain is stored as a list, because pickle would overflow the stack on deeply nested tuples."""
        progress = {name: getattr(self, name) for name in _PROGRESS}
        return _restore, (self.start, self.match, _as_list(self.chain), progress)


if TYPE_CHECKING:  # So that mypy checks the keywords.
    from attrs import evolve as changed
else:
    changed = copier(Episode)

_PROGRESS = ("asked", "may_wait", "seat", "action_ids", "answers", "lots", "order")


def _ask(start: StartingPoint, match: Match, length: int, chain: AnswerChain, memories: _Memories) -> Episode:
    """The episode that asks for the match's next move. Only moves count towards `max_steps`, not waits."""
    encoded, state = start.encoded, match.state
    asked = encoded.game.active_seats(state) if length < encoded.max_steps else ()
    may_wait, seat = len(asked) > 1, asked[0] if asked else None
    ids = encoded.legal_ids(state, seat)
    return Episode(start, encoded, match, length, chain, memories, asked, may_wait, seat, ids)


def _as_list(chain: AnswerChain) -> list[tuple[int, int, int]]:
    answers = []
    while chain is not None:
        answers.append(chain[1:])
        chain = chain[0]
    return answers[::-1]


def _restore(
    start: StartingPoint, match: Match, answers: list[tuple[int, int, int]], progress: dict[str, Any]
) -> Episode:
    chain: AnswerChain = None
    for answer in answers:
        chain = (chain, *answer)
    return changed(Episode.begin(start.encoded, match, start), chain=chain, **progress)


@lru_cache(maxsize=4)  # A search resamples one state many times.
def _knowledge(episode: Episode, seat: int) -> tuple[tuple[Any, ...], tuple[Answer, ...]]:
    """A seat's events, and its answers."""
    events, counts = seen_by(episode.match, seat)
    answers = [(counts[length], index) for each, length, index in _as_list(episode.chain) if each == seat]
    return tuple(events), (*episode.start.answers_of(seat), *answers)
