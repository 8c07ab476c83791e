"""Times the rules alone, without a `Match`, in random play. Run it as `python -m benchmarks.steps`.

One of our steps is `active_seats`, `legal_actions` and `reduce` on a state. A seat is chosen at random only
when several may act. The time includes the set-up and dealing.

One of OpenSpiel's steps is `legal_actions` and `child`, which also leaves the old state unchanged. Its chance
nodes count as steps. The other peer is the loop in `bare_safari.py`. Every contender chooses with
`Random.choice`. The exit status is 1 if a floor is missed.
"""

import sys
from functools import partial
from random import Random

import open_spiel.python.games.kuhn_poker  # noqa: F401 (importing it registers the game)
import pyspiel

from benchmarks import bare_safari
from benchmarks.timing import interleave, micro, print_table, speedup
from boardrules import get_game

PLAYERS, STEPS, ROUNDS = 3, 3_000, 61


def play(game, seed, choice, players=PLAYERS):
    active_seats, legal_actions, reduce = game.active_seats, game.legal_actions, game.reduce
    state, steps = game.from_events(game.setup(players, seed=seed)), 0
    while seats := active_seats(state):
        state = reduce(state, choice(legal_actions(state, choice(seats) if len(seats) > 1 else seats[0])))
        steps += 1
    return steps, game.scores(state)


def play_spiel(game, seed, choice):
    state, steps = game.new_initial_state(), 0
    while actions := state.legal_actions():
        state = state.child(choice(actions))
        steps += 1
    return steps, None


def whole_games(play_one, game, least=STEPS):
    def contender(number):
        choice, steps = Random(number).choice, 0
        while steps < least:
            steps += play_one(game, f"{number}-{steps}", choice)[0]
        return steps

    return contender


def main():
    safari = get_game("paper-safari")
    for seed in map(str, range(20)):
        if play(safari, seed, Random(seed).choice) != bare_safari.play(PLAYERS, seed, Random(seed).choice):
            sys.exit("The bare loop does not play the same game.")
    contenders = {
        name: whole_games(play, get_game(name)) for name in ("paper-safari", "motley-west", "labyrinth")
    }
    contenders["labyrinth, 2 players"] = whole_games(partial(play, players=2), get_game("labyrinth"))
    contenders["`crazy_eights`"] = whole_games(play_spiel, pyspiel.load_game("crazy_eights"))
    contenders["`python_kuhn_poker`"] = whole_games(
        play_spiel, pyspiel.load_game("python_kuhn_poker"), STEPS // 4
    )
    contenders["bare loop"] = whole_games(bare_safari.play, PLAYERS)
    seconds = interleave(contenders, ROUNDS)
    rows, passed = [], True
    for ours, peer, floor, aim in (
        ("paper-safari", "`crazy_eights`", 0.33, 1),
        ("paper-safari", "`python_kuhn_poker`", 2.6, 9),
        ("motley-west", "`python_kuhn_poker`", 2.6, 9),
        ("labyrinth", "`python_kuhn_poker`", 2.6, 9),
        ("labyrinth, 2 players", "`python_kuhn_poker`", 0, 9),
        ("paper-safari", "bare loop", 0.17, 0.8),
    ):
        ratio = speedup(seconds, ours, peer)
        passed &= ratio >= floor
        rows.append([ours, micro(seconds, ours), peer, f"{ratio:.2f}", floor or "", aim])
    print_table(["Game", "Step", "Peer", "Ratio", "Floor", "Aim"], rows)
    if not passed:
        sys.exit("A ratio misses its floor.")


if __name__ == "__main__":
    main()
