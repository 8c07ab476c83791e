"""Pix's folding, step by step as specs/pix/FOLDING.md gives it."""

from functools import cache
from itertools import groupby
from unicodedata import normalize

from tests.models.table import spec

CHARACTERS = spec("pix/folding/characters.json")
CASE_FOLDING = {entry[0]: "".join(map(chr, entry[1:])) for entry in CHARACTERS["case_folding"]}
CHARACTERS = {**CHARACTERS, **spec("pix/folding/characters-2.json")}
PLAIN = {entry[0]: "".join(map(chr, entry[1:])) for entry in CHARACTERS["plain"]}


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


def is_left_off(before, char):
    if char == "`":
        return is_in("latin", before) or is_in("cyrillic", before)
    if is_in("greek", before):
        return is_in("greek_accents", char)
    return is_in("latin", before) and is_in("accents", char)


def fold_run_2(text):
    kept = ""
    for char in normalize("NFD", fold_run(text).translate(PLAIN)):
        if not (kept and is_left_off(kept[-1], char)):
            kept += char
    return normalize("NFC", kept)


@cache
def fold(text, rules_version=1):
    steps = {1: fold_run, 2: fold_run_2}[rules_version]
    runs = groupby(text, lambda char: is_in("unassigned", char))
    return "".join("".join(run) if unassigned else steps("".join(run)) for unassigned, run in runs)
