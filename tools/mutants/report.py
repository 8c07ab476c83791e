"""The figures, and whether they are good enough."""

import json
import tomllib
from collections import Counter, defaultdict
from pathlib import Path

from .making import Mutant
from .parts import Part

# For each column: the suites that may kill (none means any), and the least percentage of mutmut's mutants.
TARGETS = {"Whole suite": ((), 95), "Cases": (("cases",), 90), "Hypothesis": (("hypothesis",), 80)}
REASONS = Path(__file__).with_name("survivors.toml")

Results = dict[Part, list[Mutant]]


GUARD = "guard"
"""The kind of a survivor that changes only an `assert` or an `assert_never` arm. They share one reason."""


def read_reasons() -> dict[tuple[str, str], str]:
    """The kind of each explained survivor, by part and name."""
    kinds = {}
    for group in tomllib.loads(REASONS.read_text("utf-8"))["survivors"]:
        if not group.get("reason"):
            raise SystemExit(f"{REASONS.name}: {group['mutants'][0]} has no reason.")
        kinds |= {(group["part"], name): group["kind"] for name in group["mutants"]}
    return kinds


def kind_of(part: Part, mutant: Mutant, reasons: dict[tuple[str, str], str]) -> str | None:
    """Why it may survive, if a reason is known."""
    return GUARD if mutant.is_guard else reasons.get((part.name, mutant.name))


def recall(part: Part, mutants: list[Mutant], path: Path) -> None:
    """Give back the saved verdicts."""
    saved = {row["name"]: row for row in json.loads(path.read_text("utf-8"))}
    for mutant in mutants:
        mutant.verdicts = {key: row for key, row in saved.get(mutant.name, {}).items() if key in part.suites}


def save(mutants: list[Mutant], path: Path) -> None:
    """Every verdict, one mutant a line."""
    path.parent.mkdir(exist_ok=True)
    rows = [{"name": m.name, "origin": m.origin, "wording": m.is_wording, **m.verdicts} for m in mutants]
    path.write_text(
        "[\n" + ",\n".join(json.dumps(row, ensure_ascii=False) for row in rows) + "\n]\n", "utf-8"
    )


def report(results: Results, reasons: dict[tuple[str, str], str]) -> bool:
    """Print the report, and say whether all is well."""
    faults = _figures(results)
    _seeded(results)
    faults += _survivors(results, reasons)
    print("", *faults or ["Every target is met, and every survivor has a reason."], sep="\n")
    return not faults


def is_met(column: str, made: list[Mutant]) -> bool:
    suites, target = TARGETS[column]
    return 100 * sum(mutant.killed_by(*suites) for mutant in made) >= target * len(made)


def _figures(results: Results) -> list[str]:
    rows = [(part.name, mutants, part.is_game) for part, mutants in results.items()]
    games = [mutants for _, mutants, is_game in rows if is_game]
    if len(games) > 1:
        rows.insert(len(games), ("all games", [mutant for mutants in games for mutant in mutants], True))
    print(f"\n| Part | Wording | Mutants | {' | '.join(TARGETS)} | Seeded faults killed |\n|---{'|--:' * 6}|")
    missed = []
    for name, mutants, is_game in rows:
        counted = [mutant for mutant in mutants if not mutant.is_wording]
        made = [mutant for mutant in counted if mutant.origin == "mutmut"]
        seeded = [mutant for mutant in counted if mutant.origin != "mutmut"]
        cells = [name, f"{len(mutants) - len(counted)}", f"{len(made):,}"]
        for column, (suites, target) in TARGETS.items():
            if suites and not is_game:
                cells.append("")
                continue
            killed = sum(mutant.killed_by(*suites) for mutant in made)
            cells.append(f"{killed:,} ({killed / len(made):.1%})")
            if not is_met(column, made):
                missed.append(f"Missed: {name}, {column}: {cells[-1]} is under {target}%.")
        cells.append(f"{sum(mutant.killed_by() for mutant in seeded)} of {len(seeded)}")
        print(f"| {' | '.join(cells)} |")
    hung = sum("hung" in mutant.verdicts.values() for mutants in results.values() for mutant in mutants)
    print(f"\n{hung} of those killed ran out of time.")
    return missed


def _seeded(results: Results) -> None:
    by_origin = defaultdict(list)
    for part, mutants in results.items():
        for mutant in mutants:
            if mutant.origin != "mutmut" and not mutant.is_wording:
                by_origin[mutant.origin].append((part, mutant))
    for origin, faults in sorted(by_origin.items()):
        killed = sum(mutant.killed_by() for _, mutant in faults)
        print(f"\nSeeded in {origin}: {killed} of {len(faults)} killed.")
        for part in results:
            if places := dict.fromkeys(m.name.partition(":")[0] for each, m in faults if each == part):
                print(f"  {part.name}: {', '.join(places)}")


def _survivors(results: Results, reasons: dict[tuple[str, str], str]) -> list[str]:
    alive = {
        (part.name, mutant.name): kind_of(part, mutant, reasons)
        for part, mutants in results.items()
        for mutant in mutants
        if not mutant.is_wording and not mutant.killed_by()
    }
    kinds = Counter(kind or "unexplained" for kind in alive.values())
    print(f"\n{len(alive)} survivors:", ", ".join(f"{count} {kind}" for kind, count in kinds.most_common()))
    for part, name in reasons:
        if (part, name) not in alive and any(each.name == part for each in results):
            print(f"No longer a survivor, so take it out of {REASONS.name}: {part}: {name}")
    return [f"Unexplained: {part}: {name}" for (part, name), kind in alive.items() if not kind]
