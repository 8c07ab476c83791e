"""One whole game of each, from the lobby to the log, by touch on a small phone.

Three people play, each in another language. With SCREENSHOTS set to a folder, it saves what they see.
"""

import os
import re
from functools import partial
from itertools import count
from pathlib import Path

import pytest
from playwright.sync_api import expect

from boardrules import LANGUAGES
from boardrules.log import from_lines, read_record
from boardrules.maze import Maze
from tests.heavy.host.pages import LOOK_MS, cell, deal, drag, idle, middle, part, tap
from tests.heavy.host.support import until

pytestmark = pytest.mark.heavy

NAMES = ["Ana", "보라", "小明"]
AIM = """(target, ms) => {
  pass(ms);
  const { x, y, width, height } = target.getBoundingClientRect(), middle = [x + width / 2, y + height / 2];
  return target.contains(document.elementFromPoint(...middle)) && [...middle, Math.min(width, height)];
}"""
# Notes how many moves the page has been told of, so that a test can wait for it to be up to date.
COUNT_MOVES = """WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => (window.moves = JSON.parse(data).moves ?? window.moves));
  }
}"""


class Party:
    def __init__(self, server, phone, game):
        self.server, self.phone, self.game, self.looked = server, phone, game, set()
        self.lobby = phone(server.url)
        self.lobby.get_by_label("Game").select_option(game)
        if self.lobby.get_by_role("textbox").count() < len(NAMES):
            self.lobby.get_by_role("button", name="Add a player").tap()
        for box, name in zip(self.lobby.get_by_role("textbox").all(), NAMES, strict=False):
            box.fill(name)

    def sit(self):
        self.table = deal(self.lobby, self.server)
        links = [self.server.url + self.table.links[seat] for seat in range(len(NAMES))]
        self.pages = [
            self.phone(f"{link}?language={each}", lambda page: page.add_init_script(COUNT_MOVES))
            for link, each in zip(links, LANGUAGES, strict=False)
        ]
        for page in self.pages:
            expect(page.locator("#help p").first).to_be_visible()
        self.look("rules")
        for page in self.pages:
            page.locator("#help > button").tap()
        return self.pages

    def catch_up(self, page):
        page.wait_for_function("moves => window.moves >= moves", arg=self.table.moves(), polling=20)

    def look(self, moment):
        """The first time that a moment comes: a page in Korean or Chinese shows no English."""
        if moment in self.looked:
            return
        self.looked.add(moment)
        for page, language in zip(self.pages, LANGUAGES, strict=False):
            self.catch_up(page)
            if folder := os.environ.get("SCREENSHOTS"):
                page.screenshot(
                    path=Path(folder, f"{self.game}-{len(self.looked)}-{moment}-{language}.png"),
                    animations="disabled",
                )
            if language != "en" and self.game != "pix":  # Its lobby was in English, and so is its deck.
                assert set(re.findall("[A-Za-z]{2,}", page.locator("main").inner_text())) <= {
                    "Ana",
                    "English",
                }

    def move(self, *targets, after=LOOK_MS):
        """Make one move by tapping these, each of which is in sight and large enough for a finger."""
        before = self.table.moves()
        self.catch_up(targets[0].page)
        for target in targets:
            x, y, size = until(partial(target.evaluate, AIM, after))
            assert size >= 28
            target.page.touchscreen.tap(x, y)
        until(lambda: self.table.moves() > before)
        idle(targets[0].page)

    def read_result(self, moment):
        for page in self.pages:
            expect(page.locator("#reason")).to_be_visible()
        self.look(moment)
        if not self.table.stored().is_over:
            for page in self.pages:
                tap(page.locator("#continue"))
                expect(page.locator("#reason")).to_be_hidden()

    def finish(self):
        match = self.table.stored()
        assert match.is_over
        for page in self.pages:
            expect(page.locator("#status")).to_contain_text(match.players[match.winners[0]])
        self.look("end")
        for seat, page in enumerate(self.pages):
            with page.expect_download() as record:
                tap(page.locator("#record"))
            assert read_record(record.value.path()).view == match.view(seat)
        with page.expect_download() as log:
            tap(page.locator("#log"))
        assert from_lines(log.value.path().read_text(encoding="utf-8")) == match
        for page, name in zip(self.pages, NAMES, strict=True):
            with page.expect_navigation():
                tap(page.locator("#again"))
            expect(page.locator("h1")).to_contain_text(name)
            expect(page.locator("#help")).to_be_hidden()  # They have read the rules already.


