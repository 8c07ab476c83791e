"""Folding: reducing a guess or a subject to the form in which they are compared. See specs/pix/FOLDING.md."""

import re
from functools import cache
from itertools import pairwise
from typing import NamedTuple
from unicodedata import normalize

from ...core import parse_field, quote
from ...core._arguments import names_wrong_arguments
from ...core._game.built_in import read_spec
from ...core._game.game import check_version
from ._values import Side

NEWEST = 2
"""The newest `rules_version`. The versions differ only in folding."""

MAX_GUESS = 200
"""The most code points that a guess may have, before folding."""


class _Tables(NamedTuple):
    """The data in specs/pix/folding, as patterns and as tables for `str.translate`."""

    assigned_run: re.Pattern[str]  # A run of code points that Unicode 14.0 assigns.
    ignored: dict[int, None]
    accents_on_latin: re.Pattern[str]
    case_folding: dict[int, str]
    plain: dict[int, str]  # For version 2: what people type in place of a letter that their keyboard lacks.
    optional_marks: re.Pattern[str]  # For version 2: the other marks that people may leave out.


@names_wrong_arguments
def fold(text: str, rules_version: int = 1) -> str:
    """The form in which guesses and subjects are compared. It is the same on every version of Python.

    Folding ignores compatibility forms, letter case, accents on Latin letters, spaces, punctuation, and
    control and invisible characters. In `rules_version` 1, every other difference counts. New matches use
    version 2, which also ignores the special capitals of Turkish and Greek, and accepts what people type in
    place of a letter or an apostrophe that their keyboard lacks.

    >>> fold(" Crème Brûlée! "), fold("Łódź"), fold("Łódź", rules_version=2)
    ('cremebrulee', 'łodz', 'lodz')
    """
    rules_version = parse_field("rules_version", rules_version, int)
    check_version("rules_version", rules_version, NEWEST)
    return fold_unchecked(text, rules_version)


def fold_unchecked(text: str, rules_version: int) -> str:
    """`fold` for a `rules_version` that is known to be valid, such as that of a match."""
    # Fast path: if a text has only ASCII letters, digits and spaces, folding changes only case and spaces.
    if text.isascii() and (letters := text.replace(" ", "")).isalnum():
        return letters.lower()
    return _fold_by_tables(text, rules_version)


# Every guess in a turn is compared with the same side. The key is the side's `id`, because hashing it would
# go through all its aliases each time. An entry holds its side, so that no other object can get that `id`.
_FOLDED: dict[tuple[int, int], tuple[Side, frozenset[str]]] = {}


def folded_names(side: Side, rules_version: int) -> frozenset[str]:
    """A side's subject and aliases, folded. These are the right guesses (PIX-8.1)."""
    if (entry := _FOLDED.get(key := (id(side), rules_version))) is None:
        if len(_FOLDED) >= 1024:
            _FOLDED.clear()
        names = frozenset(fold(name, rules_version) for name in (side.subject, *side.aliases))
        entry = _FOLDED[key] = side, names
    return entry[1]


def why_unguessable(text: str, rules_version: int = 1) -> str | None:
    """Why a subject or an alias would be refused as a guess, or `None` if it would not (PIX-1.6)."""
    if len(text) > MAX_GUESS:
        return f"{quote(text)} can never be guessed: it is longer than {MAX_GUESS} characters"
    if not fold(text, rules_version):
        return f"{quote(text)} can never be guessed: it is all spaces, punctuation or invisible"
    return None


def _fold_by_tables(text: str, rules_version: int) -> str:
    # Unicode never changes how an assigned character is normalised. But a newer Python may know code points
    # that Unicode 14.0 leaves unassigned. So we keep those as they are, and fold the text between them.
    return _tables().assigned_run.sub(_fold_run if rules_version == 1 else _fold_run_2, text)


def _fold_run(run: re.Match[str]) -> str:
    tables = _tables()
    # Ignored characters are removed before decomposing, since some punctuation decomposes to a mark (U+203E).
    # They are removed again afterwards, since some symbols decompose to punctuation (U+2474).
    text = normalize("NFKD", run[0].translate(tables.ignored)).translate(tables.ignored)
    text = normalize("NFD", text)  # Removals can leave marks in the wrong order, so sort them again.
    return normalize("NFC", tables.accents_on_latin.sub("", text).translate(tables.case_folding))


def _fold_run_2(run: re.Match[str]) -> str:
    # Version 2 starts from the result of version 1, so a guess that is right in version 1 stays right.
    tables = _tables()
    text = normalize("NFD", _fold_run(run).translate(tables.plain))
    return normalize("NFC", tables.optional_marks.sub("", text))


@cache
def _tables() -> _Tables:
    data = {**read_spec("pix/folding/characters.json"), **read_spec("pix/folding/characters-2.json")}

    # The pattern lists the assigned ranges. With `[^unassigned]`, `re` would test each character against
    # hundreds of ranges before it accepted it.
    gaps = pairwise([(-1, -1), *data["unassigned"]])
    assigned = [(before[1] + 1, after[0] - 1) for before, after in gaps]
    latin, accents, greek, greek_accents, cyrillic = (
        _one_of(data[name]) for name in ("latin", "accents", "greek", "greek_accents", "cyrillic")
    )
    return _Tables(
        assigned_run=re.compile(f"{_one_of(assigned)}+"),
        ignored={point: None for first, last in data["ignored"] for point in range(first, last + 1)},
        accents_on_latin=re.compile(f"(?<={latin}){accents}+"),
        case_folding={point: "".join(map(chr, folded)) for point, *folded in data["case_folding"]},
        plain={point: "".join(map(chr, typed)) for point, *typed in data["plain"]},
        optional_marks=re.compile(
            f"(?<={latin})(?:{accents}|`)+|(?<={greek}){greek_accents}+|(?<={cyrillic})`+"
        ),
    )


def _one_of(ranges: list[tuple[int, int]]) -> str:
    """A character class for `re` that matches these ranges of code points."""
    return "[" + "".join(f"{re.escape(chr(first))}-{re.escape(chr(last))}" for first, last in ranges) + "]"
