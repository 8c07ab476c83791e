"""A person at the example host's page, with one finger."""

import json
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.heavy.host.support import Table, until

LOOK_MS = 330  # The page ignores a tap that comes sooner than a person could have meant it.
AGAIN_MS = 520  # And a second tap in the same place, which it takes for a double tap.


def sit(phone, table, who, query="", **more):
    """Open a link, and put the rules away."""
    page = phone(table.server.url + table.links[who] + query, **more)
    expect(page.locator("#status")).to_be_attached()
    if who != "owner":
        page.locator("#help > button").tap()
    expect(page.locator("#picture > svg")).to_be_visible()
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


def tap(target, after=AGAIN_MS):
    target.wait_for()
    target.page.wait_for_timeout(after)
    target.tap()


def press(page, name):
    tap(page.get_by_role("button", name=name, exact=True))


def middle(target):
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def deal(lobby, server):
    """Send the lobby's form, and give the table that it shows the links of."""
    with lobby.expect_response("**/tables") as reply:
        tap(lobby.locator("#deal"))
    links = reply.value.json()
    expect(lobby.locator(f'[href="{links["owner"]}"]')).to_be_visible()
    shown = lobby.locator("details[open] section input").evaluate_all("all => all.map((each) => each.value)")
    assert {urlsplit(url).path for url in shown} == {links["owner"], links["spectator"], *links["seats"]}
    return Table.at(server, links)
