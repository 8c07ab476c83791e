"""The catalogues are whole, no English shows through them, and no language is global."""

import copy
import pickle
import re
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random
from typing import get_args
from xml.etree import ElementTree

import attrs
import pytest

import boardrules
from boardrules import LANGUAGES, FormatError, Match, game_names, get_game, read_log, to_data
from boardrules.bots import rules_for_bots
from boardrules.core import Refusals
from boardrules.games import paper_safari as safari
from boardrules.log import replay_page, tell
from boardrules.render import announce_winners
from high_card import GAME as HIGH_CARD
from tests.support import ROOT, bot_game, error_of
from tools import translations

FOREIGN = ["ko", "zh-Hant"]
GAMES = ["labyrinth", "motley-west", "paper-safari", "pix"]
OPTIONS = {
    "labyrinth": {"handicaps": ["no_keys", "green_key"]},
    "motley-west": {"last_call": True},
    "paper-safari": {"edition": "full", "tokens_to_win": 1},
    "pix": {"deck": "ko", "rounds": 1},
}


def english_in(*texts):
    return set(re.findall("[A-Za-z]{2,}", " ".join(texts)))


@pytest.mark.parametrize("domain", translations.DOMAINS)
def test_no_translation_is_missing_or_stale_or_has_other_places(domain):
    assert list(translations.faults(domain)) == [], (
        "Run python -m tools.translations, and mend what it lists."
    )


@pytest.fixture
def locale(tmp_path, monkeypatch):
    """A copy of the Korean catalogues, beside a source that has the template's messages."""
    folder = shutil.copytree(translations.LOCALE, tmp_path / "locale", ignore=shutil.ignore_patterns("zh-*"))
    template = translations.read(folder / "words.pot")
    monkeypatch.setattr(translations, "extract", lambda domain: template)
    return folder


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"{name} 님이 패스합니다."', '""', "ko/words.po: missing: '{name} passes.'"),
        ('msgid "{name} passes."', 'msgid "{name} folds."', "ko/words.po: stale: '{name} folds.'"),
        (
            'msgid "{name} passes."',
            '#, fuzzy\nmsgid "{name} passes."',
            "ko/words.po: stale: '{name} passes.'",
        ),
        ("{name} 님이 패스합니다", "{who} 님이 패스합니다", "ko/words.po: other places: '{name} passes.'"),
        ("{name} 님이 패스합니다", "{name 님이 패스합니다", "ko/words.po: other places: '{name} passes.'"),
        ("{by:name} 님은", "{by} 님은", "ko/words.po: other places: '{by:name} cannot act for {seat:name}.'"),
        ("님이 패스합니다", "님이 넘깁니다", "ko/words.mo: stale"),
    ],
)
def test_the_check_finds_each_kind_of_fault(locale, old, new, fault):
    path = locale / "ko/words.po"
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    assert fault in translations.faults("words", locale)


def test_a_new_language_needs_no_code(tmp_path):
    package = shutil.copytree(ROOT / "src/boardrules", tmp_path / "boardrules")
    shutil.copytree(ROOT / "specs", package / "specs")
    french = translations.read(package / "locale/words.pot")
    french["Take the discard"].string = "Prendre la carte"
    (package / "locale/fr").mkdir()
    (package / "locale/fr/words.mo").write_bytes(translations.compiled(french))
    program = """
from boardrules import LANGUAGES, Match, bots
match = Match.start("paper-safari", 2)
assert "fr" in LANGUAGES and match.svg(0, language="fr") and bots.rules_for_bots("pix", language="fr")
assert match.label({"type": "draw", "seat": 0, "source": "discard"}, language="fr") == "Prendre la carte"
"""
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)


TAGS = {
    "en": "EN en-US en-gb en_GB.UTF-8 en_IE@euro en_IE.ISO-8859-15@euro C C.UTF-8 POSIX",
    "ko": "KO ko-KR ko-kr ko_KR ko_KR.eucKR ko-Kore-KR ko-KR-u-ca-dangi",
    "zh-Hant": "zh-hant zh_Hant zh-TW zh_TW.Big5 zh-hk zh-MO zh-Hant-TW zh-Hant-CN zh-TW-x-private",
}


@pytest.mark.parametrize("language", TAGS)
def test_a_tag_means_its_language_however_it_is_written(language):
    assert {boardrules.check_language(tag) for tag in TAGS[language].split()} == {language}


