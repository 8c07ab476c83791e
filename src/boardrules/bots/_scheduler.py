"""Asks bots for their moves, and decides which of them moves first when several want to."""

from collections.abc import Sequence
from numbers import Real
from os.path import basename
from random import Random
from traceback import extract_tb
from typing import Any, ClassVar, TypeAlias, TypeVar

from attrs import frozen

from ..core import (
    HOST,
    BoardRulesError,
    Bot,
    Decision,
    FormatError,
    HasOptionalMoves,
    Host,
    IllegalAction,
    Match,
    SetupError,
    Sight,
    check_viewer,
    parse_field,
)
from ..core._arguments import blame_argument, names_wrong_arguments
from ..core._codec.typed import as_int
from ..core._game.frozen import copier
from ..core._match.match import new_events, with_move

MAX_ACTIONS = 10_000
_NUMBERS = (int, Real)  # `int` comes first, because `isinstance` is slow for `Real`.
_changed_sight = copier(Sight)

MatchT = TypeVar("MatchT", bound=Match)
_PlanFields: TypeAlias = tuple[Any, int | Host, int]
"""A `Plan` as a plain tuple, which is faster to build: the action, its sender and its time."""


class BotError(BoardRulesError):
    """A bot played an illegal move, crashed, or refused to move. `match` is the game up to that point."""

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
        except Exception as error:
            blame_argument(error, self.apply, match)
            raise


class BotSeat:
    """One seat's bot. It gives the bot each of the seat's events once, and checks what the bot returns."""

    def __init__(self, seat: int, bot: Bot) -> None:
        self.seat, self._bot = seat, bot
        self._moves_read: int | None = None
        self._sight: Sight[Any, Any, Any] = Sight(
            seat=seat, view=None, events=(), legal_actions=(), action_types=()
        )

    def ask(self, match: Match, now: int, active: Sequence[int], must_act: bool) -> Decision | None:
        """The bot's decision, or `None` if it waits. `active` is the match's active seats."""
        game, state, seat = match.game, match.state, self.seat
        events, self._moves_read = new_events(match, seat, self._moves_read)
        self._sight = sight = _changed_sight(  # This is faster than the constructor.
            self._sight,
            view=game.view(state, seat),
            events=events,
            legal_actions=game.legal_actions(state, seat),
            action_types=game.action_types(state, seat),
            now=now,
            must_act=must_act,
            active_seats=active,
            is_excused=must_act and _is_excused(match, seat),
        )
        try:
            decision = self._bot.act(sight)
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # Otherwise a bot's `sys.exit()` would look like a finished run.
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
        """Whether this same object was among the legal actions that the bot was last given.

        If so, it is typed and belongs to this seat, and need not be parsed. An equal object is not enough,
        because `True == 1`. Only a tuple of actions is trusted, because the bot could add to a list.
        """
        listed = self._sight.legal_actions
        if type(listed) is tuple:
            for each in listed:
                if each is action:
                    return True
        return False

    def illegal(self, match: Match, reason: object) -> BotError:
        return _illegal(match, self.seat, reason)

    def stuck(self, match: Match) -> BotError:
        return _blame(match, "stuck", self.seat, "waits although nobody else will move.")


