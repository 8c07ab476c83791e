"""Every proof, by a number that a worker process can be given."""

import time

from tests.proofs import labyrinth, motley_west, paper_safari, pix, seats  # noqa: F401  They register theirs.
from tests.proofs.proving import PROOFS, fault_in


def judged(number):
    """A proof's fault, if it has one, and the CPU time that it took."""
    began = time.process_time()
    return fault_in(PROOFS[number]), time.process_time() - began
