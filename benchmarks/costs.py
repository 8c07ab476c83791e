"""What a host pays: moves, views, imports, memory and long inputs. Run it as `python -m benchmarks.costs`.

Moves are one game of Paper Safari for three in random play, with so many tokens to win that it goes on.
Time is the least CPU time of several tries, and memory is by `tracemalloc`. A missed limit makes the exit
status 1.
"""

import io
import json
import pickle
import subprocess
import sys
import time
import tracemalloc
from functools import reduce
from random import Random

from benchmarks.timing import interleave, micro, print_table, speedup
from boardrules import BoardRulesError, Match, read_log, to_data
from boardrules.games import paper_safari as safari
from boardrules.games import pix
from boardrules.log import to_lines

SHORT, LONG, MOST_GROWTH, MOST_BYTES = 10_000, 100_000, 15, 500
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
    tracemalloc.start()
    result = work()
    sizes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    del result
    return sizes


def calls_table(actions):
    forms, texts = to_data(actions), [json.dumps(to_data(action)) for action in actions]
    matches = [played(actions[:100])]
    for action in actions[100:]:
        matches.append(matches[-1].play(action))
    counts = [len(match.events) - 1 for match in matches]
    work = {
        "`reduce`": lambda _: reduce(safari.reduce, actions, START.state) and len(actions),
        "`match.play`, typed": lambda _: len(played(actions).actions),
        "`match.play`, JSON form": lambda _: len(played(forms).actions),
        "`match.view`": lambda _: len([match.view(0) for match in matches]),
        "`to_data(match.view(0))`": lambda _: len([to_data(match.view(0)) for match in matches]),
        "`events_for`, the last one": lambda _: len(
            list(map(Match.events_for, matches, [0] * len(counts), counts))
        ),
        "peer": lambda _: len([json.loads(text) for text in texts]),
    }
    seconds = interleave(work, 5)
    rows = [
        [name, micro(seconds, name), f"{1 / speedup(seconds, name, 'peer'):.1f}"]
        for name in work
        if name != "peer"
    ]
    print_table(["Call", "Time", "Times `json.loads` of an action"], rows)


def imports_table():
    def least(module):  # With -E, no setting can stop Python from keeping its bytecode.
        code = (
            f"import time; began = time.process_time(); import {module}; print(time.process_time() - began)"
        )
        return min(float(subprocess.check_output([sys.executable, "-E", "-c", code])) for _ in range(7))

    times = {
        name: least(name) for name in ("attrs", "boardrules", "boardrules.games.paper_safari", "pettingzoo")
    }
    rows = [
        [f"`{name}`", f"{took * 1e3:.0f} ms", f"{took / times['attrs']:.1f}"] for name, took in times.items()
    ]
    print_table(["Import", "Time", "Times `attrs`, which we need"], rows)


def growth_table(actions):
    def inputs(count):
        match = played(actions[:count])
        log = "\n".join(to_lines(match)).encode()
        indented = "\n".join(
            json.dumps(json.loads(line), indent=1) for line in to_lines(match.after(count // 10))
        ).encode()
        cards = "subject,hint\n" + "".join(f"word{number},hint\n" for number in range(count // 5))
        return {
            f"Play {LONG:,} moves": lambda: played(actions[:count]),
            "Pickle and unpickle them": lambda: pickle.loads(pickle.dumps(match)),
            "Write their log's lines": lambda: to_lines(match),
            "Read their log": lambda: read_log(io.BytesIO(log)),
            f"Read an indented log of {LONG // 10:,}": lambda: read_log(io.BytesIO(indented)),
            f"Read {LONG // 10:,} Pix cards": lambda: pix.read_cards(io.BytesIO(cards.encode())),
        }

    short, long, rows, passed = inputs(SHORT), inputs(LONG), [], True
    for name in long:
        took = least_time(long[name])
        growth = took / least_time(short[name]), memory(long[name])[1] / memory(short[name])[1]
        passed &= max(growth) <= MOST_GROWTH
        rows.append([name, f"{took:.2f} s", *(f"{each:.1f}" for each in growth)])
    print_table(["Work", "Time", "Times the time of a tenth of it", "Times its memory"], rows)
    held = memory(lambda: played(actions))[0] / LONG
    print(f"A match holds {held:.0f} bytes a move; the limit is {MOST_BYTES}.\n")
    return passed and held <= MOST_BYTES


def refusals_table():
    header = to_lines(START)[0].encode() + b"\n"
    deck = header.partition(b'"rules": ')[0] + b'"rules": {"deck": '
    rows, passed = [], True
    for name, data in {
        "A line of 200 MB": header + b" " * 200_000_000,
        "16 million opening brackets": header + b"[" * 16_000_000,
        "An integer of 16 million digits": header + b"9" * 16_000_000,
        "A deck of 2 million cards": deck + b"[" + b"1," * 2_000_000 + b"1]}}",
        "A deck of 5 million empty objects": deck + b"[" + b"{}," * 5_000_000 + b"1]}}",
    }.items():

        def refuse(data=data):
            try:
                read_log(io.BytesIO(data))
            except BoardRulesError:
                return
            sys.exit("It was not refused.")

        took, peak = least_time(refuse), memory(refuse)[1]
        passed &= took <= 1 and peak <= 10**9
        rows.append([name, f"{took:.2f} s", f"{peak / 1e6:.0f} MB"])
    print_table(["Refusing", "Time", "Memory"], rows)
    return passed


def main():
    actions = list(random_actions(LONG))
    calls_table(actions[:5000])
    imports_table()
    if not all([growth_table(actions), refusals_table()]):
        sys.exit("A figure is past its limit.")


if __name__ == "__main__":
    main()
