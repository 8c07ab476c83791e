"""The HTTP routes, and the WebSocket that pushes each change to a page."""

import asyncio
import sqlite3
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import segno
from attrs import frozen
from languages import preferred_language, words
from options import form
from room import Room, Who
from screen import place, result_to_read, screen, seat_of, sentences, status
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.websockets import WebSocket, WebSocketDisconnect
from store import Settings, Store

from boardrules import (
    HOST,
    BoardRulesError,
    IllegalAction,
    Match,
    check_language,
    game_names,
    get_game,
    to_data,
)
from boardrules.bots import rules_for_bots
from boardrules.core import parse_data, parse_json
from boardrules.hosting import Table, TableError
from boardrules.log import replay_page, to_lines, write_record

MAX_BODY, MAX_ID = 2**16, 100
PRIVATE = {"Cache-Control": "no-store", "Referrer-Policy": "no-referrer"}


class Refused(BoardRulesError):
    """A refusal by this host and not by the rules, in the same JSON form."""

    type = "host_error"

    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(code, message)
        self.status = status


@frozen
class NewTable:  # It has no seed and no deal, because whoever chose them would know the cards.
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
    moves_seen: int | None = None


@frozen
class NewBot:
    seat: int
    bot: str | None


@frozen
class Seen:
    scene: int


async def read(request: Request, form: type) -> Any:
    """A request's body, limited in size and parsed as one of the classes above."""
    # A form on another site cannot send this content type, so this check also stops forged requests.
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise Refused(415, "not_json", "Send application/json.")
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > MAX_BODY:
            raise Refused(413, "too_large", f"A request has at most {MAX_BODY:,} bytes.")
    return parse_data(parse_json(body.decode(errors="surrogateescape")), form)


def visitor(request: HTTPConnection) -> tuple[Room, Who]:
    """The room and the sender. They come from the link alone, never from what a client says."""
    table_id, role = request.state.store.link(request.path_params["secret"])
    if table_id not in request.state.rooms:
        raise Refused(404, "no_such_link", "This link opens no table.")
    return request.state.rooms[table_id], int(role) if role.isdigit() else HOST if role == "owner" else None


def language_of(request: HTTPConnection, default: str = "en") -> str:
    try:
        return check_language(request.query_params.get("language", default))
    except BoardRulesError as error:
        raise Refused(400, error.code, error.message) from None


def since_of(request: HTTPConnection) -> int:
    since: int = parse_data(parse_json(request.query_params.get("since", "0")), int)
    if since < 0:
        raise Refused(400, "out_of_range", "since counts the scenes that you have, from 0.")
    return since


def deal(request: Request, table: Table, settings: Settings) -> Room:
    """Store a new table, and open a room for it."""
    store = request.state.store
    room = Room(store, store.create(to_lines(table.match)[0], table.bots, settings), request.state.hold)
    request.state.rooms[room.id] = room
    return room


def newest(request: Request, room: Room) -> Room:
    """The room of these players' latest game. It is `room` itself unless they have played again."""
    while sequel := request.state.rooms.get(request.state.store.sequel(room.id)):
        room = sequel
    return room


def link_to(request: Request, room: Room) -> str:
    """The link to a room for the same role as the request's own link."""
    store: Store = request.state.store
    return store.links(room.id)[store.link(request.path_params["secret"])[1]]


async def games(request: Request) -> Response:
    every = map(get_game, game_names())
    return JSONResponse({game.name: [game.title, game.min_players, game.max_players] for game in every})


async def lobby(request: Request) -> Response:
    language = language_of(request, preferred_language(request.headers.get("accept-language", "")))
    forms = {name: form(get_game(name), language) for name in game_names()}
    return JSONResponse(words(language) | {"games": forms})


async def tables(request: Request) -> Response:
    new = await read(request, NewTable)
    language = language_of(request, new.language)
    bots = [None] * len(new.players) if new.bots is None else list(new.bots)
    if len(bots) != len(new.players):
        raise Refused(400, "bot_count", "bots has a name or null for each player.")
    match = Match.start(new.game, new.players, rules=new.rules)
    if any(bots):
        rules = rules_for_bots(match.game, new.rules, language=language)
        match = Match.start(new.game, new.players, rules=rules)
    room = deal(request, Table.open(match, bots, now=0), Settings(language, new.wait))
    links = request.state.store.links(room.id)
    seats = [links.pop(str(seat)) for seat in range(len(bots))]
    return JSONResponse(links | {"seats": seats}, 201, PRIVATE)


async def qr(request: Request) -> Response:
    visitor(request)
    link, image = str(request.url.replace(query="")).removesuffix("/qr"), BytesIO()
    segno.make_qr(link).save(image, "svg", omitsize=True, light="#fff")
    return Response(image.getvalue(), 200, PRIVATE, "image/svg+xml")


async def about(request: Request) -> Response:
    room, who = visitor(request)
    match, language = room.table.match, language_of(request, room.settings.language)
    guide = match.game.guide(match.rules, language=language)
    data = {key: getattr(guide, key) for key in ("title", "lines", "key", "from_memory", "prompts")}
    if (latest := newest(request, room)) is not room:
        data["newest"] = link_to(request, latest)
    return JSONResponse(words(language) | place(room.table, who) | data, headers=PRIVATE)


