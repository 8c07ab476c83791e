"""The report that `boardrules conform` prints for people."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from ..conformance import Result
from ..conformance._cases import LogCase
from ..conformance._summary import Summary
from ..render import clip, counted, table
from ._output import Output

_MAX_SHOWN = 20
_MAX_UNCONFIRMED = 3  # The first three suspects are shown even if none of the cases that cite them failed.
NOT_STRICT = (
    "Without --strict, extra fields in views, events and refusals are not checked, and may leak secrets."
)


def print_report(summary: Summary, note: str, out: Output, *, verbose: bool, lists_untested: bool) -> None:
    """Print the failures, the rules that are probably wrong, and the totals."""
    for result in summary.results:
        if result and isinstance(result.case, LogCase):
            actions = counted(len(result.case.lines) - 1, "action")
            out.line(f"{result.case.id}: no difference in the set-up and {actions}.")
    _print_failures(summary.failures, verbose, out)
    if rows := _rule_rows(summary, verbose):
        heading = ["Rule", "Cases", "", "The likeliest first" if summary.failures else ""]
        out.lines(["", *table([heading, *rows]), ""])
    out.lines(table(_totals(summary, lists_untested)))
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


def _totals(summary: Summary, lists_untested: bool) -> Iterator[list[str]]:
    """One row for each spec: how many of its tested rules hold, and perhaps which were not tested."""
    by_rule, groups = summary.by_rule(), defaultdict(list)
    for id in {**summary.rules, **by_rule}:
        groups[id.partition("-")[0]].append(id)
    for prefix, ids in groups.items():
        tested = [id for id in ids if id in by_rule]
        held = sum(not by_rule[id]["failed"] for id in tested)
        runs = (list(run) for is_tested, run in groupby(ids, by_rule.__contains__) if not is_tested)
        untested = [f"{run[0]} to {run[-1]}" if len(run) > 2 else ", ".join(run) for run in runs]
        parts = []
        if tested:
            total = counted(len(tested), "tested rule" if untested else "rule")
            parts.append(f"{held} of {total} {'holds' if len(tested) == 1 else 'hold'}")
        if untested and lists_untested:
            parts.append(f"Not tested: {', '.join(untested)}")
        if parts:
            yield [prefix, ". ".join(parts)]
