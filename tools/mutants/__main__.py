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
from .report import read_reasons, report, save
from .running import Runner, with_runner

ROOT = Path(__file__).resolve().parents[2]


@contextlib.contextmanager
def snapshot() -> Iterator[None]:
    """Work in a copy of the project, which is imported in place of the installed package."""
    with tempfile.TemporaryDirectory(prefix="mutants-") as folder, contextlib.chdir(folder):
        for name in ("src", "specs", "tests", "tools", "examples"):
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


def run_part(part: Part) -> list[Mutant]:
    mutants = mutants_of(part)
    counted = [mutant for mutant in mutants if not mutant.is_wording]
    made = [mutant for mutant in counted if mutant.origin == "mutmut"]
    seeded = [mutant for mutant in counted if mutant.origin != "mutmut"]

    def alive(group: list[Mutant]) -> list[Mutant]:
        return [mutant for mutant in group if not mutant.killed_by()]

    def job(runner: Runner) -> None:
        # The cases and the Hypothesis tests each meet all of mutmut's mutants. Otherwise one kill is enough.
        if part.is_game:
            runner.run("cases", counted)
            runner.run("hypothesis", made)
        runner.run("rest", alive(counted))
        if part.is_game:
            runner.run("hypothesis", alive(seeded))

    with_runner(part, job)
    return mutants


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.mutants", description=__doc__)
    names = [part.name for part in PARTS]
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(names)}; all by default")
    chosen = parser.parse_args().parts or names
    if unknown := sorted(set(chosen) - set(names)):
        parser.error(f"there is no part called {unknown[0]}. Use one of: {', '.join(names)}.")
    reasons, results, start = read_reasons(), {}, time.monotonic()
    with snapshot():
        for part in (part for part in PARTS if part.name in chosen):
            # A process for each, since what one part loads in advance is what another mutates.
            with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
                results[part] = pool.submit(run_part, part).result()
            save(results[part], ROOT / "mutants" / f"{part.name}.json")
            print(f"{part.name}: done after {(time.monotonic() - start) / 60:.1f} minutes.", flush=True)
    return 0 if report(results, reasons) else 1


if __name__ == "__main__":
    sys.exit(main())
