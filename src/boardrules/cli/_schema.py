"""`boardrules schema`."""

import argparse

from ._output import Output
from ._own_code import GAME_HELP, load_game


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=GAME_HELP)
    parser.add_argument(
        "kind",
        metavar="KIND",
        nargs="?",
        help="action, event, view or rules (default: all four, in one document)",
    )


def run(args: argparse.Namespace, out: Output, err: Output) -> int:
    out.json(load_game(args.game).schema(args.kind))
    return 0
