"""`boardrules conform`."""

import argparse
import io
import os
import signal
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from fnmatch import fnmatchcase
from itertools import product

from ..conformance import (
    CHECKS,
    Case,
    CommandPort,
    LibraryPort,
    Port,
    Result,
    cases,
    compare,
    write_cases,
)
from ..conformance._blame import suspects
from ..conformance._cases import KINDS, LogCase, check_unique, fits_in_a_file, parse_cases
from ..conformance._from_log import LogRunner, is_log_or_record, read_log_case
from ..conformance._ports import ENDING_SIGNALS, PortFault
from ..conformance._runner import CaseRunner, choose_checks, games_of, run_suite
from ..conformance._summary import Summary
from ..core import (
    BoardRulesError,
    FormatError,
    Game,
    Source,
    game_names,
    get_game,
    quote,
    read_lines,
    read_text,
)
from ..core._codec.files import MAX_FILE_BYTES, open_bytes
from ..log._saving import check_output, write_output
from ..render import counted, listed
from ._arguments import check_not_input, files_in, name_of, output, source, whole_number
from ._conform_report import NOT_STRICT, print_report
from ._output import Output
from ._own_code import GAME_HELP, is_own_game, load_game

_SUFFIXES = (".json", ".json.gz")


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "paths",
        metavar="PATH",
        nargs="*",
        help="a file of cases, a folder of such files, or a log (default: the built-in cases)",
    )
    add("--game", metavar="G", help=f"only the cases that play this game: {GAME_HELP}")
    add("--only", metavar="PATTERN", help="only the cases with this id or rule, such as PS-9.*")
    add(
        "--command",
        metavar="CMD",
        help="a port to test, as a shell command; `boardrules rules core` points to the protocol",
    )
    add("--checks", metavar="LIST", help=f"what to compare, from {','.join(CHECKS)}")
    add(
        "--kind",
        choices=KINDS,
        help="only this kind of case; `play` cases have no malformed input and name no sender",
    )
    add(
        "--strict",
        action="store_true",
        help="fail on fields that are not in the spec, since they may leak secrets",
    )
    add(
        "--timeout",
        type=_seconds,
        default=10,
        metavar="SECONDS",
        help="how long to wait for each reply (default 10)",
    )
    add("--known-failures", metavar="FILE", help="a file with the ids of cases that may fail, one per line")
    add(
        "--random",
        type=whole_number(1),
        metavar="N",
        help="also play N random games on the port and on this library",
    )
    add("--seed", default="0", metavar="S", help="the seed for the random games")
    add(
        "--save",
        default="difference.json",
        type=output,
        metavar="OUT",
        help="where to save the first difference (default difference.json)",
    )
    add("--json", action="store_true", help="print the results as one JSON object")
    add("--junit", type=output, metavar="OUT", help="write the results as JUnit XML")
    add("--verbose", "-v", action="store_true", help="show every rule and every failure")


def _seconds(text: str) -> float:
    try:
        if 0 < (seconds := float(text)) <= 86_400:
            return seconds
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"expected a number of seconds, up to a day, not {quote(text)}")


def run(args: argparse.Namespace, out: Output, err: Output) -> int:
    if args.random and not args.command:
        raise FormatError(
            "missing_field", "--random compares a port with this library, so it needs --command."
        )
    # A plain name is not loaded, because the user's cases may test a port of a game that is not installed.
    own = load_game(args.game) if args.game and is_own_game(args.game) else None
    name = own.name if own else args.game
    checks, found = choose_checks(args.checks), _find_cases(args, own, name, err)
    _check_outputs(args, found)
    known = _read_known(args.known_failures) if args.known_failures else frozenset()
    if not (args.paths or args.game or args.only):
        unknown_ids = sorted(known - {case.id for case in found})
        err.lines(f"There is no case {id}: take it off the list of known failures." for id in unknown_ids)
    with _running_port(args.command, args.timeout) if args.command else nullcontext() as port:
        runner = LogRunner(port or LibraryPort(own), checks, args.strict, own)
        fault, games = None, {}
        try:
            if port is not None:
                games = games_of(port)
                found = _playable(found, games, name, err)
        except PortFault as error:
            fault = error
        results = _run_cases(found, runner, fault, err)
        at_fault = suspects([each for each in results if each or each.case.id not in known], runner)
        is_saved = port is not None and _save_log_difference(results, known, runner, args.save, err)
        if args.random and fault is None:
            differences = _play_random(args, runner, found, games, None if is_saved else args.save, err)
            results += differences
            if differences and not at_fault:
                at_fault = suspects([each for each in results if each.case.id not in known], runner)
    summary = Summary(tuple(results), known, at_fault, args.strict, own)
    note = NOT_STRICT if args.command and not args.strict else ""
    if args.junit:
        write_output(args.junit, [summary.to_junit()])
    if args.json:
        out.json(summary.to_json())
        if note:
            err.line(note)
    else:
        print_report(summary, note, out, verbose=args.verbose, lists_untested=not args.paths)
    if not results:
        err.line("boardrules: No case was run: the port plays none of their games.", "red")
    return 1 if summary.failures or not results else 0


def _check_outputs(args: argparse.Namespace, found: list[Case]) -> None:
    """Before any case runs, refuse an output file that is also an input, or that must not be replaced."""
    inputs = list(files_in(args.paths, _SUFFIXES))
    if args.known_failures:
        inputs.append(args.known_failures)
    targets = [args.junit] if args.junit else []
    if args.random or (args.command and any(isinstance(case, LogCase) for case in found)):
        targets.append(args.save)
    for path, target in product(inputs, targets):
        check_not_input(target, path)
    for target in targets:
        check_output(target)


