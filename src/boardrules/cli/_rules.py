"""`boardrules rules`."""

import argparse

from ..conformance import cases
from ..conformance._rules import CORE, find_rules, rules_text
from ..render import table
from ._output import Output


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help='a game, or "core" for the common rules')
    parser.add_argument(
        "rule", metavar="RULE", nargs="?", help="an id such as PS-4.2 or CORE-3.1, or a section such as 4"
    )


def run(args: argparse.Namespace, out: Output, err: Output) -> int:
    if args.rule is None:
        out.lines(rules_text(args.game).rstrip().split("\n"))
        return 0
    found = find_rules(args.game, args.rule)
    pool = cases(None if args.game == CORE or found[0].id.startswith("CORE-") else args.game)
    for index, rule in enumerate(found):
        out.lines([""] * (index > 0))
        out.line([(rule.id, "bold"), (f" ({rule.mark}{', invariant' * rule.invariant})", "")])
        out.lines([*rule.text.split("\n"), "", "Cases:"], indent=2)
        out.lines(table([case.id, case.about] for case in pool if rule.id in case.rules), indent=4)
    return 0
