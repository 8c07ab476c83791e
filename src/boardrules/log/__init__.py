"""Logs: a match as JSON Lines, in a file or line by line, and told as a story or a web page."""

from ._page import replay_page
from ._reader import from_lines, read_log
from ._story import Scene, tell
from ._writer import to_lines, write_log

__all__ = ["Scene", "from_lines", "read_log", "replay_page", "tell", "to_lines", "write_log"]
