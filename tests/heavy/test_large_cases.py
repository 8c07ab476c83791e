"""Games that reach the real limits of a file of cases."""

import pytest

from boardrules import FormatError, write_log
from boardrules.conformance import case_from, read_cases, write_cases
from tests.conformance.test_logs import tie
from tests.support import bot_game, error_of

pytestmark = pytest.mark.heavy


def test_viewers_are_also_left_out_to_keep_the_file_within_its_size(tmp_path):
    path, match = tmp_path / "case.json", tie().after(2)
    write_cases([whole := case_from(match, id="x", about="x")], path)
    about = "x" * (2**24 - path.stat().st_size + 2)  # This makes the file one byte too large.
    write_cases([case_from(match, id="x", about=about)], path)
    assert (len(whole.steps), len(read_cases(path)[0].steps)) == (12, 9)


def test_a_log_that_is_too_long_for_a_case_can_still_be_run(run):
    match = bot_game("paper-safari", max_actions=10_001, rules={"tokens_to_win": 999})
    assert error_of(FormatError, lambda: case_from(match, id="long")).code == "too_large"
    write_log(match, "long.jsonl")
    ran = run("conform", "long.jsonl", "--checks", "outcomes")
    assert (ran.status, "no difference in the set-up and 10" in ran.out) == (0, True)
