"""What people type: lines against the clock, read as actions such as `swap 3` or `accuse Ana Bo`."""

import io
import os
import re
import select
import sys
import time
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from difflib import get_close_matches
from typing import Annotated, Any, get_args, get_origin

import attrs

from ..core import FormatError, Game, Host, Match, Translates, quote, to_data
from ..core._game.capabilities import game_and_names_in
from ..core._language import Translator, paragraph, translator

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


def _classes(game: Game) -> dict[str, Any]:
    return {cls.type: cls for cls in get_args(game.action_type) or [game.action_type]}


def _fields(cls: Any) -> list[Any]:
    """The fields that a person must give, in order."""
    attrs.resolve_types(cls, include_extras=True)
    return [each for each in attrs.fields(cls) if each.name != "seat" and each.default is attrs.NOTHING]


def _shape(field: Any) -> Any:
    return get_args(field.type)[0] if get_origin(field.type) is Annotated else field.type


def _wording(game: Game, language: str) -> Translator:
    """For an action's docstring and the names of its fields, which `tools/translations.py` extracts."""
    return translator(language if isinstance(game, Translates) else "en")


def _usage(_: Translator, cls: Any) -> str:
    words = [
        _.template(each.name.upper()) + "..." * (get_origin(_shape(each)) is tuple) for each in _fields(cls)
    ]
    return " ".join([cls.type, *words])


def _purpose(_: Translator, cls: Any) -> str:
    return _.template(" ".join(cls.__doc__.split())) if cls.__doc__ else ""


def manual(game: Game, language: str) -> list[list[str]]:
    """For each type of action, how to type it and what it does."""
    _ = _wording(game, language)
    return [[_usage(_, cls), _purpose(_, cls)] for cls in _classes(game).values()]


def menu(match: Match, seat: int | Host, language: str) -> list[str]:
    """What a seat may type now."""
    _ = _wording(match.game, language)
    entries = []
    for kind in match.action_types(seat):
        cls = _classes(match.game)[kind]
        listed = [to_data(action) for action in match.legal_actions(seat) if action.type == kind]
        values = [data[field.name] for data in listed for field in _fields(cls)]
        is_short = len(_fields(cls)) == 1 and 0 < len(values) <= 6 and not isinstance(values[0], list)
        entries.append(f"{kind} {'|'.join(map(str, values))}" if is_short else _usage(_, cls))
    return entries


def split_speaker(text: str, names: Sequence[str], seats: Sequence[int]) -> tuple[int | None, str]:
    """The seat that a line starts with, by name or as `@2`, and the rest of the line."""
    for seat in sorted(seats, key=lambda seat: -len(names[seat])):
        if found := re.match(rf"(?:{re.escape(names[seat])}|@{seat})(?:[\s:,]+|$)", text, re.IGNORECASE):
            return seat, text[found.end() :]
    return None, text


def parse_typed(text: str, match: Match, seat: int | None, language: str = "en") -> dict[str, Any]:
    """The JSON form of a typed action, without its seat. The only possible verb may be left out."""
    classes, _ = _classes(match.game), translator(language)
    word, rest = [*text.split(maxsplit=1), "", ""][:2]
    verb = unicodedata.normalize("NFKC", word).lower().replace("-", "_")
    possible = match.action_types(seat)
    takers = [kind for kind in possible if _fields(classes[kind])]
    takes_text = len(takers) == 1 and [_shape(field) for field in _fields(classes[takers[0]])] == [str]
    if verb not in classes:
        longer = [kind for kind in possible if kind.startswith(verb)]
        if len(longer) == 1 and not takes_text:
            verb = longer[0]
        elif len(takers) == 1 and (takes_text or not verb.isalpha() or _is_choice(verb, classes[takers[0]])):
            verb, rest = takers[0], text
        elif len(later := [kind for kind in classes if kind.startswith(verb)]) == 1:
            verb = later[0]  # It will be refused, with the reason.
        else:
            if close := get_close_matches(verb[:60], possible or classes, 1):
                hint = _("Did you mean {word}?", word=quote(close[0]))
            else:
                hint = _("Use one of: {words}.", words=", ".join(possible or classes))
            message = paragraph(language, [_("{word} is not a move.", word=quote(word)), hint])
            raise FormatError("unknown_type", message, {"type": word})
    cls, wording = classes[verb], _wording(match.game, language)
    advice = _("Type it as: {usage}", usage=_usage(wording, cls))
    values = _values(cls, rest, game_and_names_in(match.game, match.players, language)[1])
    if values is None:
        raise FormatError("wrong_length", advice)
    if language != "en":  # An error of form says just what is amiss, but only in English.
        try:
            match.game.parse_action(
                {**({"seat": 0} if has_seat(match.game, verb) else {}), **values, "type": verb}
            )
        except FormatError as error:
            raise FormatError(error.code, paragraph(language, [_purpose(wording, cls), advice])) from None
    return {**values, "type": verb}


def _is_choice(word: str, cls: Any) -> bool:
    return any(str(choice).startswith(word) for field in _fields(cls) for choice in get_args(_shape(field)))


def _values(cls: Any, text: str, names: Sequence[str]) -> dict[str, Any] | None:
    """`None` if there are too many words, or too few."""
    fields, values = _fields(cls), dict[str, Any]()
    if [_shape(field) for field in fields] == [str] and text:
        return {fields[0].name: text}
    words = []
    for word in re.split(r"[\s,/]+", unicodedata.normalize("NFKC", text).strip()) if text.strip() else ():
        key, equals, value = word.partition("=")
        if equals and key in attrs.fields_dict(cls):
            values[key] = _value(value, None, names)
        elif word.lower() not in ("and", "&"):
            words.append(word)
    for field in fields:
        if field.name in values:
            continue
        if not words:
            break
        if get_origin(shape := _shape(field)) is tuple:
            values[field.name], words = [_value(word, get_args(shape)[0], names) for word in words], []
        else:
            values[field.name] = _value(words.pop(0), shape, names)
    return None if words or any(field.name not in values for field in fields) else values


def _value(word: str, shape: Any, names: Sequence[str]) -> Any:
    if get_origin(shape) is Annotated:
        shape = get_args(shape)[0]
    if shape is str:
        return word
    folded, seats = word.casefold(), [name.casefold() for name in names]
    if re.fullmatch("[-@]?[0-9]{1,30}", word):
        return int(word.lstrip("@"))
    named = [seat for seat, name in enumerate(seats) if name.startswith(folded)]
    if shape is int and (folded in seats or (len(named) == 1 and len(word) > 1)):
        return seats.index(folded) if folded in seats else named[0]
    choices = [choice for choice in get_args(shape) if str(choice).startswith(folded)]
    return choices[0] if len(choices) == 1 else {"true": True, "false": False}.get(folded, folded)


def has_seat(game: Game, kind: str) -> bool:
    return "seat" in attrs.fields_dict(_classes(game)[kind])


def moment(match: Match) -> list[Any]:
    """The values that a racing action would name now, such as `hunt` or `window`."""
    view = match.view(None)
    fields = (
        each for cls in _classes(match.game).values() for each in attrs.fields(cls) if each.default is None
    )
    return [getattr(view, each.name, None) for each in fields]
