"""`boardrules verify`."""

import argparse
from typing import Any

from ..core import BoardRulesError, FormatError, to_data
from ..log import read_log
from ..render import counted
from ._arguments import files_in, name_of, source
from ._output import Output, describe, status_of

_SUFFIXES = (".jsonl", ".ndjson")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", metavar="PATH", nargs="+", help="a log, a folder of *.jsonl logs, or - for standard input"
    )
    parser.add_argument(
        "--json", action="store_true", help="print one JSON object, with an entry for each log"
    )


def run(args: argparse.Namespace, out: Output, err: Output) -> int:
    paths = list(files_in(args.paths, _SUFFIXES))
    if not paths:
        raise FormatError("empty", f"There is no log (*.jsonl) in {', '.join(args.paths)}.")
    entries = []
    with err.progress("Checking", len(paths)) as advance:
        for path in paths:
            entries.append(_check(path))
            advance(1)
    bad = [entry for entry in entries if not entry["ok"]]
    if args.json:
        out.json({"good": len(entries) - len(bad), "bad": len(bad), "logs": entries})
    else:
        for entry in bad:
            out.line(f"{name_of(entry['path'])}: {entry['error']['message']}", "red")
        out.line(f"{counted(len(entries), 'log')}: {len(entries) - len(bad)} good, {len(bad)} bad.")
    return max(int(entry["status"]) for entry in entries)


def _check(path: str) -> dict[str, Any]:
    try:
        match = read_log(source(path))
    except BoardRulesError as error:
        return {"path": path, "ok": False, "status": status_of(error), "error": to_data(error)}
    except OSError as error:
        error.filename = None
        fault = {"type": "os_error", "code": "unreadable", "message": describe(error)}
        return {"path": path, "ok": False, "status": status_of(error), "error": fault}
    result = {"game": match.game.name, "actions": len(match.actions), "over": match.is_over}
    return {"path": path, "ok": True, "status": 0, **result}
