"""Paper Safari: keep the lowest sum in six cards, most of which you have not seen."""

from typing import TypeAlias

from ...core import Match as _Match
from ._actions import Action, Discard, Draw, Flip, Peek, Swap
from ._cards import Card, score
from ._decide import decide, reduce
from ._events import (
    Dealt,
    Discarded,
    Drew,
    Event,
    Flipped,
    GameEnded,
    Peeked,
    Reshuffled,
    RoundEnded,
    Setup,
    Swapped,
    Swung,
)
from ._evolve import evolve
from ._game import GAME
from ._options import Rules
from ._state import State
from ._view import RoundResult, View, redact, view

Match: TypeAlias = _Match[State, Action, Event, View, Rules]
setup = GAME.setup
from_events = GAME.from_events

__all__ = [
    "GAME",
    "Action",
    "Card",
    "Dealt",
    "Discard",
    "Discarded",
    "Draw",
    "Drew",
    "Event",
    "Flip",
    "Flipped",
    "GameEnded",
    "Match",
    "Peek",
    "Peeked",
    "Reshuffled",
    "RoundEnded",
    "RoundResult",
    "Rules",
    "Setup",
    "State",
    "Swap",
    "Swapped",
    "Swung",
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
