"""Loading a user's own bot, as in `--bots mybots:Thrifty`.

This runs the user's code, so only a name given in that flag may be imported, and never a name from a file.
"""

from collections.abc import Container
from pkgutil import resolve_name
from random import Random

from ..bots import Bot, BotMaker, bot_names, with_settings
from ..core import Game, SetupError, quote
from ._own_code import import_object


class OwnBot:
    """A bot maker that is pickled by its import path, so that any callable can be sent to other processes."""

    def __init__(self, text: str) -> None:
        module, name, *self._settings = (part.strip() for part in text.split(":"))
        self.path, self.__name__ = f"{module}:{name}", ":".join([name, *self._settings])

    def maker(self) -> BotMaker:
        return with_settings(resolve_name(self.path), self._settings)

    def __call__(self, rng: Random) -> Bot:
        return self.maker()(rng)


def is_own(game: Game, text: str) -> bool:
    """Whether the text has the form `module:Name`, and is not a built-in bot with a setting."""
    name, _, rest = text.partition(":")
    return bool(rest) and name.strip() not in bot_names(game) and "=" not in rest.partition(":")[0]


def from_log(game: Game, text: str, allowed: Container[str]) -> str | OwnBot:
    """The bot that a log names. A user's bot is imported only if it is in `allowed`, the `--bots` list."""
    if is_own(game, text) and text not in allowed:
        message = f"The log has the bot {quote(text)}. If that code is yours, name it in --bots too."
        raise SetupError("unknown_bot", message, {"bot": text})
    return from_flag(game, text)


def from_flag(game: Game, text: str) -> str | OwnBot:
    """Resolve one item of `--bots`. A built-in bot's name is returned as it is. Any other is imported."""
    if ":" not in text and "." in text and text not in bot_names(game):
        raise _unknown(text, "It needs a colon")
    if not is_own(game, text):
        return text
    bot = OwnBot(text)
    try:
        found = import_object(bot.path)
    except (Exception, SystemExit) as error:
        raise _unknown(text, f"{type(error).__name__}: {error}") from error
    if not callable(found):
        raise _unknown(text, "It is not a class or a function")
    bot.maker()  # This refuses a wrong setting before any game starts.
    return bot


def _unknown(text: str, why: str) -> SetupError:
    message = (
        f"--bots: Cannot load {quote(text)}. {why.rstrip('.')}. "
        "For the class Thrifty in mybots.py (in this folder, or installed), write mybots:Thrifty."
    )
    return SetupError("unknown_bot", message, {"bot": text})
