"""Run the proofs: `python -m tests.proofs [WORD]` runs those that have the word in their name."""

import sys
import time
from concurrent.futures import ProcessPoolExecutor

from tests.proofs.catalogue import PROOFS, judged


def main(word=""):
    chosen = [number for number, proof in enumerate(PROOFS) if word in str(proof)]
    if not chosen:
        sys.exit(f"No proof has {word!r} in its name.")
    failed, began = 0, time.monotonic()
    with ProcessPoolExecutor(2) as pool:
        for number, (fault, seconds) in zip(chosen, pool.map(judged, chosen), strict=True):
            proof = PROOFS[number]
            verdict = f"FAILED. {fault}" if fault else "Confirmed over all paths, and its twin refuted."
            print(f"{proof} ({', '.join(proof.rules)}), {seconds:.1f} s: {verdict}", flush=True)
            failed += fault is not None
    print(f"{len(chosen) - failed} proved, {failed} failed, in {time.monotonic() - began:.0f} s")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
