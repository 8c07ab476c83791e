"""`boardrules play`."""

import argparse
import os
import shlex
from functools import partial
from itertools import chain, count, islice

from ..bots import bot_names, make_bot
from ..core import BoardRulesError, Game, Match, SetupError, get_game
from ..log import read_log, write_log
from ._arguments import add_rules_arguments, listing, output, rules_from
from ._output import Output
from ._table import Table

_META_KEY = "terminal_bots"
_BOT_NAMES = ("Ada", "Bix", "Cog", "Dot", "Elk", "Fig", "Gem", "Hex", "Ivy")


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", metavar="GAME")
    add(
        "--players",
        type=listing,
        metavar="NAMES",
        help="the people at the keyboard, such as Ana,Bo, or how many",
    )
    add(
        "--bots",
        type=listing,
        metavar="LIST",
        help="the bots in the seats after them (default: as many as are needed)",
    )
    add("--log", type=output, metavar="FILE", help="where to save; a game that is already there is resumed")
    add("--seed", metavar="S", help="for a repeatable deal")
    add_rules_arguments(parser)


def run(args: argparse.Namespace, out: Output, err: Output) -> int:
    game = get_game(args.game)
    path = args.log or next(
        name for number in count(1) if not os.path.exists(name := f"{game.name}-{number}.jsonl")
    )
    if os.path.isfile(path) and os.path.getsize(path):
        try:
            match = read_log(path, game=game)
        except BoardRulesError as error:
            raise error.within(path) from None
        out.line(f"Resuming {path}, with its own players, seed and options.", "bold")
    else:
        match = _start(game, args)
    seed = f"{match.events[0].seed}/{len(match.actions)}"
    bots = [
        None if name is None else make_bot(game, name, f"{seed}/{seat}")
        for seat, name in enumerate(_bots_of(match))
    ]
    save = partial(write_log, path=path)
    if not match.actions:
        save(match)
    out.line(f"{game.title}. Every move is saved to {path}. Type help for help.", "bold")
    table = Table(match, bots, seed, out, save)
    try:
        table.run()
    except (EOFError, KeyboardInterrupt):
        if table.match is not match:  # Ctrl-C may have come in the middle of saving.
            save(table.match)
        out.lines(["", f"Saved. To go on: boardrules play {game.name} --log {shlex.quote(path)}"])
    else:
        out.line(f"To watch it again: boardrules replay {shlex.quote(path)} --html game.html")
    return 0


def _start(game: Game, args: argparse.Namespace) -> Match:
    people = ["Player"] if args.players is None else args.players
    if len(people) == 1 and people[0].isascii() and people[0].isdigit():
        if len(people[0]) > 2:
            raise SetupError(
                "bad_option",
                f"--players: {game.title} is for at most {game.max_players}.",
                {"option": "players"},
            )
        people = [f"Player{seat + 1}" for seat in range(int(people[0]))]
    if len({name.casefold() for name in people}) < len(people):
        raise SetupError(
            "bad_option", "--players: Give each person a name of their own.", {"option": "players"}
        )
    bots = [bot_names(game)[-1]] * (game.min_players - len(people)) if args.bots is None else args.bots
    taken = {name.casefold() for name in people}
    free = (name for name in chain(_BOT_NAMES, map("Bot{}".format, count(1))) if name.casefold() not in taken)
    names = [*people, *islice(free, len(bots))]
    meta = {_META_KEY: [None] * len(people) + bots}
    return Match.start(game, names, seed=args.seed, rules=rules_from(args, game), meta=meta)


def _bots_of(match: Match) -> list[str | None]:
    """The bot in each seat, as a log's header records it. In any other log, people sit everywhere."""
    bots = match.meta.get(_META_KEY) if isinstance(match.meta, dict) else None
    if isinstance(bots, list) and len(bots) == len(match.players):
        return [bot if isinstance(bot, str) else None for bot in bots]
    return [None] * len(match.players)
