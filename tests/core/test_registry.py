"""Finding a built-in game by name. Each test needs a new process, because the result is cached."""

import subprocess
import sys
import zipfile

import pytest

PLUG_IN = {
    "my_pix.py": "from boardrules.games import pix\nclass Mine(type(pix.GAME)): pass\nGAME = Mine()\n",
    "my_pix-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: my-pix\nVersion: 1.0\n",
    "my_pix-1.0.dist-info/entry_points.txt": "[boardrules.games]\npix=my_pix:GAME\n",
}


def run(code):
    return subprocess.check_output(
        [sys.executable, "-c", f"import boardrules, sys\n{code}"], text=True
    ).split()


def test_starting_a_match_loads_no_slow_module_that_it_does_not_need():
    loaded = run("for name in ('paper-safari', 'pix'): boardrules.Match.start(name, 4)\nprint(*sys.modules)")
    assert not {"boardrules.log", "importlib.metadata", "statistics"} & set(loaded)


@pytest.mark.parametrize(
    "install",
    [
        "sys.path.append({folder!r})",
        "sys.path.append({archive!r})",
        """
from importlib.metadata import Distribution
class Finder:
    def find_spec(*_): return None
    def find_distributions(*_): return [Distribution.at({folder!r} + "/my_pix-1.0.dist-info")]
sys.meta_path.append(Finder())
sys.path.append({folder!r}); import my_pix; sys.path.pop()
""",
    ],
    ids=["folder", "zip file", "custom finder"],
)
def test_a_plug_in_can_replace_a_built_in_game(tmp_path, install):
    archive = tmp_path / "plug-in.zip"
    with zipfile.ZipFile(archive, "w") as file:
        for name, text in PLUG_IN.items():
            file.writestr(name, text)
        file.extractall(tmp_path)
    install = install.format(folder=str(tmp_path), archive=str(archive))
    assert run(f"{install}\nprint(type(boardrules.get_game('pix')).__name__)") == ["Mine"]
