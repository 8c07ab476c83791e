"""How much is the first seat worth in Paper Safari? Run it as `python examples/first_seat.py [GAMES]`.

The same bot sits in every seat, so any edge is the seat's. Seat 0 starts the first round, and the start then
moves on, so the edge should shrink from a single round to a whole game.
"""

import sys
from concurrent.futures import ProcessPoolExecutor

from boardrules.bots import simulate


def main(games: int) -> None:
    print("Players  Tokens  Seat 0 wins  95% interval    Mean of all seats")
    with ProcessPoolExecutor() as pool:
        for players, tokens in ((2, 1), (2, 3), (4, 1), (4, 3)):
            bots, rules = ["heuristic"] * players, {"tokens_to_win": tokens}
            results = simulate("paper-safari", bots, games=games, rules=rules, executor=pool)
            low, high = results.intervals[0]
            # Shared wins count for each winner, so an even share is a little more than 1 / players.
            even = sum(results.win_rates) / players
            first = f"{results.win_rates[0]:<11.1%}  {low:.1%} to {high:.1%}"
            print(f"{players:<7}  {tokens:<6}  {first}  {even:.1%}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 2000)
