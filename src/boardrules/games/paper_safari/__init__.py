"""Paper Safari: keep the lowest sum in six cards, most of which you have not seen."""

from typing import TypeAlias

from ...core import Match as _Match
from ._game import GAME, PaperSafari
from ._rules import score
from ._state import State
from ._values import (
    Action,
    Card,
    Dealt,
    Discard,
    Discarded,
    Draw,
    Drew,
    Event,
    Flip,
    Flipped,
    GameEnded,
    Peek,
    Peeked,
    Reshuffled,
    RoundEnded,
    RoundResult,
    Rules,
    Setup,
    Swap,
    Swapped,
    Swung,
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
    "PaperSafari",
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
