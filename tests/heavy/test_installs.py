"""The package as users get it: from a wheel and from git, outside the checkout, and on the newest Python."""

import inspect
import json
import os
import re
import shutil
import subprocess
import sys
import zipapp
import zipfile
from pathlib import Path

import pytest

from boardrules import game_names, get_game, read_log
from boardrules.conformance import cases
from tests.heavy.support import docs_app
from tests.hosting.tables import BLANKS, docs_host, play_to_the_end
from tests.support import ROOT

pytestmark = pytest.mark.heavy


def sh(*words, cwd, status=0):
    done = subprocess.run(
        list(map(str, words)), cwd=cwd, capture_output=True, text=True, stdin=subprocess.DEVNULL
    )
    assert done.returncode == status, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout if status == 0 else done.stderr


def install(folder, python, *what):
    sh(python, "-m", "venv", folder / "env", cwd=folder)
    add(folder / "env/bin", *what)
    return folder / "env/bin"


def add(bin, *what):
    sh(bin / "python", "-m", "pip", "install", "-q", "-c", ROOT / "constraints.txt", *what, cwd=bin)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A git repository of the work tree as it stands."""
    folder = tmp_path_factory.mktemp("source")
    for name in ("src", "specs", "examples/fifth-game"):
        shutil.copytree(
            ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__", "*.egg-info")
        )
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder)
    for words in (("init",), ("add", "."), ("commit", "-m", "Snapshot")):
        sh("git", "-c", "user.name=Test", "-c", "user.email=test@example.com", *words, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(source, tmp_path_factory):
    """Built from the source distribution, so that it tests that too."""
    folder = tmp_path_factory.mktemp("dist")
    sh(sys.executable, "-m", "build", "--outdir", folder, source, cwd=folder)
    return next(folder.glob("*.whl"))


def check_commands(bin, folder):
    log = ROOT / "examples/paper-safari.jsonl"
    assert json.loads(sh(bin / "boardrules", "replay", log, "--json", cwd=folder))["scores"] == list(
        read_log(log).scores
    )
    assert sh(bin / "python", "-m", "boardrules", "conform", cwd=folder).endswith(
        f"{len(cases(rules_version=None))} passed, 0 failed\n"
    )
    sh(bin / "boardrules", "replay", log, "--html", "game.html", cwd=folder)
    walk = "import boardrules.specs as s, os; [print(*names) for *_, names in os.walk(s.__path__[0])]"
    shipped = [
        name for name in sh(bin / "python", "-c", walk, cwd=folder).split() if name.endswith((".md", ".json"))
    ]
    assert sorted(shipped) == sorted(
        path.name for path in (ROOT / "specs").rglob("*") if path.suffix in (".md", ".json")
    )


def check_typed_endpoint(bin, folder):
    """The FastAPI app in the docs is short, loads, and satisfies both checkers, which see our types."""
    add(bin, "fastapi")
    app = docs_app(folder)
    assert sum(map(bool, app.read_text(encoding="utf-8").splitlines())) < 15
    sh(bin / "python", "-c", "import app; app.app.openapi()", cwd=folder)
    with app.open("a", encoding="utf-8") as file:
        file.write("from typing import assert_type\nassert_type(match.view(0), safari.View)\n")
    sh(sys.executable, "-m", "mypy", "--strict", "--python-executable", bin / "python", app, cwd=folder)
    (folder / "pyrightconfig.json").write_text('{"typeCheckingMode": "strict"}')
    # With --outputjson it does not look for a newer version of itself.
    sh(sys.executable, "-m", "pyright", "--outputjson", "--pythonpath", bin / "python", app, cwd=folder)


def test_from_a_git_url_without_any_extra(source, tmp_path):
    bin = install(tmp_path, sys.executable, f"git+file://{source}")
    check_commands(bin, tmp_path)
    assert 'pip install ".[dask]"' in sh(
        bin / "boardrules", "simulate", "pix", "--dask", "unused", cwd=tmp_path, status=2
    )
    check_typed_endpoint(bin, tmp_path)


def test_from_a_wheel_with_a_fifth_game_in_a_package_of_its_own(source, wheel, tmp_path):
    bin = install(tmp_path, sys.executable, wheel)
    check_commands(bin, tmp_path)
    sh(bin / "python", "-m", "pip", "install", "-q", source / "examples/fifth-game", cwd=tmp_path)

    def boardrules(*words):
        return sh(bin / "boardrules", *words, cwd=tmp_path)

    boardrules("simulate", "high-card", "--games", 3, "--logs", "logs")
    assert boardrules("verify", "logs") == "3 logs: 3 good, 0 bad.\n"
    assert "winner" in boardrules("replay", "logs/high-card-1.jsonl")
    assert boardrules("conform", "--game", "high-card").endswith("1 passed, 0 failed\n")
    assert "high-card/redraw-wins" in boardrules("rules", "high-card", "HC-2")
    laws = sh(
        bin / "python", "-c", "from boardrules.testing import *; print(check_laws('high-card'))", cwd=tmp_path
    )
    assert "no_leaks: held" in laws
    assert "any_hash_seed: held" in laws
    assert "Keep" in json.loads(boardrules("schema", "high-card"))["$defs"]
    check_typed_endpoint(bin, tmp_path)


# It imports no game, so that each must be found by its name.
BUNDLED = """
import json, sys
from importlib.resources import files
from boardrules import Match, game_names, get_game
from boardrules.bots import bot_names, make_bot, rules_for_bots
from boardrules.cli import main
from boardrules.log import replay_page, tell

if sys.argv[1:2] != ["report"]:
    sys.exit(main())
