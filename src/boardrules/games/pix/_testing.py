"""Set-ups and actions for the laws to try, taken from the rules alone."""

from collections.abc import Iterator
from random import Random
from string import ascii_lowercase

import attrs

from ...core import HasCandidates, SamplesActions, SamplesSetups
from ._folding import MAX_GUESS
from ._rules import SUPPLY, TIME_LIMIT, Referee, rounds_of
from ._state import Building, Guessing, State
from ._values import (
    DECK_NAMES,
    SIZE,
    Accept,
    Action,
    Build,
    Card,
    Guess,
    Picture,
    Rules,
    StartRound,
    Timeout,
    View,
    built_in_deck,
)

# Some equal in cost, so that ties are common; then an empty one, and one too many of each magnet.
_PICTURES = (("#",), (".#",), ("##",), ("^",), ("R",), ("", "<##"), ("#########", "#########", "##Rv"))
_BAD_PICTURES = ((), ("#########", "#########", "###"), ("RR",), (">v",))


class LawInputs(Referee, SamplesSetups[Rules], HasCandidates[State, Action], SamplesActions[Action, View]):
    def sample_setup(self, rng: Random) -> tuple[int, Rules]:
        players, name = rng.randint(self.min_players, self.max_players), rng.choice(DECK_NAMES)
        rules = Rules(
            deck=name, rounds=rng.choice((1, 1, 1, 2, 2, None)), timer_ms=rng.choice((1, 2, 5000, 30_000))
        )
        if rng.random() < 0.4:
            return players, rules
        sides = [side for card in built_in_deck(name) for side in (card.upper, card.lower)]
        size = players // 2 * rounds_of(rules, players) + rng.randint(0, 2)
        return players, attrs.evolve(rules, deck=tuple(Card(*rng.sample(sides, 2)) for _ in range(size)))

    def candidate_actions(self, state: State, rng: Random) -> Iterator[Action]:
        for seat in range(-1, state.players + 1):
            yield from (
                StartRound(seat, "upper"),
                StartRound(seat, "lower"),
                Accept(seat),
                Guess(seat, "xyzzy"),
            )
            yield from (Build(seat, rng.choice(_PICTURES)), Build(seat, doodle(rng), done=False))
        yield Timeout()
        for seat in rng.sample(range(state.players), 2):
            yield from (Build(seat, picture, done) for picture in _BAD_PICTURES for done in (True, False))
            yield from (Guess(seat, text) for text in (" ?!", "x" * MAX_GUESS, "x" * (MAX_GUESS + 1)))
            for window in range(state.window - 1, state.window + 2):
                yield from (Guess(seat, "plugh", window), Accept(seat, window))
            yield from (Guess(seat, text) for text in _informed_guesses(state, rng))
        ends = state.phase.deadline if isinstance(state.phase, Building | Guessing) else None
        times = [state.now - 1, state.now + 1, TIME_LIMIT] + (
            [] if ends is None else [ends - 1, ends, ends + 7]
        )
        for at in times:
            seat = rng.randrange(state.players)
            yield from (Timeout(at), StartRound(seat, "upper", at), Accept(seat, at=at))
            yield from (Build(seat, doodle(rng), at=at), Guess(seat, "plover", at=at))

    def listed_form(self, state: State, action: Action) -> Action | None:
        if isinstance(action, Build | Guess):
            return None
        return Accept(action.guesser) if isinstance(action, Accept) else attrs.evolve(action, at=None)

    def sample_actions(self, view: View, seat: int, rng: Random) -> tuple[Action, ...]:
        """A draft and a finished picture, or a word and some nonsense, if the seat may send them now."""
        if view.phase == "build" and seat not in view.finished:
            return Build(seat, doodle(rng), done=False), Build(seat, doodle(rng))
        if view.team is not None and seat not in view.teams[view.team]:
            card = rng.choice(built_in_deck(view.deck or "en"))
            word = (card.upper if view.side == "upper" else card.lower).subject
            nonsense = "".join(rng.choices(ascii_lowercase, k=rng.randint(2, 5)))
            return Guess(seat, word, view.window), Guess(seat, nonsense, view.window)
        return ()


def _informed_guesses(state: State, rng: Random) -> list[str]:
    """A right guess, one that is right only once folded, and a near miss."""
    if not isinstance(state.phase, Guessing):
        return []
    task = state.round.tasks[state.phase.team]
    word = rng.choice((task.subject, *task.aliases))
    wide = "".join(chr(ord(char) + 0xFEE0) if "a" <= char <= "z" else char for char in word)
    return [task.subject, rng.choice((f" {word.upper()}!", wide, "\u200b".join(word))), f"{word}s"]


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
