"""The `>>>` examples in the source. Those that need an extra run in tests/heavy/test_site.py."""

import pytest

from tests.docs import modules_with_examples, run_docstrings


@pytest.mark.parametrize("name", [name for name in modules_with_examples() if ".adapters." not in name])
def test_the_examples_run(name, tmp_path):
    run_docstrings(name, tmp_path)
