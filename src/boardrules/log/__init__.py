"""Logs and records: storing a game as JSON Lines, telling it as a story or a web page, and reviewing it."""

from ..core._game.reviewing import Note
from ._log_file import from_lines, read_log, to_lines, write_log
from ._page import replay_page
from ._record import Record, read_record, write_record
from ._review import review
from ._story import Scene, tell

__all__ = [
    "Note",
    "Record",
    "Scene",
    "from_lines",
    "read_log",
    "read_record",
    "replay_page",
    "review",
    "tell",
    "to_lines",
    "write_log",
    "write_record",
]
