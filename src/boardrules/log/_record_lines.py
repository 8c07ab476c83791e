"""Reading the lines of a record. Whether the rules allow them is checked elsewhere."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, NamedTuple, get_args

import attrs

from ..core import (
    BoardRulesError,
    Entry,
    Follower,
    FormatError,
    Game,
    KeepsRecords,
    default_names,
    parse_data,
    parse_field,
    quote,
    suggest,
)
from ..core._codec.json_text import json_document
from ..core._errors import describe_path
from ..core._game.game import check_version
from ..core._hidden.wording import seat_numbers
from ..core._language import name_key
from ..core._match.match import parse_players
from ._log_file import VERSION, Lines, game_of, require

FORMAT = "boardrules-record"

_NEEDS_NO_QUOTES = re.compile("-?[0-9]{1,16}|true|false|null")


class Header(NamedTuple):
    """A record's header. In `setup`, whatever the header leaves out has its default."""

    game: Game
    setup: Any
    seat: int | None
    names: tuple[str, ...] | None
    line: int


def is_record_header(header: object) -> bool:
    return isinstance(header, dict) and header.get("format") == FORMAT


def parse_header(line: int, header: Any, expected: Game | str | None) -> Header:
    names = None
    try:
        if not is_record_header(header):
            message = f'This is not a record. It must start with a header that has "format": "{FORMAT}".'
            raise FormatError("not_a_record", message)
        require(header, "version", "game", "players")
        check_version("version", parse_field("version", header["version"], int), VERSION)
        game, version = game_of(header, expected, ("rules", "rules_version", "seat"))
        for secret in ("seed", "deal"):
            if header.get(secret) is not None:
                message = f'A record has no "{secret}": only a log has.'
                raise FormatError("unknown_field", message, {"field": secret})
        count, names = parse_players(header["players"])
        rules = {} if header.get("rules") is None else header["rules"]
        data = {
            "type": "setup",
            "game": game.name,
            "rules_version": version,
            "players": count,
            "rules": rules,
        }
        setup = parse_data(data, game.setup_type)
        return Header(game, setup, parse_field("seat", header.get("seat"), int | None), names, line)
    except BoardRulesError as error:
        if cause := _why_not_text(error, header, names or ()):
            error.message = f"{describe_path(error.details['path'])}: {cause}"
        raise error.at_line(line) from None


def parse_entries(header: Header, lines: Lines) -> Iterator[Entry]:
    """The lines after the header. The game must have records."""
    game = header.game
    assert isinstance(game, KeepsRecords)
    classes = {cls.type: attrs.resolve_types(cls, include_extras=True) for cls in get_args(game.event_type)}
    del classes["setup"]
    # This follower learns nothing. It only names the place of a field that cannot be read.
    follower = game.follower(header.seat)
    follower.player_names = header.names or default_names(header.setup.players)
    for number, line in lines:
        if line.strip():
            try:
                yield _entry(classes, json_document(line, number, lines), number, follower)
            except FormatError as error:
                raise error.at_line(number) from None


def _entry(classes: Mapping[str, Any], data: Any, line: int, follower: Follower[Any, Any]) -> Entry:
    cls = _class_of(data, classes)
    fields = attrs.fields_dict(cls)
    missing = [name for name in fields if name not in data]
    for key in sorted(data.keys() - fields.keys() - {"type"}):
        # A later release may add a field, but a misspelt field must not be silently ignored.
        if meant := get_close_matches(key[:60].lower(), missing, 1, 0.75):
            message = f'There is no field {quote(key)}. Did you mean "{meant[0]}"?'
            raise FormatError("unknown_field", message, {"field": key})
    typed: dict[str, Any] = {}
    try:
        for name, field in fields.items():
            if name in data:
                typed[name] = None if data[name] is None else parse_field(name, data[name], field.type)
    except FormatError as error:
        name, *within = path = error.details["path"]
        cause = error.message.removeprefix(f"{name}: ").removeprefix(f"{describe_path(within)}: ")
        cause = _why_not_text(error, data, follower.player_names) or cause
        error.message = f"{follower.place_of(Entry.of(cls, typed, line), path)}: {cause}"
        raise
    return Entry.of(cls, typed, line)


def _class_of(data: Any, classes: Mapping[str, Any]) -> Any:
    if not isinstance(data, dict):
        raise FormatError("wrong_type", f"Expected an object, not {quote(data)}.")
    if "type" not in data and "format" in data:
        message = "This is a second header. A record holds one game: split the file here."
        raise FormatError("not_a_record", message)
    if "type" not in data:
        raise FormatError("missing_field", 'The field "type" is missing.', {"field": "type"})
    if (kind := parse_field("type", data["type"], str)) not in classes:
        advice = suggest(unicodedata.normalize("NFKC", kind[:60]), classes)  # For full-width letters.
        message = f"A record has no event {quote(kind)}. {advice}"
        raise FormatError("unknown_type", message, {"type": kind})
    return classes[kind]


def _why_not_text(error: BoardRulesError, data: Any, names: Sequence[str]) -> str | None:
    """A better message if the value at fault is a number in quotes, or a name in place of a seat."""
    if error.code not in ("wrong_type", "unknown_word") or "path" not in error.details:
        return None
    for step in error.details["path"]:
        data = (
            data[step - 1] if isinstance(data, list) else data.get(step) if isinstance(data, dict) else None
        )
    if not isinstance(data, str):
        return None
    if _NEEDS_NO_QUOTES.fullmatch(bare := unicodedata.normalize("NFKC", data).strip().lower()):
        return f"{quote(data)} is text, because it is in quotes. Write {bare} without them."
    if name_key(data) in map(name_key, names):
        return f"Write a seat's number, and not the name {quote(data)}. {seat_numbers(names)}"
    return None
