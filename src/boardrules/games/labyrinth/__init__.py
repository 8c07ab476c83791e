"""Labyrinth: Treasure Hunt. Be the first to count the chests that can be reached."""

from typing import TypeAlias

from ...core import Match as _Match
from ._actions import Action, Call, Draw
from ._cards import Handicap, Key
from ._decide import decide, reduce
from ._deck_file import read_deck
from ._events import Called, Drew, Event, GameEnded, Setup, Shuffled, Took
from ._evolve import evolve
from ._game import GAME
from ._options import Rules
from ._state import State
from ._view import View, redact, view

Match: TypeAlias = _Match[State, Action, Event, View, Rules]
setup = GAME.setup
from_events = GAME.from_events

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
