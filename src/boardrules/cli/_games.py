"""`boardrules games`."""

import argparse
from typing import Any

from ..bots import bot_names
from ..core import Game, SetupError, dump_json, game_names, get_game, to_data
from ..core._codec.schema import field_docs
from ..render import table
from ._output import Output


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print a JSON list")


def run(args: argparse.Namespace, out: Output, err: Output) -> int:
    listing = []
    for name in game_names():
        try:
            listing.append(_describe(get_game(name)))
        except SetupError as error:  # One broken package must not hide the others.
            err.line(f"boardrules: {error}", "red")
    if args.json:
        out.json(listing)
        return 0
    for index, game in enumerate(listing):
        players = f"{game['min_players']} to {game['max_players']} players"
        if index > 0:
            out.line()
        out.line(
            [
                (game["name"], "bold"),
                (f"  {game['title']}, for {players}. Bots: {', '.join(game['bots'])}.", ""),
            ]
        )
        rows = [
            [name, dump_json(value), game["help"].get(name, "")] for name, value in game["options"].items()
        ]
        out.lines(table(rows), indent=2)
    return 0


def _describe(game: Game) -> dict[str, Any]:
    return {
        "name": game.name,
        "title": game.title,
        "min_players": game.min_players,
        "max_players": game.max_players,
        "rules_version": game.rules_version,
        "options": to_data(game.rules_type()),
        "help": field_docs(game.rules_type),
        "bots": list(bot_names(game)),
    }
