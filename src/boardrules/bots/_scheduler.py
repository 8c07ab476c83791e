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
    parse_field,
)
from ..core._codec.typed import as_int
from ..core._match.match import with_move

MAX_ACTIONS = 10_000
_NUMBERS = (int, Real)  # `int` is first because `Real` is slow to ask.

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
            raise _illegal(match, self.by, error) from error


class Asker:
    """Asks one seat's bot, and tells it each of the seat's events once."""

    def __init__(self, seat: int, bot: Bot) -> None:
        self.seat, self._bot, self._told = seat, bot, 0
        self._listed: Sequence[Any] = ()

    def ask(self, match: Match, now: int, must_act: bool) -> Decision | None:
        game, state, seat = match.game, match.state, self.seat
        events, self._listed = match.events_for(seat, self._told), game.legal_actions(state, seat)
        self._told += len(events)
        sight = Sight(
            seat=seat,
            view=game.view(state, seat),
            events=events,
            legal_actions=self._listed,
            action_types=game.action_types(state, seat),
            now=now,
            must_act=must_act,
        )
        try:
            decision = self._bot.act(sight)
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # A bot's `sys.exit()` must not pass for a finished run.
            raise crashed(match, seat, error) from error
        if decision is None:
            return None
        if not isinstance(decision, Decision):
            raise _blame(
                match, "crashed", seat, f"returned a {type(decision).__name__}, not a Decision or None."
            )
        if not (isinstance(decision.delay_ms, _NUMBERS) and abs(decision.delay_ms) < 2**52):
            raise _blame(match, "crashed", seat, f"gave a delay of {decision.delay_ms!r}, not milliseconds.")
        return decision

    def was_listed(self, action: object) -> bool:
        """Whether this very object was offered last time, and so is known to be typed and the seat's own.

        Equality would not do, since `True == 1`. Nor would a list, to which the bot could have added.
        """
        if type(self._listed) is tuple:
            for each in self._listed:
                if each is action:
                    return True
        return False

    def illegal(self, match: Match, reason: object) -> BotError:
        return _illegal(match, self.seat, reason)

    def stuck(self, match: Match) -> BotError:
        return _blame(match, "stuck", self.seat, "waits although nobody else will move.")


class Scheduler:
    """Runs the bots of one match. `bots` has one a seat, or `None` where a person sits.

    The bot with the shortest delay moves, and equal delays are settled by lot, so no seat is favoured.
    """

    def __init__(self, bots: Sequence[Bot | None], seed: str | int | None = None) -> None:
        self._askers = [None if bot is None else Asker(seat, bot) for seat, bot in enumerate(bots)]
        self._lots = Random(None if seed is None else str(as_int(seed)))

    def seat(self, seat: int, bot: Bot | None) -> None:
        """Give a seat to a new bot, which will be told all that the seat has seen, or back to a person."""
        seat = parse_field("seat", seat, int)
        check_viewer(seat, len(self._askers))
        self._askers[seat] = None if bot is None else Asker(seat, bot)

    def plan(self, match: Match, now: int = 0) -> Plan | None:
        """The next move by a bot or the clock; `None` if the game is over, or waits for a person."""
        now = now if type(now) is int else as_int(now)
        check_bot_count(len(self._askers), len(match.players))
        game, state = match.game, match.state
        active, deadline = game.active_seats(state), game.deadline(state)
        plan = self._race(match, active, now, False)
        if deadline is not None and (plan is None or plan.at >= deadline):
            return Plan({"type": "timeout"}, HOST, max(deadline, now))
        if plan is None:
            askers = [asker for seat in active if (asker := self._askers[seat])]
            if askers and len(askers) == len(active):
                plan = self._race(match, active, now, True)
                if plan is None:
                    raise askers[0].stuck(match)
        return plan

    def _race(self, match: Match, seats: Sequence[int], now: int, must_act: bool) -> Plan | None:
        entries = []
        for seat in seats:
            if (asker := self._askers[seat]) and (decision := asker.ask(match, now, must_act)):
                delay = decision.delay_ms
                entries.append((delay if delay > 0 else 0, self._lots.random(), seat, decision.action))
        if not entries:
            return None
        delay, _, seat, action = min(entries)
        return Plan(action, seat, now + round(delay))

    def _apply(self, plan: Plan, match: MatchT) -> MatchT:
        """`plan.apply`, without parsing again an action that the game itself has just listed."""
        action, asker = plan.action, None if plan.by is HOST else self._askers[plan.by]
        if asker and asker.was_listed(action) and not hasattr(action, "at"):
            try:
                return with_move(match, action, match.game.decide(match.state, action))  # type: ignore[return-value]
            except IllegalAction:  # `apply` words the error.
                pass
        return plan.apply(match)


def play_out(
    match: MatchT, bots: Sequence[Bot], *, seed: str | int | None = None, max_actions: int = MAX_ACTIONS
) -> MatchT:
    """Let bots play, one a seat, until the match ends or has `max_actions` actions.

    >>> from boardrules.bots import make_bot
    >>> bots = [make_bot("labyrinth", "heuristic", seat) for seat in range(2)]
    >>> max(play_out(Match.start("labyrinth", 2), bots).scores)
    5
    """
    scheduler, now = Scheduler(bots, seed), last_time(match)
    for _ in range(parse_field("max_actions", max_actions, int) - len(match.actions)):
        plan = scheduler.plan(match, now)
        if plan is None:
            break
        match, now = scheduler._apply(plan, match), plan.at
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


def _illegal(match: Match, seat: int | Host, reason: object) -> BotError:
    return _blame(match, "illegal_move", seat, f"played an illegal move: {reason}")


def _blame(match: Match, code: str, seat: int | Host, what: str) -> BotError:
    who = "The host" if seat is HOST else f"The bot in seat {seat}"
    error = BotError(code, f"{who} {what}", {"seat": None if seat is HOST else seat})
    error.match = match
    return error
