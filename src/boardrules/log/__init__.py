"""Logs and records: storing a game as JSON Lines, and telling it as a story or a web page."""

from ._log_file import from_lines, read_log, to_lines, write_log
from ._page import replay_page
from ._record import Record, read_record, write_record
from ._story import Scene, tell

__all__ = [
    "Record",
    "Scene",
    "from_lines",
    "read_log",
    "read_record",
    "replay_page",
    "tell",
    "to_lines",
    "write_log",
    "write_record",
]
