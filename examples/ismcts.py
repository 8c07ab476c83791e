"""OpenSpiel's ISMCTS bot against a random player, at single rounds of Paper Safari.

    python examples/ismcts.py --games 40 --simulations 50

It needs the extra `openspiel`. The bot changes seats from game to game.
"""

import argparse
import sys
from random import Random
from typing import Any

from boardrules import BoardRulesError, Match
from boardrules.adapters import openspiel


def make_bot(game: Any, simulations: int, rng: Random) -> Any:
    """The Python bot: OpenSpiel's C++ one cannot search a game that is written in Python."""
    import numpy as np
    from open_spiel.python.algorithms import ismcts, mcts

    numbers = np.random.RandomState(rng.getrandbits(32))
    evaluator = mcts.RandomRolloutEvaluator(random_state=numbers)
    bot = ismcts.ISMCTSBot(game, evaluator, uct_c=1.4, max_simulations=simulations, random_state=numbers)
    # Left to itself, the bot would imagine the hidden cards from an unseeded source.
    bot.set_resampler(lambda state, player: state.resample_from_infostate(player, rng.random))
    return bot


def play(game: Any, bot: Any, seat: int, rng: Random) -> Match:
    """One game, with the bot in this seat and random play in the other."""
    state = game.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            outcomes, chances = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(rng.choices(outcomes, chances)[0])
        elif state.current_player() == seat:
            state.apply_action(bot.step(state))
        else:
            state.apply_action(rng.choice(state.legal_actions()))
    match: Match = state.match
    return match


def main() -> None:
    parser = argparse.ArgumentParser(description="ISMCTS against a random player at Paper Safari.")
    parser.add_argument("--games", type=int, default=4)
    parser.add_argument("--simulations", type=int, default=50, help="for each of the bot's decisions")
    parser.add_argument("--seed", default="demo")
    options = parser.parse_args()
    if options.games < 1 or options.simulations < 2:  # The bot's first simulation tries no action.
        parser.error("give at least 1 game and 2 simulations")

    game = openspiel.load("paper-safari", 2, {"tokens_to_win": 1})
    results = []
    for number in range(options.games):
        seat, rng = number % 2, Random(f"{options.seed} {number}")
        match = play(game, make_bot(game, options.simulations, rng), seat, rng)
        results.append("tied" if len(match.winners) > 1 else "won" if seat in match.winners else "lost")
        print(f"Game {number + 1}: ISMCTS {results[-1]} in seat {seat}, after {len(match.actions)} actions.")
    won, lost, tied = map(results.count, ("won", "lost", "tied"))
    print(f"Against random play, ISMCTS won {won}, lost {lost} and tied {tied}.")


if __name__ == "__main__":
    try:
        main()
    except BoardRulesError as error:
        sys.exit(error.message)