def _run_cases(found: list[Case], runner: CaseRunner, fault: PortFault | None, err: Output) -> list[Result]:
    """Run the cases. Progress is shown only in a terminal."""
    if not err.is_terminal:
        return list(run_suite(found, runner, fault))
    results = []
    with err.progress("Running", len(found)) as advance:
        for result in run_suite(found, runner, fault):
            results.append(result)
            advance(1)
    return results


@contextmanager
def _running_port(command: str, timeout: float) -> Iterator[Port]:
    """Start the port, and stop it when this process ends, even if a signal ends it.

    The port has its own process group, so a signal that is sent to our group does not reach it.
    """

    def exit_on_signal(number: int, frame: object) -> None:
        raise SystemExit(128 + number)

    is_main = threading.current_thread() is threading.main_thread()
    fatal = [number for number in ENDING_SIGNALS if is_main and signal.getsignal(number) is signal.SIG_DFL]
    try:
        for number in fatal:
            signal.signal(number, exit_on_signal)
        with CommandPort(command, timeout=timeout) as port:
            yield port
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)


def _find_cases(args: argparse.Namespace, own: Game | None, name: str | None, err: Output) -> list[Case]:
    if not args.paths:
        found = cases(own or name, rules_version=None)
    else:
        found = []
        for path in files_in(args.paths, _SUFFIXES):
            found += _read_file(path, own or name, args.strict, path in args.paths, err)
        check_unique(found)
        found = [case for case in found if name in (None, case.game)]
    found = [case for case in found if args.kind in (None, case.kind)]
    if args.only:
        found = [
            case
            for case in found
            if any(fnmatchcase(name.lower(), args.only.lower()) for name in (case.id, *case.rules))
        ]
    if not found:
        where = f" in {', '.join(args.paths)}" if args.paths else ""
        which = f" for {args.game}" if args.game else ""
        has_folder = any(map(os.path.isdir, args.paths))
        hint = " A folder means its *.json files. To run logs, name each one." if has_folder else ""
        raise FormatError("empty", f"No case was found{where}{which}.{hint}")
    return found


def _read_file(path: str, game: Game | str | None, strict: bool, may_be_log: bool, err: Output) -> list[Case]:
    """The cases in a file of cases, or the one case that a log makes."""
    name, opened = name_of(path), _reopener(path)

    def warn(message: str) -> None:
        err.line(f"boardrules: {name}: {message}", "yellow")

    try:
        if may_be_log and is_log_or_record(opened()):
            return [read_log_case(opened(), name, game, strict=strict, warn=warn)]
        return parse_cases(read_text(opened()))
    except BoardRulesError as error:
        raise error.within(name) from None


def _reopener(path: str) -> Callable[[], Source]:
    """A function that gives a file from its start each time. A pipe can be read only once, so we keep it."""
    if path != "-" and os.path.isfile(path):
        return lambda: path
    given = source(path)
    with open_bytes(given) if isinstance(given, str | os.PathLike) else nullcontext(given) as file:
        data = file.read(MAX_FILE_BYTES + 1)
    return lambda: io.BytesIO(data)


def _playable(found: list[Case], games: dict[str, int], asked: str | None, err: Output) -> list[Case]:
    """The cases whose game and rules version the port supports. A game named by `--game` is always kept."""
    if asked is None:
        if others := sorted({case.game for case in found} - set(games)):
            err.line(f"The port plays {listed(list(games)) or 'nothing'}. Left out: {listed(others)}.")
        found = [case for case in found if case.game in games]
    newer = Counter(case.game for case in found if case.rules_version > games.get(case.game, 1))
    for name, count in newer.items():
        plays = f"The port plays {name} up to rules_version {games.get(name, 1)}."
        err.line(f"{plays} Left out: {counted(count, 'newer case')}.")
    return [case for case in found if case.rules_version <= games.get(case.game, 1)]


def _read_known(path: str) -> frozenset[str]:
    try:
        return frozenset(filter(None, (line.partition("#")[0].strip() for line in read_lines(source(path)))))
    except FormatError as error:
        raise error.within(path) from None


def _save_log_difference(
    results: list[Result], known: frozenset[str], runner: LogRunner, path: str, err: Output
) -> bool:
    """Save the first difference in any log as a short case. Return whether there was one to save."""
    for result in results:
        if isinstance(result.case, LogCase) and result.step is not None and result.case.id not in known:
            if not fits_in_a_file(case := runner.short_case(result)):
                err.line(f"{result.case.id} differs, but the difference is too large for a file of cases.")
                continue
            write_cases([case], path)
            err.line(f"{result.case.id} differs. The difference is saved as a case in {path}.")
            return True
    return False


def _play_random(
    args: argparse.Namespace,
    runner: CaseRunner,
    found: list[Case],
    games: dict[str, int],
    path: str | None,
    err: Output,
) -> list[Result]:
    """Compare random games of each game. Return the first difference, and save it if there is a `path`."""
    names = {case.game for case in found}
    for name in sorted(names if runner.game else names & set(game_names())):
        game = runner.game or get_game(name)
        version = min(games.get(name, 1), game.rules_version)
        result = compare(
            game,
            runner.port,
            games=args.random,
            seed=args.seed,
            checks=args.checks,
            strict=args.strict,
            kind=args.kind,
            rules_version=version,
        )
        if result is not None:
            if path is not None:
                write_cases([result.case], path)
            saved = f" It is saved as a case in {path}." if path else ""
            err.line(f"A random game of {name} differs.{saved}")
            return [result]
        err.line(f"{counted(args.random, 'random game')} of {name}: no difference.")
    return []
