"""The table that a host holds. It does no I/O, and reads no clock."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, TypeAlias, overload

import attrs

from ..bots import BotError
from ..core import (
    HOST,
    FormatError,
    Game,
    HasOptionalMoves,
    Host,
    Match,
    check_viewer,
    parse_field,
    replaced,
)
from ..core._codec.typed import check_count
from ..core._errors import check_language, wrong_type
from ..core._game.values import A, ActionT, E, EventT, R, RulesT, S, StateT, V, ViewT
from ..log import from_lines
from ._errors import refusal
from ._meta import Meta, Sender, latest_time, person_meta
from ._offers import Offer, check_in_time, offers_for, plays_as
from ._planning import Position
from ._seating import Seating, check_bot, check_bots, read_seating

MAX_MOVES = 10_000
MAX_ID = 1_000

_Requests: TypeAlias = Mapping[tuple[Sender, str], int]  # The number of the move that each request made.


class Table(Generic[StateT, ActionT, EventT, ViewT, RulesT]):
    """An immutable table. It holds a match, plays its bots and its timeouts, and judges clients' requests.

    `now` is whole milliseconds on any clock of the host's. A `now` before `time` counts as `time`. A `sender`
    is a seat, `None` for a spectator, or `HOST` for the table's owner.

    >>> table = Table.open(Match.start("labyrinth", ["Ana", "Bo"]), [None, "heuristic"], now=0)
    >>> table = table.receive(0, table.offers(0)[0].action, now=1_000, id="a", moves_seen=0)
    >>> table.advance(table.due).match.actions[-1]
    Call(seat=1, count=..., hunt=None)
    """

    __slots__ = ("__weakref__", "_position", "_requests")
    _position: Position
    _requests: _Requests

    def __init__(self) -> None:
        raise TypeError("A table is made by Table.open or Table.load.")

    @staticmethod
    def open(
        match: Match[S, A, E, V, R], bots: Sequence[str | None] | None = None, *, now: int
    ) -> Table[S, A, E, V, R]:
        """A table for a match, new or under way. `bots` has a bot's name, or `None`, for each seat."""
        if not isinstance(match, Match):
            raise wrong_type("match", "a Match", match)
        seats = [None] * len(match.players) if bots is None else bots
        names = parse_field("bots", seats, tuple[str | None, ...])
        check_bots(match, names)
        metas = [Meta(move) for move in match.moves]
        time = max(check_count("now", now), latest_time(match, metas))
        return _assemble(Position(match, Seating.begin(match, names, time), time), _requests_in(metas))

    @overload
    @staticmethod
    def load(lines: Iterable[str], seating: str, *, game: Game[S, A, E, V, R]) -> Table[S, A, E, V, R]: ...
    @overload
    @staticmethod
    def load(lines: Iterable[str], seating: str, *, game: str | None = None) -> Table: ...
    @staticmethod
    def load(lines: Iterable[str], seating: str, *, game: Game | str | None = None) -> Table:
        """Rebuild a table from `to_lines(table.match)` and `table.seating`. `game` is as for `from_lines`.

        A seating that is damaged, or does not fit the log, is a `FormatError`.
        """
        if not isinstance(lines, Iterable):
            raise wrong_type("lines", "a log's lines", lines)
        match: Match = from_lines(lines, game=game)
        metas = [Meta(move) for move in match.moves]
        seated = read_seating(seating, match, metas)
        time = max([seated.at, *(meta.at or 0 for meta in metas[seated.moves :])])
        return _assemble(Position(match, seated, time), _requests_in(metas))

    def advance(self, now: int, *, limit: int = MAX_MOVES) -> Table[StateT, ActionT, EventT, ViewT, RulesT]:
        """Play the bots' moves and the timeouts that are due, each at its own time, but at most `limit`.

        Every such move takes at least 1 ms. If a bot fails, the error is a `BotError`.
        """
        position, now = self._position, self._check_now(now)
        for _ in range(check_count("limit", limit)):
            if (following := position.step(now)) is None:
                break
            position = following
        return self._at(position)

    def receive(
        self,
        sender: int | Host | None,
        action: ActionT | Mapping[str, Any],
        *,
        now: int,
        id: str | None,
        moves_seen: int | None,
    ) -> Table[StateT, ActionT, EventT, ViewT, RulesT]:
        """`advance`, and then play a client's action.

        `id` is the client's name for this request. A resend, which has the same sender, `id` and action,
        plays nothing. `moves_seen` is how many moves the match had when the client was shown it. If the
        chance to act has passed since then, the error is the `TableError` `too_late`.
        """
        sender, now, id = self._check_sender(sender), self._check_now(now), _check_id(id)
        typed: Any = self.match.game.parse_action(action)
        position = self._catch_up(now, stop_at_failure=False)
        match = position.match
        if moves_seen is not None:
            moves_seen = check_count("moves_seen", moves_seen, len(match.moves))

        if number := self.played(sender, id):
            if _without_time(typed) != _without_time(match.actions[number - 1]):
                raise refusal("id_reused", move=number)
            return self._at(position)
        if sender is HOST and getattr(typed, "seat", None) is not None:
            raise refusal("seat_only")
        if self._is_bot(sender):
            raise refusal("bot_in_seat", seat=sender)
        if moves_seen is not None:
            check_in_time(match, sender, typed, moves_seen)

        by, meta = plays_as(match, sender, typed), person_meta(now, sender, id)
        match = match.play(typed, by=by, at=now, meta=meta)
        requests = self._requests if id is None else {**self._requests, (sender, id): len(match.moves)}
        return _assemble(position.followed_by(match, now), requests)

    def seat(self, seat: int, bot: str | None, *, now: int) -> Table[StateT, ActionT, EventT, ViewT, RulesT]:
        """`advance`, and then give a seat to a bot, or with `None` back to its person.

        A bot that fails raises no error here, so that it can be replaced. The moves before that are kept.
        """
        seat, bot = parse_field("seat", seat, int), parse_field("bot", bot, str | None)
        check_viewer(seat, len(self.bots))
        check_bot(self.match.game, bot)
        now = self._check_now(now)
        position = self._catch_up(now, stop_at_failure=True)
        has_failed = (due := position.due) is not None and due <= now  # Otherwise nothing is left to play.
        if bot != self.bots[seat] or has_failed:
            seating = Seating.begin(position.match, replaced(self.bots, seat, bot), now)
            position = Position(position.match, seating, now)
        return self._at(position)

    def offers(self, sender: int | Host | None, *, language: str = "en") -> tuple[Offer, ...]:
        """All that a client may send now, as buttons. A bot's seat is offered nothing.

        >>> Table.open(Match.start("labyrinth", 2), now=0).offers(0)
        (Offer(label='Draw a card', action={'type': 'draw', 'seat': 0}, blanks=()),)
        """
        sender, language = self._check_sender(sender), check_language(language)
        return () if self._is_bot(sender) else tuple(offers_for(self.match, sender, language))

    def played(self, sender: int | Host | None, id: str | None) -> int | None:
        """The number of the move that a request made, counted from 1, or `None`."""
        sender, id = self._check_sender(sender), _check_id(id)
        return None if id is None else self._requests.get((sender, id))

    @property
    def due(self) -> int | None:
        """When `advance` will next do something, or `None`. It is a secret, for the host only."""
        return self._position.due

    @property
    def waiting_for(self) -> tuple[int, ...]:
        """The seats that are expected to move, ascending. A seat that may only slap or guess is left out."""
        match, game = self.match, self.match.game
        return game.expected_seats(match.state) if isinstance(game, HasOptionalMoves) else match.active_seats

    @property
    def match(self) -> Match[StateT, ActionT, EventT, ViewT, RulesT]:
        """The match."""
        return self._position.match

    @property
    def bots(self) -> tuple[str | None, ...]:
        """For each seat, its bot's name, or `None` for a person."""
        return self._position.seating.bots

    @property
    def time(self) -> int:
        """The time of the latest move or change of seat."""
        return self._position.time

    @property
    def seating(self) -> str:
        """One line of JSON to store beside the log. Only `seat` changes it. For the host only."""
        return self._position.seating.to_line()

    def _at(self, position: Position) -> Table:
        """This table at a later position, which no request led to."""
        return self if position is self._position else _assemble(position, self._requests)

    def _catch_up(self, now: int, *, stop_at_failure: bool) -> Position:
        """The position after all the moves that are due, or with `stop_at_failure` where a bot fails."""
        position = self._position
        for _ in range(MAX_MOVES + 1):
            try:
                following = position.step(now)
            except BotError:
                if stop_at_failure:
                    return position
                raise
            if following is None:
                return position
            position = following
        # Catching up could take hours. The request cannot go first, since that would change the game.
        message = f"now: More than {MAX_MOVES:,} moves are due. Call advance until the table has caught up."
        raise FormatError("too_large", message, {"path": ["now"], "limit": MAX_MOVES})

    def _check_now(self, now: int) -> int:
        """`now`, or the table's `time` if that is later."""
        time: int = parse_field("now", now, int)
        return max(time, self.time)

    def _check_sender(self, sender: Sender) -> Sender:
        if sender is HOST:
            return sender
        return check_viewer(parse_field("sender", sender, int | None), len(self.bots))

    def _is_bot(self, sender: Sender) -> bool:
        return isinstance(sender, int) and self.bots[sender] is not None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Table):
            return NotImplemented
        return (self._position.seating, self.match) == (other._position.seating, other.match)

    def __hash__(self) -> int:
        return hash((self._position.seating, self.match))

    def __repr__(self) -> str:
        return f"<Table at {self.time} ms with the bots {list(self.bots)}: {self.match!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _assemble, (self._position, self._requests)


def _assemble(position: Position, requests: _Requests) -> Table:
    table = object.__new__(Table)
    table._position, table._requests = position, requests
    return table


def _requests_in(metas: Sequence[Meta]) -> _Requests:
    return {
        (meta.sender, meta.id): number
        for number, meta in enumerate(metas, 1)
        if meta.sender is not None and meta.id is not None
    }


def _check_id(id: str | None) -> str | None:
    text: str | None = parse_field("id", id, str | None)
    if text is not None and len(text) > MAX_ID:
        message = f"id: A request's id has at most {MAX_ID:,} characters."
        raise FormatError("too_large", message, {"path": ["id"], "limit": MAX_ID})
    return text


def _without_time(action: Any) -> Any:
    return attrs.evolve(action, at=None) if hasattr(action, "at") else action
