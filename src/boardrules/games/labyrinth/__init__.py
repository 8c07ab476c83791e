"""Labyrinth: Treasure Hunt. Be the first to count the chests that can be reached."""

from typing import TypeAlias

from ...core import Match as _Match
from ._deck_file import read_deck
from ._game import GAME, Labyrinth
from ._state import State
from ._values import (
    Action,
    Call,
    Called,
    Draw,
    Drew,
    Event,
    GameEnded,
    Handicap,
    Key,
    Rules,
    Setup,
    Shuffled,
    Took,
    View,
)

Match: TypeAlias = _Match[State, Action, Event, View, Rules]
"""A `boardrules.Match` of this game, for annotations."""
setup = GAME.setup
from_events = GAME.from_events
decide = GAME.decide
evolve = GAME.evolve
reduce = GAME.reduce
view = GAME.view
redact = GAME.redact

__all__ = [
    "GAME",
    "Action",
    "Call",
    "Called",
    "Draw",
    "Drew",
    "Event",
    "GameEnded",
    "Handicap",
    "Key",
    "Labyrinth",
    "Match",
    "Rules",
    "Setup",
    "Shuffled",
    "State",
    "Took",
    "View",
    "decide",
    "evolve",
    "from_events",
    "read_deck",
    "redact",
    "reduce",
    "setup",
    "view",
]
