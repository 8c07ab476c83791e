"""Reading logs and histories back. Run it as `python -m benchmarks.logs`.

The logs are whole games of random play, saved by `write_log` with their events, and new in every round.
`read_log` opens each file, judges every move and checks every event; `json.loads` gets the lines from memory.
`game.from_events` judges the same games' events, beside `reduce` on their actions from a new set-up.
A missed floor makes the exit status 1.
"""

import json
import sys
import tempfile
from functools import cache, reduce
from pathlib import Path

from benchmarks.timing import interleave, print_table, speedup
from boardrules import Match, game_names, get_game, read_log
from boardrules.bots import make_bot, play_out
from boardrules.log import to_lines

LINES, ROUNDS, FLOOR, HISTORY_FLOOR = 1500, 15, 0.25, 1 / 3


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


@cache
def random_matches(name, seed):
    players, total, matches = max(get_game(name).min_players, 3), 0, []
    while total < LINES:
        bots = [make_bot(name, "random", f"{seed}-{total}-{seat}") for seat in range(players)]
        matches.append(play_out(Match.start(name, players, seed=f"{seed}-{total}"), bots, seed=seed))
        total += len(matches[-1].actions) + 1
    return matches


def race(name, spell, folder):
    rounds = [
        [spell(to_lines(match)) for match in random_matches(name, number)] for number in range(ROUNDS + 1)
    ]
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

    return speedup(interleave({"ours": ours, "peer": peer}, ROUNDS), "ours", "peer")


def history_race(name):
    game = get_game(name)
    rounds = [
        [(tuple(match.events), tuple(match.actions)) for match in random_matches(name, number)]
        for number in range(ROUNDS + 1)
    ]

    def ours(number):
        for events, _ in rounds[number]:
            game.from_events(events)
        return 1

    def peer(number):
        for (setup, *_), actions in rounds[number]:
            reduce(game.reduce, actions, game.from_events(game.setup(setup.players, seed=setup.seed)))
        return 1

    return speedup(interleave({"ours": ours, "peer": peer}, ROUNDS), "ours", "peer")


def main():
    with tempfile.TemporaryDirectory() as folder:
        logs = {name: race(name, as_written, Path(folder)) for name in game_names()}
        marked, foreign = (race("paper-safari", spell, Path(folder)) for spell in (with_meta, respelt))
    histories = {name: history_race(name) for name in logs}
    rows = [
        [label, *(f"{ratio:.2f}" for ratio in ratios.values())]
        for label, ratios in (("`read_log`", logs), ("`from_events`", histories))
    ]
    print_table(["Ratio", *logs], rows)
    print(
        f"Paper Safari's logs read at {marked:.2f} with `meta` on every line, and {foreign:.2f} if respelt.\n"
    )
    if logs["paper-safari"] < FLOOR or min(histories.values()) < HISTORY_FLOOR:
        sys.exit("A ratio misses its floor.")


if __name__ == "__main__":
    main()
