"""All that a table stores beside its log: which seats are bots, and since when."""

import hmac
from collections.abc import Mapping, Sequence
from functools import partial
from typing import cast

from attrs import frozen

from ..bots._makers import bot_maker
from ..bots._scheduler import check_bot_count
from ..core import (
    FormatError,
    Game,
    LimitsBots,
    Match,
    SetupError,
    dump_json,
    parse_data,
    parse_field,
    parse_json,
    quote,
    to_data,
)
from ..core._codec.typed import check_count
from ..core._game.game import check_version
from ._meta import Meta, latest_time

VERSION = 1
MAX_BOT_NAME = 200  # The name is written in the `meta` of each of the bot's moves.
# A bot may wait several times its `reaction_ms`, and the scheduler must still accept that delay.
_SHARED_LIMITS = {"reaction_ms": 10**15}


@frozen
class Seating:
    """The bots that have sat at a table since the time `at`, when its match had `moves` moves."""

    version: int
    match_id: str
    bots: tuple[str | None, ...]
    moves: int
    at: int

    @staticmethod
    def begin(match: Match, bots: tuple[str | None, ...], at: int) -> "Seating":
        return Seating(VERSION, _match_id(match), bots, len(match.moves), at)

    def to_line(self) -> str:
        return dump_json(to_data(self))


def derive_from_seed(match: Match, purpose: str) -> str:
    """Random text that depends on the match's seed. It is an HMAC, so that it does not reveal the seed."""
    return hmac.new(match.events[0].seed.encode(), purpose.encode(), "sha256").hexdigest()


def _match_id(match: Match) -> str:
    return derive_from_seed(match, f"table/{match.game.name}")[:16]


def check_bots(match: Match, bots: Sequence[str | None]) -> None:
    check_bot_count(len(bots), len(match.players))
    for bot in dict.fromkeys(bots):
        check_bot(match.game, bot)


def check_bot(game: Game, bot: str | None) -> None:
    """Refuse an unknown bot, and a setting so high that the bot would hold up the host."""
    if bot is None:
        return
    if len(bot) > MAX_BOT_NAME:
        message = f"A bot's name, with its settings, has at most {MAX_BOT_NAME} characters."
        raise SetupError("unknown_bot", message, {"bot": bot[:MAX_BOT_NAME]})
    settings = cast("partial[object]", bot_maker(game, bot)).keywords
    limits = {**_SHARED_LIMITS, **(game.bot_limits() if isinstance(game, LimitsBots) else {})}
    for setting, limit in limits.items():
        if settings.get(setting, limit) > limit:
            message = f"At a table, the setting {setting} is at most {limit:,}."
            raise SetupError("bad_setting", message, {"setting": setting, "limit": limit})


def read_seating(stored: object, match: Match, metas: Sequence[Meta]) -> Seating:
    """The seating that was stored beside a match, whose moves have these `metas`, or a `FormatError`."""
    try:
        seating = _parse(stored)
        _check_fit(seating, match, metas)
    except FormatError as error:
        error.line = None  # A line's number would seem to be about the log.
        error.message = error.message.removeprefix("line 1: ")
        error.details["path"] = ["seating", *error.details.get("path", ())]
        raise error.within("seating") from None
    return seating


def _parse(stored: object) -> Seating:
    # A database's JSON column gives back an object, and not the text.
    data = stored if isinstance(stored, Mapping) else parse_json(parse_data(stored, str).lstrip("\ufeff"))
    # The version is checked first, because a later version may have other fields.
    if isinstance(data, Mapping) and "version" in data:
        check_version("version", parse_field("version", data["version"], int), VERSION)
    seating: Seating = parse_data(data, Seating)
    check_count("moves", seating.moves)
    check_count("at", seating.at)
    return seating


def _check_fit(seating: Seating, match: Match, metas: Sequence[Meta]) -> None:
    if seating.match_id != _match_id(match):
        raise _wrong_seating("It belongs to another match.")
    try:
        check_bots(match, seating.bots)
    except SetupError as error:
        raise _wrong_seating(error.message) from None
    if seating.moves > len(metas):
        raise _wrong_seating(
            f"It was made after move {seating.moves}, and the log ends at move {len(metas)}."
        )
    time, earliest = seating.at, latest_time(match.after(seating.moves), metas[: seating.moves])
    if time < earliest:
        raise _wrong_seating(f"It was made at the time {time}, but after a move at {earliest}.")
    later = zip(match.actions[seating.moves :], metas[seating.moves :], strict=True)
    for number, (action, meta) in enumerate(later, seating.moves + 1):
        if meta.at is None or meta.at < time:
            raise _wrong_seating(f'The "meta" of move {number} must have an "at" of {time} or more.')
        seat, time = getattr(action, "seat", None), meta.at
        if seat is not None and meta.bot != seating.bots[seat]:
            expected, found = _player(seating.bots[seat]), _player(meta.bot)
            raise _wrong_seating(f"It has {expected} in seat {seat}, but {found} made move {number}.")


def _player(bot: str | None) -> str:
    return "a person" if bot is None else f"the bot {quote(bot)}"


def _wrong_seating(reason: str) -> FormatError:
    return FormatError("wrong_seating", f"It does not fit the log. {reason}")
