"""Outputs that never replace a log or a record."""

import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress

from ..core import FormatError, Game, read_lines
from ..core._codec.files import GZIP_ERRORS, MAX_LINE_CHARS, open_bytes, write_lines
from ..core._codec.json_text import json_document

Path = str | os.PathLike[str]

_FORMAT = re.compile(rb'"format"\s*:\s*"boardrules(-[a-z]+)?"')
_KINDS = {None: "a game's log", b"-record": "a game's record"}


def write_output(
    path: Path, lines: Iterable[str], *, may_replace: Callable[[Path], bool] | None = None
) -> None:
    """Write a page, a picture or any other output, after `check_output`."""
    check_output(path, may_replace)
    write_lines(path, lines)


def check_output(path: Path, may_replace: Callable[[Path], bool] | None = None) -> None:
    """Refuse a path that holds a log or a record, even a damaged one, unless `may_replace` allows it."""
    if os.path.isfile(path) and (kind := _kind_of(path)) and not (may_replace and may_replace(path)):
        raise would_replace(path, f"holds {kind}")


def would_replace(path: Path, why: str) -> FormatError:
    message = f"{os.fspath(path)} {why}, and is left as it is. Choose another name, or move it."
    return FormatError("would_replace", message, {"file": os.fspath(path)})


def _kind_of(path: Path) -> str | None:
    """What a file holds, if it must be kept. This searches the raw bytes, to protect a damaged log too."""
    data, otherwise = bytearray(), None
    with open_bytes(path) as file:
        try:
            while len(data) < MAX_LINE_CHARS and (block := file.read1(2**16)):
                data += block
        except GZIP_ERRORS:
            otherwise = "damaged compressed data, which may be a game's log"
    text = bytes(data).replace(b"\0", b"")  # So that UTF-16 looks like UTF-8.
    found = None if text.startswith(b"<") else _FORMAT.search(text)
    return _KINDS.get(found[1], otherwise) if found else otherwise


class SimulationLogs:
    """The log files of a simulation. Before any game is played, it checks that it may overwrite them."""

    def __init__(self, folder: Path, game: Game, games: int) -> None:
        self._stem, self._digits = os.path.join(folder, f"{game.name}-"), len(str(games))
        os.makedirs(folder, exist_ok=True)
        for name in sorted(os.listdir(folder)):
            if (found := re.search(r"-([0-9]+)\.jsonl$", name)) and 1 <= int(found[1]) <= games:
                self._free_path(int(found[1]))

    def write(self, number: int, lines: list[str]) -> None:
        write_lines(self._free_path(number), lines)

    def _free_path(self, number: int) -> str:
        path = f"{self._stem}{number:0{self._digits}}.jsonl"
        if os.path.isfile(path) and os.path.getsize(path) and not _is_simulated(path, number):
            raise would_replace(path, "was not written by a simulation")
        return path


def _is_simulated(path: str, number: int) -> bool:
    """Whether a log has a simulation's header, and no move with `meta`. A person's moves have `meta`."""
    lines = enumerate(read_lines(path), 1)
    with suppress(FormatError, StopIteration):
        match json_document(next(lines)[1], 1, lines):
            case {"format": "boardrules", "seed": str(seed), "meta": {"bots": list()}}:
                return seed.endswith(f"-{number}") and not any('"meta":' in line for _, line in lines)
    return False
