import hashlib
import json
import re
import runpy
import unicodedata
from importlib.resources import files
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardrules import BoardRulesError
from boardrules.games.pix._folding import _fold_by_tables, _tables, fold, why_unguessable
from tests.models import folding as model

SPECS = files("boardrules.specs") / "pix"
VECTORS = json.loads((SPECS / "folding" / "vectors.json").read_bytes())
DATA = json.loads((SPECS / "folding" / "characters.json").read_bytes())
VECTORS_2 = json.loads((SPECS / "folding" / "vectors-2.json").read_bytes())
DATA_2 = json.loads((SPECS / "folding" / "characters-2.json").read_bytes())
UNASSIGNED, IGNORED, LATIN, ACCENTS = (
    {
        chr(point)
        for first, last in DATA[name]
        for point in range(first, last + 1)
        if point < 0x20000 or name != "unassigned"
    }
    for name in ("unassigned", "ignored", "latin", "accents")
)
CASE = {chr(point): "".join(map(chr, folded)) for point, *folded in DATA["case_folding"]}

# Characters that act on their neighbours, which uniformly random text would hardly ever bring together.
TRICKY = sorted({char for vector in VECTORS + VECTORS_2 for char in vector["input"]})
MARKS = "\u0301\u0308\u0323\u0334\u0345\u3099\uff9e\u0e39\u0e48\u093c\u302e\u20dd\U00010efd"
texts = st.text(
    st.sampled_from(TRICKY)
    | st.sampled_from(MARKS)
    | st.sampled_from("aIʼ`еαか\u1100\u1169\u11b7")
    | st.characters(max_codepoint=0x1FFFF),
    max_size=12,
)
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)


def fold_by_the_spec(text):
    """FOLDING.md, one code point at a time."""
    for index, char in enumerate(text):
        if char in UNASSIGNED:
            return fold_by_the_spec(text[:index]) + char + fold_by_the_spec(text[index + 1 :])
    for form in ("NFKD", "NFD"):
        text = unicodedata.normalize(form, "".join(char for char in text if char not in IGNORED))
    kept = []
    for char in text:
        if not (char in ACCENTS and kept and kept[-1] in LATIN):
            kept.append(char)
    return unicodedata.normalize("NFC", "".join(CASE.get(char, char) for char in kept))


@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: ascii(vector["input"]))
def test_vector(vector):
    assert fold(vector["input"]) == vector["folded"]
    assert fold(vector["folded"]) == vector["folded"]


def test_the_examples_in_the_spec_are_true():
    rows = re.findall(r"^\| (`.*`, `.*`) \| (`.*`, `.*`) \|", (SPECS / "FOLDING.md").read_text("utf-8"), re.M)
    for version, (equal, different) in zip([1] * 9 + [2] * 7, rows, strict=True):
        assert len({fold(text, version) for text in re.findall("`(.*?)`", equal)}) == 1
        assert len({fold(text, version) for text in re.findall("`(.*?)`", different)}) == 2


@pytest.mark.parametrize("vector", VECTORS_2, ids=lambda vector: ascii(vector["input"]))
def test_vector_of_version_2(vector):
    assert fold(vector["input"], rules_version=2) == vector["folded"]


@seeded
@given(texts)
def test_version_2_follows_the_spec_is_idempotent_and_keeps_what_was_right(text):
    assert fold(text, 2) == model.fold(text, 2) == fold(fold(text, 2), 2) == fold(fold(text, 1), 2)


@pytest.mark.parametrize("version", [1, 2])
def test_the_fast_path_for_ascii_gives_what_the_tables_give(version):
    chars = ["", *map(chr, range(128)), "é", "ß", "İ"]
    for text in ("Ice Cream 42", " A  b ", *(one + other for one in chars for other in chars)):
        assert fold(text, version) == _fold_by_tables(text, version)


def test_version_2_forgives_the_case_of_every_letter():
    for char in map(chr, range(0x20000)):
        if char.swapcase() != char and not UNASSIGNED & {char, *char.swapcase()}:
            assert fold(char, 2) == fold(char.swapcase(), 2)


