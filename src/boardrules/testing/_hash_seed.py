"""The law that a game does not depend on Python's hash seed. It needs other processes."""

import json
import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from typing import Any

from ..core import HOST, Game, Match, to_data
from ..log import from_lines, to_lines
from ._law import NotChecked, Violation, demand_equal, viewers

_CANNOT_IMPORT = 3


def any_hash_seed(game: Game, played: Sequence[Match]) -> None:
    try:
        job = pickle.dumps((game, [to_lines(match) for match in played]))
    except (pickle.PicklingError, AttributeError, TypeError):
        raise NotChecked("the game cannot be sent to another process") from None
    here = [_trace(match) for match in played]
    for hash_seed in ("1", "2", "3"):
        environment = {**os.environ, "PYTHONHASHSEED": hash_seed, "PYTHONPATH": os.pathsep.join(sys.path)}
        command = [sys.executable, "-c", f"from {__name__} import main; main()"]
        done = subprocess.run(command, input=job, env=environment, capture_output=True, check=False)
        if done.returncode == _CANNOT_IMPORT:
            raise NotChecked("another process cannot import the game")
        if done.returncode:
            reason = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise Violation(f"Under PYTHONHASHSEED={hash_seed}, a log did not replay: {reason}")
        there = json.loads(done.stdout.splitlines()[-1])
        demand_equal(here, there, f"Under PYTHONHASHSEED={hash_seed}, a view or a list of actions differs")


def _trace(match: Match) -> Any:
    length = len(match.actions)
    positions = [match.after(n) for n in range(0, length + 1, length // 12 + 1)]
    return to_data(
        [
            {
                "views": [each.view(seat) for seat in viewers(each)],
                "legal": [
                    (each.legal_actions(seat), each.action_types(seat)) for seat in (*viewers(each), HOST)
                ],
            }
            for each in positions
        ]
    )


def main() -> None:
    """The other process: replay the logs, whose events the reader checks, and print what they show."""
    try:
        game, logs = pickle.load(sys.stdin.buffer)
    except (ImportError, AttributeError):
        sys.exit(_CANNOT_IMPORT)
    print("\n" + json.dumps([_trace(from_lines(lines, game=game)) for lines in logs]))
