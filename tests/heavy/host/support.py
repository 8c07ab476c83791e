"""The example host, as a real process on a loopback port, with its own database."""

import json
import re
import sqlite3
import subprocess
import sys
import time
import uuid
from contextlib import closing

import httpx
from websockets.sync.client import connect

from boardrules import get_game
from boardrules.log import from_lines
from boardrules.maze import Maze
from tests.support import ROOT

HOST = ROOT / "examples" / "host" / "host.py"
NAMES = ["Ana", "Bo", "Cy", "Di"]
QUICK = "random:reaction_ms=0"


def until(condition, seconds=60):
    give_up = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up, "It never happened."
        time.sleep(0.02)
    return result


class Server:
    """By default it holds for an hour, so that no test depends on how soon it reads a result."""

    def __init__(self, folder, hold=3600):
        self.hold = hold
        self.db, self.output, self.port = folder / "host.db", folder / "output.txt", 0
        self.start()
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=30)

    def start(self):
        command = [sys.executable, HOST, "--port", str(self.port), "--db", self.db, "--hold", str(self.hold)]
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


class TableClient:
    """The links of one table, and the requests that they can make."""

    def __init__(self, server, game, players=None, lobby=None, **rules):
        players = players or NAMES[: get_game(game).min_players]
        reply = server.http.post(
            "/tables", json={"game": game, "players": players, "rules": rules} | (lobby or {})
        )
        assert reply.status_code == 201, reply.text
        self.open(server, reply.json())

    def open(self, server, links):
        self.server, self.http, self.seats = server, server.http, range(len(links["seats"]))
        self.links = dict(enumerate(links["seats"])) | {who: links[who] for who in ("spectator", "owner")}
        return self

    @classmethod
    def at(cls, server, links):
        """A table that exists already."""
        return cls.__new__(cls).open(server, links)

    def post(self, who, route, **body):
        return self.http.post(f"{self.links[who]}/{route}", json=body)

    def live(self, who, query=""):
        """The socket that a page would open."""
        return connect(f"ws://127.0.0.1:{self.server.port}{self.links[who]}/live{query}", proxy=None)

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

    def moves(self):
        query = "SELECT max(number) FROM lines JOIN links USING (table_id) WHERE secret = ?"
        return self.server.sql(query, self.links["owner"].removeprefix("/t/"))[0][0]

    def guessing(self):
        """Bring Pix to its first picture, which is seat 0's. Seats 1 and 2 guess."""
        self.play(0, "start_round", side="upper")
        for seat in self.seats:
            self.play(seat, "build", picture=["#"])
        return self

    def win_hunt(self, seat):
        """In Labyrinth, draw a maze unless one is up, and make the right call."""
        if (turn := self.view()["turn"]) is not None:
            self.play(turn, "draw")
        view = self.view()
        self.play(seat, "call", count=Maze(view["maze"]).count_chests(view["keys"][seat]))

    def arrest(self):
        """In Motley West, flip two cards, and accuse them. That is four moves, and seat 2 is not involved."""
        self.play(0, "flip")
        self.play(1, "flip")
        self.play(0, "slap")
        self.play(0, "accuse", suspects=[0, 1])


def news(socket, wanted=lambda news: True):
    """The next message from a socket for which `wanted` is true."""
    while not wanted(found := json.loads(socket.recv(timeout=30))):
        pass
    return found


def refusal(reply):
    error = reply.json()
    assert error.keys() >= {"type", "code", "message", "details"}
    return reply.status_code, error["code"]
