"""The JavaScript port, on Node."""

import shlex
import shutil
from pathlib import Path

import pytest

from boardrules import write_log
from boardrules.conformance import cases, read_cases
from tests.support import ROOT, bot_game

pytestmark = pytest.mark.heavy


def test_it_passes_every_case_and_agrees_in_random_games(run):
    ran = run(
        "conform", "--command", shlex.join(["node", str(ROOT / "examples/js-port/port.js")]), "--random", 20
    )
    assert (ran.status, ran.out.splitlines()[-1]) == (0, f"{len(cases('paper-safari'))} passed, 0 failed")
    assert "20 random games of paper-safari: no difference." in ran.err


WINNERS = "this.seats.filter((seat) => sums[seat] === Math.min(...sums))"
FIRST_SEAT_WINS = "[sums.indexOf(Math.min(...sums))]"


def test_a_tie_break_mistake_is_found_from_one_long_log(run):
    shutil.copytree(ROOT / "examples/js-port", "examples/faulty")
    Path("specs").symlink_to(ROOT / "specs")  # The port reads its decks from there.
    rules = Path("examples/faulty/rules.js")
    rules.write_text(rules.read_text(encoding="utf-8").replace(WINNERS, FIRST_SEAT_WINS), encoding="utf-8")
    faulty, correct = (
        "node examples/faulty/port.js",
        shlex.join(["node", str(ROOT / "examples/js-port/port.js")]),
    )

    match = bot_game("paper-safari", 3, seed="long", rules={"tokens_to_win": 10})
    write_log(match, "long.jsonl")
    first_tie = next(
        line
        for line, move in enumerate(match.moves, 2)
        for event in move.events
        if event.type == "round_ended" and event.sums.count(min(event.sums)) > 1
    )
    assert len(match.moves) > first_tie > 500

    ran = run("conform", "long.jsonl", "--command", faulty, "--strict")
    assert ran.status == 1
    assert ran.out.startswith(f"long.jsonl [PS-6.3]: wrong at line {first_tie}: ")
    (case,) = read_cases("difference.json")
    assert (case.rules, len(case.steps) < first_tie) == (("PS-6.3",), True)
    assert run("conform", "difference.json", "--command", faulty).status == 1
    assert run("conform", "difference.json", "--command", correct, "--strict").status == 0
