"""`boardrules standings`."""

import argparse
from itertools import groupby

from ..core import BoardRulesError
from ..core._errors import check_language
from ..core._language import translator
from ..log._record import read_either
from ..log._saving import check_output
from ..render import table
from ._arguments import add_language_argument, add_logs_argument, logs_in, name_of, output, source
from ._csv import write_csv
from ._output import Output, describe, status_of
from ._own_code import add_game_argument, expected_game
from ._replay import title_in
from ._scoreboard import Scoreboard, Standing

_COLUMNS = ("game", "player", "games", "wins", "win_rate", "interval_low", "interval_high", "mean_score")


def configure(parser: argparse.ArgumentParser) -> None:
    add_logs_argument(parser)
    parser.add_argument("--json", action="store_true", help="print the standings as one JSON object")
    parser.add_argument("--csv", type=output, metavar="OUT", help="also write the standings to this file")
    add_game_argument(parser)
    add_language_argument(parser)


def run(args: argparse.Namespace, out: Output, err: Output) -> int:
    game, language, paths = expected_game(args), check_language(args.language), logs_in(args.paths)
    if args.csv:
        check_output(args.csv)  # Refuse now, and not after reading every file.
    scoreboard, statuses = Scoreboard(), []
    with err.progress("Reading", len(paths)) as advance:
        for path in paths:
            try:
                scoreboard.add(read_either(source(path), game))
            except (BoardRulesError, OSError) as error:
                if isinstance(error, OSError):
                    error.filename = None  # The line starts with the file's name already.
                err.line(f"{name_of(path)}: {describe(error)}", "red")
                statuses.append(status_of(error))
            advance(1)
    standings = scoreboard.standings()
    left_out = {"unfinished": scoreboard.unfinished, "unnamed": scoreboard.unnamed, "bad": len(statuses)}
    if args.csv:
        write_csv(args.csv, _COLUMNS, map(_csv_row, standings))
        err.line(f"Wrote {args.csv}.")
    if args.json:
        out.json({"standings": [_json_row(each) for each in standings], **left_out})
    else:
        _print_tables(standings, out, language)
        _print_left_out(left_out, out, language)
    return max(statuses, default=0)


def _json_row(standing: Standing) -> dict[str, object]:
    fields = ("player", "games", "wins", "win_rate", "interval", "mean_score")
    return {"game": standing.game.name} | {name: getattr(standing, name) for name in fields}


def _csv_row(standing: Standing) -> dict[str, object]:
    row = _json_row(standing)
    del row["interval"]
    return row | {"interval_low": standing.interval[0], "interval_high": standing.interval[1]}


def _print_tables(standings: list[Standing], out: Output, language: str) -> None:
    _ = translator(language)
    if not standings:
        out.line(_("There is no finished game between named players."))
    headings = [_("Player"), _("Games"), _("Wins"), _("Win rate"), _("95% interval"), _("Mean score")]
    games = [list(group) for _name, group in groupby(standings, key=lambda each: each.game.name)]
    for of_game in games:
        if of_game is not games[0]:
            out.line()
        rows = [
            [
                each.player,
                str(each.games),
                str(each.wins),
                _percent(each.win_rate),
                _("{low} to {high}", low=_percent(each.interval[0]), high=_percent(each.interval[1])),
                f"{each.mean_score:.1f}",
            ]
            for each in of_game
        ]
        out.line(title_in(of_game[0].game, language), "bold")
        out.lines(table([headings, *rows]))


def _percent(share: float) -> str:
    return f"{share:.0%}"


def _print_left_out(counts: dict[str, int], out: Output, language: str) -> None:
    _ = translator(language)
    if any(counts.values()):
        out.line()
    if count := counts["unfinished"]:
        out.line(_.plural("Left out: {count} unfinished game.", "Left out: {count} unfinished games.", count))
    if count := counts["unnamed"]:
        out.line(
            _.plural(
                "Left out: {count} game with a default name, or with the same name in two seats.",
                "Left out: {count} games with a default name, or with the same name in two seats.",
                count,
            )
        )
    if count := counts["bad"]:
        out.line(_.plural("Left out: {count} bad file.", "Left out: {count} bad files.", count))
