"""griffe's check of the public interface against the release, which needs a clone with its history.

griffe reads the source, so it sees neither the arguments of a bound method nor the `__init__` that attrs
writes. `tests/stored/test_calls.py` checks those.
"""

import shutil
import subprocess

import griffe
import pytest

from tests.support import ROOT

pytestmark = pytest.mark.heavy
RELEASE = "e4b999a"


def load(folder):
    return griffe.load(
        "boardrules",
        search_paths=[folder / "src"],
        try_relative_path=False,
        allow_inspection=False,
        resolve_aliases=True,
    )


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    subprocess.run(["git", "archive", "-o", folder / "src.tar", RELEASE, "src"], cwd=ROOT, check=True)
    subprocess.run(["tar", "-xf", "src.tar"], cwd=folder, check=True)
    return folder


def breaks(old, new):
    """What `griffe check` reports, less the two changes that a game is free to make."""
    old, new = load(old), load(new)
    for game in old["games"].modules.values():
        # The rest of a state is its private layout.
        state = game["State"].final_target
        for name in set(state.members) - {"players", "rules"}:
            state.del_member(name)
        # A function may become a method of GAME, which griffe takes for an attribute.
        for name in game.exports:
            if game[name].is_function and is_bound(new["games"][game.name].members.get(name)):
                game.set_member(name, griffe.Attribute(name))
    return [report.explain() for report in griffe.find_breaking_changes(old, new)]


def is_bound(member):
    return member is not None and member.is_attribute and str(member.value).startswith("GAME.")


def test_the_public_interface_has_no_break(release):
    found = breaks(release, ROOT)
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("path", "before", "after", "report"),
    [
        ("bots/_simulate.py", "    in_flight: int = 64,\n", "", "Parameter was removed"),
        ("games/pix/_options.py", "timer_ms: int", "timer: int", "object was removed"),
        ("games/pix/_state.py", "def rules(", "def options(", "object was removed"),
        ("games/pix/__init__.py", "from ._folding import fold", "fold = None", "different kind"),
        ("games/pix/__init__.py", "from ._decide import decide", "decide = GAME.decide", None),
        ("games/pix/_state.py", "    table: Table", "    felt: Table", None),
    ],
)
def test_a_planted_change_is_reported_unless_it_is_allowed(release, tmp_path, path, before, after, report):
    shutil.copytree(release / "src", tmp_path / "src")
    file = tmp_path / "src/boardrules" / path
    text = file.read_text("utf-8")
    assert before in text
    file.write_text(text.replace(before, after), "utf-8")
    assert [report in found for found in breaks(release, tmp_path)] == ([True] if report else [])
