import os
import shutil

import pytest

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")


def find_chromium():
    """The browser that the variable CHROMIUM names, or else the first one on PATH."""
    if named := os.environ.get("CHROMIUM"):
        return shutil.which(named) or pytest.fail(f"CHROMIUM is {named!r}, which is not a program.", False)
    return next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None) or pytest.fail(
        "Chromium is not on PATH. Install it (`apt-get install chromium`), or set CHROMIUM to its path.",
        False,
    )


# Playwright keeps an event loop running in this thread, which would break later tests that start their own.
@pytest.fixture(scope="module")
def browser():
    """A headless Chromium, as a Playwright `Browser`."""
    from playwright.sync_api import sync_playwright

    path = find_chromium()
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path) as chromium:
        yield chromium
