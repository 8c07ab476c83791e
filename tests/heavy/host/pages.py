"""A person at the example host's page, with one finger."""

import json
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.heavy.host.support import TableClient, until

LOOK_MS = 2000  # After this long, a page takes any tap as meant.


class Line:
    """Stands between a page and its socket, and can hold back what the host says."""

    def __init__(self):
        self.held = None

    def attach(self, page):
        page.route_web_socket("**/live*", self.connect)

    def connect(self, socket):
        self.socket = socket
        socket.connect_to_server().on_message(
            lambda news: socket.send(news) if self.held is None else self.held.append(news)
        )

    def hold(self):
        self.held = []

    def release(self):
        held, self.held = self.held, None
        for news in held:
            self.socket.send(news)


def played(table):
    return [action.type for action in table.stored().actions]


def wait(page, ms=LOOK_MS):
    """Move the page's clock on."""
    page.evaluate("ms => pass(ms)", ms)


def idle(page):
    """Wait until every move that the page has sent is answered and on the screen."""
    expect(page.locator(".busy, .sent")).to_have_count(0)


def sit(phone, table, who, query="", **more):
    """Open a link, and put the rules away."""
    page = phone(table.server.url + table.links[who] + query, **more)
    expect(page.locator("#status")).to_be_attached()
    if page.locator("#help").is_visible():
        page.locator("#help > button").tap()
    expect(page.locator("#picture > svg")).to_be_visible()
    wait(page)
    return page


def part(page, **fields):
    """The part of the picture that stands for these fields."""
    parts = page.locator("[data-action][role=button]")

    def found():
        shown = parts.evaluate_all("all => all.map((part) => part.dataset.action)")
        return [text for text in shown if fields.items() <= json.loads(text).items()]

    return page.locator(f"[data-action={json.dumps(until(found, 30)[0])}]").first


def cell(page, row, column):
    return page.locator(f'[data-cell="{row} {column}"]')


def drawn(page):
    """The picture on the board."""
    return json.loads(page.locator("[data-action]:has([data-cell])").get_attribute("data-action"))["picture"]


def tap(target, after=LOOK_MS):
    target.wait_for()
    wait(target.page, after)
    target.tap()


def press(page, name):
    tap(page.get_by_role("button", name=name, exact=True))


def middle(target):
    """The middle of an element. It has no box if the picture is drawn anew just then, so ask again."""
    box = until(target.bounding_box)
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, *points):
    """Put a finger down on the first point, jump to each of the others, and lift it."""
    session = page.context.new_cdp_session(page)
    touches = [[{"x": x, "y": y}] for x, y in points]
    for kind, touch in [("Start", touches[0]), *[("Move", each) for each in touches[1:]], ("End", [])]:
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touch})


def deal(lobby, server):
    """Send the lobby's form, and give the table that it shows the links of."""
    with lobby.expect_response("**/tables") as reply:
        tap(lobby.locator("#deal"))
    links = reply.value.json()
    expect(lobby.locator(f'[href="{links["owner"]}"]')).to_be_visible()
    shown = lobby.locator("details[open] section input").evaluate_all("all => all.map((each) => each.value)")
    assert {urlsplit(url).path for url in shown} == {links["owner"], links["spectator"], *links["seats"]}
    return TableClient.at(server, links)
