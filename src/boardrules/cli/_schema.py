"""`boardrules schema`."""

import argparse

from ..core import get_game
from ._output import Output


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="a name from `boardrules games`")
    parser.add_argument(
        "kind",
        metavar="KIND",
        nargs="?",
        help="action, event, view or rules (default: all four, in one document)",
    )


def run(args: argparse.Namespace, out: Output, err: Output) -> int:
    out.json(get_game(args.game).schema(args.kind))
    return 0
