"""Two ports: this library, which is tested through the protocol like any other, and an external process."""

import json
import os
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, Any, Literal, Self, TypeAlias

from ..core import (
    HOST,
    BoardRulesError,
    FormatError,
    Game,
    Match,
    SetupError,
    dump_json,
    game_names,
    get_game,
    parse_json,
    quote,
    to_data,
)
from ..core._codec.files import MAX_LINE_CHARS
from ..log._log_file import start_match

PROTOCOL = 1

Port: TypeAlias = Callable[[dict[str, Any]], dict[str, Any]]
"""An implementation under test: it takes a request of the protocol, and returns the reply."""

Status: TypeAlias = Literal["passed", "wrong", "crashed", "timed_out"]

_SEATS: dict[object, Any] = {"host": HOST, "spectator": None}


class PortFault(Exception):
    """The port gave a wrong answer, crashed or timed out. This ends the case."""

    def __init__(self, status: Status, message: str) -> None:
        super().__init__(status, message)
        self.status, self.message = status, message


class CannotRun(SetupError):
    """A port's command cannot be started. This is the caller's mistake, and not a failure of the port."""


def brief(value: object) -> str:
    """The value as JSON, cut to at most 300 characters."""
    text = dump_json(value)
    return text if len(text) <= 300 else text[:297] + "..."


class LibraryPort:
    """A port that answers from this library. Pass a `game` to play one that has no entry point."""

    def __init__(self, game: Game | None = None) -> None:
        self._game = game
        self._match: Match
        self._events: tuple[Any, ...]

    def __call__(self, request: dict[str, Any]) -> dict[str, Any]:
        try:
            return self._answer(request)
        except BoardRulesError as error:
            return {"error": to_data(error)}

    @property
    def match(self) -> Match:
        """The current match."""
        return self._match

    def _answer(self, request: dict[str, Any]) -> dict[str, Any]:
        op = request["op"]
        if op == "hello":
            games = [self._game] if self._game else map(get_game, game_names())
            versions = {game.name: game.rules_version for game in games}
            return {"protocol": PROTOCOL, "games": list(versions), "rules_versions": versions}
        if op == "start":
            self._match = start_match(request["header"], self._game)
            self._events = tuple(self._match.events)
            return {"ok": True}
        match = self._match
        if op == "play":
            by = request.get("by", "host")
            self._match = match.play(request["action"], by=_SEATS.get(by, by), at=request.get("at"))
            self._events = self._match.moves[-1].events
            return {"ok": True}
        if op == "status":
            return {"over": match.is_over, "scores": list(match.scores), "winners": list(match.winners)}
        if op == "active":
            return {"active": list(match.active_seats)}
        seat = _SEATS.get(request["seat"], request["seat"])
        if op == "view":
            return {"view": to_data(match.view(seat))}
        if op == "legal":
            return {"legal": to_data(match.legal_actions(seat)), "types": list(match.action_types(seat))}
        seen = (event if seat is HOST else match.game.redact(event, seat) for event in self._events)
        return {"events": [to_data(event) for event in seen if event is not None]}


def game_given_to(port: Port | None) -> Game | None:
    """The game that was passed to a `LibraryPort`. It may not be installed."""
    return port._game if isinstance(port, LibraryPort) else None


_SHELL_CANNOT_RUN = (126, 127)  # A shell's exit statuses for "not executable" and "not found".
_ENDING_NAMES = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")  # Each system has only some of these.
ENDING_SIGNALS = [each for each in signal.Signals if each.name in _ENDING_NAMES]


class CommandPort:
    """A port that is a long-lived process. It is started when needed, and again after a crash or a timeout.

    A `command` that is a string goes to the shell. `timeout` is in seconds, for each reply.
    """

    def __init__(self, command: str | Sequence[str], *, timeout: float = 10) -> None:
        self._command, self._timeout = command, timeout
        self._child: _PortProcess | None = None
        self._hello: dict[str, Any] = {}

    def __call__(self, request: dict[str, Any]) -> dict[str, Any]:
        try:
            if self._child is None:
                with _signals_delayed():
                    self._child = _PortProcess(self._command)
                self._hello = self._greet(self._child)
            return self._hello if request["op"] == "hello" else self._child.ask(request, self._timeout)
        except BaseException:
            self.close(grace=0)
            raise

    def _greet(self, child: "_PortProcess") -> dict[str, Any]:
        try:
            reply = child.ask({"op": "hello", "protocol": PROTOCOL}, self._timeout)
        except PortFault:
            if isinstance(self._command, str) and child.process.poll() in _SHELL_CANNOT_RUN:
                raise _cannot_run(self._command, child.recent_output()) from None
            raise
        if reply.get("protocol") != PROTOCOL or not isinstance(reply.get("games"), list):
            wanted = f'"protocol": {PROTOCOL} and a list of "games"'
            raise PortFault("wrong", f"the reply to hello must have {wanted}: {brief(reply)}")
        return reply

    def close(self, grace: float = 1) -> None:
        """Close the process's input, give it `grace` seconds to end, and then kill it."""
        child, self._child = self._child, None
        if child is not None:
            child.stop(grace)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


