"""Pix's folding, step by step as specs/pix/FOLDING.md gives it."""

from functools import cache
from itertools import groupby
from unicodedata import normalize

from tests.models.table import spec

CHARACTERS = spec("pix/folding/characters.json")
CASE_FOLDING = {entry[0]: "".join(map(chr, entry[1:])) for entry in CHARACTERS["case_folding"]}


@cache
def is_in(name, char):
    return any(first <= ord(char) <= last for first, last in CHARACTERS[name])


def visible(text):
    return "".join(char for char in text if not is_in("ignored", char))


def fold_run(text):
    kept = ""
    for char in normalize("NFD", visible(normalize("NFKD", visible(text)))):
        if not (is_in("accents", char) and kept and is_in("latin", kept[-1])):
            kept += char
    return normalize("NFC", kept.translate(CASE_FOLDING))


@cache
def fold(text):
    runs = groupby(text, lambda char: is_in("unassigned", char))
    return "".join("".join(run) if unassigned else fold_run("".join(run)) for unassigned, run in runs)
