"""Pix: picture a word with a few magnets, and guess the others' words."""

from typing import TypeAlias

from ...core import Match as _Match
from ._actions import Accept, Action, Build, Guess, StartRound, Timeout
from ._card_list import read_cards
from ._cards import Card, Side
from ._decide import decide
from ._events import (
    Accepted,
    Built,
    Drafted,
    Event,
    GameEnded,
    Guessed,
    HintGiven,
    PictureShown,
    RoundEnded,
    RoundStarted,
    Scored,
    Setup,
    Shuffled,
    TimedOut,
    TurnEnded,
)
from ._evolve import evolve
from ._folding import fold
from ._game import GAME
from ._options import Rules
from ._pictures import Picture
from ._state import State
from ._view import View, redact, view

Match: TypeAlias = _Match[State, Action, Event, View, Rules]
setup = GAME.setup
from_events = GAME.from_events
reduce = GAME.reduce

__all__ = [
    "GAME",
    "Accept",
    "Accepted",
    "Action",
    "Build",
    "Built",
    "Card",
    "Drafted",
    "Event",
    "GameEnded",
    "Guess",
    "Guessed",
    "HintGiven",
    "Match",
    "Picture",
    "PictureShown",
    "RoundEnded",
    "RoundStarted",
    "Rules",
    "Scored",
    "Setup",
    "Shuffled",
    "Side",
    "StartRound",
    "State",
    "TimedOut",
    "Timeout",
    "TurnEnded",
    "View",
    "decide",
    "evolve",
    "fold",
    "from_events",
    "read_cards",
    "redact",
    "reduce",
    "setup",
    "view",
]
