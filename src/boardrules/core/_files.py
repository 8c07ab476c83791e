"""Writing a file so that it is replaced whole, or not at all."""

import errno
import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from typing import BinaryIO

from ._text import file_too_large


def write_lines(path: str | os.PathLike[str], lines: Iterable[str], *, max_bytes: int | None = None) -> None:
    """Write lines as UTF-8. A file that is already there keeps its mode, and stays whole if this fails."""
    if not os.path.basename(path):
        raise IsADirectoryError(errno.EISDIR, "This names a folder, not a file", os.fspath(path))
    try:
        mode = os.stat(path).st_mode
    except FileNotFoundError:
        mode = None
    if mode is not None and not stat.S_ISREG(mode):  # A pipe or a device must not be replaced by a file.
        with open(path, "wb") as file:
            return _write(file, lines, max_bytes)
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".boardrules-{os.urandom(8).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            if mode is not None:
                os.chmod(draft, stat.S_IMODE(mode))
            _write(file, lines, max_bytes)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except BaseException as error:
        with suppress(OSError):
            os.unlink(draft)
        if isinstance(error, OSError) and error.filename == draft:
            error.filename = os.fspath(path)
        raise


def _write(file: BinaryIO, lines: Iterable[str], max_bytes: int | None) -> None:
    size = 0
    for line in lines:
        size += file.write(f"{line}\n".encode())
        if max_bytes is not None and size > max_bytes:
            raise file_too_large(max_bytes)
