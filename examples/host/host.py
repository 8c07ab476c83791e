"""Host every installed game, with a secret link for each seat."""

import argparse
import gc
import logging
import sqlite3
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import ifaddr
import routes
import uvicorn
from room import Room
from starlette.applications import Starlette
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from store import Store

from boardrules import BoardRulesError

PAGE = {f"/{file.name}": file for file in Path(__file__).with_name("page").iterdir()}
POLICY = {"Content-Security-Policy": "default-src 'self'; img-src 'self' data:"}
LOOPBACK = ["127.0.0.1", "localhost"]
HOLD_SECONDS = 6
WARNING = """\
Warning: anyone on this network can make tables, and nothing is encrypted. Use it only at home.
For links that work on phones, open the lobby at {}"""


async def page(request: Request) -> Response:
    return FileResponse(PAGE.get(request.url.path, PAGE["/page.html"]), headers=routes.PRIVATE | POLICY)


def make_app(store: Store, addresses: list[str] | None = None, hold: float = HOLD_SECONDS) -> Starlette:
    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[dict[str, Any]]:
        rooms = {}
        for table_id in store.tables():
            try:
                rooms[table_id] = Room(store, table_id, hold)
            except BoardRulesError as error:  # One bad log does not stop the other games.
                logging.warning("Table %s stays closed: %r", table_id, error)
        yield {"store": store, "rooms": rooms, "hold": hold}

    link = "/t/{secret}"
    posts = routes.move, routes.seen, routes.bot, routes.again
    gets = routes.about, routes.state, routes.qr, routes.log, routes.record, routes.replay
    paths: list[BaseRoute] = [
        *[Route(f"{link}/{post.__name__}", post, methods=["POST"]) for post in posts],
        *[Route(f"{link}/{get.__name__}", get) for get in gets],
        WebSocketRoute(f"{link}/live", routes.live),
        Route("/games", routes.games),
        Route("/lobby", routes.lobby),
        Route("/tables", routes.tables, methods=["POST"]),
        *[Route(path, page) for path in ("/", link, *PAGE)],
    ]
    app = Starlette(
        routes=paths, exception_handlers=dict.fromkeys(routes.ERRORS, routes.refuse), lifespan=lifespan
    )
    # This stops DNS rebinding, in which a site on the internet points its own name at this machine.
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=LOOPBACK + (addresses or []))
    return app


def addresses_of(host: str) -> list[str]:
    """The addresses at which other machines can reach this one."""
    own = [str(each.ip) for adapter in ifaddr.get_adapters() for each in adapter.ips if each.is_IPv4]
    return [address for address in (own if host == "0.0.0.0" else [host.lower()]) if address not in LOOPBACK]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets phones join (default: %(default)s)")
    parser.add_argument("--port", type=int, default=8000, help="0 takes a free one (default: %(default)s)")
    parser.add_argument("--db", metavar="FILE", default="host.db", help="the games (default: %(default)s)")
    hold = "the longest that bots and the hourglass wait while people read a result (default: %(default)s)"
    parser.add_argument("--hold", metavar="SECONDS", type=float, default=HOLD_SECONDS, help=hold)
    args = parser.parse_args()
    if not args.hold >= 0:  # This refuses NaN too.
        parser.error("--hold is 0 seconds or more")
    if not 0 <= args.port < 2**16:
        parser.error("--port is from 0 to 65535")
    if not args.host or {":", "*"} & set(args.host):
        parser.error("--host is an IPv4 address or a name, with no port")
    addresses = addresses_of(args.host)
    try:
        app = make_app(Store(args.db), addresses, args.hold)
    except sqlite3.Error as error:
        parser.error(f"{args.db}: {error}")
    if args.host not in LOOPBACK:
        lobbies = [f"http://{address}:{args.port or 'PORT'}" for address in addresses]
        print(WARNING.format(" or ".join(lobbies) or "this machine's address."), file=sys.stderr)
    # Uvicorn logs the path of every request and socket, and here the path is the secret.
    logging.getLogger("uvicorn.error").addFilter(lambda entry: "/t/" not in entry.getMessage())
    sockets: dict[str, Any] = {"ws": "websockets-sansio", "ws_max_size": 100, "ws_per_message_deflate": False}
    # A full garbage collection stops every table for a tenth of a second, so make it rare and short.
    gc.freeze()
    gc.set_threshold(2_000, 10, 500)
    uvicorn.run(app, host=args.host, port=args.port, access_log=False, **sockets)


if __name__ == "__main__":
    main()
