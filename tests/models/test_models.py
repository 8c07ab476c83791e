"""The models stand apart from the library, and the comparison with them can fail."""

import ast
from pathlib import Path

import pytest

from tests.models.labyrinth import Labyrinth
from tests.models.search import cannot_end, search
from tests.models.small import SETUPS


@pytest.mark.parametrize("name", ["table", "folding", "labyrinth", "motley_west", "paper_safari", "pix"])
def test_a_model_imports_nothing_from_the_library(name):
    tree = ast.parse(Path(__file__).with_name(f"{name}.py").read_text("utf-8"))
    imports = [ast.unparse(node) for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
    assert imports
    assert not [line for line in imports if "boardrules" in line]


class Leaks(Labyrinth):
    def view(self, seat):
        return super().view(seat) | {"solution": self.back}


class TellsAll(Labyrinth):
    def hide(self, event, seat):
        return event


class IgnoresKeys(Labyrinth):
    def answer(self, seat):
        return self.back[0]


class ForgivesStaleCalls(Labyrinth):
    def judge(self, action):
        return super().judge(action | {"hunt": None})


@pytest.mark.parametrize(
    ("model_type", "complaint"),
    [
        (Leaks, "The view of"),
        (TellsAll, "An event for"),
        (IgnoresKeys, "The events"),
        (ForgivesStaleCalls, "The verdict"),
    ],
)
def test_a_different_reading_of_the_rules_is_noticed(model_type, complaint):
    with pytest.raises(AssertionError, match=complaint):
        search(SETUPS["labyrinth-standard"]._replace(model_type=model_type))


def test_a_loop_with_no_way_out_cannot_end():
    # 0 leads to the end, 1, and to 2, which goes round with 3.
    assert cannot_end([set(), {0}, {0, 3}, {2}], ends=[1]) == {2, 3}
