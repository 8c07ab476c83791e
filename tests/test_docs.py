import re

import pytest

from boardrules import game_names
from boardrules.conformance import cases, refusals, rules
from tests.docs import PAGES, run_page
from tests.support import ROOT


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if re.search("```(pycon|python|sh|console)\n", page.read_text(encoding="utf-8"))],
    ids=lambda page: page.name,
)
def test_the_examples_run(page, tmp_path):
    assert run_page(page, tmp_path) > 0


def anchors(page):
    headings = re.findall("^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere_and_the_readme_to_every_page():
    for page in [*PAGES, *(ROOT / "specs").rglob("*.md"), *(ROOT / "examples").rglob("*.md")]:
        for path, anchor in re.findall(
            r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
        ):
            target = page.parent / path if path else page
            assert target.exists(), (page, path)
            assert not anchor or anchor in anchors(target), (page, anchor)
    assert all(f"docs/{page.name}" in PAGES[0].read_text(encoding="utf-8") for page in PAGES[1:])


@pytest.mark.parametrize("name", ["core", *game_names()])
def test_the_porters_page_has_the_true_counts(name):
    own = [case for case in cases(name) if case.id.startswith(f"{name}/")]
    row = f"| `{name}` | {len(rules(name))} | {len(own)} | {len(refusals(name))} |"
    assert row in (ROOT / "docs/porting.md").read_text(encoding="utf-8")