stories = {}
for name in set(game_names()) - {"high-card"}:
    match = Match.start(name, 4, seed=1, rules=rules_for_bots(name))
    match = match.play(match.legal_actions(match.active_seats[0])[0])
    bots = [type(make_bot(name, each)).__name__ for each in bot_names(name)]
    stories[name] = [bots, replay_page(match), repr(list(tell(match, language="ko")))]
lacking = [name for name in sys.argv[2:] if not files("boardrules").joinpath(name).is_file()]
schemas = {name: get_game(name).schema() for name in stories}
print(json.dumps({"games": game_names(), "stories": stories, "lacking": lacking, "schemas": schemas}))
"""


PLAY_EVERY_GAME = """
from random import Random
from boardrules import game_names, get_game
from boardrules.bots import rules_for_bots

for game in game_names():
    bots = [None, *["heuristic"] * (get_game(game).min_players - 1)]
    create(game, Match.start(game, len(bots), seed=1, rules=rules_for_bots(game)), bots, now=0)
    assert play_to_the_end(handle, game, 0) > 0
for game, log in sqlite3.connect("tables.db").execute("SELECT name, log FROM tables"):
    with open(f"{game}.jsonl", "w", encoding="utf-8") as file:
        file.write(log)
"""


def test_the_docs_stateless_host_plays_every_game_and_version_0_2_0_verifies_its_logs(wheel, tmp_path):
    bin = install(tmp_path, sys.executable, wheel)
    parts = docs_host(), f"{BLANKS = }", inspect.getsource(play_to_the_end), PLAY_EVERY_GAME
    (tmp_path / "host.py").write_text("\n".join(parts), encoding="utf-8")
    sh(bin / "python", "host.py", cwd=tmp_path)
    logs = [tmp_path / f"{name}.jsonl" for name in game_names()]
    assert all(read_log(log).is_over for log in logs)

    sh("git", "archive", "--prefix=old/", "-o", tmp_path / "old.tar", "871713f", cwd=ROOT)
    add(bin, "--force-reinstall", "--no-deps", tmp_path / "old.tar")
    assert "No module" in sh(bin / "python", "-c", "import boardrules.hosting", cwd=tmp_path, status=1)
    sh(bin / "boardrules", "verify", *logs, cwd=tmp_path)


def check_bundle(program, wheel, folder, others=()):
    """A bundled program has every data file of the wheel, and does what an installed one does."""
    with zipfile.ZipFile(wheel) as archive:
        names = [name for name in archive.namelist() if name.startswith("boardrules/")]
    data = [name.removeprefix("boardrules/") for name in names if not name.endswith(".py")]
    assert {Path(name).suffix for name in data} >= {".json", ".md", ".css", ".mo"}
    report = json.loads(sh(*program, "report", *data, cwd=folder))
    assert report["lacking"] == []
    assert report["games"] == sorted([*game_names(), *others])
    assert report["schemas"] == {name: get_game(name).schema() for name in game_names()}
    assert report["stories"] == json.loads(sh(sys.executable, "-c", BUNDLED, "report", cwd=folder))["stories"]
    assert sh(*program, "conform", cwd=folder).endswith(" passed, 0 failed\n")
    assert sh(*program, "--version", cwd=folder).startswith("boardrules ")


def test_with_no_package_metadata(wheel, tmp_path):
    """The package's folder is copied beside a program, and then the two are zipped."""
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(
            tmp_path / "app", [name for name in archive.namelist() if ".dist-info/" not in name]
        )
    (tmp_path / "app/__main__.py").write_text(BUNDLED)
    python = install(tmp_path, sys.executable, "attrs", "cattrs", "rich") / "python"
    zipapp.create_archive(tmp_path / "app")
    for app in ("app", "app.pyz"):
        check_bundle([python, app], wheel, tmp_path)


def test_in_a_default_pyinstaller_build(source, wheel, tmp_path):
    bin = install(tmp_path, sys.executable, wheel, source / "examples/fifth-game", "pyinstaller")
    (tmp_path / "app.py").write_text(BUNDLED)
    sh(bin / "pyinstaller", "app.py", cwd=tmp_path)
    shutil.rmtree(tmp_path / "env")
    check_bundle([tmp_path / "dist/app/app"], wheel, tmp_path, ["high-card"])


def newest_python():
    folders = [
        *map(Path, os.get_exec_path()),
        ROOT / ".tools/bin",
        *Path.home().glob(".pyenv/versions/*/bin"),
    ]
    found = [
        (int(name[1]), path)
        for folder in folders
        for path in folder.glob("python3.*")
        if (name := re.fullmatch(r"python3\.(\d+)", path.name))
    ]
    # A pyenv shim exists whether or not it runs.
    return next(
        path
        for _, path in sorted(found, reverse=True)
        if subprocess.run([path, "-V"], capture_output=True).returncode == 0
    )


def test_stored_data_and_vectors_on_the_newest_python(wheel, tmp_path, capsys):
    bin = install(tmp_path, newest_python(), wheel, "pytest", "hypothesis")
    chosen = [
        "conformance/test_cases.py",
        "stored",
        "games/pix/test_folding.py",
        "maze/test_generate.py",
        "core/test_chance.py",
        "core/test_json.py",
        "log/test_reader.py",
    ]
    result = sh(
        bin / "pytest", "-q", "-p", "no:cacheprovider", *(f"tests/{name}" for name in chosen), cwd=ROOT
    )
    with capsys.disabled():
        version = sh(bin / "python", "-V", cwd=tmp_path).strip()
        print(f"\n{version} ran {result.splitlines()[-1].split()[0]} tests", file=sys.stderr)
