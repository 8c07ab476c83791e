"""Guess folding. The steps are those of specs/pix/FOLDING.md."""

import re
from functools import cache
from itertools import pairwise
from typing import NamedTuple
from unicodedata import normalize

from ...core import parse_field, quote
from ...core._game.built_in import read_spec
from ...core._game.game import check_version

NEWEST = 2
"""The newest `rules_version`. The versions differ only in folding."""

MAX_GUESS = 200
"""The most code points that a guess may have, before folding."""


class _Tables(NamedTuple):
    assigned_run: re.Pattern[str]
    ignored: dict[int, None]
    accents_on_latin: re.Pattern[str]
    case_folding: dict[int, str]
    plain: dict[int, str]
    left_off: re.Pattern[str]


def fold(text: str, rules_version: int = 1) -> str:
    """The form in which guesses and subjects are compared, the same on every Python.

    Compatibility forms, letter case, accents on Latin letters, spaces, punctuation, and control and
    invisible characters make no difference to it. Everything else does, in `rules_version` 1. Version 2,
    which new matches play, also forgives Turkish and Greek capitals, and what people type for a letter or an
    apostrophe that their keyboard lacks.

    >>> fold(" Crème Brûlée! "), fold("Łódź"), fold("Łódź", rules_version=2)
    ('cremebrulee', 'łodz', 'lodz')
    """
    rules_version = parse_field("rules_version", rules_version, int)
    check_version("rules_version", rules_version, NEWEST)
    # Unicode never changes how assigned characters normalise, so the rest are all that must be hidden from
    # a newer Python.
    return _tables().assigned_run.sub(_fold_run if rules_version == 1 else _fold_run_2, text)


def why_unguessable(text: str, rules_version: int = 1) -> str | None:
    """Why a subject or an alias would be refused as a guess, if it would (PIX-1.6)."""
    if len(text) > MAX_GUESS:
        return f"{quote(text)} can never be guessed: it is longer than {MAX_GUESS} characters"
    if not fold(text, rules_version):
        return f"{quote(text)} can never be guessed: it is all spaces, punctuation or invisible"
    return None


def _fold_run(run: re.Match[str]) -> str:
    _, ignored, accents_on_latin, case_folding, _, _ = _tables()
    # Twice: some punctuation decomposes to a mark (U+203E), and some symbols to punctuation (U+2474).
    text = normalize("NFKD", run[0].translate(ignored)).translate(ignored)
    text = normalize("NFD", text)  # Marks that have only now met may be out of order.
    return normalize("NFC", accents_on_latin.sub("", text).translate(case_folding))


def _fold_run_2(run: re.Match[str]) -> str:
    # It goes on from version 1, so that every guess that is right there is right here.
    tables = _tables()
    text = normalize("NFD", _fold_run(run).translate(tables.plain))
    return normalize("NFC", tables.left_off.sub("", text))


@cache
def _tables() -> _Tables:
    data = {**read_spec("pix/folding/characters.json"), **read_spec("pix/folding/characters-2.json")}

    # Not [^unassigned]: re would try hundreds of ranges on every character before accepting it.
    gaps = pairwise([(-1, -1), *data["unassigned"]])
    assigned = [(before[1] + 1, after[0] - 1) for before, after in gaps]
    latin, accents, greek, greek_accents, cyrillic = (
        _one_of(data[name]) for name in ("latin", "accents", "greek", "greek_accents", "cyrillic")
    )
    return _Tables(
        re.compile(f"{_one_of(assigned)}+"),
        {point: None for first, last in data["ignored"] for point in range(first, last + 1)},
        re.compile(f"(?<={latin}){accents}+"),
        {point: "".join(map(chr, folded)) for point, *folded in data["case_folding"]},
        {point: "".join(map(chr, typed)) for point, *typed in data["plain"]},
        re.compile(f"(?<={latin})(?:{accents}|`)+|(?<={greek}){greek_accents}+|(?<={cyrillic})`+"),
    )


def _one_of(ranges: list[tuple[int, int]]) -> str:
    return "[" + "".join(f"{re.escape(chr(first))}-{re.escape(chr(last))}" for first, last in ranges) + "]"
