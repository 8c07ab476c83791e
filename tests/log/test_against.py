"""`verify --against`: what a record states is checked against the log, and what it leaves out is not."""

import json
from functools import cache
from pathlib import Path
from random import Random
from unicodedata import normalize

import attrs
import pytest

from boardrules import Match, ReplayError, get_game, to_data, write_log
from boardrules.bots import random_action
from boardrules.games import pix
from boardrules.games.pix._values import built_in_deck
from boardrules.log._against import StatedRecord
from boardrules.log._record import record_lines
from tests.support import error_of

OUTLAW = {"type": "outlaw", "hat": "red", "scarf": "red", "armed": False}
BOUNTY = {"type": "bounty", "shows": "hat", "color": "red", "reward": 1000}
CARDS = [
    {side: {"subject": f"{side} {number}", "hint": "thing"} for side in ("upper", "lower")}
    for number in range(5)
]

# For each option of each game: its value in the log, which is not the default, and another value.
OPTIONS = {
    "paper-safari": {
        "edition": ("full", "basic"),
        "deck": ([*range(30), "wild"], [*range(30), "wild", "wild"]),
        "first": (1, 0),
        "tokens_to_win": (1, 2),
        "turn_limit": (3, None),
    },
    "motley-west": {
        "deck": ([OUTLAW, BOUNTY] * 4, [OUTLAW, BOUNTY] * 4 + [BOUNTY]),
        "first": (1, 0),
        "lost_fame": ("discard", "pool"),
        "last_call": (True, False),
    },
    "labyrinth": {
        "deck": ([["ET"], ["ETT"]] * 9, [["ET"], ["ETT"]] * 9 + [["TE"]]),
        "first": (1, 0),
        "handicaps": (["no_keys", "none", "none", "green_key"], None),
    },
    "pix": {"deck": (CARDS[:4], CARDS), "rounds": (1, 2), "timer_ms": (60_000, 30_000)},
}
EACH_OPTION = [(name, option) for name, options in OPTIONS.items() for option in options]


@cache
def played(name, standard=False):
    rules = {} if standard else {option: value for option, (value, _) in OPTIONS[name].items()}
    match, rng = Match.start(name, ["Ana", "Bo", "Zoë", "민수"], seed="against", rules=rules), Random(0)
    while len(match.actions) < 16 and (action := random_action(match, rng)):
        match = match.play(action)
    return match


def lines_of(match, seat=0, **header):
    first, *rest = map(json.loads, record_lines(match, seat))
    return [first | header, *rest]


def save(lines):
    Path("record.jsonl").write_text("\n".join(map(json.dumps, lines)), encoding="utf-8")
    return "record.jsonl"


def check(lines, match):
    return StatedRecord(save(lines), None).check_against(match)


def path_of_difference(lines, match):
    error = error_of(ReplayError, check, lines, match)
    assert error.code == "diverged"
    return error.details["path"]


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_every_option_is_tried():
    for name, options in OPTIONS.items():
        assert options.keys() == attrs.fields_dict(get_game(name).rules_type).keys()


@pytest.mark.parametrize(("name", "option"), EACH_OPTION)
def test_an_option_is_checked_only_if_it_is_stated(name, option):
    match, (true, false) = played(name), OPTIONS[name][option]
    assert check(lines_of(match, rules={option: true}), match).events == match.events_for(0)
    path = path_of_difference(lines_of(match, rules={option: false}), match)
    assert path[:3] == ["set-up", "rules", option]


@pytest.mark.parametrize("name", OPTIONS)
def test_a_deck_is_compared_by_its_cards(name):
    custom, standard, deck = played(name), played(name, standard=True), OPTIONS[name]["deck"][0]
    check(lines_of(custom, rules={"deck": deck[::-1]}), custom)
    check(lines_of(standard, rules={"deck": []}), standard)
    named = to_data(standard.rules)["deck"]
    for stated, match in ((named, custom), (deck, standard)):
        assert path_of_difference(lines_of(match, rules={"deck": stated}), match) == [
            "set-up",
            "rules",
            "deck",
        ]


