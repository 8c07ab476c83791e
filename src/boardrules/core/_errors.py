"""The four errors, and the wording of refusals."""

from __future__ import annotations

import json
import reprlib
from collections.abc import Iterable, Mapping, Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, ClassVar, Self

if TYPE_CHECKING:
    from ._match.match import Match


class BoardRulesError(Exception):
    """An error with a stable `code`, a readable `message`, and the `details` to translate it from."""

    type: ClassVar[str] = "error"

    rule: str | None = None
    """The id of the rule in `specs/` that was broken, if one was."""
    line: int | None = None
    """The line of the file at fault, from 1."""
    match: Match | None = None
    """For an error from a log, the match as far as the log was good."""

    def __init__(self, code: str, message: str, details: Mapping[str, Any] | None = None) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.details: dict[str, Any] = dict(details or {})

    def __str__(self) -> str:
        return self.message

    def __repr__(self) -> str:
        return f"{self.__class__.__name__}({self.code!r}, {self.message!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        # The default would call __init__ again, whose arguments differ between the subclasses.
        return _blank, (self.__class__, self.args), self.__dict__

    def within(self, place: str) -> Self:
        """Say where the error happened, in front of its message, and return it."""
        self.message = f"{place}: {self.message}"
        return self

    def at_line(self, line: int) -> Self:
        """Name the line at fault, unless one is named already, and return the error."""
        if self.line is None:
            self.line = line
            self.within(f"line {line}")
        return self


def _blank(cls: type[BoardRulesError], args: tuple[Any, ...]) -> BoardRulesError:
    return cls.__new__(cls, *args)


class IllegalAction(BoardRulesError):
    """The action is well formed, but `rule` forbids it now."""

    type: ClassVar[str] = "illegal_action"
    rule: str
    _template: str | None = None

    def __init__(
        self, code: str, message: str, details: Mapping[str, Any] | None = None, *, rule: str
    ) -> None:
        super().__init__(code, message, details)
        self.rule = rule

    def with_names(self, names: Sequence[str]) -> Self:
        """Put the players' names in place of seat numbers in the message, and return the error."""
        if self._template is not None:
            self.message = _fill(self._template, self.details, names)
        return self


class FormatError(BoardRulesError):
    """The input is not an action, options, log, maze or card list at all."""

    type: ClassVar[str] = "format_error"


class SetupError(BoardRulesError):
    """The game is unknown, or cannot be played with this player count, these options or this deal."""

    type: ClassVar[str] = "setup_error"


class ReplayError(BoardRulesError):
    """A readable log has an illegal or diverging `line`; `match` holds what came before it."""

    type: ClassVar[str] = "replay_error"


class MissingExtra(SetupError, ImportError):
    """A `SetupError` that code which expects an `ImportError` catches too."""


def require_extra(module: str, extra: str) -> None:
    """Refuse, in one line that says what to do, unless an extra's module is installed."""
    if find_spec(module) is None:
        message = f'This needs the extra "{extra}". In a clone of boardrules, run: pip install ".[{extra}]"'
        raise MissingExtra("missing_extra", message, {"extra": extra})


class Refusals:
    """A game's refusal messages by code. Call it with a code, a rule id and the details to make one.

    In a message, `{seat:name}` is that seat's player, and `{count}` is the detail as it stands.
    """

    def __init__(self, messages: Mapping[str, str]) -> None:
        self.messages = dict(messages)

    def __call__(self, code: str, rule: str, /, **details: Any) -> IllegalAction:
        template = self.messages[code]
        error = IllegalAction(code, _fill(template, details, ()), details, rule=rule)
        error._template = template
        return error


class _Detail:
    def __init__(self, value: Any, names: Sequence[str]) -> None:
        self.value, self.names = value, names

    def __format__(self, spec: str) -> str:
        if spec != "name":
            return format(self.value, spec)
        return self.names[self.value] if 0 <= self.value < len(self.names) else f"seat {self.value}"


def _fill(template: str, details: Mapping[str, Any], names: Sequence[str]) -> str:
    text = template.format_map({key: _Detail(value, names) for key, value in details.items()})
    return text if names else text[:1].upper() + text[1:]


def quote(value: object) -> str:
    """Show a piece of bad input in a message: short, spelt as JSON, and with nothing invisible in it."""
    if isinstance(value, str):
        text = json.dumps(value[:40] + "..." * (len(value) > 40), ensure_ascii=False)
    elif isinstance(value, int) and value.bit_length() > 128:
        text = "a huge number"
    elif value is None or isinstance(value, int | float):
        text = json.dumps(value)
    elif isinstance(value, list | tuple):
        text = "a list"
    elif isinstance(value, Mapping):
        text = "an object"
    else:
        text = reprlib.repr(value)
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def describe_path(path: Sequence[str | int]) -> str:
    """A place in a JSON value, as in `rules, deck, item 3`."""
    return ", ".join(f"item {step}" if isinstance(step, int) else quote(step)[1:-1] for step in path)


def suggest(word: object, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word to a misspelt one, or else lists them all."""
    from difflib import get_close_matches

    choices = list(known)
    if close := get_close_matches(str(word)[:60].lower(), choices, 1):
        return f"Did you mean {quote(close[0])}?"
    return f"Use one of: {', '.join(choices)}." if choices else "None is allowed here."
