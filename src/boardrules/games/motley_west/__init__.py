"""Motley West: remember the covered cards, and be the first to match a bounty with an outlaw."""

from typing import TypeAlias

from ...core import Match as _Match
from ...core._arguments import names_wrong_arguments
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
decide = names_wrong_arguments(GAME.decide)
evolve = names_wrong_arguments(GAME.evolve)
reduce = GAME.reduce
view = names_wrong_arguments(GAME.view)
redact = names_wrong_arguments(GAME.redact)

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
