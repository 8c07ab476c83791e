"""Every proof, and the jobs that a worker process can be given. A job names its proof and start by number."""

import time

from tests.proofs import (  # noqa: F401  Each module registers its proofs.
    labyrinth,
    labyrinth_games,
    motley_west,
    motley_west_games,
    paper_safari,
    pix,
    pix_games,
    seats,
)
from tests.proofs.planting import ask_and_watch, only_for, planted
from tests.proofs.proving import PROOFS, ask, can_fail


def claim_and_start(place):
    proof = PROOFS[place[0]]
    return proof.claim, [*proof.starts, *proof.slow_starts][place[1]]


def prove(place, faults):
    """The verdict from one start, the examples of faults that could strike there, and the CPU time."""
    began = time.process_time()
    return *ask_and_watch(*claim_and_start(place), faults), time.process_time() - began


def finds_its_mistake(number):
    return can_fail(PROOFS[number])


def is_caught(fault, examples):
    """Whether a proof has a counterexample once the fault is planted. `examples` has one for each place.

    Trying an example takes one path, so all of them come before any whole proof.
    """
    whole = [claim_and_start(place) for place in examples]
    narrowed = [
        (only_for(example, claim), start)
        for (claim, start), example in zip(whole, examples.values(), strict=True)
    ]
    with planted(fault):
        return any(ask(claim, start).kind in ("false", "crashed") for claim, start in narrowed + whole)
