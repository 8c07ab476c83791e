"""The requests, and the socket down which moves are pushed."""

import asyncio
import sqlite3
from contextlib import suppress
from functools import cache
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import segno
from attrs import frozen
from babel import Locale
from babel.messages.pofile import read_po
from options import form
from screen import place, pulse, screen, seat_of
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.websockets import WebSocket, WebSocketDisconnect
from store import Settings
from table import Refused, Table, Who

from boardrules import HOST, LANGUAGES, BoardRulesError, IllegalAction, Match, game_names, get_game, to_data
from boardrules.bots import make_bot, rules_for_bots
from boardrules.core import parse_data, parse_json
from boardrules.log import replay_page, to_lines, write_record

MAX_BODY, MAX_ID = 2**16, 100
PRIVATE = {"Cache-Control": "no-store", "Referrer-Policy": "no-referrer"}


@frozen
class NewTable:  # No seed and no deal: whoever chose them would know the cards.
    game: str
    players: tuple[str, ...]
    rules: Any = None
    bots: tuple[str | None, ...] | None = None
    language: str = "en"
    wait: bool = False


@frozen
class NewMove:
    id: str
    action: Any


@frozen
class NewBot:
    seat: int
    bot: str | None


@frozen
class Seen:
    scene: int


async def read(request: Request, form: type) -> Any:
    """A request's body, bounded and checked against a class above."""
    if request.headers.get("content-type", "").partition(";")[0] != "application/json":
        raise Refused(415, "not_json", "Send application/json.")  # Which another site's form cannot.
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > MAX_BODY:
            raise Refused(413, "too_large", f"A request has at most {MAX_BODY:,} bytes.")
    return parse_data(parse_json(body.decode(errors="surrogateescape")), form)


def visitor(request: HTTPConnection) -> tuple[Table, Who]:
    """The table and the sender. They come from the link alone, never from what a client says."""
    table_id, role = request.state.store.link(request.path_params["secret"])
    if table_id not in request.state.tables:
        raise Refused(404, "no_such_link", "This link opens no table.")
    return request.state.tables[table_id], int(role) if role.isdigit() else HOST if role == "owner" else None


def language_of(request: HTTPConnection, default: str = "en") -> str:
    if (language := request.query_params.get("language", default)) not in LANGUAGES:
        raise Refused(400, "unknown_word", f"The language is one of: {', '.join(LANGUAGES)}.")
    return language


def since_of(request: HTTPConnection) -> int:
    since: int = parse_data(parse_json(request.query_params.get("since", "0")), int)
    if since < 0:
        raise Refused(400, "out_of_range", "since counts the scenes that you have, from 0.")
    return since


@cache
def words(language: str) -> dict[str, Any]:
    """The page's own words. English has no file, and nor need a language that is new to the library."""
    names = {each: Locale.parse(each, sep="-").display_name for each in LANGUAGES}
    translated = {}
    with suppress(FileNotFoundError), (Path(__file__).parent / "words" / f"{language}.po").open("rb") as file:
        translated = {message.id: message.string for message in read_po(file) if message.id}
    return {"language": language, "languages": names, "words": translated}


def deal(request: Request, match: Match, bots: list[str | None], settings: Settings) -> Table:
    table = Table(request.state.store, request.state.store.create(to_lines(match)[0], bots, settings))
    request.state.tables[table.id] = table
    return table


async def games(request: Request) -> Response:
    every = map(get_game, game_names())
    return JSONResponse({game.name: [game.title, game.min_players, game.max_players] for game in every})


async def lobby(request: Request) -> Response:
    language = language_of(request)
    forms = {name: form(get_game(name), language) for name in game_names()}
    return JSONResponse(words(language) | {"games": forms})


async def tables(request: Request) -> Response:
    new = await read(request, NewTable)
    language = language_of(request, new.language)
    bots = [None] * len(new.players) if new.bots is None else list(new.bots)
    if len(bots) != len(new.players):
        raise Refused(400, "bot_count", "bots has a name or null for each player.")
    match = Match.start(new.game, new.players, rules=new.rules)
    for name in bots:
        if name is not None:
            make_bot(match.game, name)  # It refuses an unknown bot before that is stored.
    if any(bots):
        match = Match.start(
            new.game, new.players, rules=rules_for_bots(match.game, new.rules, language=language)
        )
    table = deal(request, match, bots, Settings(language, new.wait))
    links = request.state.store.links(table.id)
    seats = [links.pop(str(seat)) for seat in range(len(bots))]
    return JSONResponse(links | {"seats": seats}, 201, PRIVATE)


async def qr(request: Request) -> Response:
    visitor(request)
    link, image = str(request.url.replace(query="")).removesuffix("/qr"), BytesIO()
    segno.make_qr(link).save(image, "svg", omitsize=True, light="#fff")
    return Response(image.getvalue(), 200, PRIVATE, "image/svg+xml")


