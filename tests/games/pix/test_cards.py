import hashlib
import json
import pickle
import unicodedata
from collections import Counter
from importlib.resources import files

import attrs
import pytest

from boardrules.core import FormatError, parse_data
from boardrules.games.pix import setup
from boardrules.games.pix._folding import fold
from boardrules.games.pix._values import DECK_NAMES, Card, Side, built_in_deck

DECKS = files("boardrules.specs") / "pix" / "decks"
each_deck = pytest.mark.parametrize("name", DECK_NAMES)

# Logs name a deck and positions in it, so a deck that differs at all needs a new name.
DIGESTS = {
    "en": "067c07302653d3e162ed99df9adf90eeed6a213a159c1824007fdb041c47c629",
    "ko": "2838a2c8606ce2ea02d460d15268ce7c1225e13c71e22005f654cfd3080bd80a",
    "zh-Hant": "099fd76bb1cf837860748b031ecc0436dfef3512409a0801ce77fcc511893258",
}


def sides(name):
    return [side for card in built_in_deck(name) for side in (card.upper, card.lower)]


def answers(side):
    return [fold(text) for text in (side.subject, *side.aliases)]


@each_deck
def test_a_deck_is_frozen(name):
    text = json.dumps([attrs.astuple(side) for side in sides(name)])
    assert hashlib.sha256(text.encode()).hexdigest() == DIGESTS[name]


@each_deck
def test_a_deck_is_at_least_100_cards_in_the_json_form(name):
    assert len(built_in_deck(name)) >= 100
    assert parse_data(json.loads((DECKS / f"{name}.json").read_bytes()), tuple[Card, ...]) == built_in_deck(
        name
    )


@each_deck
def test_no_answer_or_hint_comes_twice(name):
    counts = Counter(text for side in sides(name) for text in (*answers(side), fold(side.hint)))
    assert [text for text, count in counts.items() if count > 1] == []


@each_deck
def test_no_hint_gives_an_answer_away(name):
    assert [side for side in sides(name) if any(answer in fold(side.hint) for answer in answers(side))] == []


@each_deck
def test_texts_are_short_and_tidy(name):
    for side in sides(name):
        for text in (side.subject, side.hint, *side.aliases):
            assert fold(text)
            assert len(text) <= 50
            assert text.isprintable()
            assert text == " ".join(unicodedata.normalize("NFC", text).split())


@pytest.mark.parametrize(("name", "encoding"), [("en", "ascii"), ("ko", "euc-kr"), ("zh-Hant", "big5")])
def test_subjects_and_hints_keep_to_the_everyday_characters_of_their_language(name, encoding):
    for side in sides(name):
        for text in (side.subject, side.hint):
            assert text.encode(encoding, "replace").decode(encoding) == text
            assert text.isascii() == (name == "en")


@pytest.mark.parametrize(
    ("name", "subject", "guess"),
    [
        ("en", "airplane", "Aeroplane"),
        ("en", "truck", "lorry"),
        ("en", "mustache", "moustache"),
        ("ko", "달걀", "계란"),
        ("ko", "텔레비전", "tv"),
        ("zh-Hant", "貓", "猫"),
        ("zh-Hant", "腳踏車", "自行车"),
    ],
)
def test_the_usual_other_names_count(name, subject, guess):
    (side,) = (side for side in sides(name) if side.subject == subject)
    assert fold(guess) in answers(side)


def test_the_names_are_those_of_the_files():
    assert sorted(file.name for file in DECKS.iterdir()) == [f"{name}.json" for name in DECK_NAMES]


def test_a_deck_is_read_once():
    assert built_in_deck("en") is built_in_deck("en")


@pytest.mark.parametrize(("name", "advice"), [("zh-hant", '"zh-Hant"'), ("../folding/vectors", "en, ko")])
def test_an_unknown_deck_is_refused(name, advice):
    with pytest.raises(FormatError, match=advice) as caught:
        setup(4, seed="s", rules={"deck": name})
    assert caught.value.code == "unknown_word"


def test_a_card_is_a_value():
    card = Card(Side("cat", "purrs", ("kitten",)), Side("sun", "shines"))
    assert {pickle.loads(pickle.dumps(card))} == {card}
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        card.upper = card.lower
