"""Argument types and options that several commands share."""

import argparse
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ..core import FormatError, Game, ReadsDecks, Source, parse_data, parse_json, quote, read_text
from ..core._language import languages


def whole_number(lowest: int, highest: int = 2**53 - 1) -> Callable[[str], int]:
    """An argparse type for an integer from `lowest` to `highest`."""

    def parse(text: str) -> int:
        try:
            if lowest <= (number := int(text)) <= highest:
                return number
        except ValueError:
            pass
        span = f"{lowest} or more" if highest == 2**53 - 1 else f"from {lowest} to {highest:,}"
        raise argparse.ArgumentTypeError(f"expected a whole number, {span}, not {quote(text)}")

    return parse


def check_not_empty(args: argparse.Namespace) -> None:
    """Refuse an empty value, which often comes from an unset shell variable.

    If it were treated as a missing option, the check that it asks for would be skipped silently.
    """
    for name, value in vars(args).items():
        if isinstance(value, str) and not value.strip() and name not in ("seed", "keys"):
            raise FormatError("empty", f"The value for {name.replace('_', '-')} is empty.")


def output(path: str) -> str:
    """An argparse type for the name of a file or a folder to write."""
    if path == "-":
        raise argparse.ArgumentTypeError("expected the name of a file, not -")
    return path


def comma_list(text: str) -> list[str]:
    """An argparse type for a comma-separated list. Chinese commas count too."""
    return [word for part in re.split("[,，、]", text) if (word := part.strip())]


def source(path: str) -> Source:
    """A file to read, or standard input for `-`."""
    if path == "-" and sys.stdin is None:
        raise FormatError("empty", "Standard input is closed, so it counts as empty.")
    return sys.stdin.buffer if path == "-" else path


def name_of(path: str) -> str:
    return "standard input" if path == "-" else path


def files_in(paths: Iterable[str], suffixes: tuple[str, ...]) -> Iterator[str]:
    """Yield each path. For a folder, yield the files under it that have one of the suffixes."""
    for path in paths:
        if not os.path.isdir(path):
            yield path
            continue
        unreadable: list[OSError] = []
        for folder, folders, names in os.walk(path, onerror=unreadable.append):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            wanted = (
                name for name in sorted(names) if name.lower().endswith(suffixes) and not name.startswith(".")
            )
            yield from (os.path.join(folder, name) for name in wanted)
        # The caller will fail to read these folders, and will report that.
        yield from (error.filename for error in unreadable)


def add_logs_argument(parser: argparse.ArgumentParser) -> None:
    """Add the paths of logs and records. `logs_in` gives their files."""
    parser.add_argument(
        "paths",
        metavar="PATH",
        nargs="+",
        help="a log or a record, a folder of *.jsonl files, or - for standard input",
    )


def logs_in(paths: list[str]) -> list[str]:
    """The given files, and the logs and records in the given folders. There must be at least one."""
    if found := list(files_in(paths, (".jsonl", ".ndjson", ".jsonl.gz", ".ndjson.gz"))):
        return found
    raise FormatError("empty", f"There is no log (*.jsonl) in {', '.join(paths)}.")


def check_not_input(output: str, path: str) -> None:
    """Refuse to write the output over the input file."""
    if path != "-" and os.path.exists(output) and os.path.exists(path) and os.path.samefile(output, path):
        raise FormatError("same_file", f"{output} is the input. Choose another name for the output.")


def add_language_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--language", default="en", metavar="L", help=f"one of: {', '.join(languages())}")


def add_rules_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rules", metavar="JSON", help="the options, as a JSON object")
    parser.add_argument(
        "--option",
        "-o",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="one option, such as edition=full",
    )
    parser.add_argument("--deck", metavar="FILE", help="a file with a deck of your own")
    parser.add_argument("--encoding", help="the deck file's encoding, if it is not UTF-8 or UTF-16")


def rules_from(args: argparse.Namespace, game: Game) -> Any:
    """The game's options, parsed from the flags that `add_rules_arguments` adds."""
    return parse_data(given_rules(args, game), game.rules_type)


def given_rules(args: argparse.Namespace, game: Game) -> dict[str, Any]:
    """Only the options that were given, without the defaults."""
    try:
        rules: dict[str, Any] = parse_json(args.rules) if args.rules else {}
        parse_data(rules, game.rules_type)
    except FormatError as error:
        raise error.within("--rules") from None
    for option in args.option:
        name, equals, text = option.partition("=")
        if not equals:
            raise FormatError("wrong_type", f"--option: Expected NAME=VALUE, not {quote(option)}.")
        name = name.strip().replace("-", "_")
        try:
            rules[name] = parse_json(text)
        except FormatError:  # The value is text without quotes, as in edition=full.
            rules[name] = text.strip()
    if args.deck:
        try:
            if isinstance(game, ReadsDecks):
                rules["deck"] = game.read_deck(source(args.deck), encoding=args.encoding)
            else:
                rules["deck"] = parse_json(read_text(source(args.deck), encoding=args.encoding))
        except FormatError as error:
            raise error.within(name_of(args.deck)) from None
    return rules
