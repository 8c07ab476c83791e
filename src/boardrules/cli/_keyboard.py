"""Reading typed lines with a timeout, and parsing them as actions such as `swap 3` or `accuse Ana Bo`."""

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
from itertools import islice
from typing import Annotated, Any, get_args, get_origin

import attrs

from ..core import FormatError, Game, Host, Match, Translates, quote, to_data
from ..core._game.capabilities import game_and_names_in
from ..core._language import Translator, name_key, paragraph, translator

_LONGEST_LINE = 10_000
# A terminal sends control characters for keys such as the arrows. U+FFFD stands for a broken character, which
# is left when Backspace removes only one of its bytes.
_GARBLED = re.compile("[\0-\x08\x0a-\x1f\x7f-\x9f\ufffd]")
# Hangul and Zhuyin letters that an input method has not yet joined into a syllable or a character.
_LOOSE_LETTER = re.compile("[\u1100-\u11ff\u3105-\u318e\ua960-\ua97f\ud7b0-\ud7ff\uffa0-\uffdc]")
_AFTER_NAME = r"[\s:,：，、]"


class Keyboard:
    """Standard input. Real time counts only at a terminal, so that a scripted game is repeatable."""

    def __init__(self) -> None:
        self.is_terminal = sys.stdin is not None and sys.stdin.isatty()
        # On Windows, `select` cannot wait for console input.
        self.is_live = self.is_terminal and os.name == "posix"
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")

    def read(self, timeout_ms: int | None = None) -> tuple[str | None, int]:
        """Return a line (or `None` after the timeout) and the milliseconds that passed.

        Raises `EOFError` at the end of the input.
        """
        start = time.monotonic()
        if self.is_live and timeout_ms is not None:
            seconds = min(timeout_ms / 1000, 86_400)
            if not select.select([sys.stdin], [], [], seconds)[0]:
                return None, timeout_ms
        line = sys.stdin.readline(_LONGEST_LINE) if sys.stdin is not None else ""
        if not line:
            raise EOFError
        elapsed_ms = int((time.monotonic() - start) * 1000) if self.is_live else 0
        return line.lstrip("\ufeff").strip(), elapsed_ms

    def discard(self) -> bool:
        """Discard input that was typed but not yet read. Return whether it held a whole line."""
        if not self.is_live:
            return False
        import termios

        had_line = bool(select.select([sys.stdin], [], [], 0)[0])
        with suppress(termios.error):  # If the terminal has closed, the next read reports it.
            termios.tcflush(sys.stdin, termios.TCIFLUSH)
        return had_line

    def pause(self, milliseconds: int) -> None:
        if self.is_live:
            time.sleep(milliseconds / 1000)


def _action_classes(game: Game) -> dict[str, Any]:
    return {cls.type: cls for cls in get_args(game.action_type) or [game.action_type]}


def _required_fields(cls: Any) -> list[Any]:
    """The fields of an action that a person must type, in order."""
    attrs.resolve_types(cls, include_extras=True)
    return [each for each in attrs.fields(cls) if each.name != "seat" and each.default is attrs.NOTHING]


def _field_type(field: Any) -> Any:
    """A field's type, without its `Annotated` wrapper."""
    return get_args(field.type)[0] if get_origin(field.type) is Annotated else field.type


def _action_translator(game: Game, language: str) -> Translator:
    """The translator for actions' docstrings and field names, which `tools/translations.py` extracts."""
    return translator(language if isinstance(game, Translates) else "en")


def _usage(_: Translator, cls: Any) -> str:
    words = [cls.type]
    for field in _required_fields(cls):
        name = _.template(field.name.upper())
        words.append(f"{name}..." if get_origin(_field_type(field)) is tuple else name)
    return " ".join(words)


def _purpose(_: Translator, cls: Any) -> str:
    return _.template(" ".join(cls.__doc__.split())) if cls.__doc__ else ""


