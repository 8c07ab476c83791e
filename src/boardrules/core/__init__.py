"""What every game is built from. Authors of a game import from here, and everyone else from `boardrules`.

Only the names in `__all__` are public. The others are shared inside this package, and may change.
"""

from ._bot import Bot, Decision, Sight
from ._capabilities import (
    Draws,
    Encoder,
    Encodes,
    HasBots,
    HasCandidates,
    HasSpecs,
    HasTwins,
    Line,
    Narrates,
    ReadsDecks,
    SamplesActions,
    SamplesHistories,
    SamplesSetups,
    Span,
)
from ._chance import Chance, Deal, check_deal
from ._difference import first_difference as first_difference
from ._errors import (
    BoardRulesError,
    FormatError,
    IllegalAction,
    Refusals,
    ReplayError,
    SetupError,
    quote,
    suggest,
)
from ._extras import require_extra as require_extra
from ._files import write_lines as write_lines
from ._form import MAX_ITEMS as MAX_ITEMS
from ._form import Form, parse_data, parse_field
from ._game import Game
from ._history import Move
from ._json import dump_json, parse_json
from ._match import Match
from ._options import bad_option, check_deck_size, check_range
from ._parts import one_hot, replaced, seats_with
from ._quick import quick as quick
from ._quick import shared as shared
from ._refusals import check_viewer, game_over, no_such_seat
from ._registry import as_game, game_names, get_game
from ._specs import read_spec as read_spec
from ._specs import spec_path as spec_path
from ._text import Source, read_lines, read_text
from ._unseen import fill_unseen, play_again, sample_state
from ._values import HOST, BaseAction, BaseEvent, BaseSetup, Host, Tagged, default_names, to_data

__all__ = [
    "HOST",
    "BaseAction",
    "BaseEvent",
    "BaseSetup",
    "BoardRulesError",
    "Bot",
    "Chance",
    "Deal",
    "Decision",
    "Draws",
    "Encoder",
    "Encodes",
    "Form",
    "FormatError",
    "Game",
    "HasBots",
    "HasCandidates",
    "HasSpecs",
    "HasTwins",
    "Host",
    "IllegalAction",
    "Line",
    "Match",
    "Move",
    "Narrates",
    "ReadsDecks",
    "Refusals",
    "ReplayError",
    "SamplesActions",
    "SamplesHistories",
    "SamplesSetups",
    "SetupError",
    "Sight",
    "Source",
    "Span",
    "Tagged",
    "as_game",
    "bad_option",
    "check_deal",
    "check_deck_size",
    "check_range",
    "check_viewer",
    "default_names",
    "dump_json",
    "fill_unseen",
    "game_names",
    "game_over",
    "get_game",
    "no_such_seat",
    "one_hot",
    "parse_data",
    "parse_field",
    "parse_json",
    "play_again",
    "quote",
    "read_lines",
    "read_text",
    "replaced",
    "sample_state",
    "seats_with",
    "suggest",
    "to_data",
]
