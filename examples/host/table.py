"""One match in play, with its clock and its bots.

Nothing awaits between judging a move and storing it, so the event loop is the only lock, and a race goes
to the request that arrives first.
"""

import asyncio
import logging
import sqlite3
import time

from store import Store

from boardrules import HOST, BoardRulesError, Match, to_data
from boardrules.bots import Scheduler, last_time, make_bot
from boardrules.core import Host
from boardrules.log import from_lines, to_lines


class Refused(BoardRulesError):
    """A refusal by this host and not by the rules, in the same JSON form."""

    type = "host_error"

    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(code, message)
        self.status = status


class Table:
    """A table is only ever made from the store, so a restart is no special case."""

    def __init__(self, store: Store, table_id: str) -> None:
        self._store, self._id = store, table_id
        self.match = from_lines(store.lines(table_id))
        moves = enumerate(self.match.moves, 1)
        self._played = {(move.meta["by"], move.meta["id"]): number for number, move in moves if move.meta}
        # The clock goes on from the last move, so an outage takes nothing from the hourglass.
        self._zero = time.monotonic() - last_time(self.match) / 1000
        self._driver: asyncio.Task[None] | None = None
        stored = store.bots(table_id)
        self.bots = [stored.get(seat) for seat in range(len(self.match.players))]
        self._scheduler = Scheduler([make_bot(self.match.game, bot) if bot else None for bot in self.bots])
        self._plan_again()

    def now(self) -> int:
        return round((time.monotonic() - self._zero) * 1000)

    def send(self, by: int | Host | None, request_id: str, data: object) -> int:
        """Play a client's action, unless this request was played before, and give the move's number."""
        action = self.match.game.parse_action(data)
        key = ("owner" if by is HOST else by, request_id)
        if number := self._played.get(key):
            if to_data(self.match.actions[number - 1]) | {"at": 0} != to_data(action) | {"at": 0}:
                raise Refused(409, "id_reused", "This request id was used for another action.")
            return number
        if by is HOST and hasattr(action, "seat"):  # HOST may play for any seat, but the owner is a client.
            raise Refused(403, "seat_only", "The owner cannot act for a seat.")
        if isinstance(by, int) and self.bots[by]:
            raise Refused(409, "bot_in_seat", "A bot has your seat. The owner can hand it back.")
        self._keep(self.match.play(action, by=by, at=self.now(), meta={"by": key[0], "id": request_id}))
        self._played[key] = len(self.match.moves)
        self._plan_again()
        return self._played[key]

    def seat_bot(self, seat: int, bot: str | None) -> None:
        """Put a bot in a seat, or with `None` hand the seat back."""
        self.match.view(seat)  # These two refuse an unknown seat or bot before it is stored.
        player = None if bot is None else make_bot(self.match.game, bot)
        self._store.seat_bot(self._id, seat, bot)
        self._scheduler.seat(seat, player)
        self.bots[seat] = bot
        self._plan_again()

    def _keep(self, match: Match) -> None:
        """Store the new move, and only then let anyone see it."""
        number = len(match.moves)
        self._store.append(self._id, number, *to_lines(match, since=number))
        self.match = match

    def _plan_again(self) -> None:
        if self._driver:
            self._driver.cancel()
        self._driver = asyncio.create_task(self._drive())

    async def _drive(self) -> None:
        """Play the bots' moves and the timeouts as they fall due, until the table waits for a person."""
        while True:
            try:
                if not (plan := self._scheduler.plan(self.match, self.now())):
                    return
                await asyncio.sleep((plan.at - self.now() + 1) / 1000)
                self._keep(plan.apply(self.match, at=self.now()))
            except (BoardRulesError, sqlite3.Error) as error:  # Too late for the hourglass, or a full disk.
                logging.warning("Table %s will try again: %r", self._id, error)
                await asyncio.sleep(1)
