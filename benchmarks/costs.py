"""What starting up, long inputs and refusals cost. Run it as `python -m benchmarks.costs`.

To time the start-up, a new process imports the library and starts one match, with the game given by name. The
peer is a new process that imports `chess.pgn`. The two take turns, and the ratio is the median of the rounds.

The long inputs come from one game of Paper Safari for three, in random play. It needs so many tokens to win
that it never ends. Time is the least CPU time of several tries, and `tracemalloc` measures the memory.
The records of the most expensive shapes come from `long_records.py`.
A missed floor or limit makes the exit status 1.
"""

import gc
import io
import json
import pickle
import subprocess
import sys
import time
import tracemalloc
from functools import partial, reduce
from random import Random
from statistics import median

from benchmarks import long_records
from benchmarks.timing import interleave, print_table, speedup
from boardrules import BoardRulesError, Match, game_names, read_log
from boardrules.games import paper_safari as safari
from boardrules.games import pix
from boardrules.log import Record, to_lines

SHORT, LONG, MOST_GROWTH, MOST_BYTES = 10_000, 100_000, 15, 500
MOST_RECORD_GROWTH = 20
START_ROUNDS, START_FLOOR = 41, 0.75
START = Match.start(safari.GAME, 3, seed="costs", rules={"tokens_to_win": 10**6})


def random_actions(count):
    game, state, choice = safari.GAME, START.state, Random(0).choice
    for _ in range(count):
        action = choice(game.legal_actions(state, choice(game.active_seats(state))))
        state = game.reduce(state, action)
        yield action


def played(actions):
    return reduce(Match.play, actions, START)


def least_time(work, tries=3):
    times = []
    for _ in range(tries):
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
    return min(times)


def memory(work):
    """The bytes that the result holds, and the peak on the way."""
    gc.collect()  # This empties the free lists, whose reuse tracemalloc would not see.
    tracemalloc.start()
    result = work()
    sizes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    del result
    return sizes


def refused(read, *arguments, **keywords):
    try:
        read(*arguments, **keywords)
    except BoardRulesError:
        return
    sys.exit("It was not refused.")


def new_process(code):
    """A contender that runs code in a new Python process. Its time includes the start of Python itself."""
    # With -E, no setting can stop Python from caching its bytecode.
    command = [sys.executable, "-E", "-c", f"{code}; import time; print(time.process_time())"]
    return lambda _: (1, float(subprocess.check_output(command)))


def start_up():
    contenders = {
        name: new_process(f"import boardrules; boardrules.Match.start({name!r}, 4)") for name in game_names()
    }
    seconds = interleave({**contenders, "peer": new_process("import chess.pgn")}, START_ROUNDS)
    ratios = {name: speedup(seconds, name, "peer") for name in contenders}
    print_table(
        ["Import, and start a match of", "Time", "Ratio to `import chess.pgn`", "Floor"],
        [
            [name, f"{median(seconds[name]) * 1e3:.0f} ms", f"{ratios[name]:.2f}", START_FLOOR]
            for name in ratios
        ],
    )
    return min(ratios.values()) >= START_FLOOR


def growth_table(actions):
    def inputs(count):
        match = played(actions[:count])
        log = "\n".join(to_lines(match)).encode()
        indented = "\n".join(
            json.dumps(json.loads(line), indent=1) for line in to_lines(match.after(count // 10))
        ).encode()
        cards = "subject,hint\n" + "".join(f"word{number},hint\n" for number in range(count // 5))
        seen = match.after(count // 10).events_for(0)
        return {
            f"Play {LONG:,} moves": lambda: played(actions[:count]),
            "Pickle, unpickle": lambda: pickle.loads(pickle.dumps(match)),
            "Write their log": lambda: to_lines(match),
            "Read it": lambda: read_log(io.BytesIO(log)),
            f"Read {LONG // 10:,}, indented": lambda: read_log(io.BytesIO(indented)),
            f"Check a record of {LONG // 10:,}": lambda: Record.from_events(safari.GAME, seen, seat=0),
            "Refuse that record for its last line": lambda: refused(
                Record.from_events, safari.GAME, (*seen, seen[1]), seat=0
            ),
            f"Read {LONG // 10:,} Pix cards": lambda: pix.read_cards(io.BytesIO(cards.encode())),
        }

    short, long, rows, passed = inputs(SHORT), inputs(LONG), [], True
    for name in long:
        took = least_time(long[name])
        growth = took / least_time(short[name]), memory(long[name])[1] / memory(short[name])[1]
        passed &= max(growth) <= (MOST_RECORD_GROWTH if "record" in name else MOST_GROWTH)
        rows.append([name, f"{took:.2f} s", *(f"{each:.1f}" for each in growth)])
    print_table(["Work", "Time", "Growth", "In memory"], rows)
    held = memory(lambda: played(actions))[0] / LONG
    print(f"A match holds {held:.0f} bytes a move (limit {MOST_BYTES}).\n")
    return passed and held <= MOST_BYTES


def record_table():
    rows, passed = [], True
    for name, (lines_for, size) in long_records.SHAPES.items():
        short, long = (
            partial(long_records.read, long_records.as_bytes(lines_for(n))) for n in (size // 10, size)
        )
        took = least_time(long)
        growth = took / least_time(short), memory(long)[1] / memory(short)[1]
        passed &= max(growth) <= MOST_RECORD_GROWTH
        rows.append([f"{size:,} {name}", f"{took:.2f} s", *(f"{each:.1f}" for each in growth)])
    print_table(["Check a record with", "Time", "Growth", "In memory"], rows)
    return passed


def refusals():
    header = to_lines(START)[0].encode() + b"\n"
    deck = header.partition(b'"rules": ')[0] + b'"rules": {"deck": '
    inputs = [
        header + b" " * 200_000_000,
        header + b"[" * 16_000_000,
        header + b"9" * 16_000_000,
        deck + b"[" + b"1," * 2_000_000 + b"1]}}",
        deck + b"[" + b"{}," * 5_000_000 + b"1]}}",
    ]
    tries = [lambda data=data: refused(read_log, io.BytesIO(data)) for data in inputs]
    took, peak = max(map(least_time, tries)), max(memory(each)[1] for each in tries)
    print(f"Five hostile logs are refused within {took:.2f} s and {peak / 1e6:.0f} MB (limits 1 s, 1 GB).\n")
    return took <= 1 and peak <= 10**9


def main():
    actions = list(random_actions(LONG))
    if not all([start_up(), growth_table(actions), record_table(), refusals()]):
        sys.exit("A figure is past its limit.")


if __name__ == "__main__":
    main()
