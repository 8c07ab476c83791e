"""The example host, as a real process on a loopback port, with its own database."""

import json
import re
import socket
import sqlite3
import subprocess
import sys
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from boardrules import game_names, get_game, to_data
from boardrules.log import from_lines, tell
from boardrules.maze import Maze

pytestmark = pytest.mark.heavy

ROOT = Path(__file__).parents[2]
HOST = ROOT / "examples" / "host" / "host.py"
NAMES = ["Ana", "Bo", "Cy", "Di"]
QUICK = "random:reaction_ms=0"
SHORT = {"paper-safari": {"tokens_to_win": 1}, "pix": {"rounds": 1, "timer_ms": 150}}


def until(condition, seconds=60):
    give_up = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up, "It never happened."
        time.sleep(0.02)
    return result


class Server:
    def __init__(self, folder):
        self.db, self.output, self.port = folder / "host.db", folder / "output.txt", 0
        self.start()
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=30)

    def start(self):
        command = [sys.executable, HOST, "--port", str(self.port), "--db", self.db]
        with self.output.open("w") as output:
            self.process = subprocess.Popen(command, stdout=output, stderr=output, cwd=self.db.parent)

        def listening():
            assert self.process.poll() is None, self.output.read_text()
            return re.search(r"running on http://127\.0\.0\.1:(\d+)", self.output.read_text())

        self.port = int(until(listening)[1])

    def kill(self):
        self.process.kill()
        self.process.wait()
        assert "Traceback" not in self.output.read_text()

    def restart(self):
        self.kill()
        self.start()

    def sql(self, query, *values):
        with closing(sqlite3.connect(self.db)) as db, db:
            return db.execute(query, values).fetchall()


class Table:
    def __init__(self, server, game, players=None, **rules):
        players = players or NAMES[: get_game(game).min_players]
        reply = server.http.post("/tables", json={"game": game, "players": players, "rules": rules})
        assert reply.status_code == 201, reply.text
        links = reply.json()
        self.server, self.http, self.seats = server, server.http, range(len(players))
        self.links = dict(enumerate(links.pop("seats"))) | links

    def state(self, who="spectator", since=0):
        return self.http.get(f"{self.links[who]}/state?since={since}").raise_for_status().json()

    def view(self, who="spectator"):
        return self.state(who)["view"]

    def send(self, who, type, id=None, **fields):
        action = {"type": type} | ({"seat": who} if isinstance(who, int) else {}) | fields
        return self.http.post(
            f"{self.links[who]}/move", json={"id": id or uuid.uuid4().hex, "action": action}
        )

    def play(self, who, type, **fields):
        return self.send(who, type, **fields).raise_for_status().json()["move"]

    def bot(self, seat, bot, who="owner"):
        return self.http.post(f"{self.links[who]}/bot", json={"seat": seat, "bot": bot})

    def stored(self):
        """The match as the database has it, with every secret."""
        query = "SELECT line FROM lines JOIN links USING (table_id) WHERE secret = ? ORDER BY number"
        return from_lines(line for (line,) in self.server.sql(query, self.links["owner"].removeprefix("/t/")))

    def guessing(self):
        """Bring Pix to its first picture, which is seat 0's. Seats 1 and 2 guess."""
        self.play(0, "start_round", side="upper")
        for seat in self.seats:
            self.play(seat, "build", picture=["#"])
        return self


def serve(folder):
    server = Server(folder)
    with server.http:
        yield server
    server.kill()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    yield from serve(tmp_path_factory.mktemp("host"))


@pytest.fixture
def doomed(tmp_path):
    yield from serve(tmp_path)


def refusal(reply):
    error = reply.json()
    assert error.keys() >= {"type", "code", "message", "details"}
    return reply.status_code, error["code"]


def test_it_is_typed(tmp_path):
    flags = ["--strict", "--follow-imports=silent"]  # Plain `mypy` reports on the library itself.
    command = [sys.executable, "-m", "mypy", *flags, "--cache-dir", tmp_path, HOST.parent]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize("game", game_names())
