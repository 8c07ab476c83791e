"""Guess folding. The steps are those of specs/pix/FOLDING.md."""

import re
from functools import cache
from itertools import pairwise
from typing import NamedTuple
from unicodedata import normalize

from ...core import quote, read_spec

MAX_GUESS = 200
"""The most code points that a guess may have, before folding."""


class _Tables(NamedTuple):
    assigned_run: re.Pattern[str]
    ignored: dict[int, None]
    accents_on_latin: re.Pattern[str]
    case_folding: dict[int, str]


def fold(text: str) -> str:
    """The form in which guesses and subjects are compared, the same on every Python.

    Compatibility forms, letter case, accents on Latin letters, spaces, punctuation, and control and
    invisible characters make no difference to it. Everything else does.
    """
    # Unicode never changes how assigned characters normalise, so the rest are all that must be hidden from
    # a newer Python.
    return _tables().assigned_run.sub(_fold_run, text)


def why_unguessable(text: str) -> str | None:
    """Why a subject or an alias would be refused as a guess, if it would (PIX-1.6)."""
    if len(text) > MAX_GUESS:
        return f"{quote(text)} can never be guessed: it is longer than {MAX_GUESS} characters"
    if not fold(text):
        return f"{quote(text)} can never be guessed: it is all spaces, punctuation or invisible"
    return None


def _fold_run(run: re.Match[str]) -> str:
    _, ignored, accents_on_latin, case_folding = _tables()
    # Twice: some punctuation decomposes to a mark (U+203E), and some symbols to punctuation (U+2474).
    text = normalize("NFKD", run[0].translate(ignored)).translate(ignored)
    text = normalize("NFD", text)  # Marks that have only now met may be out of order.
    return normalize("NFC", accents_on_latin.sub("", text).translate(case_folding))


@cache
def _tables() -> _Tables:
    data = read_spec("pix/folding/characters.json")

    # Not [^unassigned]: re would try hundreds of ranges on every character before accepting it.
    gaps = pairwise([(-1, -1), *data["unassigned"]])
    assigned = [(before[1] + 1, after[0] - 1) for before, after in gaps]
    return _Tables(
        re.compile(f"{_one_of(assigned)}+"),
        {point: None for first, last in data["ignored"] for point in range(first, last + 1)},
        re.compile(f"(?<={_one_of(data['latin'])}){_one_of(data['accents'])}+"),
        {point: "".join(map(chr, folded)) for point, *folded in data["case_folding"]},
    )


def _one_of(ranges: list[tuple[int, int]]) -> str:
    return "[" + "".join(f"{re.escape(chr(first))}-{re.escape(chr(last))}" for first, last in ranges) + "]"
