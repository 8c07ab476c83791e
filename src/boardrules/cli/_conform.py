"""`boardrules conform`."""

import argparse
import signal
import threading
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from fnmatch import fnmatchcase
from itertools import groupby, product

from ..conformance import (
    CHECKS,
    Case,
    CommandPort,
    LibraryPort,
    Port,
    Result,
    cases,
    compare,
    read_cases,
    write_cases,
)
from ..conformance._blame import suspects
from ..conformance._cases import KINDS, check_unique, parse_cases
from ..conformance._ports import ENDING_SIGNALS, PortFault
from ..conformance._runner import CaseRunner, choose_checks, games_of, run_suite
from ..conformance._summary import Summary
from ..core import FormatError, game_names, get_game, quote, read_lines, read_text
from ..log._saving import check_output, write_output
from ..render import clip, counted, listed, table
from ._arguments import check_not_input, files_in, output, source, whole_number
from ._output import Output

_SUFFIXES = (".json", ".json.gz")


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "paths",
        metavar="PATH",
        nargs="*",
        help="a file of cases, or a folder of them (default: the built-in cases)",
    )
    add("--game", metavar="G", help="only the cases that play this game")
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
    checks, found = choose_checks(args.checks), _find_cases(args)
    _check_outputs(args)
    known = _read_known(args.known_failures) if args.known_failures else frozenset()
    if not (args.paths or args.game or args.only):
        unknown_ids = sorted(known - {case.id for case in found})
        err.lines(f"There is no case {id}: take it off the list of known failures." for id in unknown_ids)
    with _running_port(args.command, args.timeout) if args.command else nullcontext() as port:
        runner = CaseRunner(port or LibraryPort(), checks, args.strict)
        fault, games = None, {}
        try:
            if port is not None:
                games = games_of(port)
                found = _playable(found, games, args.game, err)
        except PortFault as error:
            fault = error
        results = _run_cases(found, runner, fault, err)
        at_fault = suspects([each for each in results if each or each.case.id not in known], runner)
        if port is not None and args.random and fault is None:
            differences = _play_random(args, port, found, games, err)
            results += differences
            if differences and not at_fault:
                at_fault = suspects([each for each in results if each.case.id not in known], runner)
    summary = Summary(tuple(results), known, at_fault, args.strict)
    note = _NOT_STRICT if args.command and not args.strict else ""
    if args.junit:
        write_output(args.junit, [summary.to_junit()])
    if args.json:
        out.json(summary.to_json())
        if note:
            err.line(note)
    else:
        print_report(summary, note, args.verbose, out)
    if not results:
        err.line("boardrules: No case was run: the port plays none of their games.", "red")
    return 1 if summary.failures or not results else 0


def _check_outputs(args: argparse.Namespace) -> None:
    """Before any case runs, refuse an output file that is also an input, or that must not be replaced."""
    inputs = list(files_in(args.paths, _SUFFIXES))
    if args.known_failures:
        inputs.append(args.known_failures)
    targets = [args.junit] if args.junit else []
    if args.random:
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


def _find_cases(args: argparse.Namespace) -> list[Case]:
    if not args.paths:
        found = cases(args.game, rules_version=None)
    else:
        found = []
        for path in files_in(args.paths, _SUFFIXES):
            found += parse_cases(read_text(source(path))) if path == "-" else read_cases(path)
        check_unique(found)
        found = [case for case in found if args.game in (None, case.game)]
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
        raise FormatError("empty", f"No case was found{where}{which}.")
    return found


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


def _play_random(
    args: argparse.Namespace, port: Port, found: list[Case], games: dict[str, int], err: Output
) -> list[Result]:
    """Compare random games of each game. Save and return the first difference, if there is one."""
    for name in sorted({case.game for case in found} & set(game_names())):
        version = min(games.get(name, 1), get_game(name).rules_version)
        result = compare(
            name,
            port,
            games=args.random,
            seed=args.seed,
            checks=args.checks,
            strict=args.strict,
            kind=args.kind,
            rules_version=version,
        )
        if result is not None:
            write_cases([result.case], args.save)
            err.line(f"A random game of {name} differs. It is saved as a case in {args.save}.")
            return [result]
        err.line(f"{counted(args.random, 'random game')} of {name}: no difference.")
    return []


_MAX_SHOWN = 20
_MAX_UNCONFIRMED = 3  # The first three suspects are shown even if none of the cases that cite them failed.
_NOT_STRICT = (
    "Without --strict, extra fields in views, events and refusals are not checked, and may leak secrets."
)


def print_report(summary: Summary, note: str, verbose: bool, out: Output) -> None:
    """Print the failures, the rules that are probably wrong, and the totals."""
    _print_failures(summary.failures, verbose, out)
    if rows := _rule_rows(summary, verbose):
        heading = ["Rule", "Cases", "", "The likeliest first" if summary.failures else ""]
        out.lines(["", *table([heading, *rows]), ""])
    out.lines(table(_totals(summary)))
    if note:
        out.line(note)
    out.lines(f"{id} now passes: take it off the list of known failures." for id in summary.fixed)
    counts = summary.counts
    known = f", {counts['known']} known to fail" if counts["known"] else ""
    style = "bold red" if summary.failures else "bold green"
    out.line(f"{counts['passed']} passed, {counts['failed']} failed{known}", style)


def _print_failures(failures: list[Result], verbose: bool, out: Output) -> None:
    # Cases that were not run all have the same message, so one of them is enough.
    shown = [result for result in failures if result.step is not None] or failures[:1]
    if not verbose:
        shown = shown[:_MAX_SHOWN]
    for result in shown:
        first, *rest = str(result).split("\n")
        out.line(first, "red")
        out.lines(rest, indent=4)
    if more := len(failures) - len(shown):
        out.line(f"... and {more} more. --verbose or --json shows them.")


def _rule_rows(summary: Summary, verbose: bool) -> list[list[str]]:
    """One row for each suspect rule, then for each other rule that failed or, if `verbose`, was tested."""
    by_rule = summary.by_rule()
    failed = [id for id, tally in by_rule.items() if tally["failed"]]
    likely = [id for rank, id in enumerate(summary.suspects) if id in failed or rank < _MAX_UNCONFIRMED]
    rows = []
    for id in dict.fromkeys([*likely, *(by_rule if verbose else failed)]):
        tally = by_rule.get(id, {"passed": 0, "failed": 0})
        if tally["failed"]:
            verdict = "FAIL"
        elif id in likely:
            verdict = "?"
        else:
            verdict = "ok"
        passed = f"{tally['passed']}/{sum(tally.values())}"
        rows.append([id, passed, verdict, clip(summary.rules.get(id, ""), 60)])
    return rows


def _totals(summary: Summary) -> Iterator[list[str]]:
    """One row for each spec: how many of its rules hold, and which were not tested."""
    by_rule, groups = summary.by_rule(), defaultdict(list)
    for id in {**summary.rules, **by_rule}:
        groups[id.partition("-")[0]].append(id)
    for prefix, ids in groups.items():
        held = sum(id in by_rule and not by_rule[id]["failed"] for id in ids)
        runs = (list(run) for is_tested, run in groupby(ids, by_rule.__contains__) if not is_tested)
        untested = [f"{run[0]} to {run[-1]}" if len(run) > 2 else ", ".join(run) for run in runs]
        text = f"{held} of {counted(len(ids), 'rule')} hold"
        if untested:
            text += f". Not tested: {', '.join(untested)}"
        yield [prefix, text]