@contextmanager
def _signals_delayed() -> Iterator[None]:
    """Delay Ctrl-C and similar signals. If one came while a port starts, the port would never be stopped."""
    is_main = threading.current_thread() is threading.main_thread()  # Only the main thread gets signals.
    handlers = {number: signal.getsignal(number) for number in ENDING_SIGNALS if is_main}
    with ExitStack() as caught, ExitStack() as restore:
        for number, handler in handlers.items():
            if callable(handler):
                restore.callback(signal.signal, number, handler)
                signal.signal(number, lambda number, _: caught.callback(signal.raise_signal, number))
        yield


def _cannot_run(command: str | Sequence[str], reason: str) -> CannotRun:
    text = command if isinstance(command, str) else " ".join(command)
    last_line = reason.strip().rpartition("\n")[2]
    return CannotRun(
        "bad_command",
        f"The command {quote(text)} cannot be run. {last_line}",
        {"command": text},
    )


class _PortProcess:
    """One run of a port's process.

    Each pipe has its own thread, so that the process can neither block us nor fill our memory.
    """

    def __init__(self, command: str | Sequence[str]) -> None:
        pipe = subprocess.PIPE
        try:
            self.process = subprocess.Popen(
                command,
                shell=isinstance(command, str),
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                start_new_session=True,
            )
        except OSError as error:
            raise _cannot_run(command, f"{error.strerror}.") from None
        self._requests: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._replies: queue.SimpleQueue[dict[str, Any] | None] = queue.SimpleQueue()
        self._count, self._awaited = 0, 0
        self._stray_output = self._stderr = b""
        jobs = (
            (self._write, self.process.stdin),
            (self._read, self.process.stdout),
            (self._drain, self.process.stderr),
        )
        self._threads = [threading.Thread(target=job, args=[stream], daemon=True) for job, stream in jobs]
        for thread in self._threads:
            thread.start()

    def ask(self, request: dict[str, Any], timeout: float) -> dict[str, Any]:
        self._awaited = self._count = self._count + 1
        self._requests.put(json.dumps({"id": self._count, **request}).encode() + b"\n")
        try:
            reply = self._replies.get(timeout=timeout)
        except queue.Empty:
            raise PortFault(
                "timed_out", f"no reply to {request['op']} in {timeout:g} s.{self.recent_output()}"
            ) from None
        if reply is None:
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(1)
            self._threads[2].join(1)
            status = self.process.poll()
            end = "closed its output" if status is None else f"ended with status {status}"
            raise PortFault(
                "crashed", f"the port {end} before it replied to {request['op']}.{self.recent_output()}"
            )
        return reply

    def recent_output(self) -> str:
        """For an error message: the last output that was not a reply, and the end of standard error."""
        outputs = (
            ("Its last output that was not a reply", self._stray_output),
            ("Its standard error ends", self._stderr),
        )
        return "".join(
            f"\n{what}: {data.decode(errors='replace').strip()}" for what, data in outputs if data.strip()
        )

    def stop(self, grace: float) -> None:
        try:
            self._requests.put(None)
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(grace)
        finally:  # Ctrl-C may interrupt the wait.
            with suppress(OSError):
                self._kill()
            self.process.wait()

    def _kill(self) -> None:
        """Kill the process and its children, since the command may have been run by a shell."""
        if sys.platform == "win32":
            if self.process.poll() is None:
                subprocess.run(
                    ["taskkill", "/F", "/T", "/PID", str(self.process.pid)], capture_output=True, check=False
                )
        else:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()

    def _write(self, stream: IO[bytes]) -> None:
        with suppress(OSError), stream:
            for line in iter(self._requests.get, None):
                stream.write(line)
                stream.flush()

    def _read(self, stream: IO[bytes]) -> None:
        with stream:
            while line := stream.readline(MAX_LINE_CHARS):
                reply = _parse_reply(line)
                if reply is not None and self._awaited and reply.pop("id", None) == self._awaited:
                    self._awaited = 0
                    self._replies.put(reply)
                elif line.strip():
                    self._stray_output = line[:200]
        self._replies.put(None)

    def _drain(self, stream: IO[bytes]) -> None:
        with stream:
            while block := os.read(stream.fileno(), 2**16):
                self._stderr = (self._stderr + block)[-2000:]


def _parse_reply(line: bytes) -> dict[str, Any] | None:
    if b'"id"' not in line:
        return None
    try:  # Parse from the first brace, because other output without a line ending may come before the reply.
        reply = parse_json(line[max(line.find(b"{"), 0) :].decode(), any_text=True)
    except (FormatError, UnicodeError):
        return None
    # An echoed request is not a reply.
    return reply if isinstance(reply, dict) and "op" not in reply else None