async def about(request: Request) -> Response:
    table, who = visitor(request)
    language = language_of(request, table.settings.language)
    guide = table.match.game.guide(table.match.rules, language=language)
    told = {key: getattr(guide, key) for key in ("title", "lines", "key", "from_memory")}
    return JSONResponse(words(language) | place(table, who) | told, headers=PRIVATE)


async def state(request: Request) -> Response:
    """For a program that polls."""
    (table, who), since = visitor(request), since_of(request)
    data = pulse(table)
    if since <= len(table.match.moves):  # Most polls find nothing new, and then nothing is drawn.
        data |= place(table, who) | screen(table, who, since, language_of(request))
        data["view"] = to_data(table.match.view(seat_of(who)))
    return JSONResponse(data, headers=PRIVATE)


async def live(socket: WebSocket) -> None:
    """Push each change to a page. Whatever the page sends gets an answer too, so it can time its line."""
    (table, who), since, language = visitor(socket), since_of(socket), language_of(socket)

    async def push(since: int) -> None:
        while await stale.wait():
            stale.clear()
            moves = len(table.match.moves)
            news = pulse(table) | {"unread": table.unread}
            if table.match.is_over:
                news["again"] = bool(socket.state.store.sequel(table.id))
            if since <= moves:
                news |= screen(table, who, moves if table.from_memory else since, language)
            since = moves + 1
            with suppress(WebSocketDisconnect):
                await socket.send_json(news)

    await socket.accept()
    with table.watch(who) as stale:
        async with asyncio.TaskGroup() as tasks:
            pusher = tasks.create_task(push(since))
            while (await socket.receive())["type"] == "websocket.receive":
                stale.set()
            pusher.cancel()


async def move(request: Request) -> Response:
    (table, who), language, new = visitor(request), language_of(request), await read(request, NewMove)
    if not 0 < len(new.id) <= MAX_ID:
        raise Refused(400, "bad_id", f"A request id has 1 to {MAX_ID} characters.")
    try:
        return JSONResponse({"move": table.send(who, new.id, new.action)})
    except IllegalAction as error:  # With `moves`, a page can tell a refusal that is already out of date.
        told = {"message": error.message_in(language), "moves": len(table.match.moves)}
        return JSONResponse(to_data(error) | told, 409)


async def seen(request: Request) -> Response:
    (table, who), new = visitor(request), await read(request, Seen)
    table.seen(who, new.scene)
    return JSONResponse({})


async def bot(request: Request) -> Response:
    table, who = visitor(request)
    if who is not HOST:
        raise Refused(403, "owner_only", "Only the table's owner may do this.")
    new = await read(request, NewBot)
    table.seat_bot(new.seat, new.bot)
    return JSONResponse({"bots": table.bots})


async def again(request: Request) -> Response:
    """The same role's link to these players' next game. The first to ask deals it, and the rest join."""
    (table, who), store = visitor(request), request.state.store
    if not table.match.is_over:
        raise Refused(409, "not_over", "This game has not ended.")
    while sequel := request.state.tables.get(store.sequel(table.id)):
        table = sequel
    if (match := table.match).is_over and who is not None:
        ended, match = table, Match.start(match.game, match.players, rules=match.rules)
        table = deal(request, match, ended.bots, ended.settings._replace(follows=ended.id))
        ended.changed()
    _, role = store.link(request.path_params["secret"])
    return JSONResponse({"link": store.links(table.id)[role]}, headers=PRIVATE)


async def log(request: Request) -> Response:
    table, _ = visitor(request)
    if not table.match.is_over:
        raise Refused(409, "not_over", "The log holds every secret, so it waits for the end of the game.")
    return Response("\n".join([*to_lines(table.match), ""]), 200, PRIVATE, "application/jsonl")


async def record(request: Request) -> Response:
    table, who = visitor(request)
    with TemporaryDirectory() as folder:
        write_record(table.match, path := Path(folder, "record.jsonl"), seat_of(who))
        return Response(path.read_bytes(), 200, PRIVATE, "application/jsonl")


async def replay(request: Request) -> Response:
    (table, who), language = visitor(request), language_of(request)
    # A long game takes seconds, which the other tables must not wait for. A match is safe to share.
    page = await asyncio.to_thread(replay_page, table.match, seat_of(who), language=language)
    return HTMLResponse(page, headers=PRIVATE)


async def refuse(request: HTTPConnection, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        error = Refused(error.status_code, "no_such_route", error.detail)
    elif isinstance(error, ClientDisconnect):
        error = Refused(400, "torn", "The request was cut off.")
    elif isinstance(error, sqlite3.Error):
        error = Refused(503, "not_stored", f"Nothing was stored ({error}). Send it again.")
    status = error.status if isinstance(error, Refused) else 409 if isinstance(error, IllegalAction) else 400
    return JSONResponse(to_data(error), status)


ERRORS = (BoardRulesError, ClientDisconnect, HTTPException, sqlite3.Error)
