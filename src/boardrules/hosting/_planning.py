"""What the bots or the timer will do next. That depends only on the log and the seating.

Bots keep state, and are never stored. They are made at a move that follows from the log, with seeds that
follow from the match's seed. Each is then asked exactly once after every later move, at that move's time. So
a table that is loaded again can repeat all of this, and gets the same bots as one that stayed in memory.
"""

from functools import cached_property
from random import Random
from typing import Any

from attrs import field, frozen

from ..bots import BotError, Plan, Scheduler
from ..bots._makers import bot_maker
from ..bots._scheduler import crashed
from ..core import HOST, Bot, Match, Sight
from ..core._game.capabilities import HasResults
from ..core._match.match import with_move
from ._meta import Meta, planned_meta
from ._seating import Seating, derive_from_seed


@frozen
class _RunningBots:
    scheduler: Scheduler
    restart_at_results: bool


@frozen
class _SearchingBot:
    """Wraps a slow bot, so that it does not search again for moves that are already in the log.

    Those are the moves before the time `since`. The bot's `act_without_search` must update its memory and
    give its delay just as `act` would, but may give any action.
    """

    bot: Any
    rng: Random
    seed: str
    since: int

    def act(self, sight: Sight) -> Any:
        self.rng.seed(f"{self.seed}/{sight.now}")  # So skipping a search does not affect later ones.
        return self.bot.act_without_search(sight) if sight.now < self.since else self.bot.act(sight)


@frozen(eq=False)
class Position:
    """A match at a table, at the `time` of its latest move or change of seat."""

    match: Match
    seating: Seating
    time: int
    # A cache of running bots. A position leaves its bots in the list `_for_next`, and every position that
    # follows it gets the same list as `_from_previous`. The first of them to pop the bots owns them. The
    # others make new bots from the log, so an old table can be used again, even in another thread.
    _from_previous: list[_RunningBots] = field(factory=list)
    _for_next: list[_RunningBots] = field(factory=list, init=False)

    def __reduce__(self) -> tuple[object, ...]:
        return Position, (self.match, self.seating, self.time)

    def followed_by(self, match: Match, time: int) -> "Position":
        """The position after one more move."""
        return Position(match, self.seating, time, self._for_next)

    @property
    def due(self) -> int | None:
        """The time at which `step` will play a move, or will raise the error of a bot that has failed."""
        try:
            return self._plan.at if self._plan else None
        except BotError:
            return self.time + 1

    def step(self, now: int) -> "Position | None":
        """The position after the next move of a bot or of the timer, if that is due by `now`."""
        if now <= self.time or (plan := self._plan) is None or plan.at > now:
            return None
        meta = planned_meta(plan.at, None if plan.by is HOST else self.seating.bots[plan.by])
        return self.followed_by(plan.apply(self.match, meta=meta), plan.at)

    @cached_property
    def _plan(self) -> Plan | None:
        if self.match.is_over:
            return None
        try:
            plan = self._ask_bots()
        except BotError as error:
            error.match = self.match  # The bot may have failed while it was asked about an earlier move.
            raise
        if plan is None:
            return None
        at, deadline = max(plan.at, self.time + 1), self.match.deadline  # Every planned move takes time.
        if deadline is None or at < deadline:
            return Plan(plan.action, plan.by, at)
        timeout = {"type": "timeout"}  # The rules may refuse it, if they have a limit on times.
        return None if self.match.check(timeout, at=at) else Plan(timeout, HOST, at)

    def _ask_bots(self) -> Plan | None:
        match, names = self.match, self.seating.bots
        bots = self._take_previous_bots()
        if bots is None:
            if not any(names[seat] for seat in match.active_seats):  # No bot would be asked, so make none.
                return Scheduler([None] * len(names), 0).plan(match, self.time)
            bots = self._make_bots_from_log()
        plan = bots.scheduler.plan(match, self.time)
        self._for_next.append(bots)
        return plan

    def _take_previous_bots(self) -> _RunningBots | None:
        try:
            bots = self._from_previous.pop()
        except IndexError:
            return None
        return None if bots.restart_at_results and _is_result(self.match, len(self.match.moves)) else bots

    def _make_bots_from_log(self) -> _RunningBots:
        """Bots that have been asked after every move since they were made, except after the latest."""
        match, seating = self.match, self.seating
        # Making new bots at each result keeps this loop short. In a game of memory, that would change what
        # they remember.
        restart = isinstance(match.game, HasResults) and not match.game.guide().from_memory
        numbers = range(len(match.moves), seating.moves, -1) if restart else ()
        start = next((number for number in numbers if _is_result(match, number)), seating.moves)

        bots = [self._make_bot(seat, start) for seat in range(len(seating.bots))]
        scheduler = Scheduler(bots, derive_from_seed(match, f"bots/{start}/ties"))
        earlier = match.after(start)
        time = seating.at if start == seating.moves else Meta(match.moves[start - 1]).at
        for move in match.moves[start:]:
            assert time is not None  # `read_seating` has checked this.
            scheduler.plan(earlier, time)
            earlier, time = with_move(earlier, move.action, move.events), Meta(move).at
        return _RunningBots(scheduler, restart)

    def _make_bot(self, seat: int, start: int) -> Bot | None:
        if (name := self.seating.bots[seat]) is None:
            return None
        seed = derive_from_seed(self.match, f"bots/{start}/{seat}")
        try:
            bot = bot_maker(self.match.game, name)(rng := Random(seed))
        except (Exception, SystemExit) as error:
            raise crashed(self.match, seat, error) from error
        return _SearchingBot(bot, rng, seed, self.time) if hasattr(bot, "act_without_search") else bot


def _is_result(match: Match, number: int) -> bool:
    """Whether the move with this number shows everyone a verdict or a score."""
    game = match.game
    public = (game.redact(event, None) for event in match.moves[number - 1].events)
    return isinstance(game, HasResults) and any(each is not None and game.is_result(each) for each in public)
