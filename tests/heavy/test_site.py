"""The site builds with no warning, no broken link and no bare public name."""

import sys

import pytest

from tests.docs import modules_with_examples, run_docstrings
from tools import site

pytestmark = pytest.mark.heavy


def test_the_site_builds_and_has_every_public_name(tmp_path):
    assert not site.main(tmp_path / "site")
    for name in site.MODULES:
        page = (tmp_path / f"site/reference/{name}.html").read_text(encoding="utf-8")
        missing = [
            each
            for each in sys.modules[name].__all__
            if f">{each}<" not in page and f".{each}.html" not in page
        ]
        assert missing == [], name


def test_a_broken_link_fails_it(tmp_path):
    (tmp_path / "index.md").write_text("# Title\n\n[gone](gone.md)\n")
    (tmp_path / "conf.py").write_text(site.CONFIGURATION)
    assert site.build(tmp_path, tmp_path / "site")


def test_a_name_with_no_docstring_fails_it(monkeypatch):
    monkeypatch.setattr("boardrules.Match.play.__doc__", None)
    monkeypatch.setattr("boardrules.read_log.__doc__", None)
    bare = []
    list(site.reference(["boardrules"], bare))
    assert bare == ["boardrules.Match.play", "boardrules.read_log"]


@pytest.mark.parametrize("name", [name for name in modules_with_examples() if ".adapters." in name])
def test_the_adapters_examples_run(name, tmp_path):
    run_docstrings(name, tmp_path)
