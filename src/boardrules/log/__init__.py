"""Logs and records: a game as JSON Lines, stored, or told as a story or a web page."""

from ._log_file import from_lines, read_log, to_lines, write_log
from ._log_file import header_of as header_of
from ._log_file import start_match as start_match
from ._page import replay_page
from ._record import Record, read_record, write_record
from ._record import check_against as check_against
from ._record import length_of as length_of
from ._record import read_either as read_either
from ._record import record_lines as record_lines
from ._record import viewer_of as viewer_of
from ._record import waits_for as waits_for
from ._saving import GrowingLog as GrowingLog
from ._saving import SimulationLogs as SimulationLogs
from ._saving import check_output as check_output
from ._saving import write_output as write_output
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
