"""What every game is built from."""

from ._chance import Chance, Deal, check_deal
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
from ._json import dump_json, json_documents, parse_json
from ._text import Source, read_lines, read_text

Span = tuple[str, str]
Line = list[Span]

__all__ = [
    "BoardRulesError",
    "Chance",
    "Deal",
    "FormatError",
    "IllegalAction",
    "Line",
    "Refusals",
    "ReplayError",
    "SetupError",
    "Source",
    "Span",
    "check_deal",
    "dump_json",
    "json_documents",
    "parse_json",
    "quote",
    "read_lines",
    "read_text",
    "suggest",
]