def test_two_ways_to_write_the_same_thing_agree():
    match = played("pix", standard=True)
    check(lines_of(match, rules={"rounds": 4, "deck": to_data(built_in_deck("en"))}), match)
    match = played("labyrinth", standard=True)
    check(lines_of(match, rules={"handicaps": ["none"] * 4}), match)
    match = played("labyrinth")
    lines = lines_of(match, rules={"deck": [["et"], ["ett"]] * 9, "first": None})
    check([line | {"maze": [line["maze"][0].lower()]} if "maze" in line else line for line in lines], match)


def test_the_rules_version_is_checked_only_if_it_is_stated():
    match = played("pix")
    header, *rest = lines_of(match)
    assert header.pop("rules_version") == 2
    check([header, *rest], match)
    assert path_of_difference(lines_of(match, rules_version=1), match) == ["set-up", "rules_version"]


def test_names_are_compared_without_case_and_unicode_form():
    match = played("pix")
    for players in (4, [normalize("NFD", name).upper() for name in match.players]):
        check(lines_of(match, players=players), match)
    assert path_of_difference(lines_of(match, players=["Ana", "Bo", "Zoe", "민수"]), match) == ["players", 3]


@pytest.mark.parametrize("name", OPTIONS)
def test_a_field_is_checked_only_if_it_is_stated(name):
    match = played(name)
    lines = lines_of(match)
    assert check([lines[0], *({"type": line["type"]} for line in lines[1:])], match).view == match.view(0)
    for index in {line["type"]: index for index, line in enumerate(lines[1:], 1)}.values():
        for field in lines[index].keys() - {"type"}:
            if lines[index][field] is not None:  # Null is a wrong value for any such field.
                assert path_of_difference([*lines[:index], lines[index] | {field: None}], match)[2] == field


def test_a_record_may_not_skip_a_move():
    match = played("motley-west")
    lines = lines_of(match)
    for index in range(2, len(lines) - 2):
        error_of(ReplayError, check, [*lines[:index], *lines[index + 1 :]], match)


def test_the_command_accepts_a_pix_record_with_some_times_or_none(run):
    match = Match.start("pix", 4, seed=1).play(pix.StartRound(0, "upper", at=1_000))
    match = match.play(pix.Build(0, ["#"], at=20_000)).play(pix.Build(1, ["#"], at=45_000))
    write_log(match, "log.jsonl")
    start = [lines_of(match, None)[0], {"type": "round_started", "seat": 0, "side": "upper"}]
    start.append({"type": "built", "seat": 0})
    for time in ({}, {"at": 45_000}):
        ran = run("verify", "log.jsonl", "--against", save([*start, {"type": "built", "seat": 1} | time]))
        assert (ran.status, "It agrees with the record, which has 3 moves." in ran.out) == (0, True)
    [entry] = json.loads(run("verify", "log.jsonl", "--against", save(start), "--json").out)["logs"]
    assert (entry["actions"], entry["record_actions"]) == (3, 2)
    ran = run("verify", "log.jsonl", "--against", save([*start, {"type": "built", "seat": 1, "at": 5}]))
    assert ran.status == 1
    assert 'line 4 differs from move 3. Player 2\'s "built", at' in ran.out


def test_the_command_refuses_another_deck(run):
    match = played("paper-safari")
    write_log(match, "log.jsonl")
    rules = to_data(match.rules)
    rules["deck"][rules["deck"].index(to_data(match.events[1].deck[-1]))] = 99  # Nobody has seen this card.
    ran = run("verify", "log.jsonl", "--against", save(lines_of(match, rules=rules)))
    assert ran.status == 1
    assert "Of the card 99, the record has 1 but the log has 0." in ran.out


@pytest.mark.parametrize(
    ("last", "status"), [({"type": "flipped", "seat": 9, "slot": 0, "card": 1}, 1), ([], 2)]
)
def test_a_bad_record_is_reported_with_its_own_name_and_line(run, last, status):
    match = played("paper-safari")
    write_log(match, "log.jsonl")
    ran = run("verify", "log.jsonl", "--against", save([*lines_of(match)[:2], last]))
    assert (ran.status, "record.jsonl: line 3: " in ran.err) == (status, True)
