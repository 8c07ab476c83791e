"""griffe's check of the public interface against each release, which needs a clone with its history.

griffe reads the source, so it sees neither the arguments of a bound method nor the `__init__` that attrs
writes. `tests/stored/test_calls.py` checks those. A name that is in no `__all__` is private, and may change.
"""

import shutil
import subprocess

import griffe
import pytest

from tests.support import ROOT

pytestmark = pytest.mark.heavy
RELEASES = {"0.1.0": "e4b999a", "0.2.0": "871713f"}


def load(folder):
    return griffe.load(
        "boardrules",
        search_paths=[folder / "src"],
        try_relative_path=False,
        allow_inspection=False,
        resolve_aliases=True,
    )


@pytest.fixture(scope="module")
def releases(tmp_path_factory):
    """A folder for each release, with its source."""
    folders = {version: tmp_path_factory.mktemp("release") for version in RELEASES}
    for version, folder in folders.items():
        archive = ["git", "archive", "-o", folder / "src.tar", RELEASES[version], "src"]
        subprocess.run(archive, cwd=ROOT, check=True)
        subprocess.run(["tar", "-xf", "src.tar"], cwd=folder, check=True)
    return folders


def breaks(old, new):
    """What `griffe check` reports, without the changes that a game is free to make."""
    old, new = load(old), load(new)
    for game in old["games"].modules.values():
        # A function may become a method of GAME, which griffe takes for an attribute.
        for name in game.exports:
            if game[name].is_function and is_bound(new["games"][game.name].members.get(name)):
                game.set_member(name, griffe.Attribute(name))
    reports = griffe.find_breaking_changes(old, new)
    return [
        report.explain()
        for report in reports
        if not is_state_layout(report.obj) and not removes_only_private_bases(report, old)
    ]


def removes_only_private_bases(report, old):
    """A game's private mixins may be merged. griffe still reports any member that is lost with them."""
    if report.kind is not griffe.BreakageKind.CLASS_REMOVED_BASE:
        return False
    before = old[report.obj.path.removeprefix("boardrules.")]
    return public_bases(before, old) <= public_bases(report.obj, old)


def public_bases(cls, release):
    """The names of a class's direct and indirect bases that are public in a release, or are not ours."""
    exported = {name for module in (release, *release.modules.values()) for name in module.exports or ()}
    paths = [base.canonical_path.split(".") for each in (cls, *cls.mro()) for base in each.bases]
    return {path[-1] for path in paths if path[-1] in exported or path[0] != "boardrules"}


def is_state_layout(member):
    """Only `players` and `rules` are public in a state."""
    return member.parent.name == "State" and member.name not in ("players", "rules")


def is_bound(member):
    return member is not None and member.is_attribute and str(member.value).startswith("GAME.")


@pytest.mark.parametrize("version", RELEASES)
def test_the_public_interface_has_no_break(releases, version):
    found = breaks(releases[version], ROOT)
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("version", "path", "before", "after", "report"),
    [
        ("0.1.0", "bots/_simulate.py", "    in_flight: int = 64,\n", "", "Parameter was removed"),
        ("0.1.0", "games/pix/_options.py", "timer_ms: int", "timer: int", "object was removed"),
        ("0.1.0", "games/pix/_state.py", "def rules(", "def options(", "object was removed"),
        ("0.1.0", "games/pix/__init__.py", "from ._folding import fold", "fold = None", "different kind"),
        ("0.1.0", "games/pix/__init__.py", "from ._decide import decide", "decide = GAME.decide", None),
        ("0.1.0", "games/pix/_state.py", "    table: Table", "    felt: Table", None),
        ("0.2.0", "bots/_simulate.py", "    rotate: bool = False,\n", "", "Parameter was removed"),
        ("0.2.0", "games/pix/_rules.py", "def is_close_enough(", "def is_near(", "object was removed"),
        ("0.2.0", "games/labyrinth/_game.py", ", ReadsDecks):", "):", "Base class was removed"),
        ("0.2.0", "core/__init__.py", "builder", "maker", None),
    ],
)
def test_a_planted_change_is_reported_unless_it_is_allowed(
    releases, tmp_path, version, path, before, after, report
):
    release = releases[version]
    shutil.copytree(release / "src", tmp_path / "src")
    file = tmp_path / "src/boardrules" / path
    text = file.read_text("utf-8")
    assert before in text
    file.write_text(text.replace(before, after), "utf-8")
    assert [report in found for found in breaks(release, tmp_path)] == ([True] if report else [])
