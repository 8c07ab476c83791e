"""The public surface is deliberate: it is written down, documented, and typed for its users."""

import inspect
import subprocess
import sys
from importlib import import_module

import grimp
import pytest

from tests.support import ROOT

# One line a module: its name, and then its public names. A released name never leaves this file.
PUBLIC = {
    name: names
    for name, *names in map(str.split, (ROOT / "tests/stored/public.txt").read_text().splitlines())
}


@pytest.mark.parametrize("name", PUBLIC)
def test_the_public_names_are_those_written_down_and_have_docstrings(name):
    module = import_module(name)
    assert sorted(module.__all__) == PUBLIC[name]
    for value in (getattr(module, each) for each in module.__all__):
        if inspect.isclass(value) or inspect.isfunction(value):
            assert value.__doc__, value


def test_every_module_without_an_underscore_is_written_down():
    paths = (
        path.relative_to(ROOT / "src").with_suffix("") for path in (ROOT / "src/boardrules").rglob("*.py")
    )
    names = {".".join(path.parts).removesuffix(".__init__") for path in paths}
    assert {name for name in names if "._" not in name} - {"boardrules.games", "boardrules.adapters"} == set(
        PUBLIC
    )


USER = """
from typing import assert_type
from boardrules import Game, Match, get_game, read_log
from boardrules.games import paper_safari as safari

match = Match.start(safari.GAME, players=["Ana", "Bo"], seed="demo", rules=safari.Rules(first=1))
match = match.play(safari.Flip(seat=0, slot=2)).play({"type": "flip", "seat": 1, "slot": 0}, by=1)
assert_type(match, safari.Match)
assert_type(match.view(0).grids, tuple[tuple[safari.Card | None, ...], ...])
assert_type(match.state, safari.State)
assert_type(match.svg(0, language="ko"), str | None)
assert_type(match.actions[0], safari.Action)
assert_type(read_log("game.jsonl", game=safari.GAME).view(None), safari.View)
assert_type(safari.reduce(safari.from_events(safari.setup(2, seed=1)), safari.Discard(0)), safari.State)
match.view(0).maze  # type: ignore[attr-defined]
bare: Match = Match.start("pix", 4)
game: Game = get_game("pix")
"""


def test_mypy_knows_the_types_in_a_users_program_and_the_examples(tmp_path):
    (tmp_path / "user.py").write_text(USER)
    examples = ["examples/event_store.py", "examples/first_seat.py", "examples/fifth-game/high_card"]
    done = subprocess.run(
        [sys.executable, "-m", "mypy", tmp_path / "user.py", *examples],
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout


def test_no_module_imports_its_own_package():
    """That is a circle too, and the only kind that import-linter's contract cannot see."""
    graph = grimp.build_graph("boardrules", exclude_type_checking_imports=True, cache_dir=None)
    for module in graph.modules:
        for imported in graph.find_modules_directly_imported_by(module):
            assert not module.startswith(f"{imported}."), (module, imported)
