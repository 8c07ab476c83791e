"""Immutable, event-sourced rules for tabletop games."""

from importlib import import_module
from typing import TYPE_CHECKING

from .core import (
    HOST,
    BoardRulesError,
    FormatError,
    Game,
    IllegalAction,
    Match,
    ReplayError,
    SetupError,
    game_names,
    get_game,
    to_data,
)
from .core._errors import check_language
from .core._language import languages

if TYPE_CHECKING:
    from .log import read_log, write_log

__all__ = [
    "HOST",
    "LANGUAGES",
    "BoardRulesError",
    "FormatError",
    "Game",
    "IllegalAction",
    "Match",
    "ReplayError",
    "SetupError",
    "check_language",
    "game_names",
    "get_game",
    "read_log",
    "to_data",
    "write_log",
]

LANGUAGES: tuple[str, ...]
"""The languages that have a translation: `("en", "ko", "zh-Hant")`."""

if not TYPE_CHECKING:

    def __getattr__(name):
        # These names are loaded on first use, to keep `import boardrules` fast.
        if name == "LANGUAGES":
            return languages()
        if name == "log":
            return import_module(".log", __name__)
        if name in ("read_log", "write_log"):
            return getattr(import_module(".log", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__, "log"})
