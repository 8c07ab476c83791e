"""Motley West: remember the covered cards, and be the first to match a bounty with an outlaw."""

from typing import TypeAlias

from ...core import Match as _Match
from ._actions import Accuse, Action, Flip, Pass, Slap
from ._cards import Bounty, Card, Outlaw, score
from ._decide import decide, reduce
from ._events import Arrested, ArrestFailed, Dealt, Event, Flipped, GameEnded, Passed, Setup, Slapped
from ._evolve import evolve
from ._game import GAME
from ._options import Rules
from ._state import State
from ._view import Shown, View, redact, view

Match: TypeAlias = _Match[State, Action, Event, View, Rules]
setup = GAME.setup
from_events = GAME.from_events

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