def test_version_2_changes_only_latin_and_greek_letters_apostrophes_and_what_persian_keyboards_give():
    kinds = "LATIN|TURNED|GREEK|MODIFIER LETTER|ARABIC LETTER (FARSI YEH|KEHEH)$|EXTENDED ARABIC-INDIC DIGIT"
    for char in set(fold(" ".join(map(chr, range(0x20000))))):
        if fold(char, 2) != fold(char, 1):
            assert re.match(kinds, unicodedata.name(char))


@pytest.mark.parametrize(
    ("version", "code"), [(3, "newer_version"), (0, "bad_version"), (True, "wrong_type"), ("2", "wrong_type")]
)
def test_an_unknown_version_is_refused(version, code):
    with pytest.raises(BoardRulesError) as raised:
        fold("cat", rules_version=version)
    assert raised.value.code == code
    assert "rules_version" in raised.value.message.replace(":", " ").split()
    assert raised.value.details.get("field", "rules_version") == "rules_version"


def test_version_1_is_the_default_so_a_word_list_that_read_still_reads():
    assert (fold("ʼ"), fold("ʼ", 2)) == ("ʼ", "")
    assert why_unguessable("ʼ") is None


def test_version_2_deletes_a_run_of_backticks_and_accents_whole():
    assert fold("a`\u0301`b", 2) == "ab"


@seeded
@given(texts)
def test_it_follows_the_spec_and_is_idempotent(text):
    assert fold(text) == fold_by_the_spec(text)
    assert fold(fold(text)) == fold(text)


@seeded
@given(texts, texts, st.sampled_from(sorted(IGNORED)))
def test_an_ignored_character_makes_no_difference_anywhere(before, after, ignored):
    assert fold(before + ignored + after) == fold(before + after)


@seeded
@given(texts, st.sampled_from(["NFC", "NFD", "NFKC", "NFKD"]))
def test_the_normal_form_makes_no_difference(text, form):
    # Overlines are punctuation, and go, although they decompose to a space and a mark, which would stay.
    text = "".join(
        char for char in text if char not in UNASSIGNED and char not in "\u2017\u203e\ufe49\ufe4a\ufe4b\ufe4c"
    )
    assert fold(unicodedata.normalize(form, text)) == fold(text)


def test_every_unassigned_code_point_passes_through():
    text = "".join(chr(point) for first, last in DATA["unassigned"] for point in range(first, last + 1))
    assert len(text) == 829_834  # Unicode 14.0 has 829,768 reserved code points and 66 noncharacters.
    assert fold(text) == text


def test_unassigned_code_points_are_kept_from_a_newer_normalisation():
    # On Python 3.11 they would pass through anyway, so `fold` alone cannot show where the ranges end.
    for first, last in DATA["unassigned"]:
        assert _tables().assigned_run.match(chr(first - 1))
        assert not _tables().assigned_run.search(chr(first) + chr(last))


def test_all_hangul_syllables_stay_apart_composed_or_not():
    syllables = "".join(map(chr, range(0xAC00, 0xD7A4)))
    assert fold(unicodedata.normalize("NFD", syllables)) == syllables


def test_the_data_is_frozen():
    digest = hashlib.sha256(json.dumps(DATA, sort_keys=True).encode()).hexdigest()
    assert digest == "ee77f7eec10624e39c303c03a39274406ebf2970b859f727a66ab92c2308c33f"
    digest = hashlib.sha256(json.dumps(DATA_2, sort_keys=True).encode()).hexdigest()
    assert digest == "edcd6d130af0f0cf7828102af00e8b90ba86d543ab62468b4f5b53d52af837ac"


def test_the_tool_reproduces_the_data_or_refuses_another_unicode():
    script = Path(__file__).parents[3] / "tools" / "folding_data.py"
    if unicodedata.unidata_version == DATA["unicode"]:
        assert json.loads(runpy.run_path(str(script))["render"]()) == DATA
        assert json.loads(runpy.run_path(str(script))["render_2"]()) == DATA_2
    else:
        with pytest.raises(SystemExit, match=r"Use Python 3\.11"):
            runpy.run_path(str(script), run_name="__main__")
