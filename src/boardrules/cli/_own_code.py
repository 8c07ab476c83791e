"""Loading a user's own game or bot from a name such as `house_rules:Sprint`.

This runs the user's code, so only a name from the command line may be imported, and never one from a file.
"""

import argparse
import os
import sys
from pkgutil import resolve_name
from traceback import extract_tb

from ..core import Game, SetupError, game_names, get_game, quote

GAME_HELP = "a name from `boardrules games`, or module:Name for a game of your own"
_GAME_ATTRIBUTES = ("name", "title", "min_players", "max_players")
_EXAMPLE = "For the class Sprint in house_rules.py (in this folder, or installed), write house_rules:Sprint."


def import_object(path: str) -> object:
    """The object that `module:Name` names. As with `python -m`, the current folder is searched first."""
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    return resolve_name(path)


def is_own_game(text: str) -> bool:
    """Whether a game's name has the form `module:Name`."""
    return ":" in text and text not in game_names()


def load_game(text: str) -> Game:
    """The game that a command's argument names: an installed game's name, or `module:Name`.

    `Name` is a `Game`, or a class of games that needs no arguments.
    """
    if not is_own_game(text):
        if "." in text and text not in game_names():
            raise _cannot_load(text, f"It needs a colon. {_EXAMPLE}")
        return get_game(text)
    module, _, name = (part.strip() for part in text.partition(":"))
    if module.endswith(".py") or not all(part.isidentifier() for part in f"{module}.{name}".split(".")):
        why = "Expected a module's name, with no folder and no .py, and then a name in it."
        raise _cannot_load(text, f"{why} {_EXAMPLE}")
    try:
        found = import_object(f"{module}:{name}")
        if isinstance(found, type) and issubclass(found, Game):
            found = found()
    except (Exception, SystemExit) as error:
        raise _cannot_load(text, _describe_failure(error)) from error
    if not isinstance(found, Game):
        raise _cannot_load(text, "It is not a Game, or a subclass of Game")
    if missing := [name for name in _GAME_ATTRIBUTES if not hasattr(found, name)]:
        raise _cannot_load(text, f"The game has no {quote(missing[0])}")
    return found


def add_game_argument(parser: argparse.ArgumentParser) -> None:
    """Add `--game` to a command that reads logs. `expected_game` gives its value."""
    parser.add_argument("--game", metavar="G", help=f"the game that is played: {GAME_HELP}")


def expected_game(args: argparse.Namespace) -> Game | None:
    """The game that `--game` names, or `None` if each file's header is to name an installed game."""
    return None if args.game is None else load_game(args.game)


def _describe_failure(error: BaseException) -> str:
    """The error, with the line of the module that raised it, or with an example if the name was not found."""
    what = f"{type(error).__name__}: {error}"
    if frames := [frame for frame in extract_tb(error.__traceback__) if frame.name == "<module>"]:
        return f"{what} ({os.path.basename(frames[0].filename)}, line {frames[0].lineno})"
    return f"{what}. {_EXAMPLE}" if isinstance(error, ImportError | AttributeError) else what


def _cannot_load(text: str, why: str) -> SetupError:
    message = f"Cannot load the game {quote(text)}. {' '.join(why.split()).rstrip('.')}."
    return SetupError("unknown_game", message, {"game": text})
