"""Bots by name, as in `heuristic` or `heuristic:reaction_ms=500:error_rate=0.2`."""

import inspect
import math
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from random import Random
from typing import Any, TypeAlias

from ..core import (
    BoardRulesError,
    Bot,
    DealsForBots,
    Game,
    HasBots,
    SetupError,
    as_game,
    parse_data,
    quote,
    suggest,
)
from ..core._arguments import names_wrong_arguments
from ..core._codec.typed import as_int
from ..core._errors import check_language
from ._random import RandomBot

BotMaker: TypeAlias = Callable[[Random], Bot]
"""Makes a bot for one seat of one match. A class whose constructor takes a `Random` is a maker."""


def _makers(game: Game) -> dict[str, Callable[..., Bot]]:
    return {"random": partial(RandomBot, game), **(game.bots() if isinstance(game, HasBots) else {})}


def bot_names(game: Game | str) -> tuple[str, ...]:
    """The bots that can play a game."""
    return tuple(_makers(as_game(game)))


def bot_maker(game: Game | str, bot: str | BotMaker) -> BotMaker:
    """The maker for a bot's name, with any settings after colons. A maker is returned as it is."""
    if not isinstance(bot, str):
        return bot
    game = as_game(game)
    makers = _makers(game)
    name, *settings = (part.strip() for part in bot.split(":"))
    if name not in makers:
        raise SetupError(
            "unknown_bot", f"{game.title} has no bot {quote(name)}. {suggest(name, makers)}", {"bot": name}
        )
    maker = with_settings(makers[name], settings)
    try:
        maker(Random(0))  # A value out of range is refused now, and not in the middle of a simulation.
    except BoardRulesError:
        raise
    except (Exception, SystemExit):
        pass  # The crash will happen again in a game, where the error can give that game's seed.
    return maker


def with_settings(maker: Callable[..., Bot], settings: Iterable[str]) -> BotMaker:
    """A maker with settings such as `error_rate=0.2`."""
    return partial(maker, **dict(_setting(maker, text) for text in settings))


@names_wrong_arguments
def make_bot(game: Game | str, bot: str | BotMaker, seed: str | int | None = None) -> Bot:
    """A bot for one seat of one match. The same `seed` makes the same choices."""
    return bot_maker(game, bot)(Random(None if seed is None else str(as_int(seed))))


def rules_for_bots(
    game: Game | str, rules: Mapping[str, Any] | None = None, *, language: str = "en"
) -> dict[str, Any]:
    """The options `rules`, adjusted for a match in which bots play. They are JSON data, as is the result.

    Most games change nothing. In Pix, a built-in deck is replaced by a list of the cards that `heuristic`
    can draw. They are in the deck's language, or in `language` if no deck is named. A custom deck is kept.

    >>> rules_for_bots("pix", {"rounds": 2}, language="ko")["deck"][0]["upper"]["subject"]
    '고양이'
    """
    game, rules = as_game(game), {} if rules is None else rules
    language = check_language(language)
    parse_data(rules, game.rules_type)
    return dict(game.rules_for_bots(rules, language) if isinstance(game, DealsForBots) else rules)


def _setting(maker: Callable[..., Bot], text: str) -> tuple[str, float]:
    parameters = inspect.signature(maker).parameters.values()
    defaults = {each.name: each.default for each in parameters if each.default is not each.empty}
    key, _, value = (part.strip() for part in text.partition("="))
    if key not in defaults:
        message = f"This bot has no setting {quote(key)}. {suggest(key, defaults)}"
        raise SetupError("bad_setting", message, {"setting": key})
    is_whole = isinstance(defaults[key], int)
    try:
        number = int(value) if is_whole else float(value)
        if math.isfinite(number):
            return key, number
    except (ValueError, OverflowError):
        pass
    kind = "a whole number" if is_whole else "a number"
    message = f"The setting {key} needs {kind}, as in {key}={defaults[key]}."
    raise SetupError("bad_setting", message, {"setting": key})
