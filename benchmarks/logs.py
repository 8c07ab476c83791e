"""`read_log` beside `json.loads` alone on the same lines. Run it as `python -m benchmarks.logs`.

The logs are whole games of random play, saved by `write_log` with their events, and new in every round.
`read_log` opens each file, judges every move and checks every event; `json.loads` gets the lines from memory.
A missed floor makes the exit status 1.
"""

import json
import sys
import tempfile
from pathlib import Path

from benchmarks.timing import interleave, micro, print_table, speedup
from boardrules import Match, get_game, read_log
from boardrules.bots import make_bot, play_out
from boardrules.log import to_lines

LINES, ROUNDS, FLOOR, AIM = 4000, 7, 0.25, 0.5


def as_written(lines):
    return lines


def with_meta(lines):
    """As a host saves them, with a request id on every move."""
    marked = (
        line.replace(', "events": ', f', "meta": "request-{n}", "events": ') for n, line in enumerate(lines)
    )
    return [lines[0], *list(marked)[1:]]


def respelt(lines):
    """As another implementation might save them."""
    return [json.dumps(json.loads(line), separators=(",", ":"), sort_keys=True) for line in lines]


def random_logs(name, seed):
    players, total = max(get_game(name).min_players, 3), 0
    while total < LINES:
        bots = [make_bot(name, "random", f"{seed}-{total}-{seat}") for seat in range(players)]
        lines = to_lines(play_out(Match.start(name, players, seed=f"{seed}-{total}"), bots, seed=seed))
        total += len(lines)
        yield lines


def race(name, spell, folder):
    rounds = [[spell(lines) for lines in random_logs(name, number)] for number in range(ROUNDS + 1)]
    paths = [
        [folder / f"{number}-{index}.jsonl" for index in range(len(logs))]
        for number, logs in enumerate(rounds)
    ]
    for logs, files in zip(rounds, paths, strict=True):
        for lines, path in zip(logs, files, strict=True):
            path.write_text("\n".join(lines) + "\n", encoding="utf-8")

    def ours(number):
        return sum(len(read_log(path).actions) + 1 for path in paths[number])

    def peer(number):
        return sum(len([json.loads(line) for line in lines]) for lines in rounds[number])

    return interleave({"ours": ours, "peer": peer}, ROUNDS)


def main():
    rows, ratios = [], []
    with tempfile.TemporaryDirectory() as folder:
        for name, spell, label in (
            ("paper-safari", as_written, ""),
            ("paper-safari", with_meta, ", with `meta` on every line"),
            ("paper-safari", respelt, ", respelt by another writer"),
            ("motley-west", as_written, ""),
            ("labyrinth", as_written, ""),
            ("pix", as_written, ""),
        ):
            seconds = race(name, spell, Path(folder))
            ratios.append(speedup(seconds, "ours", "peer"))
            rows.append([name + label, micro(seconds, "ours"), micro(seconds, "peer"), f"{ratios[-1]:.2f}"])
    print_table(["Logs", "`read_log`, a line", "`json.loads`, a line", "Times its speed"], rows)
    if ratios[0] < FLOOR:
        sys.exit(f"Paper Safari misses the floor of {FLOOR} (the aim is {AIM}).")


if __name__ == "__main__":
    main()
