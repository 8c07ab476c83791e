"""Bots by name, as in `heuristic` or `heuristic:reaction_ms=500:error_rate=0.2`."""

import inspect
import math
from collections.abc import Callable
from functools import partial
from random import Random
from typing import TypeAlias

from ..core import Bot, Game, HasBots, SetupError, as_game, quote, suggest
from ._random import RandomBot

BotMaker: TypeAlias = Callable[[Random], Bot]
"""Makes a bot for one seat of one match. A class whose constructor takes a `Random` is one."""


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
    maker = partial(makers[name], **dict(_setting(makers[name], text) for text in settings))
    maker(Random(0))  # A value out of range is refused now, and not in the middle of a simulation.
    return maker


def make_bot(game: Game | str, bot: str | BotMaker, seed: str | int | None = None) -> Bot:
    """A bot for one seat of one match. The same `seed` makes the same choices."""
    return bot_maker(game, bot)(Random(None if seed is None else str(seed)))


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
    message = f"The setting {key} needs a {'whole ' * is_whole}number, as in {key}={defaults[key]}."
    raise SetupError("bad_setting", message, {"setting": key})
