"""`boardrules play`."""

import argparse
import os
import re
import shlex
import sys
from collections.abc import Container
from functools import partial
from itertools import chain, count, islice

from ..bots import Bot, bot_names, make_bot, rules_for_bots, seated
from ..core import FormatError, Game, Match, SetupError, Translates
from ..core._errors import check_language
from ..core._language import N_, name_key, translator
from ..log._growing_log import GrowingLog, create_numbered
from ._arguments import add_language_argument, add_rules_arguments, comma_list, given_rules, output
from ._output import Output
from ._own_bots import from_log, is_own
from ._own_code import GAME_HELP, is_own_game, load_game
from ._replay import title_in
from ._terminal_game import TerminalGame

_META_KEY = "terminal_bots"
# Translators: short names for bots, with spaces between them.
_BOT_NAMES = N_("Ada Bix Cog Dot Elk Fig Gem Hex Ivy")


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", metavar="GAME", help=GAME_HELP)
    add(
        "--players",
        type=comma_list,
        metavar="NAMES",
        help="the names of the people who play, such as Ana,Bo, or their number",
    )
    add(
        "--bots",
        type=comma_list,
        metavar="LIST",
        help="the bots, which take the seats after the people (default: as many as are needed)",
    )
    add(
        "--log",
        type=output,
        metavar="FILE",
        help="the file to save to; if it holds a game, that game is resumed",
    )
    add("--seed", metavar="S", help="the same seed gives the same deal")
    add_language_argument(parser)
    add_rules_arguments(parser)


def run(args: argparse.Namespace, out: Output, err: Output) -> int:
    game, args.language = load_game(args.game), check_language(args.language)
    _ = translator(args.language)
    path = args.log or _unused_log_name(game.name)
    log = GrowingLog(path, game)
    match = _start(game, args) if log.match is None else log.match
    if log.match is not None:
        out.line(_("Resuming {path}, with its own players, seed and options.", path=path), "bold")
    if log.torn_at is not None:
        notice = _(
            "Line {line} was cut off, as by a crash. The game goes on from before it.", line=log.torn_at
        )
        out.line(notice, "bold")
    seed = f"{match.events[0].seed}/{len(match.actions)}"
    bots = [
        None if name is None else _bot(match, seat, name, args.bots or (), f"{seed}/{seat}")
        for seat, name in enumerate(_bots_of(match))
    ]
    save = partial(_save, log, out, args.language)
    save(match)
    if not match.is_over and os.path.isfile(path):
        open(path, "ab").close()  # Fail now if the log is read-only, and not after the first move.
    title = title_in(game, args.language)
    out.line(_("{game}. Every move is saved to {path}. Type help for help.", game=title, path=path), "bold")
    # `simulate` overwrites its own logs, unless a move has `meta`. When a person continues such a log, we add
    # `meta` to the new moves to protect it.
    is_simulated = isinstance(match.meta, dict) and "bots" in match.meta
    terminal = TerminalGame(
        match, bots, seed, out, save, meta="typed" if is_simulated else None, language=args.language
    )
    language_flag = "" if args.language == "en" else f" --language {args.language}"
    try:
        terminal.run()
    except (EOFError, KeyboardInterrupt):
        save(terminal.match)  # Ctrl-C may have interrupted the last save.
        own = ",".join(name for name in _bots_of(match) if name and is_own(game, name))
        flags = f"--log {_quoted(path)}"
        if own:
            flags += f" --bots {_quoted(own)}"
        command = f"boardrules play {_quoted(args.game)} {flags}{language_flag}"
        out.lines(["", _("Saved. To go on: {command}", command=command)])
    else:
        game_flag = f" --game {_quoted(args.game)}" if is_own_game(args.game) else ""
        command = f"boardrules replay {_quoted(path)}{game_flag} --html game.html{language_flag}"
        out.line(_("To watch it again: {command}", command=command))
    return 0


def _bot(match: Match, seat: int, name: str, allowed: Container[str], seed: str) -> Bot:
    bot = from_log(match.game, name, allowed)
    return make_bot(match.game, bot, seed) if isinstance(bot, str) else seated(match, seat, bot, seed)


def _unused_log_name(start: str) -> str:
    return next(name for number in count(1) if not os.path.lexists(name := f"{start}-{number}.jsonl"))


def _save(log: GrowingLog, out: Output, language: str, match: Match) -> None:
    """Save the match. If another program has changed the log's game, save to a new file and raise."""
    try:
        original = log.save(match)
    except FormatError as error:
        if error.code == "log_changed":
            spare = create_numbered(re.sub(r"(\.jsonl)?(\.gz)?$", "", log.path) + "-branch-", ".jsonl")
            GrowingLog(spare, match.game).save(match)
            error.message += f" The game as played here, last move included, is in {spare}."
        raise
    if original:
        _ = translator(language)
        out.line(_("The log had to be rewritten. The original is kept as {path}.", path=original), "bold")


def _quoted(path: str) -> str:
    """A path as it must be typed in this system's shell."""
    path = os.path.join(".", path) if path.startswith("-") else path
    if sys.platform != "win32":
        return shlex.quote(path)
    # PowerShell expands $ and ` inside double quotes, so it needs single quotes. cmd knows only double
    # quotes. We recognise cmd by the variable PROMPT, which it sets.
    if re.search("[$`]", path) and "PROMPT" not in os.environ:
        return "'" + path.replace("'", "''") + "'"
    return path if re.fullmatch(r"[\w.:\\/-]+", path) else f'"{path}"'


def _start(game: Game, args: argparse.Namespace) -> Match:
    """Start a new match with the people, bots and options that the arguments name."""
    _ = translator(args.language)
    people = [_("Player")] if args.players is None else args.players
    if len(people) == 1 and people[0].isascii() and people[0].isdigit():
        if len(people[0]) > 2:
            raise SetupError(
                "bad_option",
                f"--players: {game.title} is for at most {game.max_players}.",
                {"option": "players"},
            )
        people = [_("Player{number}", number=seat + 1) for seat in range(int(people[0]))]
    taken = set(map(name_key, people))
    if len(taken) < len(people):
        raise SetupError(
            "bad_option", "--players: Give each person a name of their own.", {"option": "players"}
        )
    bots = [bot_names(game)[-1]] * (game.min_players - len(people)) if args.bots is None else args.bots
    spare = (_("Bot{number}", number=number) for number in count(1))
    free = (name for name in chain(_(_BOT_NAMES).split(), spare) if name_key(name) not in taken)
    names = [*people, *islice(free, len(bots))]
    meta = {_META_KEY: [None] * len(people) + bots}
    asked = given_rules(args, game)
    if args.language != "en" and _has_deck_in(game, args.language):
        asked = {"deck": args.language, **asked}
    rules = rules_for_bots(game, asked) if bots else asked
    return Match.start(game, names, seed=args.seed, rules=rules, meta=meta)


def _has_deck_in(game: Game, language: str) -> bool:
    return isinstance(game, Translates) and f"deck.{language}" in game.guide().options


def _bots_of(match: Match) -> list[str | None]:
    """The name of each seat's bot, or `None` for a person. A log that `play` did not start has no bots."""
    bots = match.meta.get(_META_KEY) if isinstance(match.meta, dict) else None
    if isinstance(bots, list) and len(bots) == len(match.players):
        return [bot if isinstance(bot, str) else None for bot in bots]
    return [None] * len(match.players)