def test_bots_finish_a_game_and_only_then_does_the_owner_get_the_log(server, game):
    table = Table(server, game, **SHORT.get(game, {}))
    log = f"{table.links['owner']}/log"
    assert refusal(server.http.get(log)) == (409, "not_over")
    for seat in table.seats:
        table.bot(seat, "random:reaction_ms=5").raise_for_status()
    match = from_lines(until(lambda: (reply := server.http.get(log)).is_success and reply.text))
    assert match.is_over
    assert match == table.stored()
    assert table.state()["winners"] == list(match.winners)
    for who in (0, "spectator"):
        assert refusal(server.http.get(f"{table.links[who]}/log")) == (403, "owner_only")


@pytest.mark.parametrize("game", game_names())
def test_a_link_shows_its_own_view_and_story_and_no_secret(server, game):
    table = Table(server, game)
    for _ in range(3):
        match = table.stored()
        seat = match.active_seats[0]
        listed = match.legal_actions(seat)
        table.play(seat, **to_data(listed[0]) if listed else {"type": "build", "picture": ["#R"]})
    match = table.stored()
    secrets = [match.events[0].seed, *(link.removeprefix("/t/") for link in table.links.values())]
    assert len(set(secrets)) == len(match.players) + 3
    for who, link in table.links.items():
        seat, state = who if who in table.seats else None, table.state(who)
        assert state["view"] == to_data(match.view(seat))
        assert state["story"] == [list(scene.sentences) for scene in tell(match, seat)]
        assert state["svg"] == match.game.draw_svg(match.view(seat), match.players)
        assert table.state(who, since=3)["story"] == state["story"][3:]
        assert table.state(who, since=4).keys() == {"ms_left", "bots"}
        sent = json.dumps(state) + server.http.get(f"{link}/replay").raise_for_status().text
        assert not [secret for secret in secrets if secret in sent + server.output.read_text()]


def test_a_subject_and_a_draft_reach_only_those_who_may_know_them(server):
    deck = [{side: {"subject": f"zebra{n}", "hint": "animal"} for side in ("upper", "lower")} for n in (1, 2)]
    table = Table(server, "pix", deck=deck, rounds=1)
    table.play(0, "start_round", side="upper")
    table.play(0, "build", picture=["#R#.#.#^#"], done=False)
    subject = table.view(0)["subjects"][0]
    for who, link in table.links.items():
        sent = json.dumps(table.state(who)) + server.http.get(f"{link}/replay").text
        assert (subject in sent) == (who in (0, 3))
        assert ("#R#.#.#^#" in sent) == (who == 0)


def test_nobody_acts_for_another(server):
    table = Table(server, "pix").guessing()
    table.play(1, "guess", text="qqq")
    before = table.stored()
    assert refusal(table.send(1, "guess", seat=2, text="x")) == (409, "wrong_sender")
    assert refusal(table.send("spectator", "guess", seat=2, text="x")) == (409, "spectator")
    assert refusal(table.send("owner", "guess", seat=2, text="x")) == (403, "seat_only")
    for who in (1, "spectator"):
        assert refusal(table.bot(2, "random", who)) == (403, "owner_only")
    accept = {"id": "a", "action": {"type": "accept", "guesser": 1}}
    assert refusal(server.http.post(f"{table.links[1]}/move", json=accept)) == (409, "host_only")
    assert table.stored() == before
    table.play("owner", "accept", guesser=1)
    assert table.view()["scores"] == [1, 1, 0, 0]


def test_no_client_sets_the_clock(server):
    table = Table(server, "pix", timer_ms=10**9).guessing()
    assert refusal(table.send("owner", "timeout", at=10**12)) == (409, "time_not_up")
    table.play(1, "guess", text="qqq", at=10**8)
    table.play("owner", "accept", guesser=1, at=10**8)
    assert table.view()["now"] < 10**7


def test_a_race_has_one_winner_and_a_late_call_costs_nothing(server):
    table = Table(server, "labyrinth", NAMES)
    table.play(0, "draw")
    seen = [table.state(seat)["offers"][0]["fixed"] for seat in table.seats]
    assert seen == [{"type": "call", "seat": seat, "hunt": 1} for seat in table.seats]
    count = Maze(table.view()["maze"]).count_chests([])
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda call: table.send(call["seat"], **call, count=count), seen))
    assert sorted(reply.status_code for reply in replies) == [200, 409, 409, 409]
    table.play(table.view()["turn"], "draw")
    assert refusal(table.send(1, **seen[1], count=count)) == (409, "stale_hunt")
    assert table.view()["out"] == []


