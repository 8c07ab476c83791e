"""Kinds of argument that several commands take."""

import argparse
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from ..core import FormatError, Game, ReadsDecks, Source, parse_data, parse_json, quote, read_text
from ..core._language import languages


def whole_number(lowest: int, highest: int = 2**53 - 1) -> Callable[[str], int]:
    def parse(text: str) -> int:
        try:
            if lowest <= (number := int(text)) <= highest:
                return number
        except ValueError:
            pass
        span = f"{lowest} or more" if highest == 2**53 - 1 else f"from {lowest} to {highest:,}"
        raise argparse.ArgumentTypeError(f"expected a whole number, {span}, not {quote(text)}")

    return parse


def check_given(args: argparse.Namespace) -> None:
    """Refuse an empty value, as from an unset shell variable: taken as absent, it could pass a check."""
    for name, value in vars(args).items():
        if isinstance(value, str) and not value.strip() and name not in ("seed", "keys"):
            raise FormatError("empty", f"The value for {name.replace('_', '-')} is empty.")


def output(path: str) -> str:
    """The name of a file or a folder to write."""
    if path == "-":
        raise argparse.ArgumentTypeError("expected the name of a file, not -")
    return path


def listing(text: str) -> list[str]:
    """Words between commas."""
    return [word for part in text.split(",") if (word := part.strip())]


def source(path: str) -> Source:
    """A file to read, or standard input for `-`."""
    if path == "-" and sys.stdin is None:
        raise FormatError("empty", "Standard input is closed, and so empty.")
    return sys.stdin.buffer if path == "-" else path


def name_of(path: str) -> str:
    return "standard input" if path == "-" else path


def files_in(paths: Iterable[str], suffixes: tuple[str, ...]) -> Iterator[str]:
    """Each path, with a folder replaced by the files under it that have one of the suffixes."""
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
        yield from (error.filename for error in unreadable)  # Reading it will fail, and be reported.


def check_not_input(output: str, path: str) -> None:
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
    parser.add_argument("--deck", metavar="FILE", help="a deck of your own")
    parser.add_argument("--encoding", help="of the deck's file, if it is not UTF-8 or UTF-16")


def rules_from(args: argparse.Namespace, game: Game) -> Any:
    """The typed options that `add_rules_arguments` asked for."""
    return parse_data(rules_asked(args, game), game.rules_type)


def rules_asked(args: argparse.Namespace, game: Game) -> dict[str, Any]:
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
        try:
            rules[name.strip().replace("-", "_")] = parse_json(text)
        except FormatError:  # A bare word, such as full.
            rules[name.strip().replace("-", "_")] = text.strip()
    if args.deck:
        try:
            if isinstance(game, ReadsDecks):
                rules["deck"] = game.read_deck(source(args.deck), encoding=args.encoding)
            else:
                rules["deck"] = parse_json(read_text(source(args.deck), encoding=args.encoding))
        except FormatError as error:
            raise error.within(name_of(args.deck)) from None
    return rules