class Scheduler:
    """Runs the bots of one match. `bots` has a bot for each seat, or `None` where a person sits.

    The bot with the shortest delay moves. A tie is broken at random, so no seat is favoured.
    """

    @names_wrong_arguments
    def __init__(self, bots: Sequence[Bot | None], seed: str | int | None = None) -> None:
        self._seats = [None if bot is None else BotSeat(seat, bot) for seat, bot in enumerate(bots)]
        self._tie_breaks = Random(None if seed is None else str(as_int(seed)))

    def seat(self, seat: int, bot: Bot | None) -> None:
        """Give a seat to a new bot, or with `None` to a person. A new bot gets all of the seat's events."""
        seat = parse_field("seat", seat, int)
        check_viewer(seat, len(self._seats))
        self._seats[seat] = None if bot is None else BotSeat(seat, bot)

    @names_wrong_arguments
    def plan(self, match: Match, now: int = 0) -> Plan | None:
        """The next move by a bot or the clock. It is `None` if the game is over, or waits for a person."""
        check_bot_count(len(self._seats), len(match.players))
        fields = self._next(match, now if type(now) is int else as_int(now))
        return None if fields is None else Plan(*fields)

    def _next(self, match: Match, now: int) -> _PlanFields | None:
        game, state = match.game, match.state
        active, deadline = game.active_seats(state), game.deadline(state)
        first = self._race(match, active, now, False)
        if deadline is not None and (first is None or first[2] >= deadline):
            return {"type": "timeout"}, HOST, max(deadline, now)
        if first is None:
            bots = [bot for seat in active if (bot := self._seats[seat])]
            if bots and len(bots) == len(active):  # Every bot waits, and there is no person to wait for.
                first = self._race(match, active, now, True)
                if first is None:
                    raise bots[0].stuck(match)
        return first

    def _race(self, match: Match, seats: Sequence[int], now: int, must_act: bool) -> _PlanFields | None:
        """Ask the bots in these seats, which are the active ones, and give the earliest of their moves."""
        entries = []
        for seat in seats:
            if (bot := self._seats[seat]) and (decision := bot.ask(match, now, seats, must_act)):
                delay = decision.delay_ms
                entries.append((delay if delay > 0 else 0, self._tie_breaks.random(), seat, decision.action))
        if not entries:
            return None
        delay, _, seat, action = min(entries)
        return action, seat, now + round(delay)

    def _apply(self, match: MatchT, action: Any, by: int | Host, at: int) -> MatchT:
        """The same as `Plan.apply`, but an action that the game has just listed is not parsed again."""
        bot = None if by is HOST else self._seats[by]
        if bot and bot.was_listed(action) and not hasattr(action, "at"):
            try:
                return with_move(match, action, match.game.decide(match.state, action))  # type: ignore[return-value]
            except IllegalAction:  # `Plan.apply` will raise the right error.
                pass
        return Plan(action, by, at).apply(match)


@names_wrong_arguments
def play_out(
    match: MatchT, bots: Sequence[Bot], *, seed: str | int | None = None, max_actions: int = MAX_ACTIONS
) -> MatchT:
    """Let bots play, one in each seat, until the match ends or has `max_actions` actions.

    >>> from boardrules.bots import make_bot
    >>> bots = [make_bot("labyrinth", "heuristic", seat) for seat in range(2)]
    >>> max(play_out(Match.start("labyrinth", 2), bots).scores)
    5
    """
    scheduler, now = Scheduler(bots, seed), last_time(match)
    check_bot_count(len(bots), len(match.players))
    for _ in range(parse_field("max_actions", max_actions, int) - len(match.actions)):
        if (fields := scheduler._next(match, now)) is None:
            break
        action, by, now = fields
        match = scheduler._apply(match, action, by, now)
    return match


@names_wrong_arguments
def last_time(match: Match) -> int:
    """The latest time in a match's history, from which a clock can continue. It is 0 if there is none."""
    times = (getattr(part, "at", None) for move in match.moves for part in (move.action, *move.events))
    return max(filter(None, times), default=0)


def _is_excused(match: Match, seat: int) -> bool:
    """Whether the game waits for other seats, and this one has only an optional move."""
    game = match.game
    expected = game.expected_seats(match.state) if isinstance(game, HasOptionalMoves) else ()
    return bool(expected) and seat not in expected


def check_bot_count(bots: int, players: int) -> None:
    if bots != players:
        message = f"Give one bot for each seat: the list must have {players} items, not {bots}."
        raise SetupError("bot_count", message, {"bots": bots, "players": players})


def crashed(match: Match, seat: int, error: BaseException) -> BotError:
    """The error for a bot that raised. It names the line, since a worker process loses the traceback."""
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
