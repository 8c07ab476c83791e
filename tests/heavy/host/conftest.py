import pytest
from playwright.sync_api import expect

from tests.heavy.host.support import Server

# A page judges taps by `performance.now`. Here that moves only when a test calls `pass`, whatever the load.
MANUAL_CLOCK = "{ let time = 0; performance.now = () => time; window.pass = (ms) => (time += ms); }"


def serve(folder, **options):
    server = Server(folder, **options)
    with server.http:
        yield server
    server.kill()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    yield from serve(tmp_path_factory.mktemp("host"))


@pytest.fixture
def doomed(tmp_path):
    yield from serve(tmp_path)


@pytest.fixture(scope="module")
def impatient(tmp_path_factory):
    """A host that holds for a result only briefly."""
    yield from serve(tmp_path_factory.mktemp("host"), hold=0.2)


@pytest.fixture
def phone(browser):
    """Opens pages on a phone's screen, and fails the test if a script fails or a page scrolls sideways."""
    faults = []
    with browser.new_context(
        viewport={"width": 360, "height": 640}, is_mobile=True, has_touch=True
    ) as context:
        expect.set_options(timeout=30_000)
        # As on a home network, where a page is not a secure context.
        context.add_init_script("delete Crypto.prototype.randomUUID; delete Navigator.prototype.clipboard")
        context.add_init_script(MANUAL_CLOCK)

        def open_page(url, before=lambda page: None):
            page = context.new_page()
            page.on("pageerror", lambda error: faults.append(error))
            page.on("console", lambda note: "Content Security" in note.text and faults.append(note.text))
            before(page)
            page.goto(url)
            return page

        yield open_page
        assert all(page.evaluate("document.documentElement.scrollWidth") <= 360 for page in context.pages)
    assert not faults
