"""Paper Safari: keep the lowest sum in six cards, most of which you have not seen."""

from typing import TypeAlias

from ...core import Match as _Match
from ...core._arguments import names_wrong_arguments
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
decide = names_wrong_arguments(GAME.decide)
evolve = names_wrong_arguments(GAME.evolve)
reduce = GAME.reduce
view = names_wrong_arguments(GAME.view)
redact = names_wrong_arguments(GAME.redact)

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
