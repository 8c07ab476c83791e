"""The entry point. It runs a command, and turns any error into a one-line message and an exit status."""

import argparse
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from ..core import BoardRulesError
from ..core._arguments import names_wrong_arguments
from ..render import visible
from ._arguments import check_not_empty
from ._output import Output, describe, status_of

# Each command has a module of the same name, with `configure(parser)` and `run(args, out, err)`. To start
# quickly, we import only the module of the chosen command.
COMMANDS = {
    "games": "List the games and their options.",
    "rules": "Print a game's rules, or one rule with its cases.",
    "play": "Play in the terminal, with people and bots.",
    "replay": "Tell a logged game move by move, or make a web page of it.",
    "verify": "Check logs, or folders of them.",
    "standings": "Count each player's wins over many logs and records.",
    "simulate": "Play many games between bots.",
    "conform": "Run the conformance cases on this library or on a port.",
    "maze": "Solve or generate Labyrinth cards.",
    "schema": "Print the JSON Schema of a game's actions, events, views and options.",
}
INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, visible(f"{self.prog}: {message} (see {self.prog} --help)") + "\n")


@names_wrong_arguments
def main(argv: Sequence[str] | None = None) -> int:
    """Run a command. Return 0 for success, 1 if a check failed, or 2 if the input is unusable."""
    words = list(sys.argv[1:] if argv is None else argv)
    out, err = Output(sys.stdout), Output(sys.stderr)
    try:
        parser = _parser(words)
        if not words:
            err.lines(parser.format_help().splitlines())
            return 2
        args = parser.parse_args(words)
        check_not_empty(args)
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: err.line(f"boardrules: {message}", "yellow")
            status: int = import_module(f"._{args.subcommand}", __package__).run(args, out, err)
        out.flush()
        return status
    except (BoardRulesError, OSError) as error:
        out.finish()
        err.line(f"boardrules: {describe(error)}", "red")
        return status_of(error)
    except SystemExit as stop:  # argparse exits after --help or a usage error.
        return int(stop.code or 0)
    except KeyboardInterrupt:
        return INTERRUPTED
    finally:
        out.finish()
        err.finish()


def _parser(words: list[str]) -> argparse.ArgumentParser:
    parser = _Parser(
        prog="boardrules", description="Rules, replays and conformance tests for tabletop games."
    )
    if "--version" in words:
        from importlib.metadata import distributions

        version = next((each.version for each in distributions(name="boardrules")), "(version unknown)")
        parser.add_argument("--version", action="version", version=f"boardrules {version}")
    commands = parser.add_subparsers(dest="subcommand", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if words[:1] == [name]:
            import_module(f"._{name}", __package__).configure(command)
    return parser
