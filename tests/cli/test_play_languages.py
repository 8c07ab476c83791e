"""`play` and `replay` with --language."""

import re
from pathlib import Path

import pytest

from boardrules import Match, read_log, write_log
from tests.cli.test_play import TRIES
from tests.support import bot_game

# Words that stay in English: what a person types, the command that replays the game, and a rule's id.
TYPED = """
flip draw deck discard peek swap call slap accuse pass start start_round upper lower build guess
Enter timeout accept help look quit xyz cat boardrules replay html game language jsonl ko zh Hant
labyrinth motley west paper safari pix CORE LAB MW PS PIX
"""
MISTAKES = ["help", "xyz", "flip xyz xyz", "swap xyz", "call xyz", "accuse xyz", "build xyz", "look"]


def english_in(text):
    # These two are magnets, drawn as text.
    return set(re.findall("[A-Za-z_]{2,}", text)) - set(TYPED.split()) - {"RR", "vv"}


@pytest.mark.parametrize("language", ["ko", "zh-Hant"])
@pytest.mark.parametrize("name", TRIES)
def test_a_game_played_and_replayed_shows_no_english(run, name, language):
    short = {"paper-safari": ["-o", "tokens_to_win=1", "-o", "edition=full"], "pix": ["-o", "rounds=1"]}
    lines = "\n".join(MISTAKES + TRIES[name] * 400)
    ran = run("play", name, "--seed", 1, "--language", language, *short.get(name, ()), stdin=lines)
    assert (ran.status, ran.err) == (0, "")
    assert read_log(f"{name}-1.jsonl").is_over
    assert english_in(ran.out) == set()
    ran = run("replay", f"{name}-1.jsonl", "--reveal", "--language", language)
    assert (ran.status, english_in(ran.out)) == (0, set())


def test_a_game_without_bots_uses_the_deck_of_its_language_by_default(run):
    run("play", "pix", "--players", 4, "--language", "ko")
    run("play", "pix", "--players", 4, "--language", "ko", "-o", "deck=en")
    assert [read_log(f"pix-{number}.jsonl").rules.deck for number in (1, 2)] == ["ko", "en"]


def test_the_page_and_an_illegal_line_are_in_the_language(run):
    write_log(Match.start("labyrinth", ["Ana", "Bo"]), "game.jsonl")
    with open("game.jsonl", "a") as log:
        log.write('{"type": "draw", "seat": 1}\n')
    ran = run("replay", "game.jsonl", "--language", "zh-Hant", "--html", "game.html")
    assert ran.status == 1
    assert "第 2 行：現在輪到 Ana 抽牌，請 Bo 稍候。（規則 LAB-2.3）" in ran.err
    assert "牌已洗好並蓋上。" in Path("game.html").read_text(encoding="utf-8")


def test_an_unknown_language_is_refused_before_anything_is_written(run):
    write_log(bot_game("labyrinth"), "game.jsonl")
    for words in (["play", "labyrinth"], ["replay", "game.jsonl"]):
        ran = run(*words, "--language", "zh")
        assert (ran.status, ran.out) == (2, "")
        assert "Use one of: en, ko, zh-Hant." in ran.err
    assert [path.name for path in Path().iterdir()] == ["game.jsonl"]
