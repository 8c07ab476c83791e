"""What must outlive the process: each table's log, its links, and who sits in for whom."""

import sqlite3
from collections.abc import Mapping

SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;  -- A commit returns only when it is on the disk.
CREATE TABLE IF NOT EXISTS lines (table_id TEXT, number INTEGER, line TEXT, PRIMARY KEY (table_id, number));
CREATE TABLE IF NOT EXISTS links (secret TEXT PRIMARY KEY, table_id TEXT, role TEXT);
CREATE TABLE IF NOT EXISTS bots (table_id TEXT, seat INTEGER, bot TEXT, PRIMARY KEY (table_id, seat));
"""


class Store:
    """A SQLite file. Every write is committed before it returns, or else raises and changes nothing."""

    def __init__(self, path: str) -> None:
        self._db = sqlite3.connect(path, timeout=1)
        self._db.executescript(SCHEMA)

    def create(self, table: str, header: str, links: Mapping[str, str]) -> None:
        with self._db:
            self._db.execute("INSERT INTO lines VALUES (?, 0, ?)", (table, header))
            rows = [(secret, table, role) for role, secret in links.items()]
            self._db.executemany("INSERT INTO links VALUES (?, ?, ?)", rows)

    def append(self, table: str, number: int, line: str) -> None:
        with self._db:  # The primary key stops a second process from forking the game.
            self._db.execute("INSERT INTO lines VALUES (?, ?, ?)", (table, number, line))

    def seat_bot(self, table: str, seat: int, bot: str | None) -> None:
        with self._db:
            self._db.execute("REPLACE INTO bots VALUES (?, ?, ?)", (table, seat, bot))

    def tables(self) -> list[str]:
        return [table for (table,) in self._db.execute("SELECT table_id FROM lines WHERE number = 0")]

    def lines(self, table: str) -> list[str]:
        rows = self._db.execute("SELECT line FROM lines WHERE table_id = ? ORDER BY number", (table,))
        return [line for (line,) in rows]

    def bots(self, table: str) -> dict[int, str | None]:
        return dict(self._db.execute("SELECT seat, bot FROM bots WHERE table_id = ?", (table,)))

    def link(self, secret: str) -> tuple[str, str]:
        """The table and the role that a link opens; both empty if it opens none."""
        row = self._db.execute("SELECT table_id, role FROM links WHERE secret = ?", (secret,)).fetchone()
        return row or ("", "")
