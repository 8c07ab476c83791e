"""The built-in cases, on this library."""

import pytest

from boardrules.conformance import cases, run_case


@pytest.mark.parametrize("case", cases(rules_version=None), ids=str)
def test_case(case):
    assert run_case(case)
