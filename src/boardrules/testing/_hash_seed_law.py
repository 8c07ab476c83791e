"""The law that a game does not depend on Python's hash seed. It is checked in subprocesses."""

import json
import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from typing import Any

from ..core import Game, Match, to_data
from ..log import from_lines, to_lines
from ._demands import NotChecked, Violation, actors, demand_equal, viewers, visible_state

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
        demand_equal(here, there, f"Under PYTHONHASHSEED={hash_seed}, a seat gets something else")


def _trace(match: Match) -> Any:
    """Each viewer's events, and what the seats can see and do at about twelve positions, as JSON data."""
    length = len(match.actions)
    positions = [
        {**visible_state(each, each.state), "types": [each.action_types(actor) for actor in actors(each)]}
        for each in map(match.after, range(0, length + 1, length // 12 + 1))
    ]
    # A log holds only whole events, so replaying it does not check `redact`.
    return to_data({"positions": positions, "events": [match.events_for(seat) for seat in viewers(match)]})


def main() -> None:
    """Run in the subprocess: replay the logs, which checks their events, and print their traces."""
    try:
        game, logs = pickle.load(sys.stdin.buffer)
    except (ImportError, AttributeError):
        sys.exit(_CANNOT_IMPORT)
    print("\n" + json.dumps([_trace(from_lines(lines, game=game)) for lines in logs]))
