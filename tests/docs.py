"""Running the examples in a page of the docs, in order, in an empty folder."""

import contextlib
import doctest
import os
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import boardrules
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
_BLOCK = re.compile(r"(<!-- heavy -->\n)?^```(\w+) ?(\S*)\n(.*?)^```", re.MULTILINE | re.DOTALL)
# Commands that need what an earlier line installs, or a program that `make test` may lack.
_HEAVY_COMMAND = re.compile("high-card|node ")


def has_heavy(page):
    return "<!-- heavy -->" in page.read_text(encoding="utf-8")


def run_page(page, folder, *, heavy=False):
    """Return how many examples ran. A block whose fence names a file is saved as that file."""
    (folder / "examples").symlink_to(ROOT / "examples")
    names, count = {"__name__": "__docs__"}, 0
    with contextlib.chdir(folder):
        for is_heavy, kind, file, text in _BLOCK.findall(page.read_text(encoding="utf-8")):
            if file:
                Path(file).write_text(text, encoding="utf-8")
            elif kind in _RUNNERS and (heavy or not is_heavy):
                _RUNNERS[kind](text, names)
                count += 1
    return count


def _pycon(text, names):
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    test = doctest.DocTestParser().get_doctest(text, {}, "docs", None, 0)
    test.globs = names
    assert runner.run(test, clear_globs=False).failed == 0


def _shell(command):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {**os.environ, "PATH": path, "PYTHONUTF8": "1"}
    done = subprocess.run(
        command, shell=True, env=environment, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, f"{command}\n{done.stderr}"
    return done.stdout


def _sh(text, names):
    for line in text.splitlines():
        if line.startswith("boardrules ") and not _HEAVY_COMMAND.search(line):
            _shell(line)


def _console(text, names):
    command, _, expected = text.removeprefix("$ ").partition("\n")
    shown = _shell(command)
    assert doctest.OutputChecker().check_output(expected, shown, doctest.ELLIPSIS), shown


_RUNNERS = {"python": exec, "pycon": _pycon, "sh": _sh, "console": _console}


def modules_with_examples():
    paths = [
        path for path in sorted((ROOT / "src").rglob("*.py")) if ">>> " in path.read_text(encoding="utf-8")
    ]
    return [
        ".".join(path.relative_to(ROOT / "src").with_suffix("").parts).removesuffix(".__init__")
        for path in paths
    ]


def run_docstrings(name, folder):
    """An example has its module's names, and those of `from boardrules import *`."""
    module = import_module(name)
    names = {each: getattr(boardrules, each) for each in boardrules.__all__} | vars(module)
    with contextlib.chdir(folder):
        failed, tried = doctest.testmod(module, globs=names, optionflags=doctest.ELLIPSIS)
    assert (failed, tried > 0) == (0, True)
