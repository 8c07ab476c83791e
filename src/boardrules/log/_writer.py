"""Writing logs."""

import os
from collections.abc import Iterator

from ..core import MAX_FILE_BYTES, Match, check_count, check_size, dump_json, to_data, write_lines
from ._header import header_of
from ._spelling import EVENTS, META, spell_events


def to_lines(match: Match, since: int = 0) -> list[str]:
    """The log's lines, without line endings, after the first `since`. The header is the first line."""
    return list(_lines(match, check_count("since", since)))


def write_log(match: Match, path: str | os.PathLike[str]) -> None:
    """Save a match. If that fails, a file that was already there stays whole."""
    write_lines(path, _lines(match, 0), max_bytes=MAX_FILE_BYTES)


def _lines(match: Match, since: int) -> Iterator[str]:
    if since == 0:
        header = dump_json(header_of(match))
        check_size(header)  # Better refused now than unreadable later.
        yield header
    for move in match.moves[max(since - 1, 0) :]:
        meta = "" if (kept := move.meta) is None else META + dump_json(kept)
        yield f"{dump_json(to_data(move.action))[:-1]}{meta}{EVENTS}{spell_events(move.events)}}}"
