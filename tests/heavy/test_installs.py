"""The package as users get it: from a wheel and from git, outside the checkout, and on the newest Python."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from boardrules import read_log
from boardrules.conformance import cases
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
    sh(
        folder / "env/bin/python",
        "-m",
        "pip",
        "install",
        "-q",
        "-c",
        ROOT / "constraints.txt",
        *what,
        cwd=folder,
    )
    return folder / "env/bin"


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
        f"{len(cases())} passed, 0 failed\n"
    )
    sh(bin / "boardrules", "replay", log, "--html", "game.html", cwd=folder)
    walk = "import boardrules.specs as s, os; [print(*names) for *_, names in os.walk(s.__path__[0])]"
    shipped = [
        name for name in sh(bin / "python", "-c", walk, cwd=folder).split() if name.endswith((".md", ".json"))
    ]
    assert sorted(shipped) == sorted(
        path.name for path in (ROOT / "specs").rglob("*") if path.suffix in (".md", ".json")
    )


def test_from_a_git_url_without_any_extra(source, tmp_path):
    bin = install(tmp_path, sys.executable, f"git+file://{source}")
    check_commands(bin, tmp_path)
    assert 'pip install ".[dask]"' in sh(
        bin / "boardrules", "simulate", "pix", "--dask", "unused", cwd=tmp_path, status=2
    )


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
