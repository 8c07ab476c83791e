"""Reading the numbered rules, and the table of refusals, out of a `RULES.md`."""

import re
from collections.abc import Collection
from importlib.resources.abc import Traversable

from attrs import frozen

from ..core import Game, HasSpecs, SetupError, as_game, game_names, get_game, quote
from ..core._game.built_in import spec_path

CORE = "core"

_RULE = re.compile(
    r"^- \*\*([A-Z]+-[\d.]+)\*\* \((Book|Box|Ruling)(, invariant)?\) (.*(?:\n+  .*)*)", re.MULTILINE
)
_REFUSAL = re.compile(r"^\| `(\w+)` \| ([A-Z]+-[\d.]+(?:, [A-Z]+-[\d.]+)*) \|([^|]*)\|", re.MULTILINE)


@frozen
class Rule:
    """One numbered rule. An `invariant` holds over whole games."""

    id: str
    mark: str
    text: str
    invariant: bool


@frozen
class Refusal:
    """A code with which actions are refused, the rules that it may cite, and the keys of its `details`."""

    code: str
    rules: tuple[str, ...]
    details: tuple[str, ...]


def specs_of(game: Game | str) -> Traversable:
    if game == CORE:
        return spec_path(CORE)
    found = as_game(game)
    if not isinstance(found, HasSpecs):
        raise SetupError("unsupported", f"{found.title} has no specification.", {"game": found.name})
    return found.specs()


def rules_text(game: Game | str) -> str:
    """The whole `RULES.md` of a game, or of `"core"`."""
    return (specs_of(game) / "RULES.md").read_text(encoding="utf-8")


def rules(game: Game | str) -> tuple[Rule, ...]:
    """The numbered rules of a game, or of `"core"`, in order."""
    return tuple(
        Rule(id, mark, text.replace("\n  ", "\n"), bool(invariant))
        for id, mark, invariant, text in _RULE.findall(rules_text(game))
    )


def with_specs(names: Collection[str], own: Game | None = None) -> list[Game | str]:
    """`"core"`, and then the games that have specs: `own` if it is given, or else those in `names`."""
    games = [own] if own else [get_game(name) for name in game_names() if name in names]
    return [CORE, *(game for game in games if isinstance(game, HasSpecs))]


def rule_texts(names: Collection[str], own: Game | None = None) -> dict[str, str]:
    """The first paragraph, on one line, of each common rule and each rule of these games."""
    found = (rule for each in with_specs(names, own) for rule in rules(each))
    return {rule.id: " ".join(rule.text.partition("\n\n")[0].split()) for rule in found}


def refusals(game: Game | str) -> tuple[Refusal, ...]:
    """The refusals of a game, or of `"core"`, in the order in which they are checked."""
    section = rules_text(game).partition("\n## Refusals\n")[2].partition("\n## ")[0]
    return tuple(
        Refusal(code, tuple(cited.split(", ")), tuple(re.findall(r"`(\w+)`", keys)))
        for code, cited, keys in _REFUSAL.findall(section)
    )


def find_rules(game: Game | str, wanted: str) -> list[Rule]:
    """The rule with this id, or all the rules of a section.

    The game's prefix may be left out. The core rules are searched too.
    """
    own = rules(game)
    name = wanted.strip().upper()
    if own and name[:1].isdigit():
        name = f"{own[0].id.partition('-')[0]}-{name}"
    found = [rule for rule in dict.fromkeys(own + rules(CORE)) if f"{rule.id}.".startswith(f"{name}.")]
    if not found:
        span = f" They run from {own[0].id} to {own[-1].id}." if own else ""
        raise SetupError("unknown_rule", f"There is no rule {quote(wanted)}.{span}", {"rule": wanted})
    return found
