"""Lines from the keyboard, against the clock."""

import io
import os
import select
import sys
import time
from contextlib import suppress

_LONGEST_LINE = 10_000


class Keyboard:
    """Standard input. Time passes by itself only at a terminal, so a scripted game is repeatable."""

    def __init__(self) -> None:
        self.is_terminal = sys.stdin is not None and sys.stdin.isatty()
        self.is_live = self.is_terminal and os.name == "posix"  # Elsewhere select cannot watch a console.
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")

    def read(self, patience_ms: int | None = None) -> tuple[str | None, int]:
        """A line, or `None` if none came in time, and the milliseconds that it took. Raises `EOFError`."""
        start = time.monotonic()
        if self.is_live and patience_ms is not None:
            seconds = min(patience_ms / 1000, 86_400)
            if not select.select([sys.stdin], [], [], seconds)[0]:
                return None, patience_ms
        line = sys.stdin.readline(_LONGEST_LINE) if sys.stdin is not None else ""
        if not line:
            raise EOFError
        return line.lstrip("\ufeff").strip(), int((time.monotonic() - start) * 1000) if self.is_live else 0

    def discard(self) -> bool:
        """Throw away what has been typed and not yet read, and tell whether that was a whole line."""
        if not self.is_live:
            return False
        import termios

        had_line = bool(select.select([sys.stdin], [], [], 0)[0])
        with suppress(termios.error):  # The terminal is gone, as the next read will find.
            termios.tcflush(sys.stdin, termios.TCIFLUSH)
        return had_line

    def pause(self, milliseconds: int) -> None:
        if self.is_live:
            time.sleep(milliseconds / 1000)