def test_a_resent_request_is_played_once_even_after_a_crash(doomed):
    table = Table(doomed, "pix").guessing()  # Five moves. A wrong guess could be played any number of times.
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: table.play(1, "guess", id="r", text="qqq"), range(8))) == {6}
    assert table.play(2, "guess", id="r", text="qqq") == 7
    assert table.play("owner", "accept", id="r", guesser=1) == 8
    doomed.restart()
    assert table.play(1, "guess", id="r", text="qqq") == 6
    assert table.play("owner", "accept", id="r", guesser=1) == 8
    assert refusal(table.send(1, "guess", id="r", text="zzz")) == (409, "id_reused")
    assert [move.meta for move in table.stored().moves[5:]] == [
        {"by": by, "id": "r"} for by in (1, 2, "owner")
    ]


def test_no_confirmed_move_is_lost_when_it_is_killed_in_mid_stream(doomed):
    table, confirmed = Table(doomed, "pix", timer_ms=10**9).guessing(), []

    def guess(number):
        confirmed.append(table.play(1, "guess", id=str(number), text=f"q{number}"))

    def stream():
        with suppress(httpx.TransportError):
            while True:
                guess(len(confirmed))

    with ThreadPoolExecutor(1) as pool:
        streaming = pool.submit(stream)
        until(lambda: len(confirmed) > 20)
        doomed.kill()
        streaming.result()
    doomed.start()
    guess(len(confirmed))  # The one that got no answer, whether or not it was stored.
    assert [action.text for action in table.stored().actions[5:]] == [f"q{n}" for n in range(len(confirmed))]
    assert confirmed == list(range(6, 6 + len(confirmed)))


def test_a_move_that_cannot_be_stored_is_neither_confirmed_nor_shown(doomed):
    table = Table(doomed, "paper-safari")
    before = table.state()
    doomed.sql("CREATE TRIGGER broken BEFORE INSERT ON lines BEGIN SELECT RAISE(ABORT, 'full'); END")
    assert refusal(table.send(0, "flip", id="r", slot=0)) == (503, "not_stored")
    table.bot(1, QUICK)
    until(lambda: "will try again" in doomed.output.read_text())
    assert table.view() == before["view"]
    doomed.sql("DROP TRIGGER broken")
    table.play(0, "flip", id="r", slot=0)
    until(lambda: {action.seat for action in table.stored().actions} == {0, 1})


def test_timers_and_bots_carry_on_after_a_crash_and_a_bad_log_stops_only_its_own_table(doomed):
    broken = Table(doomed, "labyrinth", ["Broken", "Bo"])
    safari = Table(doomed, "paper-safari")
    safari.play(0, "flip", slot=0)
    safari.bot(1, QUICK)
    until(lambda: len(safari.stored().moves) == 2)
    pix = Table(doomed, "pix", timer_ms=2000)
    pix.play(0, "start_round", side="upper")
    pix.play(0, "build", picture=["#"])
    doomed.kill()
    waiting = pix.stored()
    doomed.sql("UPDATE lines SET line = substr(line, 1, 99) WHERE line LIKE '%Broken%'")
    doomed.start()
    timeout = until(lambda: pix.stored().actions[len(waiting.moves) :])[0]  # With no request to wake it.
    assert timeout.type == "timeout"
    assert timeout.at >= waiting.deadline
    assert pix.view()["shown"] == [0]
    safari.play(0, "draw", source="deck")
    safari.play(0, "discard")
    until(lambda: [action.seat for action in safari.stored().actions[4:]] == [1, 1])
    assert refusal(broken.send(0, "draw")) == (404, "no_such_link")
    assert "stays closed" in doomed.output.read_text()


