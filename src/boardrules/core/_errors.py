"""The four errors, and the wording of refusals."""

from __future__ import annotations

import json
import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, ClassVar, Self

from ._arguments import names_wrong_arguments
from ._language import find_language, languages, name_of, names_in, translator

if TYPE_CHECKING:
    from ._match.match import Match


class BoardRulesError(Exception):
    """An error with a stable `code`, a readable `message`, and the `details` to translate it from."""

    type: ClassVar[str] = "error"

    rule: str | None = None
    """The id of the rule in `specs/` that was broken, if one was."""
    line: int | None = None
    """The line of the file that caused the error, counted from 1."""
    match: Match | None = None
    """For an error from a log, the match up to the last good line."""
    record: Any = None
    """For an error from a record, the `Record` of the whole moves before it."""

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
        return _without_init, (self.__class__, self.args), self.__dict__

    def within(self, place: str) -> Self:
        """Say where the error happened, in front of its message, and return it."""
        self.message = f"{place}: {self.message}"
        return self

    def at_line(self, line: int) -> Self:
        """Record which line caused the error, unless a line is already recorded, and return the error."""
        if self.line is None:
            self.line = line
            self.within(f"line {line}")
        return self


def _without_init(cls: type[BoardRulesError], args: tuple[Any, ...]) -> BoardRulesError:
    return cls.__new__(cls, *args)


class IllegalAction(BoardRulesError):
    """The action is well formed, but `rule` forbids it now.

    >>> error = Match.start("labyrinth", ["Ana", "Bo"]).check({"type": "draw", "seat": 1})
    >>> error.code, error.rule, error.details
    ('not_your_turn', 'LAB-2.3', {'seat': 1, 'turn': 0})
    """

    type: ClassVar[str] = "illegal_action"
    rule: str
    _template: str | None = None
    _names: Sequence[str] = ()
    _translate: Callable[[str, str], str] | None = None

    def __init__(
        self, code: str, message: str, details: Mapping[str, Any] | None = None, *, rule: str
    ) -> None:
        super().__init__(code, message, details)
        self.rule = rule

    @names_wrong_arguments
    def with_names(self, names: Sequence[str]) -> Self:
        """Put the players' names in place of seat numbers in the message, and return the error."""
        if self._template is not None:
            self._names = tuple(names)
            vars(self).pop("message", None)
        return self

    def message_in(self, language: str) -> str:
        """The message in one of `LANGUAGES`, with the players' names.

        >>> from boardrules import Match
        >>> match = Match.start("labyrinth", ["Ana", "Bo"], seed=1)
        >>> match.check({"type": "draw", "seat": 1}).message_in("ko")
        '지금은 Ana 님이 카드를 뽑을 차례입니다. Bo 님은 기다려 주세요.'
        """
        if (language := check_language(language)) == "en" or self._translate is None:
            return self.message
        return self._format_message(language)

    def _format_message(self, language: str) -> str:
        template, translate = self._template or "", self._translate or (lambda text, language: text)
        names = names_in(language, self._names)
        places = {key: _Detail(value, names, translate, language) for key, value in self.details.items()}
        text = translate(template, language).format_map(places)
        return text if self._names else text[:1].upper() + text[1:]

    if not TYPE_CHECKING:
        # `Refusals` does not set these two, so they are computed on first use. Most refusals are never read,
        # and CrossHair cannot finish a proof that formats a symbolic number.

        @cached_property
        def message(self):
            return self._format_message("en")

        @cached_property
        def args(self):
            return self.code, self.message


class FormatError(BoardRulesError, ValueError):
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
    """Raise an error that says how to install an extra, unless its module is already installed."""
    if find_spec(module) is None:
        message = f'This needs the extra "{extra}". In a clone of boardrules, run: pip install ".[{extra}]"'
        raise MissingExtra("missing_extra", message, {"extra": extra})


class Refusals:
    """A game's refusal messages by code. Call it with a code, a rule id and the details to make one.

    In a message, `{seat:name}` is that seat's player, `{count}` is the plain value of that detail, and
    `{kind:word}` is a detail to translate. `message_in` calls `translate(text, language)` for the message
    and for each such word. It must be a module-level function. Without it, nothing is translated.
    """

    @names_wrong_arguments
    def __init__(
        self, messages: Mapping[str, str], *, translate: Callable[[str, str], str] | None = None
    ) -> None:
        self.messages = dict(messages)
        self._translate = translate

    def __call__(self, code: str, rule: str, /, **details: Any) -> IllegalAction:
        error = IllegalAction.__new__(IllegalAction)
        error.code, error.details, error.rule = code, details, rule
        error._template, error._translate = self.messages[code], self._translate
        return error


def own_words(text: str, language: str) -> str:
    """Translate a text from this package's catalogue. Our `Refusals` use this as their `translate`."""
    return translator(language).template(text)


class _Detail:
    """A refusal's detail, which understands the format specs `name` and `word`."""

    def __init__(
        self, value: Any, names: Sequence[str], translate: Callable[[str, str], str], language: str
    ) -> None:
        self.value, self.names, self.translate, self.language = value, names, translate, language

    def __format__(self, spec: str) -> str:
        if spec == "word":
            return self.translate(self.value, self.language)
        if spec != "name":
            return format(self.value, spec)
        return name_of(self.language, self.names, self.value)


def check_language(language: str) -> str:
    """The entry of `LANGUAGES` that a tag means. A language that has no translation is a `FormatError`.

    >>> [check_language(tag) for tag in ("EN", "ko_KR.UTF-8", "zh-TW")]
    ['en', 'ko', 'zh-Hant']
    """
    if (found := find_language(language)) is None:
        message = f"language: There is no {quote(language)}. Use one of: {', '.join(languages())}."
        raise FormatError("unknown_word", message, {"word": str(language), "path": ["language"]})
    return found


def quote(value: object) -> str:
    """Show a piece of bad input in a message: shortened, as JSON, and with invisible characters escaped."""
    if isinstance(value, str):
        text = json.dumps(f"{value[:40]}..." if len(value) > 40 else value, ensure_ascii=False)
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


def wrong_type(name: str, wanted: str, value: object) -> FormatError:
    """The error for an argument that is not data, and so cannot be checked by `parse_field`."""
    return FormatError("wrong_type", f"{name}: Expected {wanted}, not {quote(value)}.", {"path": [name]})


def describe_path(path: Sequence[str | int]) -> str:
    """A place in a JSON value, as in `rules, deck, item 3`."""
    return ", ".join(f"item {step}" if isinstance(step, int) else quote(step)[1:-1] for step in path)


@names_wrong_arguments
def suggest(word: object, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word to a misspelt one, or else lists them all."""
    from difflib import get_close_matches

    choices = list(known)
    if close := get_close_matches(str(word)[:60].lower(), choices, 1):
        return f"Did you mean {quote(close[0])}?"
    return f"Use one of: {', '.join(choices)}." if choices else "None is allowed here."
