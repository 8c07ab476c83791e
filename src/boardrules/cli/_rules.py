"""`boardrules rules`."""

import argparse
import re

from ..conformance import cases, rules
from ..conformance._rules import CORE, find_rules, rules_text, specs_of
from ..conformance._story import shortest, story_of
from ..core import HasSpecs, game_names, get_game
from ..render import table
from ._output import Output
from ._own_code import load_game

_RULE_ID = re.compile(r"[A-Za-z]+-[\d.]+")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "game",
        metavar="GAME",
        help="a game's name or module:Name, \"core\" for the common rules, or a rule's id",
    )
    parser.add_argument(
        "rule", metavar="RULE", nargs="?", help="an id such as PS-4.2 or CORE-3.1, or a section such as 4"
    )


def run(args: argparse.Namespace, out: Output, err: Output) -> int:
    if args.rule is None and _RULE_ID.fullmatch(args.game):  # The only argument is a rule's id.
        args.game, args.rule = _game_of_rule(args.game), args.game
    game = None if args.game == CORE else load_game(args.game)
    if args.rule is None:
        out.lines(rules_text(game or CORE).rstrip().split("\n"))
        out.flush()
        err.line(f"The files that this refers to are in {specs_of(game or CORE)}")
        return 0
    found = find_rules(game or CORE, args.rule)
    is_common = game is None or found[0].id.startswith("CORE-")  # Any game's cases may cite such a rule.
    pool = cases(None if is_common else game, rules_version=None)
    for index, rule in enumerate(found):
        if index > 0:
            out.line()
        marks = f"{rule.mark}, invariant" if rule.invariant else rule.mark
        out.line([(rule.id, "bold"), (f" ({marks})", "")])
        out.lines([*rule.text.split("\n"), "", "Cases:"], indent=2)
        citing = [case for case in pool if rule.id in case.rules]
        out.lines(table([case.id, case.about] for case in citing), indent=4)
        if (case := shortest(citing)) is not None:
            out.lines(["", f"The shortest, {case.id}:"], indent=2)
            out.lines(story_of(case, None if is_common else game), indent=4)
    return 0


def _game_of_rule(id: str) -> str:
    """The name of the game whose rule ids have this id's prefix, or `"core"` if there is none."""
    prefix = id.upper().partition("-")[0] + "-"
    for name in game_names():
        if isinstance(get_game(name), HasSpecs) and any(rule.id.startswith(prefix) for rule in rules(name)):
            return name
    return CORE