def test_a_bot_stands_in_and_hands_the_seat_back(server):
    table = Table(server, "paper-safari")
    table.play(0, "flip", slot=0)
    assert table.bot(1, "heuristic").json() == {"bots": [None, "heuristic"]}
    until(lambda: len(table.stored().moves) == 2)
    assert refusal(table.send(1, "flip", slot=0)) == (409, "bot_in_seat")
    assert refusal(table.bot(1, "heuristc")) == (400, "unknown_bot")
    assert {table.bot(seat, "random").status_code for seat in (-1, 2, True, None)} <= {400, 409}
    assert table.bot(1, None).json() == {"bots": [None, None]}
    table.play(0, "draw", source="deck")
    table.play(0, "discard")
    assert table.play(1, "draw", source="deck") == 5


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (b"", (400, "empty")),
        (b"[]", (400, "wrong_type")),
        (b"[" * 5000, (400, "too_deep")),
        (b'{"id": "\xff", "action": {}}', (400, "bad_text")),
        (rb'{"id": "\ud800", "action": {}}', (400, "bad_text")),
        (b'{"id": "a", "id": "b"}', (400, "duplicate_key")),
        (b'{"id": "a"}', (400, "missing_field")),
        (b'{"id": "", "action": {}}', (400, "bad_id")),
        (b'{"id": "' + b"a" * 101 + b'", "action": {}}', (400, "bad_id")),
        (b'{"id": "a", "action": 7}', (400, "wrong_type")),
        (b'{"id": "a", "action": {"type": "cheat"}}', (400, "unknown_type")),
        (b'{"id": "a", "action": {"type": "flip", "seat": false, "slot": 0}}', (400, "wrong_type")),
        (b'{"id": "a", "action": {"type": "flip", "seat": 0, "slot": 6}}', (409, "no_such_slot")),
        (b'{"id": "a", "at": 5, "action": {"type": "flip", "seat": 0, "slot": 0}}', (400, "unknown_field")),
        (b" " * 70_000, (413, "too_large")),
        ([b" " * 1000] * 70, (413, "too_large")),  # In chunks, with no length given.
    ],
    ids=lambda value: value[1] if isinstance(value, tuple) else "",
)
def test_a_bad_move_gets_the_error_as_json(server, body, expected):
    table = Table(server, "paper-safari")
    headers = {"Content-Type": "application/json"}
    assert refusal(server.http.post(f"{table.links[0]}/move", content=body, headers=headers)) == expected
    assert not table.stored().moves


def test_a_request_that_is_cut_off_plays_nothing(server):
    table = Table(server, "labyrinth")
    head = f"POST {table.links[0]}/move HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    body = json.dumps({"id": "a", "action": {"type": "draw", "seat": 0}})
    with socket.create_connection(("127.0.0.1", server.port)) as wire:
        wire.sendall(f"{head}Content-Length: 999\r\n\r\n{body}".encode())
    assert table.view()["hunt"] == 0
    assert table.play(0, "draw") == 1
    assert "Traceback" not in server.output.read_text()


def test_other_bad_requests(server):
    http, link = server.http, Table(server, "pix").links[0]
    for change, code in [
        ({"game": "chess"}, "unknown_game"),
        ({"players": ["Ana"]}, "player_count"),
        ({"players": "Ana"}, "wrong_type"),
        ({"rules": {"timer_ms": 0}}, "bad_option"),
        ({"rules": []}, "wrong_type"),
        ({"seed": "mine"}, "unknown_field"),
        ({"deal": {"deck": [0]}}, "unknown_field"),
    ]:
        assert refusal(http.post("/tables", json={"game": "pix", "players": NAMES} | change)) == (400, code)
    for since in ("-1", "x", "1.5", "9" * 5000, ""):
        assert refusal(http.get(f"{link}/state?since={since}"))[0] == 400
    assert refusal(http.post("/tables", data={"game": "pix"})) == (415, "not_json")
    assert refusal(http.get(f"{link}x/state")) == (404, "no_such_link")
    assert refusal(http.get("/host.db")) == (404, "no_such_route")
    assert refusal(http.get(f"{link}/move")) == (405, "no_such_route")
    assert http.get("/games", headers={"Host": "elsewhere.invalid"}).status_code == 400