@pytest.mark.parametrize(
    "tag",
    ["zh", "zh-CN", "zh_SG", "zh-hans", "zh-Hans-TW", "kok", "eng", "ko-", "en-US,ko", "\u212ao", "ko\n"],
)
def test_a_tag_of_another_language_is_refused(tag):
    assert error_of(FormatError, boardrules.check_language, tag).details["word"] == tag


@pytest.mark.parametrize(("tag", "language"), [("EN", "en"), ("ko_KR.UTF-8", "ko"), ("zh-TW", "zh-Hant")])
def test_every_call_and_command_takes_a_tag(run, tag, language):
    match, flip = Match.start("motley-west", 3, seed=1), {"type": "flip", "seat": 1}

    def texts(language):
        Path("g.jsonl").unlink(missing_ok=True)
        return [
            match.check(flip).message_in(language),
            match.label(flip, language=language),
            match.svg(0, language=language),
            match.game.guide(language=language),
            match.game.in_language(language).language,
            list(tell(match, reveal=True, language=language)),
            next(tell(match)).snapshot(match.players, language),
            replay_page(match, language=language),
            announce_winners(match.players, [0, 1], language=language),
            rules_for_bots("pix", language=language),
            run("play", "pix", "--players=4", "--seed=1", "--log=g.jsonl", "--language", language).out,
            read_log("g.jsonl"),
            run("replay", "g.jsonl", "--language", language).out,
        ]

    assert texts(tag) == texts(language)


def test_the_languages_and_an_unknown_one():
    assert boardrules.LANGUAGES == ("en", "ko", "zh-Hant")
    for match in (Match.start("paper-safari", 2), Match.start(HIGH_CARD, 2)):
        action = match.legal_actions(0)[0]
        for word in ("fr", "zh-CN", "../ko", "", None, ["ko"]):
            errors = [
                error_of(FormatError, match.check(action, by=1).message_in, word),
                error_of(FormatError, match.label, action, language=word),
                error_of(FormatError, match.game.guide, language=word),
                error_of(FormatError, list, tell(match, language=word)),
            ]
            assert {error.code for error in errors} == {"unknown_word"}


