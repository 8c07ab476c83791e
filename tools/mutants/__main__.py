"""Run the mutants, and fail on a missed target or an unexplained survivor."""

import argparse
import compileall
import contextlib
import multiprocessing
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from .making import Mutant, mutants_of
from .parts import PARTS, Part
from .report import is_met, kind_of, read_reasons, recall, report, save
from .running import Runner, with_runner

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = {"cases": 0, "hypothesis": 1, "rest": 2}
"""The seconds of CPU that a suite first spends on a mutant, at most. 0 is no limit."""


@contextlib.contextmanager
def snapshot() -> Iterator[None]:
    """Work in a copy of the project, which is imported in place of the installed package."""
    with tempfile.TemporaryDirectory(prefix="mutants-") as folder, contextlib.chdir(folder):
        for name in ("src", "specs", "tests", "tools", "examples", "docs"):
            shutil.copytree(ROOT / name, name, ignore=shutil.ignore_patterns("__pycache__", "*.egg-info"))
        shutil.copy(ROOT / "pyproject.toml", ".")
        Path("src/boardrules/specs").symlink_to("../../specs")
        Path("setup.cfg").write_text("[mutmut]\nsource_paths = src\n")
        compileall.compile_dir(".", quiet=2)
        sys.path[:0] = [str(Path("src").resolve()), str(Path.cwd())]
        os.environ.update(
            PYTHONPATH=sys.path[0], PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", PYTEST_DEBUG_TEMPROOT=folder
        )
        yield


def verdicts_of(part: Part) -> Path:
    return ROOT / "mutants" / f"{part.name}.json"


def run_part(part: Part, arguments: argparse.Namespace) -> list[Mutant]:
    mutants = mutants_of(part)
    if arguments.survivors and verdicts_of(part).exists():
        recall(part, mutants, verdicts_of(part))
    counted = [mutant for mutant in mutants if not mutant.is_wording]
    made = [mutant for mutant in counted if mutant.origin == "mutmut"]
    seeded = [mutant for mutant in counted if mutant.origin != "mutmut"]

    def alive(group: list[Mutant]) -> list[Mutant]:
        return [mutant for mutant in group if not mutant.killed_by()]

    def job(runner: Runner) -> None:
        def run(suite: str, group: list[Mutant], patience: float) -> None:
            runner.run(suite, group, patience)
            save(mutants, verdicts_of(part))
            print(f"{part.name}, {suite}: {len(alive(counted)):,} of {len(counted):,} left.", flush=True)

        # The cases and the Hypothesis tests each meet all of mutmut's mutants. Otherwise one kill is enough.
        for suite in part.suites:
            group = made + alive(seeded) if suite != "rest" else alive(counted)
            run(suite, group, PATIENCE[suite])
        if not arguments.brief:
            reasons = read_reasons()
            unexplained = [mutant for mutant in alive(counted) if not kind_of(part, mutant, reasons)]
            for suite in part.suites:
                for mutant in alive(unexplained):
                    del mutant.verdicts[suite]
                run(suite, alive(unexplained), patience=0)
            for patience in (3, 10, 0):  # A slow machine must not make a part miss its target.
                if part.is_game and not is_met("Hypothesis", made):
                    late = [mutant for mutant in made if mutant.verdicts["hypothesis"] == "cut short"]
                    for mutant in late:
                        del mutant.verdicts["hypothesis"]
                    run("hypothesis", late, patience)

    with_runner(part, arguments.workers, job)
    return mutants


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.mutants", description=__doc__)
    names = [part.name for part in PARTS]
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(names)}; all by default")
    parser.add_argument(
        "--survivors", action="store_true", help="try only new mutants, and survivors that have no reason"
    )
    parser.add_argument("--brief", action="store_true", help="give no mutant more than a few seconds")
    parser.add_argument(
        "--workers", type=int, default=2, metavar="N", help="how many mutants to try at once; 2 by default"
    )
    arguments = parser.parse_args()
    if arguments.workers < 1:
        parser.error("--workers must be at least 1.")
    chosen = arguments.parts or names
    if unknown := sorted(set(chosen) - set(names)):
        parser.error(f"there is no part called {unknown[0]}. Use one of: {', '.join(names)}.")
    reasons, results, start = read_reasons(), {}, time.monotonic()
    with snapshot():
        for part in (part for part in PARTS if part.name in chosen):
            # A process for each, since what one part loads in advance is what another mutates.
            with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
                results[part] = pool.submit(run_part, part, arguments).result()
            print(f"{part.name}: done after {(time.monotonic() - start) / 60:.1f} minutes.", flush=True)
    return 0 if report(results, reasons) else 1


if __name__ == "__main__":
    sys.exit(main())