def test_labyrinth(server, phone):
    party = Party(server, phone, "labyrinth")
    pages, table = party.sit(), party.table
    party.look("start")
    for hunt in range(5):
        party.move(part(pages[table.view()["turn"]], type="draw"))
        party.look("hunt")
        view = table.view()
        right = [Maze(view["maze"]).count_chests(keys) for keys in view["keys"]]
        if hunt == 2:
            party.move(pages[2].locator("#buttons button").nth(int(not right[2])))
            expect(pages[2].locator("#buttons button")).to_have_count(0)
            party.look("wrong")
        party.move(pages[1].locator("#buttons button").nth(right[1]))
        if hunt in (0, 2):
            party.read_result("taken")
    assert table.view()["cards"] == [0, 5, 0]
    party.finish()


def test_paper_safari(server, phone):
    party = Party(server, phone, "paper-safari")
    party.lobby.locator("#options select").first.select_option("full")
    for box, value in zip(party.lobby.locator("#options input").all(), ("2", "3"), strict=True):
        box.fill(value)  # Two tokens win, and a round has three turns.
    pages, table = party.sit(), party.table
    for turn in count():
        match = table.stored()
        if match.is_over:
            break
        seat, view = match.active_seats[0], match.view(None)
        page, types = pages[seat], match.action_types(seat)
        party.look(view.phase)
        party.catch_up(page)
        if "draw" in types:
            party.move(part(page, source="deck"))
        elif "peek" in types and (slot := match.legal_actions(seat)[0].slot) is not None:
            tap(part(page, slot=slot))  # It could mean either, so the page asks.
            party.look("elephant")
            party.move(page.locator("#buttons button").first)
        else:
            party.move(part(page, slot=turn % 6))
        if table.view()["round"] > view.round:
            party.read_result("sums")
    party.finish()


def test_motley_west(server, phone):
    party = Party(server, phone, "motley-west")
    pages, table = party.sit(), party.table
    party.look("start")
    for flip in range(72):
        party.move(part(pages[flip % 3], type="flip"))
        if flip in (4, 9, 20):
            page = pages[flip % 3]
            party.look("flipped")
            party.move(part(page, type="slap"))
            party.look("accuse")
            party.move(part(page, suspects=[2]), part(page, suspects=[0]))
            assert table.stored().actions[-1].suspects == (0, 2)
            party.read_result("verdict")
    party.finish()


def test_pix(server, phone):
    party = Party(server, phone, "pix")
    party.lobby.get_by_label("Who plays seat 4").select_option("heuristic")
    party.lobby.locator("#options input").first.fill("1")
    party.lobby.locator("#options input").last.fill("3600")  # The hourglass must outlast a slow machine.
    pages, table = party.sit(), party.table
    table.bot(3, None)  # The test needs to know who moves next. The deck stays the one for bots.
    party.look("start")
    if table.view()["phase"] == "ready":
        party.move(pages[0].locator("#buttons button").first)
    for seat, page in enumerate(pages):
        party.move(cell(page, 8, 8))
        for row, column in [(2, 3), (3, 4), (2, 5)][: seat + 1]:
            party.move(cell(page, row, column), after=0)
        party.move(page.locator('[data-mark="R"]'), cell(page, 5, 4), after=0)
    tap(pages[2].locator('[data-mark="#"]'))
    drag(pages[2], middle(cell(pages[2], 7, 1)), middle(cell(pages[2], 7, 6)))
    until(lambda: table.view(2)["pictures"][2][7] == ".######..")
    party.look("build")
    for page in pages:
        party.move(page.locator("#forms button"), after=0)
    party.look("done")
    table.play(3, "build", picture=["#" * 9, "#" * 9])
    assert table.view()["artist"] == 0
    pages[1].get_by_role("textbox").fill("고양이")
    party.move(pages[1].locator("#forms button"))
    party.look("miss")
    party.move(pages[0].locator("#buttons button"))
    party.read_result("accepted")
    pages[0].get_by_role("textbox").fill(table.view(1)["subjects"][1])
    party.move(pages[0].locator("#forms button"))
    assert table.view()["scores"] == [2, 2, 0, 0]
    party.finish()
