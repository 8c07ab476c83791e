"""The example host's lobby and table in Chromium, one fault at a time."""

import cv2
import numpy
import pytest
from playwright.sync_api import expect

from tests.heavy.host.pages import LOOK_MS, cell, deal, drawn, middle, part, press, sit, tap
from tests.heavy.host.support import NAMES, QUICK, Table, until

pytestmark = pytest.mark.heavy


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


def test_the_lobby_deals_what_its_form_says_and_remembers_the_links(server, phone):
    lobby = phone(server.url)
    lobby.get_by_label("Game").select_option("labyrinth")
    press(lobby, "Add a player")
    for seat, name in enumerate(["Ana", " ＡNA"], 1):
        lobby.get_by_role("textbox", name=f"Player {seat}").fill(name)
    press(lobby, "Deal")
    expect(lobby.get_by_role("alert")).to_contain_text("Two players are called")
    lobby.get_by_role("textbox", name="Player 2").fill("Bo")
    expect(lobby.locator("#refusal")).to_be_hidden()
    lobby.get_by_label("Who plays seat 3").select_option("heuristic")
    lobby.locator("#options > label select").select_option(label="Bo")
    lobby.locator("#options fieldset select").first.select_option("green_key")
    first = deal(lobby, server)
    match = first.stored()
    assert (match.players, first.state()["bots"]) == (("Ana", "Bo", "Bot 3"), [None, None, "heuristic"])
    assert (match.rules.first, match.rules.handicaps) == (1, ("green_key", "none", "none"))

    card = lobby.locator("section").first
    expect(card.get_by_role("img")).to_have_js_property("complete", True)
    photo = cv2.imdecode(
        numpy.frombuffer(card.get_by_role("img").screenshot(), "uint8"), cv2.IMREAD_GRAYSCALE
    )
    assert (
        cv2.QRCodeDetectorAruco().detectAndDecode(cv2.resize(photo, None, fx=3, fy=3))[0]
        == server.url + first.links[0]
    )
    tap(card.get_by_role("button", name="Copy"))
    box = lobby.get_by_role("textbox", name="Player 1")
    box.fill("")
    box.press("ControlOrMeta+v")
    assert (server.url + first.links[0]).startswith(box.input_value() or "nothing")

    lobby.close()
    lobby = phone(server.url)
    lobby.get_by_label("Game").select_option("pix")
    lobby.get_by_label("Language").select_option("ko")
    expect(lobby.locator("h1")).to_have_text("보드게임")
    rounds, timer = lobby.locator("#options input").all()
    rounds.fill("0")
    tap(lobby.locator("#deal"))
    expect(lobby.get_by_role("alert")).to_contain_text("이 값을 쓸 수 없습니다")
    rounds.fill("")
    timer.fill("45")
    rules = deal(lobby, server).stored().rules
    assert (rules.deck, rules.rounds, rules.timer_ms) == ("ko", None, 45_000)
    expect(lobby.locator(f'[href="{first.links[0]}"]')).to_be_attached()


def test_a_double_tap_plays_one_move(server, phone):
    gap_ms = 400  # A slow one, by which time the next control has settled.
    safari, west, pix = Table(server, "paper-safari"), Table(server, "motley-west"), Table(server, "pix")
    safari.play(0, "flip", slot=0)
    safari.play(1, "flip", slot=0)
    west.play(0, "flip")
    pix.play(0, "start_round", side="upper")
    for table, seat, find, then in [
        (safari, 0, lambda page: part(page, source="deck"), ["draw"]),
        (safari, 0, lambda page: part(page, type="discard"), ["discard"]),
        (safari, 1, lambda page: part(page, source="discard"), ["draw"]),  # Where discarding then lies.
        (west, 1, lambda page: part(page, type="flip"), ["flip"]),
        (pix, 0, lambda page: cell(page, 0, 0), ["build"]),
    ]:
        page, before = sit(phone, table, seat), played(table)
        place = middle(find(page))
        page.wait_for_timeout(520)
        # The times are given, so that a busy machine cannot stretch the gap.
        session, began = page.context.new_cdp_session(page), page.evaluate("Date.now()")
        for offset in (0, gap_ms):
            for kind, points in [("touchStart", [{"x": place[0], "y": place[1]}]), ("touchEnd", [])]:
                session.send(
                    "Input.dispatchTouchEvent",
                    {"type": kind, "touchPoints": points, "timestamp": (began + offset) / 1000},
                )
            page.wait_for_timeout(gap_ms)
        until(lambda table=table, before=before: played(table) != before)
        assert played(table) == before + then
        page.close()


