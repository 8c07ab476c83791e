"""`make prove` can fail, and the docs count its proofs."""

import subprocess
import sys

import pytest

from tests.support import ROOT

pytestmark = pytest.mark.heavy


def printed(program):
    """In a process of its own, since importing CrossHair changes the interpreter."""
    start = "from tests.proofs.catalogue import PROOFS\nfrom tests.proofs.proving import *\n"
    return subprocess.check_output([sys.executable, "-c", start + program], cwd=ROOT, text=True).splitlines()


def test_only_a_confirmed_claim_with_a_refuted_twin_passes():
    good, false, empty, crashing, undecided, mutant = printed("""
from boardrules.games.pix import _rules
OPTIONS.per_condition_timeout = 1
for claim in (
    lambda start, wrong, n: n + 1 > n + wrong,
    lambda start, wrong, n: n != 10**20,
    lambda start, wrong, n: n == n or not wrong,
    lambda start, wrong, n: 1 // (not wrong) == 1,
    lambda start, wrong, n: str(n) != "x" * 5 and len(format(n, ",")) > 0,
):
    print(fault_in(Proof(claim, (), [None])))
_rules.TIME_LIMIT += 1
print(fault_in(next(proof for proof in PROOFS if "clock" in str(proof))))
""")
    assert good == "None"
    assert f"false when calling holds({10**20})" in false
    assert empty == crashing == "Its wrong twin was not refuted."
    assert undecided == "From start 0: Not confirmed."
    assert str(2**52) in mutant


def test_the_docs_count_the_proofs():
    (count,) = printed("print(len(PROOFS))")
    assert f"{count} proofs" in (ROOT / "docs/verification.md").read_text(encoding="utf-8")
