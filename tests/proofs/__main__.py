"""Run the proofs, and then measure them with planted faults."""

import argparse
import sys
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tests.proofs.catalogue import PROOFS, finds_its_mistake, is_caught, prove
from tests.proofs.faults import EXCUSED, KINDS, all_faults

MOST_EXCUSED = 4


def run_proofs(pool, numbers, faults, with_slow):
    """How many proofs failed, and for each fault an example at each place where it could strike."""
    jobs = {}
    for number in numbers:
        count = len(PROOFS[number].starts) + (len(PROOFS[number].slow_starts) if with_slow else 0)
        results = pool.map(partial(prove, faults=faults), [(number, start) for start in range(count)])
        jobs[number] = results, pool.submit(finds_its_mistake, number)

    failed, examples = 0, defaultdict(dict)
    for number, (results, finds_mistake) in jobs.items():
        problem, paths, seconds = None, 0, 0
        for start, (verdict, reached, spent) in enumerate(results):
            paths, seconds = paths + verdict.paths, seconds + spent
            if verdict.kind != "confirmed":
                problem = f"From start {start}: {verdict.kind}. {verdict.example}"
                break
            for fault, example in reached.items():
                examples[fault][number, start] = example
        if not problem and not finds_mistake.result():
            problem = "Its deliberate mistake was not found."
        outcome = f"FAILED. {problem}" if problem else f"Confirmed on all {paths:,} paths."
        print(f"{PROOFS[number]} ({', '.join(PROOFS[number].rules)}), {seconds:.1f} s: {outcome}", flush=True)
        failed += problem is not None
    print(f"{len(numbers) - failed} proved, {failed} failed.")
    return failed, examples


def missed_faults(pool, faults, examples):
    """Plant each fault under the proofs that can reach it."""
    results = pool.map(is_caught, faults, [examples[fault] for fault in faults])
    return [fault for fault, caught in zip(faults, results, strict=True) if not caught]


def report(faults, missed, excused):
    """Print the share that is caught. Return whether the missed faults are exactly those that are excused."""
    for kind in KINDS:
        total, lost = (sum(fault.kind == kind for fault in group) for group in (faults, missed))
        print(f"Planted faults of the kind {kind!r}: {total - lost} of {total} caught.")
    names = [str(fault) for fault in missed]
    problems = [f"No proof catches this fault: {name}." for name in names if name not in excused]
    problems += [
        f"This fault is excused, but is not missed: {name}." for name in excused if name not in names
    ]
    if len(excused) > MOST_EXCUSED:
        problems.append(f"More than {MOST_EXCUSED} faults are excused.")
    for name, reason in excused.items():
        print(f"Excused: {name}. {reason}")
    for problem in problems:
        print(f"FAILED. {problem}")
    return not problems


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.proofs", description=__doc__)
    parser.add_argument(
        "word", nargs="?", default="", help="run only proofs with this in their name, and plant nothing"
    )
    parser.add_argument("--all", action="store_true", help="also prove whole games at larger tables")
    parser.add_argument("--jobs", type=int, default=2, help="the number of processes (2)")
    args = parser.parse_args()
    numbers = [number for number, proof in enumerate(PROOFS) if args.word in str(proof)]
    if not numbers:
        parser.error(f"no proof has {args.word!r} in its name")

    began, faults = time.monotonic(), [] if args.word else all_faults()
    with ProcessPoolExecutor(args.jobs) as pool:
        failed, examples = run_proofs(pool, numbers, faults, args.all)
        # A proof that fails already would seem to catch every fault.
        passed = not failed and (not faults or report(faults, missed_faults(pool, faults, examples), EXCUSED))
    print(f"This took {time.monotonic() - began:.0f} s.")
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
