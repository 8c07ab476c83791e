"""One match in play, with its clock, its bots and the pages that watch it.

Nothing awaits between judging a move and storing it, so the event loop is the only lock, and a race goes
to the request that arrives first.
"""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeAlias

from store import Store

from boardrules import HOST, BoardRulesError, Match, to_data
from boardrules.bots import Scheduler, last_time, make_bot
from boardrules.core import Host
from boardrules.log import from_lines, tell, to_lines

Who: TypeAlias = int | Host | None  # A seat, the owner or a spectator.

VERDICT = "accept"  # The host's action that tells what the table has agreed.


class Refused(BoardRulesError):
    """A refusal by this host and not by the rules, in the same JSON form."""

    type = "host_error"

    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(code, message)
        self.status = status


class Table:
    """A table is only ever made from the store, so a restart is no special case."""

    def __init__(self, store: Store, table_id: str) -> None:
        self._store, self.id, self.settings = store, table_id, store.settings(table_id)
        self.match = from_lines(store.lines(table_id))
        self.from_memory = self.match.game.guide().from_memory
        moves = enumerate(self.match.moves, 1)
        self._played = {(move.meta["by"], move.meta["id"]): number for number, move in moves if move.meta}
        # The clock goes on from the last move, so an outage takes nothing from the hourglass.
        self._zero = time.monotonic() - last_time(self.match) / 1000
        stored, seats = store.bots(table_id), range(len(self.match.players))
        self.bots = [stored.get(seat) for seat in seats]
        self._scheduler = Scheduler([make_bot(self.match.game, bot) if bot else None for bot in self.bots])
        self._driver: asyncio.Task[None] | None = None
        self._pages: set[asyncio.Event] = set()
        self._readers: set[int] = set()  # A program that only polls is not one: it would never say "seen".
        self.unread: dict[int, int] = {}  # By seat, the number of a scene that the bots wait on.
        for seat in seats if self.settings.wait else ():
            self._add_reader(seat)
        self.changed()

    def now(self) -> int:
        return round((time.monotonic() - self._zero) * 1000)

    def is_judge(self, who: Who) -> bool:
        """Whether a seat may give the table's verdict. Those who must sit out know the answer."""
        return isinstance(who, int) and who not in self.match.active_seats

    def send(self, who: Who, request_id: str, data: object) -> int:
        """Play a client's action, unless this request was played before, and give the move's number."""
        action = self.match.game.parse_action(data)
        key = ("owner" if who is HOST else who, request_id)
        if number := self._played.get(key):
            if to_data(self.match.actions[number - 1]) | {"at": 0} != to_data(action) | {"at": 0}:
                raise Refused(409, "id_reused", "This request id was used for another action.")
            return number
        if who is HOST and hasattr(action, "seat"):  # HOST may play for any seat, but the owner is a client.
            raise Refused(403, "seat_only", "The owner cannot act for a seat.")
        if isinstance(who, int) and self.bots[who]:
            raise Refused(409, "bot_in_seat", "A bot has your seat. The owner can hand it back.")
        by = HOST if action.type == VERDICT and self.is_judge(who) else who
        self._keep(self.match.play(action, by=by, at=self.now(), meta={"by": key[0], "id": request_id}), who)
        self._played[key] = len(self.match.moves)
        return self._played[key]

    def seat_bot(self, seat: int, bot: str | None) -> None:
        """Put a bot in a seat, or with `None` hand the seat back."""
        self.match.view(seat)  # These two refuse an unknown seat or bot before it is stored.
        player = None if bot is None else make_bot(self.match.game, bot)
        self._store.seat_bot(self.id, seat, bot)
        self._scheduler.seat(seat, player)
        self.bots[seat] = bot
        self.unread.pop(seat, None)
        self.changed()

    @contextmanager
    def watch(self, who: Who) -> Iterator[asyncio.Event]:
        """A flag that is set whenever a page is out of date. A slow page skips to the latest table."""
        self._pages.add(stale := asyncio.Event())
        stale.set()
        if isinstance(who, int) and who not in self._readers:
            self._add_reader(who)
            self.changed()
        try:
            yield stale
        finally:
            self._pages.remove(stale)

    def seen(self, who: Who, scene: int) -> None:
        """A person has read a scene, so the bots need not wait for them."""
        if isinstance(who, int) and self.unread.get(who) == scene:
            del self.unread[who]
            self.changed()

    def _add_reader(self, seat: int) -> None:
        self._readers.add(seat)
        (scene,) = tell(self.match, seat, since=len(self.match.moves))
        if (scene.is_result or scene.number == 0) and not self.bots[seat]:  # Scene 0 brings the rules.
            self.unread[seat] = scene.number

    def _keep(self, match: Match, mover: Who) -> None:
        """Store the new move, and only then let anyone see it."""
        number = len(match.moves)
        self._store.append(self.id, number, *to_lines(match, since=number))
        self.match = match
        for seat in self._readers:
            if seat == mover or (self.from_memory and self.unread.get(seat)):
                self.unread.pop(seat, None)
            self._add_reader(seat)
        self.changed()

    def changed(self) -> None:
        """Tell the pages, and drop whatever the bots had planned."""
        for stale in self._pages:
            stale.set()
        if self._driver:
            self._driver.cancel()
        self._driver = asyncio.create_task(self._drive())

    async def _drive(self) -> None:
        """Play the next move of a bot or of the clock when it falls due. Only the bots wait for readers."""
        scheduler = Scheduler([None] * len(self.bots)) if self.unread else self._scheduler
        while True:
            try:
                if plan := scheduler.plan(self.match, self.now()):
                    await asyncio.sleep((plan.at - self.now() + 1) / 1000)
                    self._keep(plan.apply(self.match, at=self.now()), plan.by)
                return
            except (BoardRulesError, sqlite3.Error) as error:  # Too late for the hourglass, or a full disk.
                logging.warning("Table %s will try again: %r", self.id, error)
                await asyncio.sleep(1)
