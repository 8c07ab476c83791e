"""Hypothesis strategies. Hypothesis itself is imported only when one is asked for."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING, Any

from ..bots import offered, random_action, random_match
from ..core import HOST, Game, HasCandidates, Host, Match, as_game, require_extra

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


def _randoms() -> SearchStrategy[Random]:
    require_extra("hypothesis", "testing")
    from hypothesis import strategies

    # One seed stands for all the choices in a game, which would overrun Hypothesis's buffer one by one.
    return strategies.integers(0, 2**64).map(Random)


def setups(game: Game | str) -> SearchStrategy[dict[str, Any]]:
    """`players`, `seed` and `rules`, as keywords for `Match.start` or `game.setup`."""

    def keywords(rng: Random) -> dict[str, Any]:
        setup = random_match(as_game(game), rng).events[0]
        return {"players": setup.players, "seed": setup.seed, "rules": setup.rules}

    return _randoms().map(keywords)


def actions(match: Match, *, legal: bool | None = True) -> SearchStrategy[Any]:
    """Actions for a match: accepted ones, refused ones if `legal` is false, or either if it is `None`."""
    randoms = _randoms()
    from hypothesis import strategies

    def choices(rng: Random) -> SearchStrategy[Any]:
        actors: list[int | Host] = [*match.active_seats, HOST]
        found = [action for actor in actors for action in offered(match, actor, rng)]
        if isinstance(match.game, HasCandidates):
            found += match.game.candidate_actions(match.state, rng)
        found = [action for action in found if legal in (None, match.check(action) is None)]
        return strategies.sampled_from(found) if found else strategies.nothing()

    return randoms.flatmap(choices)


def matches(
    game: Game | str,
    *,
    setup: SearchStrategy[dict[str, Any]] | None = None,
    min_actions: int = 0,
    max_actions: int = 300,
) -> SearchStrategy[Match]:
    """Matches of random play. Only one that has ended is shorter than `min_actions`."""
    randoms = _randoms()
    from hypothesis import strategies

    def play(keywords: dict[str, Any], rng: Random, length: int) -> Match:
        match = Match.start(game, **keywords)
        for _ in range(length):
            if (action := random_action(match, rng)) is None:
                break
            match = match.play(action)
        return match

    lengths = strategies.integers(min_actions, max(min_actions, max_actions))
    return strategies.builds(play, setups(game) if setup is None else setup, randoms, lengths)
