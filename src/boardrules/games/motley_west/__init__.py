"""Motley West: remember the covered cards, and be the first to match a bounty with an outlaw."""

from typing import TypeAlias

from ...core import Match as _Match
from ._game import GAME, MotleyWest
from ._rules import score
from ._state import State
from ._values import (
    Accuse,
    Action,
    Arrested,
    ArrestFailed,
    Bounty,
    Card,
    Dealt,
    Event,
    Flip,
    Flipped,
    GameEnded,
    Outlaw,
    Pass,
    Passed,
    Rules,
    Setup,
    Shown,
    Slap,
    Slapped,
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
    "Accuse",
    "Action",
    "ArrestFailed",
    "Arrested",
    "Bounty",
    "Card",
    "Dealt",
    "Event",
    "Flip",
    "Flipped",
    "GameEnded",
    "Match",
    "MotleyWest",
    "Outlaw",
    "Pass",
    "Passed",
    "Rules",
    "Setup",
    "Shown",
    "Slap",
    "Slapped",
    "State",
    "View",
    "decide",
    "evolve",
    "from_events",
    "redact",
    "reduce",
    "score",
    "setup",
    "view",
]
