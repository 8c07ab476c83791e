"""The port in tools/mistakes is right, and each mistake planted in it can be seen through the protocol."""

import shlex
import subprocess
import sys
from dataclasses import replace

import pytest

from boardrules.conformance import CommandPort, cases, check_case
from tools.mistakes.__main__ import examine
from tools.mistakes.planting import RIGHT_PORT, SPECS, load, planted, replies

pytestmark = pytest.mark.heavy

WITNESSED, LATE = [*load("first"), *load("fresh")], load("late")
MISTAKES = WITNESSED + LATE


@pytest.fixture(autouse=True)
def _quick_start(monkeypatch):
    # Node reads any extra certificates at each start, which more than doubles the time. The port needs none.
    monkeypatch.delenv("NODE_EXTRA_CA_CERTS", raising=False)


@pytest.fixture(scope="module")
def right_replies():
    # One process serves for all, since each witness starts a new match.
    answers = iter(replies(RIGHT_PORT, [request for mistake in WITNESSED for request in mistake.witness]))
    return {mistake.id: [next(answers) for _ in mistake.witness] for mistake in WITNESSED}


def test_the_right_port_passes_every_case(tmp_path):
    command = [sys.executable, "-m", "boardrules", "conform", "--command", shlex.join(RIGHT_PORT)]
    command += ["--strict", "--random", "2"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("mistake", WITNESSED, ids=lambda mistake: mistake.id)
def test_a_witness_ends_at_the_first_wrong_reply(mistake, right_replies):
    right = right_replies[mistake.id]
    with planted(mistake) as command:
        wrong = replies(command, mistake.witness)
    assert wrong[:-1] == right[:-1]
    assert wrong[-1] != right[-1]


@pytest.mark.parametrize("mistake", LATE, ids=lambda mistake: mistake.id)
def test_a_mistake_in_late_play_fails_a_case_that_plays_a_whole_game(mistake):
    whole_games = [case for case in cases(mistake.game) if "/whole-game-" in case.id]
    with planted(mistake) as command, CommandPort(command) as port:
        results = (check_case(case, port) for case in sorted(whole_games, key=lambda case: len(case.steps)))
        failure = next(result for result in results if not result)
    # Without a refusal, the port may crash. It must have played until then, or the mistake is a syntax error.
    assert failure.status in ("wrong", "crashed")
    assert failure.step > 1


def test_a_maze_that_wraps_is_caught_and_blamed_on_the_rule_of_steps():
    finding = examine(next(mistake for mistake in MISTAKES if mistake.id == "labyrinth/maze-wraps"))
    assert (finding.caught_by, finding.suspects[0]) == ("cases", "LAB-3.3")


def test_each_mistake_has_its_own_id_and_names_rules_of_its_game():
    assert len({mistake.id for mistake in MISTAKES}) == len(MISTAKES)
    for mistake in MISTAKES:
        text = "".join((SPECS / name / "RULES.md").read_text("utf-8") for name in ("core", mistake.game))
        assert mistake.rules, mistake.id
        assert all(f"**{rule}**" in text for rule in mistake.rules), mistake.id


@pytest.mark.parametrize("old", ["not in the port", "const "])
def test_a_mistake_must_name_one_place(old):
    with pytest.raises(ValueError, match="once"), planted(replace(MISTAKES[0], old=old)):
        pass
