"""A conformance run's results, for a person to read."""

from ..conformance import rules
from ..conformance._rules import CORE
from ..conformance._suite import Summary
from ..core import HasSpecs, game_names, get_game
from ..render import clip, counted, table
from ._output import Output

_MAX_SHOWN = 20


def print_report(summary: Summary, verbose: bool, out: Output) -> None:
    """The failures, the rules at fault with the likeliest first, and the totals."""
    failures = summary.failures
    shown = [result for result in failures if result.step is not None] or failures[:1]
    for result in shown if verbose else shown[:_MAX_SHOWN]:
        first, *rest = str(result).split("\n")
        out.line(first, "red")
        out.lines(rest, indent=4)
    if (more := len(failures) - (len(shown) if verbose else len(shown[:_MAX_SHOWN]))) > 0:
        out.line(f"... and {more} more. --verbose or --json shows them.")
    by_rule = summary.by_rule()
    texts = _rule_texts({result.case.game for result in summary.results})
    rows = [
        [
            id,
            f"{tally['passed']}/{sum(tally.values())}",
            "FAIL" if tally["failed"] else "ok",
            clip(texts.get(id, ""), 60),
        ]
        for id, tally in sorted(by_rule.items(), key=lambda rule: rule[1]["passed"] / sum(rule[1].values()))
        if verbose or tally["failed"]
    ]
    out.lines(["", *table([["Rule", "Cases", "", ""], *rows]), ""] if rows else [])
    groups: dict[str, list[bool]] = {}
    for id, tally in by_rule.items():
        groups.setdefault(id.partition("-")[0], []).append(not tally["failed"])
    out.lines(
        table(
            [prefix, f"{sum(held)} of {counted(len(held), 'rule')} hold"] for prefix, held in groups.items()
        )
    )
    out.lines(f"{id} now passes: take it off the list of known failures." for id in summary.fixed)
    counts = summary.counts
    known = f", {counts['known']} known to fail" if counts["known"] else ""
    out.line(
        f"{counts['passed']} passed, {counts['failed']} failed{known}",
        "bold red" if failures else "bold green",
    )


def _rule_texts(names: set[str]) -> dict[str, str]:
    games = [name for name in names & set(game_names()) if isinstance(get_game(name), HasSpecs)]
    return {
        rule.id: " ".join(rule.text.partition("\n\n")[0].split())
        for name in [CORE, *games]
        for rule in rules(name)
    }
