"""Immutable, event-sourced rules for tabletop games."""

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
from .log import read_log, write_log

__all__ = [
    "HOST",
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
