"""Logs: a match as JSON Lines, in a file or line by line, and told as a story or a web page."""

from ._log_file import from_lines, read_log, to_lines, write_log
from ._log_file import header_of as header_of
from ._log_file import start_match as start_match
from ._page import replay_page
from ._saving import GrowingLog as GrowingLog
from ._saving import SimulationLogs as SimulationLogs
from ._saving import check_output as check_output
from ._saving import write_output as write_output
from ._story import Scene, tell

__all__ = ["Scene", "from_lines", "read_log", "replay_page", "tell", "to_lines", "write_log"]
