"""A load test of the example host. Run it as `python -m benchmarks.host`.

It measures how soon a move reaches every seat, and checks that each move is stored exactly once. The host is
a separate process on 127.0.0.1, and this process acts as all of the players' pages. Times are wall-clock
times, so they need a quiet machine.
"""

import asyncio
import gc
import json
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import AsyncExitStack, closing
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import quantiles

from websockets.asyncio.client import connect

from benchmarks.timing import print_table
from boardrules.log import from_lines

HOST = Path(__file__).parents[1] / "examples" / "host" / "host.py"
PLAYERS = {"paper-safari": 3, "motley-west": 3, "labyrinth": 3, "pix": 4}
TABLES, SECONDS, PING = 200, 18, 2
PACES = (2, 1)  # Seconds between a table's moves. The limit applies to the first pace only.
LIMIT_MS = 100


async def post(port, path, body):
    """Send a raw HTTP request. A client library would use more CPU time than the host does."""
    data = json.dumps(body).encode()
    head = f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\nContent-Type: application/json"
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    with closing(writer):
        writer.write(f"{head}\r\nContent-Length: {len(data)}\r\n\r\n".encode() + data)
        return json.loads((await reader.read()).partition(b"\r\n\r\n")[2])


class TableClient:
    """The pages of all the seats at one table."""

    def __init__(self, port, links, rng):
        self.port, self.links, self.rng = port, links, rng
        self.sent, self.waits = [], []

    async def open(self, stack):
        urls = [f"ws://127.0.0.1:{self.port}{link}/live" for link in self.links]
        self.pages = [await stack.enter_async_context(connect(url, proxy=None)) for url in urls]
        await self.receive_move()

    async def receive_move(self):
        """Wait until every seat has the latest move. Each seat must receive it exactly once."""
        self.offers = []
        for link, page in zip(self.links, self.pages, strict=True):
            while "story" not in (news := json.loads(await page.recv())):
                pass
            if (news["moves"], len(news["story"])) != (len(self.sent), 1):
                sys.exit("A page was shown a move twice, or not at all.")
            self.offers += [(link, offer) for offer in news["offers"]]

    async def rest(self, seconds):
        """Wait. Like a real page, send a ping after `PING` seconds without a message."""
        if seconds > PING:
            await asyncio.sleep(PING)
            for page in self.pages:
                await page.send("ping")
            seconds -= PING
        await asyncio.sleep(seconds)

    async def play(self, pace):
        end = time.monotonic() + SECONDS
        await asyncio.sleep(self.rng.uniform(0, pace))
        while self.offers and (began := time.monotonic()) < end:
            link, offer = self.rng.choice(self.offers)
            typed = {key: "qqq" if blank == "" else ["#R#"] for key, blank in offer.get("blank", {}).items()}
            body = {
                "id": str(len(self.sent)),
                "action": offer["fixed"] | self.rng.choice(offer["choices"] or [typed]),
                "moves_seen": len(self.sent),
            }
            self.sent.append(body["id"])
            copies = 2 if self.rng.random() < 0.1 else 1  # A page sends a move again if the reply is lost.
            replies = asyncio.gather(*[post(self.port, f"{link}/move", body) for _ in range(copies)])
            await self.receive_move()
            self.waits.append(1000 * (time.monotonic() - began))
            if await replies != [{"move": len(self.sent)}] * copies:
                sys.exit(f"A move was not confirmed: {replies.result()}")
            await self.rest(began + pace * self.rng.uniform(0.5, 1.5) - time.monotonic())


async def load(port, pace):
    async with asyncio.timeout(SECONDS + 60), AsyncExitStack() as stack:
        tables = []
        for number, (game, players) in enumerate(islice(cycle(PLAYERS.items()), TABLES)):
            links = await post(
                port, "/tables", {"game": game, "players": ["Ana", "Bo", "Cy", "Di"][:players]}
            )
            tables.append(TableClient(port, links["seats"], Random(number)))
            await tables[-1].open(stack)
        await asyncio.gather(*[table.play(pace) for table in tables])
    return tables


def stored_ids(db, table):
    """The request ids of the moves that the database holds for a table."""
    query = "SELECT line FROM lines JOIN links USING (table_id) WHERE '/t/' || secret = ? ORDER BY number"
    return [
        move.meta["id"] for move in from_lines(line for (line,) in db.execute(query, table.links[:1])).moves
    ]


def run(pace):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "host.db")
        command = [sys.executable, HOST, "--port", "0", "--db", path]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as host:
            try:
                address = next(line for line in host.stderr if "running on" in line)
                tables = asyncio.run(load(int(address.split("127.0.0.1:")[1].split()[0]), pace))
            finally:
                host.kill()  # As in a crash, the host cannot flush or close anything.
        with closing(sqlite3.connect(path)) as db:
            return tables, sum(stored_ids(db, table) != table.sent for table in tables)


def main():
    gc.disable()  # A pause for garbage collection here would count as the host's latency.
    rows, misses = [], []
    for pace in PACES:
        tables, damaged = run(pace)
        waits = [wait for table in tables for wait in table.waits]
        cuts, pages = quantiles(waits, n=100), sum(len(table.pages) for table in tables)
        rows.append(
            [TABLES, pages, round(len(waits) / SECONDS), f"{cuts[49]:.1f} ms", f"{cuts[98]:.1f} ms", damaged]
        )
        misses.append(damaged or (pace == PACES[0] and cuts[98] > LIMIT_MS))
    head = [
        "Tables",
        "Pages",
        "Moves per second",
        "Median latency",
        "99th percentile",
        "Tables with a move lost or duplicated",
    ]
    print_table(head, rows)
    if any(misses):
        sys.exit(f"A move was lost or duplicated, or the 99th percentile is above {LIMIT_MS} ms.")


if __name__ == "__main__":
    main()
