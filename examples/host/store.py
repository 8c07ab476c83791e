"""What must survive a restart: each table's log, links, settings and bots."""

import secrets
import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;  -- A commit returns only when it is on the disk.
CREATE TABLE IF NOT EXISTS lines (table_id TEXT, number INTEGER, line TEXT, PRIMARY KEY (table_id, number));
CREATE TABLE IF NOT EXISTS links (secret TEXT PRIMARY KEY, table_id TEXT, role TEXT);
CREATE TABLE IF NOT EXISTS bots (table_id TEXT, seat INTEGER, bot TEXT, PRIMARY KEY (table_id, seat));
CREATE TABLE IF NOT EXISTS settings (table_id TEXT PRIMARY KEY, language TEXT, wait INT, follows TEXT UNIQUE);
"""


class Settings(NamedTuple):
    """A table's settings. A database from version 0.1 has none, and gets these defaults."""

    language: str = "en"
    wait: bool = False  # Whether bots wait even for a person who has not opened a page yet.
    follows: str | None = None  # The table whose players chose to play again at this one.


class Store:
    """A SQLite file. Every write is committed before it returns, or else raises and changes nothing."""

    def __init__(self, path: str) -> None:
        self._db = sqlite3.connect(path, timeout=1)
        self._db.executescript(SCHEMA)

    def create(self, header: str, bots: Sequence[str | None], settings: Settings) -> str:
        """Store a new table, with a secret link for each role, and return its id."""
        table, roles = secrets.token_hex(8), ["owner", "spectator", *map(str, range(len(bots)))]
        links = [(secrets.token_urlsafe(16), table, role) for role in roles]
        with self._db:
            self._db.execute("INSERT INTO lines VALUES (?, 0, ?)", (table, header))
            self._db.execute("INSERT INTO settings VALUES (?, ?, ?, ?)", (table, *settings))
            self._db.executemany("INSERT INTO links VALUES (?, ?, ?)", links)
            self._db.executemany("INSERT INTO bots VALUES (?, ?, ?)", [(table, *b) for b in enumerate(bots)])
        return table

    def append(self, table: str, first: int, lines: Sequence[str]) -> None:
        """Add lines to a table's log. `first` is the number of the first one."""
        rows = [(table, number, line) for number, line in enumerate(lines, first)]
        with self._db:  # The primary key stops a second process from forking the game.
            self._db.executemany("INSERT INTO lines VALUES (?, ?, ?)", rows)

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

    def settings(self, table: str) -> Settings:
        query = "SELECT language, wait, follows FROM settings WHERE table_id = ?"
        return Settings(*self._db.execute(query, (table,)).fetchone() or ())

    def sequel(self, table: str) -> str | None:
        """The table that follows this one, if its players have played again."""
        rows = self._db.execute("SELECT table_id FROM settings WHERE follows = ?", (table,))
        return next((sequel for (sequel,) in rows), None)

    def links(self, table: str) -> dict[str, str]:
        """A table's links, by role."""
        return dict(self._db.execute("SELECT role, '/t/' || secret FROM links WHERE table_id = ?", (table,)))

    def link(self, secret: str) -> tuple[str, str]:
        """The table and the role that a link opens. Both are empty for an unknown link."""
        row = self._db.execute("SELECT table_id, role FROM links WHERE secret = ?", (secret,)).fetchone()
        return row or ("", "")