def test_a_control_that_has_just_appeared_ignores_a_tap(server, phone):
    table = Table(server, "labyrinth")
    page = sit(phone, table, 1)
    page.evaluate("""new MutationObserver(() => document.querySelector("#buttons button").click())
                       .observe(document.querySelector("#buttons"), { childList: true })""")
    table.play(0, "draw")
    expect(page.locator("#buttons button").first).to_be_visible()
    page.wait_for_timeout(LOOK_MS)
    assert played(table) == ["draw"]


def test_a_slow_line_shows_and_a_late_slap_is_refused_until_that_is_old_news(server, phone):
    table, line = Table(server, "motley-west", NAMES), Line()
    table.play(0, "flip")
    table.play(1, "flip")
    page = sit(phone, table, 0, before=line.attach)
    line.hold()
    table.play(2, "flip")
    with page.expect_response("**/move*") as reply:
        tap(part(page, type="slap"))
    assert reply.value.json()["code"] == "stale_window"
    expect(page.locator("#line")).to_have_text("The connection is slow.")
    line.release()
    expect(page.locator("#line")).to_be_hidden()
    expect(page.get_by_role("alert")).to_have_text(reply.value.json()["message"])
    table.play(3, "flip")
    expect(page.locator("#refusal")).to_be_hidden()
    expect(page.locator("#story li")).to_have_text([" ".join(table.state(0)["story"][-1])])


def test_a_move_made_while_the_host_is_down_is_played_once_when_it_is_back(doomed, phone):
    table = Table(doomed, "labyrinth")
    page = sit(phone, table, 0)
    doomed.kill()
    expect(page.locator("#line")).to_contain_text("No connection")
    for _ in range(2):
        tap(part(page, type="draw"))
    doomed.start()
    expect(page.locator("#buttons button").first).to_be_visible()
    expect(page.locator("#notes")).to_have_text("")
    assert played(table) == ["draw"]
    expect(page.locator("#story li")).to_have_count(2)


def test_a_result_stays_until_it_has_been_read(server, phone):
    table = Table(server, "labyrinth")
    page = sit(phone, table, 0)
    table.play(0, "draw")
    table.play(0, "call", count=99)
    table.bot(1, QUICK)
    expect(page.locator("#reason")).to_have_text(" ".join(table.state(0)["story"][2]))
    page.reload()
    expect(page.locator("#reason")).to_contain_text("99")
    assert played(table) == ["draw", "call"]
    press(page, "Continue")
    until(lambda: len(played(table)) == 4)


def test_a_board_is_always_the_saved_draft(server, phone):
    table, line = Table(server, "pix"), Line()
    table.play(0, "start_round", side="upper")
    page, other = sit(phone, table, 1, before=line.attach), sit(phone, table, 1)
    tap(cell(other, 0, 0))
    until(lambda: drawn(page)[0] == "#........")
    line.hold()
    for column in (2, 4, 0):
        tap(cell(page, 0, column), after=LOOK_MS)
    tap(page.locator('[data-mark="R"]'), after=0)
    tap(cell(page, 1, 1), after=0)
    tap(cell(page, 2, 2), after=0)  # There is only one red magnet.
    assert drawn(page)[0] == "#........"
    line.release()
    expect(page.get_by_role("alert")).to_contain_text("Bo")
    expect(page.locator(".sent")).to_have_count(0)
    picture = ["..#.#....", ".R.......", *["........."] * 7]
    assert drawn(page) == drawn(other) == table.view(1)["pictures"][1] == picture
    tap(other.locator("#forms button"))
    until(lambda: table.view()["finished"] == [1])
    assert table.view(1)["pictures"][1] == picture


