"""Logs: a match as JSON Lines, in a file or line by line."""

from ._reader import from_lines, read_log
from ._writer import to_lines, write_log

__all__ = ["from_lines", "read_log", "to_lines", "write_log"]
