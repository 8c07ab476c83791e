"""Finding games by name: this package's own, and others through the entry point `boardrules.games`."""

import re
from functools import cache, lru_cache
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

from .._codec.typed import parse_field
from .._errors import SetupError, quote, suggest
from .game import Game
from .plug_ins import may_have_plug_in

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

_GROUP = "boardrules.games"


@cache
def _entry_points() -> "dict[str, EntryPoint]":
    # These are slow to import, and most programs never need them.
    from importlib.metadata import EntryPoint, entry_points
    from pkgutil import iter_modules

    # Our own games are found by listing their folder, because a copied or bundled package has no metadata.
    folders = [each.name for each in iter_modules(import_module(_GROUP).__path__) if each.ispkg]
    own = [EntryPoint(name.replace("_", "-"), f"{_GROUP}.{name}:GAME", _GROUP) for name in folders]
    return {point.name: point for point in (*own, *entry_points(group=_GROUP))}


@lru_cache(maxsize=64)
def _built_in_game(name: str) -> Game | None:
    """Fast path for one of our own games. The result is `None` if the entry points must decide."""
    if not re.fullmatch("[a-z]+(-[a-z]+)*", name):
        return None
    module = f"{_GROUP}.{name.replace('-', '_')}"
    if find_spec(module) is None or may_have_plug_in(name, f"{module}:GAME"):
        return None
    game = getattr(import_module(module), "GAME", None)
    return game if isinstance(game, Game) and game.name == name else None


def game_names() -> tuple[str, ...]:
    """The names of the installed games, sorted."""
    return tuple(sorted(_entry_points()))


def get_game(name: str) -> Game:
    """The installed game of this name.

    >>> get_game("pix").min_players
    4
    """
    if built_in := _built_in_game(parse_field("game", name, str)):
        return built_in
    point = _entry_points().get(name)
    if point is None:
        message = f"There is no game {quote(name)}. {suggest(name, game_names())}"
        raise SetupError("unknown_game", message, {"game": name})
    try:
        game = point.load()
    except (ImportError, AttributeError) as error:
        message = f"The game {quote(name)} is installed but does not load: {error}."
        raise SetupError("broken_game", message, {"game": name}) from error
    if not isinstance(game, Game) or game.name != name:
        message = f"The entry point {point.value} is not a Game called {quote(name)}."
        raise SetupError("broken_game", message, {"game": name})
    return game


def as_game(game: Game | str) -> Game:
    """A game, given as itself or by its name."""
    return game if isinstance(game, Game) else get_game(game)