def manual(game: Game, language: str) -> list[list[str]]:
    """For each type of action, how to type it and what it does."""
    _ = _action_translator(game, language)
    return [[_usage(_, cls), _purpose(_, cls)] for cls in _action_classes(game).values()]


def menu(match: Match, seat: int | Host, language: str) -> list[str]:
    """The commands that a seat may type now. A few simple choices are listed, as in `draw deck|discard`."""
    _ = _action_translator(match.game, language)
    entries = []
    for kind in match.action_types(seat):
        cls = _action_classes(match.game)[kind]
        listed = [to_data(action) for action in match.legal_actions(seat) if action.type == kind]
        fields = _required_fields(cls)
        values = [data[field.name] for data in listed for field in fields]
        is_short = len(fields) == 1 and 0 < len(values) <= 6 and not isinstance(values[0], list)
        entries.append(f"{kind} {'|'.join(map(str, values))}" if is_short else _usage(_, cls))
    return entries


def split_speaker(text: str, names: Sequence[str], seats: Sequence[int]) -> tuple[int | None, str]:
    """Split a line into the seat that it starts with (a name, or `@2`) and the rest."""
    known = {_typed_key(name): seat for seat in reversed(seats) for name in (names[seat], f"@{seat}")}
    most_ends = max(map(len, known), default=0) + 1
    ends = islice(re.finditer(f"(?=({_AFTER_NAME}+|$))", text), most_ends)
    for end in reversed(list(ends)):  # The longest name wins.
        if (seat := known.get(_typed_key(text[: end.start()]))) is not None:
            return seat, text[end.end(1) :]
    return None, text


def _typed_key(name: str) -> str:
    """`name_key`, in which the Turkish letters İ and ı also match i."""
    return name_key(name).replace("i\u0307", "i").replace("ı", "i")


def parse_typed(text: str, match: Match, seat: int | None, language: str = "en") -> dict[str, Any]:
    """The JSON form of a typed action, without its seat.

    The verb may be abbreviated. It may be left out if only one of the possible actions takes arguments.
    """
    _ = translator(language)
    if _GARBLED.search(text):
        message = _("That line has a key such as an arrow, or a broken character. Type it again.")
        raise FormatError("bad_text", message)
    classes = _action_classes(match.game)
    verb, rest = _split_verb(text, classes, match.action_types(seat), language)
    cls, wording = classes[verb], _action_translator(match.game, language)
    if _takes_text(cls) and (letter := _partial_syllable(rest)):
        message = _(
            "{letter} is an unfinished syllable. Type it again, or put the text in quotes if you mean it.",
            letter=quote(letter),
        )
        raise FormatError("bad_text", message)
    advice = _("Type it as: {usage}", usage=_usage(wording, cls))
    values = _parse_fields(cls, rest, game_and_names_in(match.game, match.players, language)[1])
    if values is None:
        raise FormatError("wrong_length", advice)
    # A `FormatError` names the exact problem, but only in English. Other languages get the usage instead.
    if language != "en":
        any_seat = {"seat": 0} if has_seat(match.game, verb) else {}
        try:
            match.game.parse_action({**any_seat, **values, "type": verb})
        except FormatError as error:
            raise FormatError(error.code, paragraph(language, [_purpose(wording, cls), advice])) from None
    return {**values, "type": verb}


def _partial_syllable(text: str) -> str | None:
    """The first letter that is only a part of a syllable. Text in quotes is not checked."""
    found = _LOOSE_LETTER.search(unicodedata.normalize("NFC", text))
    return found[0] if found and not re.fullmatch('["“「].*["”」]', text) else None


