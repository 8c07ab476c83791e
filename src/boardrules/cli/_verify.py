"""`boardrules verify`."""

import argparse
from typing import Any

from ..core import BoardRulesError, FormatError, Game, dump_json, to_data
from ..fair import check_pledges
from ..log import Record
from ..log._against import StatedRecord
from ..log._record import length_of, read_either
from ..render import counted
from ._arguments import add_logs_argument, logs_in, name_of, source
from ._output import Output, describe, status_of
from ._own_code import add_game_argument, expected_game


def configure(parser: argparse.ArgumentParser) -> None:
    add_logs_argument(parser)
    parser.add_argument(
        "--json", action="store_true", help="print one JSON object, with an entry for each log"
    )
    parser.add_argument(
        "--pledges",
        type=lambda text: text.replace(",", " ").split(),
        action="extend",
        metavar="A,B,C",
        help="also check that the deal came from the secrets with exactly these pledges",
    )
    parser.add_argument(
        "--against",
        metavar="RECORD",
        help="also check that this record agrees with what its viewer saw in the log",
    )
    add_game_argument(parser)


def run(args: argparse.Namespace, out: Output, err: Output) -> int:
    game, paths = expected_game(args), logs_in(args.paths)
    try:
        record = None if args.against is None else StatedRecord(source(args.against), game)
    except BoardRulesError as error:
        raise error.within(name_of(args.against)) from None
    entries = []
    with err.progress("Checking", len(paths)) as advance:
        for path in paths:
            entries.append(_check(path, game, args.pledges, record))
            advance(1)
    bad = [entry for entry in entries if not entry["ok"]]
    # A record that is invalid by itself may still agree with a log. If none agrees, report its own fault.
    if record and record.fault and len(bad) == len(entries):
        raise record.fault.within(name_of(args.against))
    if args.json:
        out.json({"good": len(entries) - len(bad), "bad": len(bad), "logs": entries})
    else:
        for entry in bad:
            out.line(f"{name_of(entry['path'])}: {entry['error']['message']}", "red")
        for entry in entries:
            if "players" in entry:
                _print_fair_deal(entry, out)
            if entry.get("awaited"):
                out.line(
                    f'{name_of(entry["path"])}: It stops within a move, and awaits "{entry["awaited"]}".'
                )
            if record and entry["ok"]:
                moves = counted(entry["record_actions"], "move")
                out.line(f"{name_of(entry['path'])}: It agrees with the record, which has {moves}.")
        out.line(f"{counted(len(entries), 'log')}: {len(entries) - len(bad)} good, {len(bad)} bad.")
    return max(int(entry["status"]) for entry in entries)


def _print_fair_deal(entry: dict[str, Any], out: Output) -> None:
    out.line(f"{name_of(entry['path'])}: The deal is fair, if this is what the host announced:")
    seats = [f"Seat {seat}: {name}" for seat, name in enumerate(entry["players"])]
    game = f"Game: {entry['game']}, rules version {entry['rules_version']}"
    out.lines([game, *seats, f"Options: {dump_json(entry['rules'])}"], indent=2)


def _check(
    path: str, game: Game | None, pledges: list[str] | None, record: StatedRecord | None
) -> dict[str, Any]:
    """Check one log or record, and return its entry for the `--json` output."""
    agreed = {}
    try:
        match = read_either(source(path), game)
        if isinstance(match, Record):
            if pledges is not None or record:
                raise FormatError("not_a_log", "This is a record. --pledges and --against check a log.")
        else:
            if record:
                agreed = {"record_actions": length_of(record.check_against(match))}
            if pledges is not None:
                check_pledges(match, pledges)
    except BoardRulesError as error:
        return {"path": path, "ok": False, "status": status_of(error), "error": to_data(error)}
    except OSError as error:
        error.filename = None
        fault = {"type": "os_error", "code": "unreadable", "message": describe(error)}
        return {"path": path, "ok": False, "status": status_of(error), "error": fault}
    result = {"game": match.game.name, "actions": length_of(match), "over": match.is_over}
    if isinstance(match, Record):
        result["awaited"] = match.awaited
    if pledges is not None:
        setup = to_data(match.events[0])
        result |= {"players": match.players, "rules": setup["rules"], "rules_version": setup["rules_version"]}
    return {"path": path, "ok": True, "status": 0, **result, **agreed}
