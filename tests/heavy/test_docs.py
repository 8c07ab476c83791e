import pytest

from tests.docs import PAGES, has_heavy, run_page


@pytest.mark.heavy
@pytest.mark.parametrize("page", list(filter(has_heavy, PAGES)), ids=lambda page: page.name)
def test_the_examples_that_need_an_extra_run(page, tmp_path):
    assert run_page(page, tmp_path, heavy=True) > 0
