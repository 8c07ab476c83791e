"""The JavaScript port, on Node."""

import shlex

import pytest

from boardrules.conformance import cases
from tests.support import ROOT

pytestmark = pytest.mark.heavy


def test_it_passes_every_case_and_agrees_in_random_games(run):
    ran = run(
        "conform", "--command", shlex.join(["node", str(ROOT / "examples/js-port/port.js")]), "--random", 20
    )
    assert (ran.status, ran.out.splitlines()[-1]) == (0, f"{len(cases('paper-safari'))} passed, 0 failed")
    assert "20 random games of paper-safari: no difference." in ran.err
