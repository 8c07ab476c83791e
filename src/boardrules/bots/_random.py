"""Random play, for any game."""

from collections.abc import Sequence
from random import Random
from typing import Any

from ..core import (
    HOST,
    Decision,
    Game,
    HasCandidates,
    Host,
    Match,
    SamplesActions,
    SamplesSetups,
    Sight,
    check_range,
)


class RandomBot:
    """Chooses evenly among its actions, after a pause of about `reaction_ms`."""

    def __init__(self, game: Game, rng: Random, *, reaction_ms: int = 3000) -> None:
        check_range("reaction_ms", reaction_ms, 0)
        self._sampler = game if isinstance(game, SamplesActions) else None
        self._rng, self._reaction_ms, self._ready_at = rng, reaction_ms, 0

    def act(self, sight: Sight) -> Decision | None:
        """A listed action or, in a game with open-ended ones, a sample."""
        choices = sight.legal_actions
        if self._sampler:
            choices = [*choices, *self._sampler.sample_actions(sight.view, sight.seat, self._rng)]
        if not choices:
            return None
        if self._ready_at <= sight.now:  # Otherwise others' moves could put off its own for ever.
            self._ready_at = sight.now + round(self._reaction_ms * self._rng.uniform(0.5, 1.5))
        return Decision(self._rng.choice(choices), self._ready_at - sight.now)


def offered(match: Match, seat: int | Host, rng: Random) -> Sequence[Any]:
    """A seat's or the host's listed actions, and samples of the open-ended ones."""
    game, listed = match.game, match.legal_actions(seat)
    if seat is HOST or not hasattr(game, "sample_actions") or seat not in match.active_seats:
        return listed
    assert isinstance(game, SamplesActions)
    return [*listed, *game.sample_actions(match.view(seat), seat, rng)]


def random_action(match: Match, rng: Random) -> Any:
    """An acceptable action by anyone, the host included, or `None` if there is none. For tests, not for bots.

    It sometimes takes one of the game's candidates, which know the secrets, since chance alone seldom
    guesses a word.
    """
    game = match.game
    if rng.random() < 0.15 and isinstance(game, HasCandidates):
        candidates = list(game.candidate_actions(match.state, rng))
        for candidate in rng.sample(candidates, min(len(candidates), 10)):
            if match.check(candidate) is None:
                return candidate
    actors: list[int | Host] = [*match.active_seats, HOST]
    rng.shuffle(actors)
    for actor in actors:
        if choices := offered(match, actor, rng):
            return rng.choice(choices)
    return None


def random_match(game: Game, rng: Random) -> Match:
    """A match about to begin, on one of the game's sample set-ups or else on its default options."""
    if isinstance(game, SamplesSetups):
        players, rules = game.sample_setup(rng)
    else:
        players, rules = rng.randint(game.min_players, game.max_players), None
    return Match.start(game, players, seed=f"{rng.getrandbits(64):016x}", rules=rules)
