"""Immutable, event-sourced rules for tabletop games."""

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
from .core._language import languages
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
    "game_names",
    "get_game",
    "read_log",
    "to_data",
    "write_log",
]

LANGUAGES: tuple[str, ...]
"""What `language=` takes: `("en", "ko", "zh-Hant")`."""

if not TYPE_CHECKING:

    def __getattr__(name):
        if name == "LANGUAGES":  # Found on first use, so that importing reads no folder.
            return languages()
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
