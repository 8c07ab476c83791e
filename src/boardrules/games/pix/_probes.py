"""Set-ups and actions for the laws to try, taken from the rules alone."""

from collections.abc import Iterator
from random import Random

import attrs

from ._actions import Accept, Action, Build, Guess, StartRound, Timeout
from ._bots import doodle
from ._cards import DECK_NAMES, Card, built_in_deck
from ._folding import MAX_GUESS
from ._options import Rules, rounds_of
from ._state import TIME_LIMIT, Building, Guessing, State

# Some equal in cost, so that ties are common; then an empty one, and one too many of each magnet.
_PICTURES = (("#",), (".#",), ("##",), ("^",), ("R",), ("", "<##"), ("#########", "#########", "##Rv"))
_BAD_PICTURES = ((), ("#########", "#########", "###"), ("RR",), (">v",))


def sample_setup(rng: Random) -> tuple[int, Rules]:
    players, name = rng.randint(4, 9), rng.choice(DECK_NAMES)
    rules = Rules(
        deck=name, rounds=rng.choice((1, 1, 1, 2, 2, None)), timer_ms=rng.choice((1, 2, 5000, 30_000))
    )
    if rng.random() < 0.4:
        return players, rules
    sides = [side for card in built_in_deck(name) for side in (card.upper, card.lower)]
    size = players // 2 * rounds_of(rules, players) + rng.randint(0, 2)
    return players, attrs.evolve(rules, deck=tuple(Card(*rng.sample(sides, 2)) for _ in range(size)))


def candidate_actions(state: State, rng: Random) -> Iterator[Action]:
    for seat in range(-1, state.players + 1):
        yield from (StartRound(seat, "upper"), StartRound(seat, "lower"), Accept(seat), Guess(seat, "xyzzy"))
        yield from (Build(seat, rng.choice(_PICTURES)), Build(seat, doodle(rng), done=False))
    yield Timeout()
    for seat in rng.sample(range(state.players), 2):
        yield from (Build(seat, picture, done) for picture in _BAD_PICTURES for done in (True, False))
        yield from (Guess(seat, text) for text in (" ?!", "x" * MAX_GUESS, "x" * (MAX_GUESS + 1)))
        for window in range(state.window - 1, state.window + 2):
            yield from (Guess(seat, "plugh", window), Accept(seat, window))
        yield from (Guess(seat, text) for text in _informed_guesses(state, rng))
    ends = state.phase.deadline if isinstance(state.phase, Building | Guessing) else None
    times = [state.now - 1, state.now + 1, TIME_LIMIT] + ([] if ends is None else [ends - 1, ends, ends + 7])
    for at in times:
        seat = rng.randrange(state.players)
        yield from (Timeout(at), StartRound(seat, "upper", at), Accept(seat, at=at))
        yield from (Build(seat, doodle(rng), at=at), Guess(seat, "plover", at=at))


def _informed_guesses(state: State, rng: Random) -> list[str]:
    """A right guess, one that is right only once folded, and a near miss."""
    if type(state.phase) is not Guessing:
        return []
    task = state.round.tasks[state.phase.team]
    word = rng.choice((task.subject, *task.aliases))
    wide = "".join(chr(ord(char) + 0xFEE0) if "a" <= char <= "z" else char for char in word)
    return [task.subject, rng.choice((f" {word.upper()}!", wide, "\u200b".join(word))), f"{word}s"]


def listed_form(state: State, action: Action) -> Action | None:
    if isinstance(action, Build | Guess):
        return None
    return Accept(action.guesser) if isinstance(action, Accept) else attrs.evolve(action, at=None)
