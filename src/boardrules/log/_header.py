"""A log's first line, in both directions."""

import re
from collections.abc import Mapping
from typing import Any

import attrs

from ..core import FormatError, Game, Match, as_game, check_version, parse_field, quote, to_data

FORMAT = "boardrules"
VERSION = 1

_REQUIRED = ("game", "players", "seed")
_FIELDS = ("format", "version", *_REQUIRED, "rules", "rules_version", "deal", "meta", "events")


def header_of(match: Match) -> dict[str, Any]:
    """The header that would start this match again."""
    events = to_data(match.after(0).events)
    setup = events[0]
    header = {
        "format": FORMAT,
        "version": VERSION,
        "game": setup["game"],
        "players": list(match.players),
        "seed": setup["seed"],
        "rules_version": setup["rules_version"],
        "rules": setup["rules"],
        "deal": setup["deal"],
        "meta": match.meta,
        "events": events,
    }
    return {key: value for key, value in header.items() if value is not None}


def check_format(header: object) -> None:
    """Refuse a first line that is not a header, or is one from a later release."""
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        hint = "A log has one JSON object a line, not a list of them. " * isinstance(header, list)
        message = (
            f'This is not a boardrules log. {hint}It must start with a header that has "format": "{FORMAT}".'
        )
        raise FormatError("not_a_log", message)
    _require(header, "version")
    check_version("version", parse_field("version", header["version"], int), VERSION)


def start_match(header: Mapping[str, Any], expected: Game | str | None = None) -> Match:
    """The match that a header describes. Its `format`, `version` and `events` are not looked at."""
    for key in _REQUIRED:
        _require(header, key)
    name = parse_field("game", header["game"], str)
    game = as_game(name if expected is None else expected)
    version = parse_field("rules_version", header.get("rules_version"), int | None)
    version = 1 if version is None else version
    game.check_version(name, version)
    for key in header:
        if key not in _FIELDS:
            _check_stray(key, game)
    return Match.start(
        game,
        header["players"],
        seed=parse_field("seed", header["seed"], str | int),
        rules=header.get("rules"),
        deal=header.get("deal"),
        meta=header.get("meta"),
        rules_version=version,
    )


def _check_stray(key: str, game: Game) -> None:
    """Other fields are for later releases to add, but one of these would change the game unnoticed."""
    meant = [name for name in ("rules", "rules_version", "deal") if _letters(name) == _letters(key)]
    if meant or key == "options" or key in attrs.fields_dict(game.rules_type):
        hint = f'Did you mean "{meant[0]}"?' if meant else 'Options go inside "rules".'
        raise FormatError("unknown_field", f"A header has no field {quote(key)}. {hint}", {"field": key})


def _letters(name: str) -> list[str]:
    return sorted(re.sub("[-_ s]", "", name[:30].lower()))


def _require(header: Mapping[str, Any], key: str) -> None:
    if key not in header:
        raise FormatError("missing_field", f'The header has no "{key}".', {"field": key})
