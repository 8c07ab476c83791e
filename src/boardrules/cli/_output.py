"""The commands print only through this module, which escapes control codes and markup in users' text."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, TextIO

from ..bots import BotError
from ..core import BoardRulesError, Line, ReplayError, dump_json
from ..log._saving import write_output
from ..render import plain, visible, width

if TYPE_CHECKING:
    from rich.console import Console

_ASCII = str.maketrans({"█": "#", "·": ".", "★": "*", "…": "~"})


class Output:
    """Standard output or standard error.

    Writing to a closed pipe is ignored, so that the command still finishes with the right exit status.
    """

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream
        self._encoding = getattr(stream, "encoding", None) or "utf-8"
        self._is_unicode = self._encoding.lower().startswith("utf")
        self.is_terminal = stream is not None and stream.isatty()
        self._console: Console | None = None

    def line(self, line: str | Line = "", style: str = "", *, end: str = "\n") -> None:
        """Print a line of plain text or of styled spans."""
        spans = [(line, style)] if isinstance(line, str) else line
        spans = [(self._printable(text), span_style) for text, span_style in spans]
        if os.environ.get("NO_COLOR"):
            spans = [(text, "") for text, _ in spans]
        has_style = any(span_style for _, span_style in spans)
        # rich is needed for styles, and to wrap a long line between words.
        if self.is_terminal and (has_style or width(plain([spans])) > self.console.width):
            from rich.text import Text

            self.console.print(Text.assemble(*spans), end=end)
        elif end:
            self._write(plain([spans]) + end)
        else:  # A prompt keeps its trailing space, which `plain` would remove.
            self._write("".join(text for text, _ in spans))

    def lines(self, lines: Iterable[str | Line], indent: int = 0) -> None:
        for line in lines:
            self.line([(" " * indent, ""), *([(line, "")] if isinstance(line, str) else line)])

    def json(self, data: object) -> None:
        """Print one line of JSON, which stays valid in any encoding."""
        self._write((dump_json(data) if self._is_unicode else json.dumps(data)) + "\n")

    @contextmanager
    def progress(self, label: str, total: int) -> Iterator[Callable[[int], None]]:
        """Show progress, as a bar in a terminal and as occasional lines elsewhere. Yield `advance(count)`."""
        if not self.is_terminal:
            yield _ProgressLines(self, label, total).advance
            return
        from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

        columns = (label, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
        with Progress(*columns, console=self.console, transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(label, total=total)
            yield lambda count: bar.advance(task, count)

    @property
    def console(self) -> Console:
        if self._console is None:
            from rich.console import Console

            self._console = Console(file=self._stream, markup=False, emoji=False, highlight=False)
        return self._console

    def clear(self) -> None:
        """Clear the screen and its scrollback."""
        self._write("\x1b[H\x1b[2J\x1b[3J" if self.is_terminal else "\f\n", flush=True)
        if self.is_terminal and sys.platform == "win32":
            os.system("cls")  # An old console prints those codes instead of obeying them.

    def flush(self) -> None:
        self._write("", flush=True)

    def finish(self) -> None:
        """Flush just before exit. Errors are ignored, since it is too late to report them."""
        with suppress(OSError):
            self.flush()

    def _printable(self, text: str) -> str:
        """Escape control characters, and replace the characters that the stream's encoding lacks."""
        text = visible(text)
        if self._is_unicode or text.isascii():
            return text
        return text.translate(_ASCII).encode(self._encoding, "backslashreplace").decode(self._encoding)

    def _write(self, text: str, *, flush: bool = False) -> None:
        if self._stream is None:
            return
        try:
            self._stream.write(text)
            if flush:
                self._stream.flush()
        except OSError as error:
            # Redirect the stream to the null device. Otherwise, Python would try to flush the buffer
            # again at exit, and print an error.
            with suppress(OSError), open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())
            self._stream = None
            if not isinstance(error, BrokenPipeError):
                raise


def save(path: str, text: str, err: Output) -> None:
    """Write a picture or a page to a file, and print the file's name."""
    write_output(path, [text])
    err.line(f"Wrote {path}.")


class _ProgressLines:
    """Prints a line after every tenth of the work, but at most once in 100 items."""

    def __init__(self, output: Output, label: str, total: int) -> None:
        self._output, self._label, self._total = output, label, total
        self._done, self._step = 0, max(total // 10, 100)

    def advance(self, count: int) -> None:
        before, self._done = self._done, self._done + count
        if self._done // self._step > before // self._step:
            self._output.line(f"{self._label} {self._done}/{self._total}")


def describe(error: BoardRulesError | OSError) -> str:
    if isinstance(error, BoardRulesError):
        return error.message
    reason = error.strerror or str(error)
    return f"{error.filename}: {reason}." if error.filename else f"{reason}."


def status_of(error: BoardRulesError | OSError) -> int:
    return 1 if isinstance(error, ReplayError | BotError) else 2