@pytest.fixture
def phone(browser):
    """Opens pages on a phone's screen, and fails the test if a script fails or shows a dialog."""
    faults = []
    with browser.new_context(viewport={"width": 360, "height": 740}, is_mobile=True) as context:
        expect.set_options(timeout=30_000)

        def open_page(url):
            page = context.new_page()
            page.on("pageerror", lambda error: faults.append(error))
            page.on("dialog", lambda dialog: (faults.append(dialog), dialog.dismiss()))
            page.goto(url)
            return page

        yield open_page
        assert all(page.evaluate("document.documentElement.scrollWidth") <= 360 for page in context.pages)
    assert not faults


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_whole_game_in_the_browser_from_the_lobby_to_the_log_through_a_crash(doomed, phone):
    lobby = phone(doomed.url)
    lobby.get_by_label("Game").select_option("labyrinth")
    lobby.get_by_label("Players").fill("Ana")
    press(lobby, "Deal")
    expect(lobby.get_by_role("alert")).to_contain_text("players, not 1")
    lobby.get_by_label("Players").fill("Ana\nBo\n")
    press(lobby, "Deal")
    expect(lobby.get_by_role("link")).to_have_count(4)
    ana_link, _, _, owner_link = lobby.get_by_role("link").all_inner_texts()
    ana, owner = phone(ana_link), phone(owner_link)
    for hunt in range(1, 6):
        press(ana, "Draw")
        expect(ana.get_by_label("Count")).to_be_visible()
        view = doomed.http.get(f"{ana_link}/state").json()["view"]
        count = str(Maze(view["maze"]).count_chests(view["keys"][0]))
        if hunt == 3:
            doomed.kill()
        if hunt % 2:
            press(ana, count)
        else:
            ana.get_by_label("Count").fill(count)
            press(ana, "Call")
        if hunt == 3:
            expect(ana.get_by_role("alert")).to_contain_text("does not answer")
            doomed.start()
    expect(ana.locator("#status")).to_have_text("Won by Ana.")
    expect(ana.get_by_role("alert")).to_be_hidden()
    with owner.expect_download() as download:
        owner.get_by_text("Save the log").click()
    match = from_lines(download.value.path().read_text(encoding="utf-8"))
    assert match.scores == (5, 0)
    assert [action.hunt for action in match.actions[1::2]] == [1, 2, 3, 4, 5]
    assert ana.locator("#story li").count() == len([scene for scene in tell(match, 0) if scene.sentences])


def test_pix_in_the_browser_with_markup_for_names_and_guesses(server, phone):
    name, guess = "<img src=x onerror=alert(1)>" + "W" * 60, "</script><b>&amp;qqq"
    table = Table(server, "pix", ["Ana", name, "Cy", "Di"], timer_ms=10**6)
    page, owner = phone(server.url + table.links[1]), phone(server.url + table.links["owner"])
    press(page, "lower")
    press(page, "Row 1, column 1")
    table.play(0, "build", picture=["#"])
    press(page, "Red")
    press(page, "Row 2, column 3")
    press(page, "Row 9, column 9")
    expect(page.get_by_role("alert")).to_contain_text(name)  # There is only one red magnet.
    press(page, "L left")
    press(page, "Row 3, column 9")
    drawn = ["#........", "..R......", "........<", *["........."] * 6]
    until(lambda: table.view(1)["pictures"][1] == drawn)
    page.reload()
    press(page, "Build")
    until(lambda: 1 in table.view()["finished"])
    assert table.view(1)["pictures"][1] == drawn
    owner.get_by_role("combobox").nth(3).select_option("random")
    table.play(2, "build", picture=["#"])
    page.get_by_label("Text").fill(guess)
    press(page, "Guess")
    expect(owner.locator("#story")).to_contain_text(guess)
    press(owner, name)
    until(lambda: table.view()["scores"][1] == 1)
    actions = table.stored().actions
    assert {each.window for each in actions if each.type in ("guess", "accept")} == {1}
    for each in (page, owner):
        assert each.locator("img, b").count() == 1
        assert each.locator("#picture").evaluate("image => image.decode().then(() => image.naturalWidth)")


def test_a_slap_from_a_screen_that_is_out_of_date_is_refused(server, phone):
    table = Table(server, "motley-west", NAMES)
    table.play(0, "flip")
    table.play(1, "flip")
    page = phone(server.url + table.links[0])
    expect(page.get_by_role("button", name="Slap")).to_be_visible()
    with page.expect_request("**/state*"):
        page.route("**/state*", lambda route: route.fulfill(json={}))
    table.play(2, "flip")
    with page.expect_response("**/move") as reply:
        press(page, "Slap")
    assert reply.value.json()["code"] == "stale_window"
    page.unroute("**/state*")
    expect(page.locator("#story li").first).to_contain_text("Cy")
    press(page, "Slap")
    press(page, "Bo and Cy")
    assert until(lambda: table.stored().actions[4:])[0].suspects == (1, 2)
