"""What a stateless host pays for one request. Run it as `python -m benchmarks.table`.

A person plays seat 0 against three bots, and makes the moves that `heuristic` would. A request is all that a
stateless host does with the library: it loads the table that the person's previous request stored, plays the
bots' moves that are due and then the person's, and gets the new lines, `due` and the person's offers.

The requests that count are the last quarter in each of several games with the default options. Each is timed
three times, with the cache of a log's lines emptied, and its least CPU time is taken. The limit is for the
slowest request. `search` and `expert` can take longer to choose a move than the table takes to load. So for
them, a timer has already played and stored the moves that were due.

Growth compares the median request with that in a game which has about ten times the moves, and is scaled to
exactly ten times. A missed limit makes the exit status 1.
"""

import sys
import time
from statistics import median

from benchmarks.timing import print_table
from boardrules import Match, get_game, to_data
from boardrules.bots import Scheduler, make_bot, rules_for_bots
from boardrules.games import labyrinth
from boardrules.games.labyrinth._values import deck_of
from boardrules.games.motley_west._values import standard_deck
from boardrules.hosting import Table
from boardrules.log import to_lines
from boardrules.log._log_file import _fast_reader

SEATS, GAMES, MOST_MS, MOST_GROWTH = 4, 3, 100, 15
MOST_TIMED = 25  # How many of one game's late requests are timed.
ROWS = [
    *((name, "heuristic") for name in ("labyrinth", "motley-west", "pix", "paper-safari")),
    ("paper-safari", "search"),
    ("paper-safari", "expert"),
]


class LongLabyrinth(labyrinth.Labyrinth):
    name, cards_to_win = "long-labyrinth", 40


def usual_game(name, seed):
    return Match.start(name, SEATS, seed=seed, rules=rules_for_bots(name))


def long_game(name, seed):
    """A game that lasts about ten times as long as a usual one."""
    game = LongLabyrinth() if name == "labyrinth" else get_game(name)
    if name == "labyrinth":
        rules = {"deck": [card.rows for card in deck_of(labyrinth.Rules())] * 10}
    elif name == "motley-west":
        rules = {"deck": to_data(standard_deck()) * 10}
    else:
        rules = {"rounds": 40} if name == "pix" else {"tokens_to_win": 20}
    return Match.start(game, SEATS, seed=seed, rules=rules_for_bots(game, rules))


def late_requests(match, bot):
    """Play a game. For each late request, give the table that was stored, the action and the time."""
    table = stored = Table.open(match, [None, *[bot] * (SEATS - 1)], now=0)
    person = Scheduler([make_bot(match.game, "heuristic", 0), *[None] * (SEATS - 1)], 0)
    requests = []
    while not table.match.is_over:
        plan = person.plan(table.match, table.time)
        if plan and plan.by == 0 and (table.due is None or plan.at < table.due):
            requests.append((stored if bot == "heuristic" else table, to_data(plan.action), plan.at))
            table = stored = table.receive(
                0, plan.action, now=plan.at, id=str(len(requests)), moves_seen=None
            )
        else:
            table = table.advance(table.due, limit=1)
    late = requests[len(requests) * 3 // 4 :]
    return late[:: -(-len(late) // MOST_TIMED)]


def cost(stored, action, now):
    """A request's milliseconds, and how many moves it loads."""
    lines, seating, times = to_lines(stored.match), stored.seating, []
    moves_seen = len(stored.advance(now).match.moves)
    for _ in range(3):
        _fast_reader.cache_clear()
        began = time.process_time()
        table = Table.load(lines, seating, game=stored.match.game)
        table = table.receive(0, action, now=now, id="new", moves_seen=moves_seen)
        _ = to_lines(table.match, since=len(lines)), table.due, table.offers(0)
        times.append(time.process_time() - began)
    return min(times) * 1000, len(lines) - 1


def measure(matches, bot):
    """The median number of moves, and the median and the highest milliseconds."""
    costs = [cost(*request) for match in matches for request in late_requests(match, bot)]
    times, moves = zip(*costs, strict=True)
    return median(moves), median(times), max(times)


def main():
    rows, is_met = [], True
    for name, bot in ROWS:
        moves, usual, slowest = measure([usual_game(name, seed) for seed in range(GAMES)], bot)
        long_moves, long, _ = measure([long_game(name, "long")], bot)
        growth = long / usual * 10 * moves / long_moves
        is_met &= slowest <= MOST_MS and growth <= MOST_GROWTH
        times = f"{usual:.0f} ms", f"{slowest:.0f} ms"
        rows.append([name, f"`{bot}`", f"{moves:.0f}", *times, f"{long_moves:,.0f}", f"{growth:.1f}"])
    print_table(["Game", "Bots", "Moves", "Median", "Slowest", "Moves in the long game", "Growth"], rows)
    if not is_met:
        sys.exit(f"The limits are {MOST_MS} ms, and a growth of {MOST_GROWTH}.")


if __name__ == "__main__":
    main()