def test_a_half_typed_guess_outlives_its_picture_and_markup_stays_text(server, phone):
    name, guess = "<img src=x onerror=alert(1)>" + "W" * 60, "</svg><i>&amp;qqq"
    table = Table(server, "pix", ["Ana", name, "Cy", "Di"], timer_ms=4000)
    page, judge = sit(phone, table, 1), sit(phone, table, 3)
    table.guessing()
    page.get_by_role("textbox").fill(guess)
    expect(page.get_by_role("timer")).to_contain_text("s left")
    expect(page.locator("#story li").first).to_contain_text("Di's picture")
    expect(page.get_by_role("textbox")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("textbox")).to_have_value("")
    tap(judge.locator("#buttons button"))
    until(lambda: table.view()["scores"][1] == 1)
    assert next(each for each in table.stored().actions if each.type == "guess").window >= 2
    for each in (page, judge):
        expect(each.locator("#story")).to_contain_text(guess)
        assert each.locator("i, img[src=x]").count() == 0


def test_the_keyboard_is_as_good_as_a_finger(server, phone):
    def keys(page, *names):
        for name in names:
            page.wait_for_timeout(LOOK_MS * (name in ("Enter", "Space")))
            page.keyboard.press(name)

    def tab_to(target):
        target.wait_for()
        for _ in range(20):
            if target.evaluate("part => part === document.activeElement"):
                return
            target.page.keyboard.press("Tab")
        pytest.fail("Tab never gets there.")

    west, pix = Table(server, "motley-west"), Table(server, "pix")
    for seat in west.seats:
        west.play(seat, "flip")
    page = sit(phone, west, 0)
    for fields in ({"type": "slap"}, {"suspects": [2]}, {"suspects": [1]}):
        tab_to(part(page, **fields))
        keys(page, "Enter")
    assert until(lambda: west.stored().actions[4:])[0].suspects == (1, 2)

    pix.play(0, "start_round", side="upper")
    page = sit(phone, pix, 0)
    tab_to(cell(page, 0, 0))
    keys(page, "Space", "ArrowDown", "ArrowRight", "Enter")
    tab_to(page.locator("#forms button"))
    keys(page, "Enter")
    until(lambda: pix.view()["finished"])
    assert pix.view(0)["pictures"][0][:2] == ["#........", ".#......."]


def test_a_card_that_could_mean_two_things_asks_which(server, phone):
    table = Table(server, "paper-safari", edition="full", deck=["elephant"] * 20)
    table.play(0, "flip", slot=0)
    table.play(1, "flip", slot=0)
    table.play(0, "draw", source="deck")
    page, match = sit(phone, table, 0), table.stored()
    tap(part(page, slot=4))
    labels = [match.label({"type": each, "seat": 0, "slot": 4}) for each in ("peek", "swap")]
    expect(page.locator("#buttons button")).to_have_text(labels)
    press(page, labels[0])
    until(lambda: played(table)[3:] == ["peek"])


def test_the_owner_gives_a_seat_to_a_bot_and_hands_it_back(server, phone):
    table = Table(server, "labyrinth")
    owner, page = sit(phone, table, "owner"), sit(phone, table, 1)
    owner.locator("#seats select").last.select_option("heuristic")
    expect(page.locator("#status")).to_contain_text("A bot has your seat")
    owner.locator("#seats select").last.select_option("")
    expect(page.locator("#status")).to_have_text("Waiting for Ana.")
