"""The cases that play whole games come from the naive models, and catch mistakes in late play."""

import pytest

from boardrules import IllegalAction, game_names, get_game
from boardrules.conformance import cases, check_case, read_cases, refusals
from tools.whole_games.__main__ import files


def test_the_files_hold_what_the_models_answer():
    for path, played in files().items():
        assert read_cases(path) == played


@pytest.mark.parametrize("name", game_names())
def test_each_refusal_occurs_in_the_second_half_of_a_whole_game(name):
    (case,) = (case for case in cases(name) if case.id == f"{name}/whole-game-every-refusal")
    late = {step.error.code for step in case.steps[len(case.steps) // 2 :] if step.error}
    assert late >= {refusal.code for refusal in refusals(name)}


def test_refusing_the_current_hunt_from_the_second_hunt_on_fails_a_case(monkeypatch):
    rules = type(get_game("labyrinth"))
    decide = rules.decide

    def faulty(self, state, action):
        if getattr(action, "hunt", None) == self.view(state, None).hunt > 1:
            raise IllegalAction("stale_hunt", "That hunt is over.", rule="LAB-4.7")
        return decide(self, state, action)

    (case,) = (case for case in cases("labyrinth") if case.id == "labyrinth/whole-game-two-seats")
    assert check_case(case)
    monkeypatch.setattr(rules, "decide", faulty)
    assert "must be accepted, but was refused" in check_case(case).message
