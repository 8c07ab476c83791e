"""The example host's lobby and table in Chromium, one fault at a time."""

import json
import re
import shutil
from pathlib import Path

import cv2
import numpy
import pytest
from playwright.sync_api import expect

import boardrules
from boardrules import game_names, get_game
from boardrules.bots import bot_names
from boardrules.log import to_lines
from tests.heavy.host.pages import Line, cell, deal, drawn, part, played, press, sit, tap
from tests.heavy.host.support import NAMES, QUICK, TableClient, until

pytestmark = pytest.mark.heavy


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


def test_the_lobby_speaks_the_browsers_language_and_explains_each_game_and_bot(server, phone):
    def prefer(languages):
        return lambda page: page.route(
            "**/lobby*", lambda route: route.continue_(headers={"Accept-Language": languages})
        )

    for languages, language in [("zh-CN", "en"), ("fr-FR,zh-TW;q=0.9,en;q=0.8", "zh-Hant"), ("ko-KR", "ko")]:
        lobby = phone(server.url, prefer(languages))
        expect(lobby.locator("#deal")).to_be_visible()
        assert lobby.locator("html").get_attribute("lang") == language
        for game in game_names():
            lobby.locator("select").nth(1).select_option(game)
            expect(lobby.locator("#summary")).to_have_text(get_game(game).guide(language=language).summary)
            labels = lobby.locator(".row select").first.locator("option").all_inner_texts()
            assert len(set(labels)) == 1 + len(bot_names(game))
            assert not [label for label in labels if re.search("[“「]", label) or label in bot_names(game)]
    unknown = "async () => (await import('/common.js')).whoPlays(['random', 'constructor']).constructor"
    assert lobby.evaluate(unknown) == "“constructor” 봇"
    lobby.locator("select").first.select_option("en")  # A choice outranks the browser's list.
    expect(phone(server.url, prefer("ko-KR")).locator("h1")).to_have_text("Board games")


def test_after_playing_again_the_lobbys_links_lead_to_the_new_game_with_no_rules_to_close(server, phone):
    lobby = phone(server.url)
    lobby.get_by_label("Game").select_option("labyrinth")
    table = deal(lobby, server)
    expect(lobby.get_by_role("heading", name="Your tables")).to_be_in_viewport()
    lobby.reload()
    for each in (lobby.locator("summary"), lobby.get_by_label("Game")):
        expect(each).to_be_in_viewport()

    finished = sit(phone, table, 0)
    for _ in range(5):
        table.win_hunt(0)
    newest = {seat: table.post(seat, "again").json()["link"] for seat in table.seats}
    tap(lobby.locator("summary"))
    for seat in table.seats:
        with lobby.context.expect_page() as opened:
            tap(lobby.get_by_role("link", name="Open").nth(seat))
        expect(opened.value.locator("#picture > svg")).to_be_attached()
        assert opened.value.url == server.url + newest[seat]
        assert opened.value.locator("#help").is_visible() == (seat == 1)  # Seat 1 has never seen them.
    finished.reload()
    expect(finished.locator("#again")).to_have_text("Join the new game")


def test_a_silent_connection_is_slow_at_first_and_then_lost_until_it_answers(server, phone):
    table, line = TableClient(server, "labyrinth"), Line()

    def prepare(page):
        line.attach(page)
        page.clock.install(time=0)
        page.clock.pause_at(3600)  # The page's timers run only when the test runs them.

    page = sit(phone, table, 0, before=prepare)
    line.hold()
    page.clock.run_for(3500)
    expect(page.locator("#line")).to_have_text("The connection is slow.")
    for _ in range(8):  # This is long enough for the page to open a new socket, which is silent too.
        page.clock.run_for(2000)
        assert page.locator("#line").inner_text() == "No connection. Trying again…"
    line.release()
    page.clock.resume()
    expect(page.locator("#line")).to_be_hidden()
    line.hold()
    page.context.set_offline(True)
    page.wait_for_function("() => document.querySelector('#line').textContent", polling=20)
    assert page.locator("#line").inner_text() == "No connection. Trying again…"


def test_a_late_slap_is_refused_and_the_refusal_goes_at_the_next_move(server, phone):
    table, line = TableClient(server, "motley-west", NAMES), Line()
    table.play(0, "flip")
    table.play(1, "flip")
    page = sit(phone, table, 0, before=line.attach)
    line.hold()
    table.play(2, "flip")
    with page.expect_response("**/move*") as reply:
        tap(part(page, type="slap"))
    assert reply.value.json()["code"] == "too_late"
    line.release()
    expect(page.get_by_role("alert")).to_have_text("Cy was faster.")
    table.play(3, "flip")
    expect(page.locator("#refusal")).to_be_hidden()
    expect(page.locator("#story li")).to_have_text([" ".join(table.state(0)["story"][-1])])


def test_a_move_made_while_the_host_is_down_is_played_once_when_it_is_back(doomed, phone):
    table = TableClient(doomed, "labyrinth")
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


def test_a_result_and_its_continue_stay_until_it_is_read_or_the_next_maze_is_up(server, phone):
    table = TableClient(server, "labyrinth")
    page = sit(phone, table, 0)
    table.play(0, "draw")
    table.play(0, "call", count=99)
    table.bot(1, QUICK)
    expect(page.locator("#reason")).to_have_text(" ".join(table.state(0)["story"][2]))
    expect(page.locator("#status")).to_have_text("The game goes on in a few seconds.")
    page.reload()
    expect(page.locator("#reason")).to_contain_text("99")
    assert played(table) == ["draw", "call"]
    press(page, "Continue")
    until(lambda: len(played(table)) == 4)

    table.bot(1, None)
    expect(page.locator("#continue")).to_be_visible()
    table.play(table.view()["turn"], "draw")
    expect(page.locator("#status")).to_have_text("Tap the number of chests that you can reach.")
    expect(page.locator("#continue:visible, #reason:visible")).to_have_count(0)


