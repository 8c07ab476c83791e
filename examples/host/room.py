"""A `Table`, and what a server must add to it: a clock, storage, and the pages that watch it.

Nothing awaits between judging a move and storing it. So the event loop is the only lock, and the request that
arrives first wins a race.
"""

import asyncio
import logging
import math
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeAlias

from near_misses import accept_near_miss
from store import Store
from stored_bots import within_limits

from boardrules import BoardRulesError
from boardrules.core import Host
from boardrules.hosting import Table
from boardrules.log import from_lines, tell, to_lines

Who: TypeAlias = int | Host | None  # A seat, the owner or a spectator.


class Room:
    """One table in play. It is always made from the store, so a restart needs no special code.

    The room is "held" while people read the rules or a result. Then its clock stands still, which stops the
    bots and the hourglass alike. People can still move.
    """

    def __init__(self, store: Store, table_id: str, hold_seconds: float) -> None:
        self._store, self.id, self.settings = store, table_id, store.settings(table_id)
        match = from_lines(store.lines(table_id))
        stored, seats = store.bots(table_id), range(len(match.players))
        # The table's time continues from the last move, so an outage takes nothing from the hourglass.
        self.table = Table.open(match, [within_limits(match, stored.get(seat)) for seat in seats], now=0)
        self.unread: dict[int, int] = {}  # For each seat, the number of a scene that it has yet to read.
        self._readers = set(seats if self.settings.wait else ())  # A seat also joins when it opens a page.
        self._needs_reading = False  # Whether the latest scene is a public result, or the start.
        self._hold_seconds, self._hold_ends = hold_seconds, 0.0
        self._clock_zero: float | None = None  # When the table's time was 0, or `None` while it is held.
        self._pages: set[asyncio.Event] = set()
        self._driver: asyncio.Task[None] | None = None
        self._note_latest_scene(None)
        self.changed()

    @property
    def is_held(self) -> bool:
        return self._clock_zero is None

    def now(self) -> int:
        """The table's time. It stops just before `due`, so that only `_drive` plays bots and timeouts."""
        if self._clock_zero is None:
            return self.table.time
        now = round((time.monotonic() - self._clock_zero) * 1000)
        return now if (due := self.table.due) is None else min(now, due - 1)

    def send(self, who: Who, action: object, request_id: str, moves_seen: int | None) -> int | None:
        """Play a client's action, unless this request was played before. Return the move's number."""
        table = self.table.receive(who, action, now=self.now(), id=request_id, moves_seen=moves_seen)
        if table.match is not self.table.match:
            self._keep(accept_near_miss(table), who)
        return table.played(who, request_id)

    def seat(self, seat: int, bot: str | None) -> None:
        """Give a seat to a bot, or with `None` back to its person."""
        table = self.table.seat(seat, bot, now=self.now())
        self._store.seat_bot(self.id, seat, bot)
        self.table = table
        if bot:
            self.unread.pop(seat, None)
        self.changed()

    @contextmanager
    def watch(self, who: Who) -> Iterator[asyncio.Event]:
        """A flag that is set whenever a page is out of date. A slow page skips to the latest table."""
        self._pages.add(stale := asyncio.Event())
        stale.set()
        if isinstance(who, int) and who not in self._readers:
            self._readers.add(who)
            if self._needs_reading and not self.table.bots[who]:
                self.unread[who] = len(self.table.match.moves)
                self.changed()
        try:
            yield stale
        finally:
            self._pages.remove(stale)

    def seen(self, who: Who, scene: int) -> None:
        """Note that a person has read a scene."""
        if isinstance(who, int) and self.unread.get(who) == scene:
            del self.unread[who]
            self.changed()

    def changed(self) -> None:
        """Stop or start the clock, tell the pages, and wait for the next thing that is due."""
        if self.unread and time.monotonic() < self._hold_ends:
            self._clock_zero = None
        elif self._clock_zero is None:
            self._clock_zero = time.monotonic() - self.table.time / 1000
        for stale in self._pages:
            stale.set()
        if self._driver:
            self._driver.cancel()
        self._driver = asyncio.create_task(self._drive())

    def _keep(self, table: Table, mover: Who) -> None:
        """Store the new moves, and only then let anyone see them."""
        first = len(self.table.match.moves) + 1
        self._store.append(self.id, first, to_lines(table.match, since=first))
        self.table = table
        self._note_latest_scene(mover)
        self.changed()

    def _note_latest_scene(self, mover: Who) -> None:
        """Update who has something to read, and until when the room may be held for them."""
        match, soon = self.table.match, time.monotonic() + self._hold_seconds
        (scene,) = tell(match, since=len(match.moves))
        self._needs_reading = scene.is_result or scene.number == 0  # At scene 0, a page shows the rules.
        if self._needs_reading:
            self.unread = {seat: scene.number for seat in self._readers if not self.table.bots[seat]}
            self._hold_ends = soon if scene.number else math.inf  # People may take minutes to join.
        elif scene.is_milestone:  # A new picture replaces the result, and the bots must not miss its race.
            self.unread = {}
        else:  # Only the mover has shown that they are ready.
            self.unread = {seat: number for seat, number in self.unread.items() if seat != mover}
            self._hold_ends = min(self._hold_ends, soon)

    async def _drive(self) -> None:
        """Wait for the end of the hold, or else play the next move of a bot or of the hourglass."""
        if self._clock_zero is None:
            await asyncio.sleep(self._hold_ends - time.monotonic())
            self._hold_ends = 0
            self.changed()
            return
        while (due := self.table.due) is not None:
            await asyncio.sleep(self._clock_zero + due / 1000 - time.monotonic())
            try:
                self._keep(self.table.advance(due, limit=1), None)
                return
            except (BoardRulesError, sqlite3.Error) as error:  # A bot has crashed, or the disk is full.
                logging.warning("Table %s will try again: %r", self.id, error)
                self._clock_zero += 1  # Setting the clock back makes the move due again in a second.
