"""The one place that asks bots for their moves, and settles races between them."""

from collections.abc import Sequence
from numbers import Real
from os.path import basename
from random import Random
from traceback import extract_tb
from typing import Any, ClassVar, TypeVar

from attrs import frozen

from ..core import (
    HOST,
    BoardRulesError,
    Bot,
    Decision,
    FormatError,
    Host,
    IllegalAction,
    Match,
    SetupError,
    Sight,
    check_viewer,
)

MAX_ACTIONS = 10_000

MatchT = TypeVar("MatchT", bound=Match)


class BotError(BoardRulesError):
    """A bot played an illegal move, crashed, or would not move. `match` is the game up to then."""

    type: ClassVar[str] = "bot_error"


@frozen
class Plan:
    """What will happen next unless a person is quicker: a bot's action, or the host's `timeout`."""

    action: Any
    by: int | Host
    at: int

    def apply(self, match: MatchT, *, at: int | None = None, meta: object = None) -> MatchT:
        """The match after this action, `at` the planned time or another. A refusal is a `BotError`."""
        try:
            return match.play(self.action, by=self.by, at=self.at if at is None else at, meta=meta)  # type: ignore[return-value]
        except (IllegalAction, FormatError) as error:
            raise _blame(match, "illegal_move", self.by, f"played an illegal move: {error}") from error


class Scheduler:
    """Runs the bots of one match. `bots` has one a seat, or `None` where a person sits.

    The bot with the shortest delay moves, and equal delays are settled by lot, so no seat is favoured.
    """

    def __init__(self, bots: Sequence[Bot | None], seed: str | int | None = None) -> None:
        self._bots = list(bots)
        self._told = [0] * len(bots)
        self._lots = Random(None if seed is None else str(seed))

    def seat(self, seat: int, bot: Bot | None) -> None:
        """Give a seat to a new bot, which will be told all that the seat has seen, or back to a person."""
        check_viewer(seat, len(self._bots))
        self._bots[seat], self._told[seat] = bot, 0

    def plan(self, match: Match, now: int = 0) -> Plan | None:
        """The next move by a bot or the clock; `None` if the game is over, or waits for a person."""
        check_bot_count(len(self._bots), len(match.players))
        active = match.active_seats
        seats = [seat for seat in active if self._bots[seat] is not None]
        plan, deadline = self._race(match, seats, now, must_act=False), match.deadline
        if deadline is not None and (plan is None or plan.at >= deadline):
            return Plan({"type": "timeout"}, HOST, max(deadline, now))
        if plan is None and seats and len(seats) == len(active):
            plan = self._race(match, seats, now, must_act=True)
            if plan is None:
                raise _blame(match, "stuck", seats[0], "waits although nobody else will move.")
        return plan

    def _race(self, match: Match, seats: list[int], now: int, *, must_act: bool) -> Plan | None:
        entries = [(seat, decision) for seat in seats if (decision := self._ask(match, seat, now, must_act))]
        if not entries:
            return None
        seat, decision = min(entries, key=lambda entry: (max(entry[1].delay_ms, 0), self._lots.random()))
        return Plan(decision.action, seat, now + max(round(decision.delay_ms), 0))

    def _ask(self, match: Match, seat: int, now: int, must_act: bool) -> Decision | None:
        bot, events = self._bots[seat], match.events_for(seat, self._told[seat])
        assert bot is not None
        self._told[seat] += len(events)
        sight = Sight(
            seat=seat,
            view=match.view(seat),
            events=events,
            legal_actions=match.legal_actions(seat),
            action_types=match.action_types(seat),
            now=now,
            must_act=must_act,
        )
        try:
            decision = bot.act(sight)
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # A bot's `sys.exit()` must not pass for a finished run.
            raise crashed(match, seat, error) from error
        if not isinstance(decision, Decision | None):
            raise _blame(
                match, "crashed", seat, f"returned a {type(decision).__name__}, not a Decision or None."
            )
        if decision is not None and not (
            isinstance(decision.delay_ms, Real) and abs(decision.delay_ms) < 2**52
        ):
            raise _blame(match, "crashed", seat, f"gave a delay of {decision.delay_ms!r}, not milliseconds.")
        return decision


def play_out(
    match: MatchT, bots: Sequence[Bot], *, seed: str | int | None = None, max_actions: int = MAX_ACTIONS
) -> MatchT:
    """Let bots play, one a seat, until the match ends or has `max_actions` actions."""
    scheduler, now = Scheduler(bots, seed), last_time(match)
    for _ in range(max_actions - len(match.actions)):
        plan = scheduler.plan(match, now)
        if plan is None:
            break
        match, now = plan.apply(match), plan.at
    return match


def last_time(match: Match) -> int:
    """The latest time in a match's history, from which a clock can go on; 0 if it has none."""
    times = (getattr(part, "at", None) for move in match.moves for part in (move.action, *move.events))
    return max(filter(None, times), default=0)


def check_bot_count(bots: int, players: int) -> None:
    if bots != players:
        message = f"Give one bot a seat: there are {players} seats, and {bots} bots."
        raise SetupError("bot_count", message, {"bots": bots, "players": players})


def crashed(match: Match, seat: int, error: BaseException) -> BotError:
    """The error for a bot that raised one, with the place, since no traceback comes from another process."""
    last = extract_tb(error.__traceback__)[-1]
    what = f"{type(error).__name__}: {error}".removesuffix(": ")
    return _blame(match, "crashed", seat, f"crashed: {what} ({basename(last.filename)}, line {last.lineno})")


def _blame(match: Match, code: str, seat: int | Host, what: str) -> BotError:
    who = "The host" if seat is HOST else f"The bot in seat {seat}"
    error = BotError(code, f"{who} {what}", {"seat": None if seat is HOST else seat})
    error.match = match
    return error