def test_the_next_flip_does_not_wipe_an_unread_verdict(server, phone):
    table = TableClient(server, "motley-west", NAMES)
    page, spectator = sit(phone, table, 3), sit(phone, table, "spectator")
    table.arrest()
    verdict = " ".join(table.state(3)["story"][4])
    table.play(table.view()["turn"], "flip")
    flip = " ".join(table.state(3)["story"][5])
    page.reload()
    for each in (page, spectator):
        expect(each.locator("#story li")).to_have_text([flip])
        expect(each.locator("#reason")).to_have_text(verdict)
    press(page, "Continue")
    for each in (page, spectator):
        expect(each.locator("#continue:visible, #reason:visible")).to_have_count(0)


def test_prompts_say_what_to_do(server, phone):
    table = TableClient(server, "motley-west", lobby={"wait": True})
    page = sit(phone, table, 0)
    expect(page.locator("#status")).to_contain_text("Waiting for Bo and Cy to read the rules.")
    for seat in (1, 2):
        table.post(seat, "seen", scene=0)
    expect(page.locator("#status")).to_have_text("Tap your deck to flip a card.")
    table.play(0, "flip")
    table.play(1, "flip")
    expect(page.locator("#status")).to_have_text("If two piles match, tap the badge.")
    table.play(0, "slap")
    expect(page.locator("#status")).to_have_text("Tap two piles that match.")


def test_the_hourglass_shows_when_it_is_paused_and_when_time_is_short(server, phone):
    table, line = TableClient(server, "pix", timer_ms=86_400_000), Line()
    page = sit(phone, table, 1, before=line.attach)
    clock = page.get_by_role("timer")
    table.guessing()
    table.play(2, "guess", text=table.view(0)["subjects"][0])
    expect(clock).to_have_text("Paused: 24 hr")
    press(page, "Continue")
    expect(clock).to_contain_text("hr left")

    line.hold()
    for seconds, text, is_short in [
        (600, "10 min left", False),
        (11, "11 sec left", False),
        (10, "10 sec left", True),
    ]:
        line.socket.send(json.dumps({"ms_left": seconds * 1000}))
        expect(clock).to_have_text(text)
        assert (clock.evaluate("clock => getComputedStyle(clock).color") == "rgb(255, 255, 255)") == is_short


def test_a_board_is_always_the_saved_draft(server, phone):
    table, line = TableClient(server, "pix", timer_ms=10**9), Line()
    table.play(0, "start_round", side="upper")
    page, other = sit(phone, table, 1, before=line.attach), sit(phone, table, 1)
    tap(cell(other, 0, 0))
    until(lambda: drawn(page)[0] == "#........")
    line.hold()
    for column in (2, 4, 0):
        tap(cell(page, 0, column))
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


def test_a_half_typed_guess_outlives_its_picture_and_markup_stays_text(doomed, phone):
    name, guess = "<img src=x onerror=alert(1)>" + "W" * 60, "</svg><i>&amp;qqq"
    table = TableClient(doomed, "pix", ["Ana", name, "Cy", "Di"], timer_ms=10**9)
    table.guessing()
    page, judge = sit(phone, table, 1), sit(phone, table, 3)
    page.get_by_role("textbox").fill(guess)
    # A real hourglass would depend on the machine's load, so store a timeout and let the host load it.
    doomed.kill()
    ended = table.stored().play({"type": "timeout"})
    doomed.sql("INSERT INTO lines SELECT table_id, 6, ? FROM lines LIMIT 1", to_lines(ended)[6])
    doomed.start()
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
            page.keyboard.press(name)

    def tab_to(target):
        target.wait_for()
        for _ in range(20):
            if target.evaluate("part => part === document.activeElement"):
                return
            target.page.keyboard.press("Tab")
        pytest.fail("Tab never gets there.")

    west, pix = TableClient(server, "motley-west"), TableClient(server, "pix")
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
    table = TableClient(server, "paper-safari", edition="full", deck=["elephant"] * 20)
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
    table = TableClient(server, "labyrinth")
    owner, page = sit(phone, table, "owner"), sit(phone, table, 1)
    owner.locator("#seats select").last.select_option("heuristic")
    expect(page.locator("#status")).to_contain_text("A bot has your seat")
    owner.locator("#seats select").last.select_option("")
    expect(page.locator("#status")).to_have_text("Waiting for Ana.")


def test_a_language_folder_may_have_any_name(tmp_path, monkeypatch, doomed, phone):
    shutil.copytree(Path(boardrules.__file__).parent, copy := tmp_path / "library" / "boardrules")
    tags = {"pt_BR": "pt-BR", "sr@latin": "sr", "pirate": "und"}
    for name in tags:
        shutil.copytree(copy / "locale" / "ko", copy / "locale" / name)
    monkeypatch.setenv("PYTHONPATH", str(copy.parent))
    doomed.restart()
    lobby = phone(doomed.url)
    expect(lobby.get_by_label("Language")).to_contain_text("português (Brasil)")
    for name, tag in tags.items():
        lobby.locator("#form select").first.select_option(name)
        expect(lobby.locator("html")).to_have_attribute("lang", tag)
        page = sit(phone, deal(lobby, doomed), "spectator")
        expect(page.locator("#status")).to_contain_text("Waiting for Player 1")
