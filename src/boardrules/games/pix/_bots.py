"""Pictures and guesses made up from a view, since neither can be listed. The random bot plays these."""

from random import Random
from string import ascii_lowercase

from ._actions import Action, Build, Guess
from ._cards import built_in_deck
from ._pictures import SIZE, SUPPLY, Picture
from ._view import View


def sample_actions(view: View, seat: int, rng: Random) -> tuple[Action, ...]:
    """A draft and a finished picture, or a word and some nonsense, if the seat may send such things now."""
    if view.phase == "build" and seat not in view.finished:
        return Build(seat, doodle(rng), done=False), Build(seat, doodle(rng))
    if view.team is not None and seat not in view.teams[view.team]:
        card = rng.choice(built_in_deck(view.deck or "en"))
        word = (card.upper if view.side == "upper" else card.lower).subject
        nonsense = "".join(rng.choices(ascii_lowercase, k=rng.randint(2, 5)))
        return Guess(seat, word, view.window), Guess(seat, nonsense, view.window)
    return ()


def doodle(rng: Random) -> Picture:
    """A picture that a player could build: magnets dropped along a random walk."""
    hand = ["#"] * rng.randint(1, SUPPLY["black"]) + rng.sample(["R", rng.choice("^>v<")], rng.randint(0, 2))
    rows = [["."] * SIZE for _ in range(SIZE)]
    x = y = SIZE // 2
    for magnet in hand:
        rows[y][x] = magnet
        step_x, step_y = rng.choice(((0, 1), (1, 0), (0, -1), (-1, 0)))
        x, y = (x + step_x) % SIZE, (y + step_y) % SIZE
    return tuple("".join(row) for row in rows)
