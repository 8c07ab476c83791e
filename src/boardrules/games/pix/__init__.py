"""Pix: picture a word with a few magnets, and guess the others' words."""

from typing import TypeAlias

from ...core import Match as _Match
from ._card_list import read_cards
from ._folding import fold
from ._game import GAME, Pix
from ._state import State
from ._values import (
    Accept,
    Accepted,
    Action,
    Build,
    Built,
    Card,
    Drafted,
    Event,
    GameEnded,
    Guess,
    Guessed,
    HintGiven,
    Picture,
    PictureShown,
    RoundEnded,
    RoundStarted,
    Rules,
    Scored,
    Setup,
    Shuffled,
    Side,
    StartRound,
    TimedOut,
    Timeout,
    TurnEnded,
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
    "Pix",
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
