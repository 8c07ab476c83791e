"""How good the marks of Paper Safari's review are. Run it as `python -m benchmarks.review [--times N]`.

Careless bots play some games, and every decision in them is judged by play-outs: the cards that the seat does
not know are dealt again, the option is played, and the trainer's compiled bot plays every seat to the end of
the round. A move's true cost is how much less often it wins than the best option. The deals and the
play-outs were not used in training, or to choose the network's inputs or the threshold for a mark. The
targets are for all tables together, since one table has too few mistakes to judge by. A missed target makes
the exit status 1.
"""

import argparse
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import count, islice
from random import Random
from statistics import fmean
from typing import NamedTuple

import numpy as np

from benchmarks.timing import print_table
from boardrules import Match
from boardrules.bots import Decision, make_bot, play_out
from boardrules.games import paper_safari as safari
from boardrules.games.paper_safari._chances import Memory, Position
from boardrules.games.paper_safari._review import DEALS
from boardrules.log import review
from tools.network import library, play
from tools.network.chances import SIGHT

TABLES = [(edition, players) for edition in ("basic", "full") for players in (2, 4)]
DECISIONS = {"basic": 300, "full": 100}  # For each table. The full edition is far slower to judge.
BIG_COST, SMALL_COST = 0.10, 0.02
MIN_MARKED, MAX_FALSE, MAX_ERROR, MAX_SECONDS = 0.85, 0.05, 0.04, 2
RANDOM_MOVES = 0.15
# How many play-outs one option has: at first, before it can be accepted as a gain, and at most.
FIRST_BATCH, SURE_SAMPLES, MAX_SAMPLES = 16, 64, 512


class Careless:
    """The bot `heuristic`, except that some of its moves are random."""

    def __init__(self, seed):
        self._bot, self._rng = make_bot(safari.GAME, "heuristic", seed), Random(seed)

    def act(self, sight):
        decision = self._bot.act(sight)
        return (
            Decision(self._rng.choice(sight.legal_actions)) if self._rng.random() < RANDOM_MOVES else decision
        )


class Judged(NamedTuple):
    is_marked: bool
    is_big: bool  # Whether the move really costs `BIG_COST` or more.
    is_false: bool  # Whether it is marked, but the note's better move really gains less than `SMALL_COST`.
    error: float | None  # For some decisions, how far the move's estimated chance is from its real one.


class PlayOuts:
    """Plays out the options of one decision. No sample is used twice, except to compare options."""

    def __init__(self, state, seat, first_sample):
        self._rounds, self._seat, self._samples = library.rounds_of(state), seat, count(first_sample)
        self._network, self._sights = library.read_network(state.rules.edition), np.zeros(2, SIGHT)

    def results(self, actions, size):
        """A row for each of `size` new samples, with a column for each action."""
        options = [library.option_of(action) for action in actions]
        return np.array(
            [[self._result(each, sample) for each in options] for sample in islice(self._samples, size)]
        )

    def _result(self, option, sample):
        return play.play_out(self._rounds, self._seat, option, sample, self._sights, self._network)

    def any_gains(self, played, others, amount):
        """Whether another action wins more often than the one played, by `amount` or more.

        The number of samples doubles until each action is three standard errors from that amount.
        """
        gains = np.empty((0, len(others)))
        while others:
            results = self.results([played, *others], max(len(gains), FIRST_BATCH))
            gains = np.vstack([gains, results[:, 1:] - results[:, :1]])
            # A few samples may miss a rare result, so the spread is never taken to be very small.
            margins = 3 * np.maximum(gains.std(axis=0), 0.1) / np.sqrt(len(gains))
            excess = gains.mean(axis=0) - amount
            if len(gains) >= MAX_SAMPLES or (len(gains) >= SURE_SAMPLES and any(excess > margins)):
                return excess.max() >= 0
            others = [action for action, is_open in zip(others, excess > -margins, strict=True) if is_open]
            gains = gains[:, excess > -margins]
        return False


def judge(before, action, note, number):
    """Judge the decision that led from a match to an action. `number` counts the decisions."""
    seat, play_outs = action.seat, PlayOuts(before.state, action.seat, number * 10_000)
    others = [each for each in distinct_actions(before, seat) if each != action]
    is_big = play_outs.any_gains(action, others, BIG_COST)
    is_false = note is not None and not play_outs.any_gains(action, [note.better], SMALL_COST)
    error = None
    if number % 5 == 0:
        memory = Memory()
        memory.see(before.events_for(seat))
        chance = Position(before.view(seat), memory, DEALS).chances()[action]
        error = abs(chance - play_outs.results([action], 300).mean())
    return Judged(note is not None, is_big, is_false, error)


def distinct_actions(match, seat):
    """In the basic edition, slots that look the same are one option."""
    view, actions = match.view(seat), match.legal_actions(seat)
    if view.edition == "full":
        return actions
    return {
        ("slot", view.grids[seat][a.slot]) if isinstance(a, safari.Swap) else a: a for a in actions
    }.values()


def decisions(edition, players, seconds):
    """One seat's decisions in each of an endless run of games. The time of each review goes to `seconds`."""
    for game in count():
        seed, seat = f"judged-{edition}-{players}-{game}", game % players
        match = Match.start(safari.GAME, players, seed=seed, rules={"edition": edition})
        match = play_out(match, [Careless(f"{seed}/{each}") for each in range(players)], seed=seed)
        began = time.process_time()
        marks = {note.move: note for note in review(match, seat) if note.kind == "mistake"}
        seconds.append(time.process_time() - began)
        for number, action in enumerate(match.actions, 1):
            if action.seat == seat and not isinstance(action, safari.Flip):
                yield match.after(number - 1), action, marks.get(number)


def measure(edition, players, size):
    seconds = []
    chosen = islice(decisions(edition, players, seconds), size)
    return [judge(*decision, number) for number, decision in enumerate(chosen)], seconds


def figures(judged, seconds):
    """Which big mistakes were marked, which marks were false, the mean error, and the longest time."""
    marked = [each.is_marked for each in judged if each.is_big]
    false = [each.is_false for each in judged if each.is_marked]
    return marked, false, fmean(each.error for each in judged if each.error is not None), max(seconds)


def row(name, judged, seconds):
    marked, false, error, longest = figures(judged, seconds)
    shares = [f"{sum(each)} of {len(each)} ({sum(each) / max(len(each), 1):.1%})" for each in (marked, false)]
    return name, len(judged), *shares, f"{100 * error:.1f} points", f"{longest:.2f} s"


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--times", type=int, default=1, help="judge this many times as many decisions")
    times = parser.parse_args().times
    sizes = [times * DECISIONS[edition] for edition, _ in TABLES]
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(measure, *zip(*TABLES, strict=True), sizes))
    everything = [[item for part in parts for item in part] for parts in zip(*results, strict=True)]
    rows = [
        row(f"{edition}, {players} players", *each)
        for (edition, players), each in zip(TABLES, results, strict=True)
    ]
    head = [
        "Table",
        "Decisions",
        "Big mistakes that are marked",
        "Marks that are false",
        "Mean error of a chance",
    ]
    print_table([*head, "Slowest review"], [*rows, row("All", *everything)])
    marked, false, error, longest = figures(*everything)
    if fmean(marked) < MIN_MARKED or fmean(false) > MAX_FALSE or error > MAX_ERROR or longest > MAX_SECONDS:
        sys.exit("That misses a target of docs/review.md.")


if __name__ == "__main__":
    main()
