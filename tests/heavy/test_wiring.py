"""mypy notices a game that is wired wrongly."""

import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT

pytestmark = pytest.mark.heavy

# The file, what stands there, the mistake, and mypy's complaint.
MISTAKES = [
    (
        "_rules",
        "self._peeked(state, event)",
        "self._swung(state, event)",
        '"_swung" of "Referee" has incompatible',
    ),
    ("_rules", "case Reshuffled():", "case Reshuffled() if state.turns:", '"assert_never" has incompatible'),
    ("_rules", "[State, Action, Event, View,", "[State, Event, Action, View,", '"decide" is incompatible'),
    ("_rules", "deck=state.deck[1:]", "dekc=state.deck[1:]", 'Unexpected keyword argument "dekc"'),
    ("_words", "def _sentences(", "def _sentenses(", 'abstract attribute "_sentences"'),
    ("_pictures", "def is_milestone(self, ", "def is_milestone(", '"is_milestone" incompatible'),
]


def test_each_mistake_is_reported(tmp_path):
    shutil.copytree(ROOT / "src/boardrules", tmp_path / "src/boardrules")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for name, right, wrong, _ in MISTAKES:
        path = tmp_path / f"src/boardrules/games/paper_safari/{name}.py"
        assert right in path.read_text("utf-8")
        path.write_text(path.read_text("utf-8").replace(right, wrong), "utf-8")
    report = subprocess.run(
        [sys.executable, "-m", "mypy"], cwd=tmp_path, capture_output=True, text=True
    ).stdout
    assert [complaint for *_, complaint in MISTAKES if complaint not in report] == [], report