async def state(request: Request) -> Response:
    """The table, for a program that polls."""
    (room, who), since = visitor(request), since_of(request)
    table, data = room.table, status(room)
    if since <= len(table.match.moves):  # Most polls find nothing new, and then nothing is drawn.
        data |= place(table, who) | screen(table, who, since, language_of(request))
        data["view"] = to_data(table.match.view(seat_of(who)))
    return JSONResponse(data, headers=PRIVATE)


async def live(socket: WebSocket) -> None:
    """Push each change to a page. Any message from the page is answered, so it can test its connection."""
    (room, who), since, language = visitor(socket), since_of(socket), language_of(socket)
    from_memory = room.table.match.game.guide().from_memory

    async def push(since: int) -> None:
        result: int | None = -1  # No scene has this number, so the first message includes the result.
        while await stale.wait():
            stale.clear()
            table, match = room.table, room.table.match
            news = status(room) | {"unread": room.unread, "held": room.is_held}
            if match.is_over:
                news["again"] = bool(socket.state.store.sequel(room.id))
            if since <= (moves := len(match.moves)):
                news |= screen(table, who, moves if from_memory else since, language)
            if result != (result := result_to_read(room, who)):
                news["result"] = result and sentences(match, who, result, language)
            since = moves + 1
            with suppress(WebSocketDisconnect):
                await socket.send_json(news)

    await socket.accept()
    with room.watch(who) as stale:
        async with asyncio.TaskGroup() as tasks:
            pusher = tasks.create_task(push(since))
            while (await socket.receive())["type"] == "websocket.receive":
                stale.set()
            pusher.cancel()


async def move(request: Request) -> Response:
    (room, who), language, new = visitor(request), language_of(request), await read(request, NewMove)
    if not 0 < len(new.id) <= MAX_ID:
        raise Refused(400, "bad_id", f"A request id has 1 to {MAX_ID} characters.")
    try:
        return JSONResponse({"move": room.send(who, new.action, new.id, new.moves_seen)})
    except (IllegalAction, TableError) as error:
        # With `moves`, a page can recognise a refusal that is already out of date.
        data = to_data(error) | {"message": error.message_in(language), "moves": len(room.table.match.moves)}
        if isinstance(error, TableError):
            data["type"] = Refused.type  # To a client, the table is a part of this host.
        return JSONResponse(data, 403 if error.code == "seat_only" else 409)


async def seen(request: Request) -> Response:
    (room, who), new = visitor(request), await read(request, Seen)
    room.seen(who, new.scene)
    return JSONResponse({})


async def bot(request: Request) -> Response:
    room, who = visitor(request)
    if who is not HOST:
        raise Refused(403, "owner_only", "Only the table's owner may do this.")
    new = await read(request, NewBot)
    room.seat(new.seat, new.bot)
    return JSONResponse({"bots": room.table.bots})


async def again(request: Request) -> Response:
    """The same role's link to these players' next game. The first to ask deals it, and the rest join."""
    room, who = visitor(request)
    if not room.table.match.is_over:
        raise Refused(409, "not_over", "This game has not ended.")
    room = newest(request, room)
    if (match := room.table.match).is_over and who is not None:
        table = Table.open(Match.start(match.game, match.players, rules=match.rules), room.table.bots, now=0)
        ended, room = room, deal(request, table, room.settings._replace(follows=room.id))
        ended.changed()
    return JSONResponse({"link": link_to(request, room)}, headers=PRIVATE)


async def log(request: Request) -> Response:
    room, _ = visitor(request)
    if not room.table.match.is_over:
        raise Refused(409, "not_over", "The log holds every secret, so it waits for the end of the game.")
    return Response("\n".join([*to_lines(room.table.match), ""]), 200, PRIVATE, "application/jsonl")


async def record(request: Request) -> Response:
    room, who = visitor(request)
    with TemporaryDirectory() as folder:
        write_record(room.table.match, path := Path(folder, "record.jsonl"), seat_of(who))
        return Response(path.read_bytes(), 200, PRIVATE, "application/jsonl")


async def replay(request: Request) -> Response:
    (room, who), language = visitor(request), language_of(request)
    # A long game takes seconds, which the other tables must not wait for. A match is safe to share.
    page = await asyncio.to_thread(replay_page, room.table.match, seat_of(who), language=language)
    return HTMLResponse(page, headers=PRIVATE)


async def refuse(request: HTTPConnection, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        error = Refused(error.status_code, "no_such_route", error.detail)
    elif isinstance(error, ClientDisconnect):
        error = Refused(400, "torn", "The request was cut off.")
    elif isinstance(error, sqlite3.Error):
        error = Refused(503, "not_stored", f"Nothing was stored ({error}). Send it again.")
    code = error.status if isinstance(error, Refused) else 409 if isinstance(error, IllegalAction) else 400
    return JSONResponse(to_data(error), code)


ERRORS = (BoardRulesError, ClientDisconnect, HTTPException, sqlite3.Error)
