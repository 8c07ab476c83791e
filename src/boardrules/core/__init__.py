"""What every game is built from. Authors of a game import from here, and everyone else from `boardrules`.

Only the names in `__all__` are public. The others are shared inside this package, and may change.
"""

from ._codec.data import Deal, Tagged, to_data
from ._codec.difference import first_difference as first_difference
from ._codec.files import GZIP_ERRORS as GZIP_ERRORS
from ._codec.files import MAX_FILE_BYTES as MAX_FILE_BYTES
from ._codec.files import MAX_LINE_CHARS as MAX_LINE_CHARS
from ._codec.files import Source, read_lines, read_text
from ._codec.files import append_lines as append_lines
from ._codec.files import file_too_large as file_too_large
from ._codec.files import is_gzip_name as is_gzip_name
from ._codec.files import not_text as not_text
from ._codec.files import open_bytes as open_bytes
from ._codec.files import write_lines as write_lines
from ._codec.json_text import check_size as check_size
from ._codec.json_text import dump_json, parse_json
from ._codec.json_text import json_document as json_document
from ._codec.schema import field_docs as field_docs
from ._codec.typed import MAX_INTEGER as MAX_INTEGER
from ._codec.typed import MAX_ITEMS as MAX_ITEMS
from ._codec.typed import Form, parse_data, parse_field
from ._codec.typed import as_int as as_int
from ._codec.typed import check_count as check_count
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
from ._errors import check_language as check_language
from ._errors import own_words as own_words
from ._errors import require_extra as require_extra
from ._game.built_in import BaseState as BaseState
from ._game.built_in import BaseTable as BaseTable
from ._game.built_in import BuiltInGame as BuiltInGame
from ._game.built_in import altered as altered
from ._game.built_in import is_replaced as is_replaced
from ._game.built_in import picture_of as picture_of
from ._game.built_in import read_spec as read_spec
from ._game.built_in import spec_path as spec_path
from ._game.capabilities import (
    Bot,
    DealsForBots,
    Decision,
    Draws,
    Encoder,
    Encodes,
    HasBots,
    HasCandidates,
    HasSpecs,
    HasTwins,
    KeepsRecords,
    Labels,
    Line,
    Narrates,
    ReadsDecks,
    Rejudges,
    SamplesActions,
    SamplesHistories,
    SamplesSetups,
    Sight,
    Span,
    Translates,
)
from ._game.capabilities import HasResults as HasResults
from ._game.capabilities import in_language as in_language
from ._game.capabilities import speaking as speaking
from ._game.chance import Chance, check_deal
from ._game.checks import (
    bad_option,
    check_actor,
    check_deck_size,
    check_range,
    check_viewer,
    game_over,
    no_such_seat,
)
from ._game.encoding import PackingEncoder as PackingEncoder
from ._game.encoding import from_latest as from_latest
from ._game.encoding import packed as packed
from ._game.frozen import builder as builder
from ._game.frozen import copier as copier
from ._game.frozen import one_hot, replaced, seats_with
from ._game.frozen import owning as owning
from ._game.frozen import quick as quick
from ._game.frozen import round_from as round_from
from ._game.frozen import shared as shared
from ._game.frozen import without as without
from ._game.game import Game
from ._game.game import check_version as check_version
from ._game.registry import as_game, game_names, get_game
from ._game.snapshot import Illustrates, Snapshot
from ._game.values import HOST, BaseAction, BaseEvent, BaseSetup, Dealing, Guide, Host, Over, default_names
from ._game.values import A as A
from ._game.values import ActionT as ActionT
from ._game.values import E as E
from ._game.values import EventT as EventT
from ._game.values import R as R
from ._game.values import RulesT as RulesT
from ._game.values import S as S
from ._game.values import StateT as StateT
from ._game.values import V as V
from ._game.values import ViewT as ViewT
from ._language import N_ as N_
from ._language import Translator as Translator
from ._language import languages as languages
from ._language import listed_in as listed_in
from ._language import name_of as name_of
from ._language import names_in as names_in
from ._language import paragraph as paragraph
from ._language import translator as translator
from ._match.following import Entry, Follower, impossible
from ._match.following import Examiner as Examiner
from ._match.following import Step as Step
from ._match.history import Move
from ._match.history import freeze_meta as freeze_meta
from ._match.match import Match
from ._match.match import Recorder as Recorder
from ._match.match import names_for as names_for
from ._match.match import parse_players as parse_players
from ._match.match import with_move as with_move
from ._match.unseen import Dealer as Dealer
from ._match.unseen import Redealer as Redealer
from ._match.unseen import Redeals as Redeals
from ._match.unseen import fill_unseen, play_again, sample_state, sampler
from ._match.unseen import has_dealer as has_dealer

__all__ = [
    "HOST",
    "BaseAction",
    "BaseEvent",
    "BaseSetup",
    "BoardRulesError",
    "Bot",
    "Chance",
    "Deal",
    "Dealing",
    "DealsForBots",
    "Decision",
    "Draws",
    "Encoder",
    "Encodes",
    "Entry",
    "Follower",
    "Form",
    "FormatError",
    "Game",
    "Guide",
    "HasBots",
    "HasCandidates",
    "HasSpecs",
    "HasTwins",
    "Host",
    "IllegalAction",
    "Illustrates",
    "KeepsRecords",
    "Labels",
    "Line",
    "Match",
    "Move",
    "Narrates",
    "Over",
    "ReadsDecks",
    "Refusals",
    "Rejudges",
    "ReplayError",
    "SamplesActions",
    "SamplesHistories",
    "SamplesSetups",
    "SetupError",
    "Sight",
    "Snapshot",
    "Source",
    "Span",
    "Tagged",
    "Translates",
    "as_game",
    "bad_option",
    "check_actor",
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
    "impossible",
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
    "sampler",
    "seats_with",
    "suggest",
    "to_data",
]
