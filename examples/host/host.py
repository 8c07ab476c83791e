"""Host every installed game on this machine, with a secret link for each seat."""

import argparse
import logging
import secrets
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import uvicorn
from attrs import frozen
from screen import screen
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, Response
from starlette.routing import Route
from store import Store
from table import Refused, Table

from boardrules import HOST, BoardRulesError, IllegalAction, Match, game_names, get_game, to_data
from boardrules.bots import bot_names
from boardrules.core import Host, parse_data, parse_json
from boardrules.log import replay_page, to_lines

MAX_BODY, MAX_ID = 2**16, 100
PRIVATE = {"Cache-Control": "no-store", "Referrer-Policy": "no-referrer"}
POLICY = {"Content-Security-Policy": "default-src 'self'; img-src data:; style-src 'unsafe-inline'"}


@frozen
class NewTable:  # No seed and no deal: whoever chose them would know the cards.
    game: str
    players: tuple[str, ...]
    rules: Any = None


@frozen
class NewMove:
    id: str
    action: Any


@frozen
class NewBot:
    seat: int
    bot: str | None


async def read(request: Request, form: type) -> Any:
    """A request's body, bounded and checked against a class above."""
    if request.headers.get("content-type", "").partition(";")[0] != "application/json":
        raise Refused(415, "not_json", "Send application/json.")  # Which another site's form cannot.
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > MAX_BODY:
            raise Refused(413, "too_large", f"A request has at most {MAX_BODY:,} bytes.")
    return parse_data(parse_json(body.decode(errors="surrogateescape")), form)


def visitor(request: Request, *, owner_only: bool = False) -> tuple[Table, int | Host | None]:
    """The table and the sender. They come from the link alone, never from what a client says."""
    table_id, role = request.state.store.link(request.path_params["secret"])
    if table_id not in request.state.tables:
        raise Refused(404, "no_such_link", "This link opens no table.")
    if owner_only and role != "owner":
        raise Refused(403, "owner_only", "Only the table's owner may do this.")
    return request.state.tables[table_id], int(role) if role.isdigit() else HOST if role == "owner" else None


async def page(request: Request) -> Response:
    name = "page.js" if request.url.path == "/page.js" else "page.html"
    return FileResponse(Path(__file__).with_name(name), headers=PRIVATE | POLICY)


async def games(request: Request) -> Response:
    every = map(get_game, game_names())
    return JSONResponse({game.name: [game.title, game.min_players, game.max_players] for game in every})


async def create(request: Request) -> Response:
    new = await read(request, NewTable)
    match = Match.start(new.game, new.players, rules=new.rules)
    table_id, roles = secrets.token_hex(8), ["owner", "spectator", *map(str, range(len(new.players)))]
    links = {role: secrets.token_urlsafe(16) for role in roles}
    request.state.store.create(table_id, to_lines(match)[0], links)
    request.state.tables[table_id] = Table(request.state.store, table_id)
    owner, spectator, *seats = (f"/t/{secret}" for secret in links.values())
    return JSONResponse({"owner": owner, "spectator": spectator, "seats": seats}, 201, PRIVATE)


async def state(request: Request) -> Response:
    table, who = visitor(request)
    match, since = table.match, parse_data(parse_json(request.query_params.get("since", "0")), int)
    if since < 0:
        raise Refused(400, "out_of_range", "since counts the scenes that you have, from 0.")
    left = None if match.deadline is None else max(match.deadline - table.now(), 0)
    data: dict[str, Any] = {"ms_left": left, "bots": table.bots}
    if since <= len(match.moves):  # Most polls find nothing new, and then nothing is drawn.
        data |= screen(match, who, since) | {"owner": who is HOST, "bot_names": bot_names(match.game)}
    return JSONResponse(data, headers=PRIVATE)


async def move(request: Request) -> Response:
    (table, who), new = visitor(request), await read(request, NewMove)
    if not 0 < len(new.id) <= MAX_ID:
        raise Refused(400, "bad_id", f"A request id has 1 to {MAX_ID} characters.")
    return JSONResponse({"move": table.send(who, new.id, new.action)})


async def bot(request: Request) -> Response:
    (table, _), new = visitor(request, owner_only=True), await read(request, NewBot)
    table.seat_bot(new.seat, new.bot)
    return JSONResponse({"bots": table.bots})


async def log(request: Request) -> Response:
    table, _ = visitor(request, owner_only=True)
    if not table.match.is_over:
        raise Refused(409, "not_over", "The log holds every secret, so it waits for the end of the game.")
    return Response("\n".join([*to_lines(table.match), ""]), headers=PRIVATE, media_type="application/jsonl")


async def replay(request: Request) -> Response:
    table, who = visitor(request)
    return HTMLResponse(replay_page(table.match, who if isinstance(who, int) else None), headers=PRIVATE)


async def refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        error = Refused(error.status_code, "no_such_route", error.detail)
    elif isinstance(error, ClientDisconnect):
        error = Refused(400, "torn", "The request was cut off.")
    elif isinstance(error, sqlite3.Error):
        error = Refused(503, "not_stored", f"Nothing was stored ({error}). Send it again.")
    status = error.status if isinstance(error, Refused) else 409 if isinstance(error, IllegalAction) else 400
    return JSONResponse(to_data(error), status)


def make_app(store: Store) -> Starlette:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[dict[str, Any]]:
        tables = {}
        for table_id in store.tables():
            try:
                tables[table_id] = Table(store, table_id)
            except BoardRulesError as error:  # One bad log does not stop the other games.
                logging.warning("Table %s stays closed: %r", table_id, error)
        yield {"store": store, "tables": tables}

    routes = [Route(path, page) for path in ("/", "/page.js", "/t/{secret}")]
    routes += [Route("/games", games), Route("/tables", create, methods=["POST"])]
    routes += [Route(f"/t/{{secret}}/{get.__name__}", get) for get in (state, log, replay)]
    routes += [Route(f"/t/{{secret}}/{post.__name__}", post, methods=["POST"]) for post in (move, bot)]
    handlers = dict.fromkeys([BoardRulesError, ClientDisconnect, HTTPException, sqlite3.Error], refuse)
    app = Starlette(routes=routes, exception_handlers=handlers, lifespan=lifespan)
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])
    return app


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000, help="0 takes a free one (default: %(default)s)")
    parser.add_argument("--db", metavar="FILE", default="host.db", help="the games (default: %(default)s)")
    args = parser.parse_args()
    if not 0 <= args.port < 2**16:
        parser.error("--port is from 0 to 65535")
    try:
        app = make_app(Store(args.db))
    except sqlite3.Error as error:
        parser.error(f"{args.db}: {error}")
    uvicorn.run(app, host="127.0.0.1", port=args.port, access_log=False)  # It would print the secret links.