@pytest.mark.parametrize("name", GAMES)
def test_a_whole_game_shows_no_english(name):
    match = bot_game(name, seed="1", rules=OPTIONS[name])
    assert match.is_over
    typed = english_in(*(getattr(action, "text", "") for action in match.actions))
    for language in FOREIGN:
        texts = [match.label(action, language=language) for action in set(match.actions)]
        for scene in tell(match, 0, reveal=True, language=language):
            texts += [*scene.sentences, *scene.hidden]
        for number in range(0, len(match.moves) + 1, len(match.moves) // 8):
            then = match.after(number)
            tries = match.game.candidate_actions(then.state, Random(number))
            texts += [refusal.message_in(language) for each in tries if (refusal := then.check(each))]
        assert english_in(*texts) <= typed


@pytest.mark.parametrize("name", GAMES)
def test_a_guide_labels_every_option_and_draws_its_key(name):
    game = get_game(name)
    options = game.schema("rules")["$defs"]["Rules"]["properties"]

    def words(schema):
        parts = [*schema.get("anyOf", []), *filter(None, [schema.get("items")])]
        return [*schema.get("enum", []), *(word for part in parts for word in words(part))]

    wanted = {*options, *(f"{option}.{word}" for option in options for word in words(options[option]))}
    wanted -= {"deck.elephant", "deck.tarzan", "deck.wild"}  # Cards in a list, which no form offers.
    for language in LANGUAGES:
        guide = game.guide(OPTIONS[name], language=language)
        assert set(guide.options) == wanted
        assert 4 <= len(guide.lines) <= 10
        assert guide.from_memory == (name == "motley-west")
        drawn = [text for picture, _ in guide.key for text in ElementTree.fromstring(picture).itertext()]
        assert drawn
        english = english_in(guide.title, *guide.lines, *guide.options.values(), *drawn)
        assert bool(english) == (language == "en")


@pytest.mark.parametrize("name", GAMES)
def test_a_guide_has_a_summary_and_a_prompt_for_each_action_that_a_person_can_make(name):
    game = get_game(name)
    for language in LANGUAGES:
        guide = game.guide(language=language)
        assert set(guide.prompts) == {kind.type for kind in get_args(game.action_type)} - {"timeout"}
        for sentence in (guide.summary, *guide.prompts.values()):
            assert sentence
            assert bool(english_in(sentence)) == (language == "en")


def test_a_guide_follows_the_options():
    basic, full = (
        " ".join(safari.GAME.guide(safari.Rules(edition=each)).lines) for each in ("basic", "full")
    )
    assert "column" in full
    assert "column" not in basic
    assert safari.GAME.guide({"tokens_to_win": 1}).lines[-1] == "The first to 1 token wins."


def test_stories_in_two_languages_can_be_read_in_turns():
    match = bot_game("labyrinth", max_actions=6)
    together = zip(*(tell(match, language=language) for language in LANGUAGES), strict=True)
    assert list(zip(*together, strict=True)) == [tuple(tell(match, language=each)) for each in LANGUAGES]
    assert match.game.language == "en"


def test_a_refusal_is_worded_only_when_read_and_travels_whole():
    class Unprintable:
        def __format__(self, spec):
            raise ZeroDivisionError

    unread = Refusals({"odd": "{count} is odd."})("odd", "X-1", count=Unprintable())
    error_of(ZeroDivisionError, str, unread)

    refusal = Match.start("labyrinth", ["ana", "Bo"]).check({"type": "draw", "seat": 1}, by=0)
    for each in (pickle.loads(pickle.dumps(refusal)), copy.deepcopy(refusal), refusal):
        assert each.message_in("ko") == "ana 님은 Bo 님을 대신할 수 없습니다."
        assert str(each) == each.message_in("en") == to_data(each)["message"] == "ana cannot act for Bo."
        assert each.args == ("wrong_sender", "ana cannot act for Bo.")


def test_a_refusal_can_name_a_seat_that_nobody_has():
    refusal = Match.start("labyrinth", 2).check({"type": "draw", "seat": -1}, by=0)
    assert refusal.message_in("zh-Hant") == "玩家 1 不能代替 -1 號座位的玩家 行動。"


def test_a_game_in_another_package_stays_in_its_own_words():
    assert HIGH_CARD.name not in game_names()
    match = Match.start(HIGH_CARD, 2, seed=1)
    assert list(tell(match, reveal=True, language="ko")) == list(tell(match, reveal=True))
    refusal = match.check({"type": "keep", "seat": 1})  # Paper Safari has the same message, translated.
    assert refusal.message_in("ko") == "Player 2 must wait: it is Player 1's turn."
    assert match.label({"type": "redraw", "seat": 0}, language="ko") == "Redraw"
    assert (HIGH_CARD.guide(language="ko").title, HIGH_CARD.guide().lines) == (HIGH_CARD.title, ())


def test_a_subclass_keeps_its_own_narration_and_its_settings():
    @attrs.frozen
    class Terse(safari.PaperSafari):
        name, title = "terse", "Terse Safari"
        mark: str

        def narrate(self, event, view, names):
            return event.type + self.mark

    match = Match.start(Terse("!"), 2)
    assert next(tell(match, language="ko")).sentences == ("setup!", "dealt!")
    assert match.game.guide(language="ko").title == "Terse Safari"


@pytest.mark.parametrize(
    ("name", "action", "label"),
    [
        ("labyrinth", {"type": "call", "count": 5}, "Call 5"),
        ("motley-west", {"type": "accuse", "suspects": [0, 2]}, "Accuse Ana and Cy"),
        ("motley-west", {"type": "accuse", "suspects": [-1, 99]}, "Accuse seat -1 and seat 99"),
        ("paper-safari", {"type": "draw", "source": "discard"}, "Take the discard"),
        ("paper-safari", {"type": "swap", "slot": 5}, "Swap with the bottom right"),
        ("paper-safari", {"type": "flip", "slot": -1}, "Flip the slot -1"),
        ("pix", {"type": "build", "picture": []}, "Done"),
        ("pix", {"type": "guess", "text": ""}, "Guess"),
        ("pix", {"type": "guess", "text": "{name}\x1b"}, 'Guess "{name}\\x1b"'),
    ],
)
def test_a_label_never_judges(name, action, label):
    assert Match.start(name, ["Ana", "Bo", "Cy", "Di"]).label({"seat": 1, **action}) == label