def _split_verb(
    text: str, classes: dict[str, Any], possible: Sequence[str], language: str
) -> tuple[str, str]:
    """Split a line into its type of action and its arguments. `possible` has the types that are legal now."""
    word, rest = [*text.split(maxsplit=1), "", ""][:2]
    verb = unicodedata.normalize("NFKC", word).lower().replace("-", "_")
    if verb in classes:
        return verb, rest
    with_arguments = [kind for kind in possible if _required_fields(classes[kind])]
    implied = with_arguments[0] if len(with_arguments) == 1 else None
    # Free text, such as a guess, may look like an abbreviated verb. It must not be read as one.
    if implied and _takes_text(classes[implied]):
        return implied, text
    if len(completions := [kind for kind in possible if kind.startswith(verb)]) == 1:
        return completions[0], rest
    if implied and (not verb.isalpha() or _is_choice(verb, classes[implied])):
        return implied, text
    if len(completions := [kind for kind in classes if kind.startswith(verb)]) == 1:
        return completions[0], rest  # This action is not legal now. The rules will refuse it, and say why.
    _ = translator(language)
    if close := get_close_matches(verb[:60], possible or classes, 1):
        hint = _("Did you mean {word}?", word=quote(close[0]))
    else:
        hint = _("Use one of: {words}.", words=", ".join(possible or classes))
    message = paragraph(language, [_("{word} is not a move.", word=quote(word)), hint])
    raise FormatError("unknown_type", message, {"type": word})


def _takes_text(cls: Any) -> bool:
    """Whether the action's only argument is free text."""
    return [_field_type(field) for field in _required_fields(cls)] == [str]


def _is_choice(word: str, cls: Any) -> bool:
    """Whether the word is the start of one of the literal values that the action's fields take."""
    return any(
        str(choice).startswith(word)
        for field in _required_fields(cls)
        for choice in get_args(_field_type(field))
    )


def _parse_fields(cls: Any, text: str, names: Sequence[str]) -> dict[str, Any] | None:
    """The action's fields, parsed from the words after the verb. `None` if there are too many or too few."""
    fields, values = _required_fields(cls), dict[str, Any]()
    if _takes_text(cls) and text:
        return {fields[0].name: text}
    words = []
    for word in re.split(r"[\s,/、]+", unicodedata.normalize("NFKC", text).strip()) if text.strip() else ():
        key, equals, value = word.partition("=")
        if equals and key in attrs.fields_dict(cls):
            values[key] = _parse_word(value, None, names)
        elif word.lower() not in ("and", "&"):
            words.append(word)
    for field in fields:
        if field.name in values:
            continue
        if not words:
            break
        if get_origin(field_type := _field_type(field)) is tuple:
            values[field.name] = [_parse_word(word, get_args(field_type)[0], names) for word in words]
            words = []
        else:
            values[field.name] = _parse_word(words.pop(0), field_type, names)
    return None if words or any(field.name not in values for field in fields) else values


def _parse_word(word: str, field_type: Any, names: Sequence[str]) -> Any:
    """Parse one word as a number, a player's name, one of the field's choices, or a boolean."""
    if get_origin(field_type) is Annotated:
        field_type = get_args(field_type)[0]
    if field_type is str:
        return word
    folded, key, seats = word.casefold(), _typed_key(word), list(map(_typed_key, names))
    if re.fullmatch("[-@]?[0-9]{1,30}", word):
        return int(word.lstrip("@"))
    named = [seat for seat, name in enumerate(seats) if name.startswith(key)]
    if field_type is int and (key in seats or (len(named) == 1 and len(word) > 1)):
        return seats.index(key) if key in seats else named[0]
    choices = [choice for choice in get_args(field_type) if str(choice).startswith(folded)]
    return choices[0] if len(choices) == 1 else {"true": True, "false": False}.get(folded, folded)


def has_seat(game: Game, kind: str) -> bool:
    return "seat" in attrs.fields_dict(_action_classes(game)[kind])


def race_markers(match: Match) -> list[Any]:
    """The current values of fields such as `hunt` or `window`, which say what an action responds to.

    When they change, an action that was typed earlier has come too late.
    """
    view = match.view(None)
    fields = (
        each
        for cls in _action_classes(match.game).values()
        for each in attrs.fields(cls)
        if each.default is None
    )
    return [getattr(view, each.name, None) for each in fields]
