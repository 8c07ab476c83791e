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
    """Chooses one of its actions uniformly at random, after a pause of about `reaction_ms`."""

    def __init__(self, game: Game, rng: Random, *, reaction_ms: int = 3000) -> None:
        check_range("reaction_ms", reaction_ms, 0)
        self._sampler = game if isinstance(game, SamplesActions) else None
        self._rng, self._reaction_ms, self._ready_at = rng, reaction_ms, 0

    def act(self, sight: Sight) -> Decision | None:
        """One of the legal actions. If the game has open-ended actions, it may be a sample of those."""
        choices = sight.legal_actions
        if self._sampler:
            choices = [*choices, *self._sampler.sample_actions(sight.view, sight.seat, self._rng)]
        if not choices:
            return None
        # A pause that has begun is not restarted. Otherwise other players' moves could delay it for ever.
        if self._ready_at <= sight.now:
            self._ready_at = sight.now + round(self._reaction_ms * (0.5 + self._rng.random()))
        return Decision(self._rng.choice(choices), self._ready_at - sight.now)


def offered(match: Match, seat: int | Host, rng: Random) -> Sequence[Any]:
    """A seat's or the host's listed actions, and samples of the open-ended ones."""
    game, listed = match.game, match.legal_actions(seat)
    if seat is HOST or not hasattr(game, "sample_actions") or seat not in match.active_seats:
        return listed
    assert isinstance(game, SamplesActions)
    return [*listed, *game.sample_actions(match.view(seat), seat, rng)]


def random_action(match: Match, rng: Random) -> Any:
    """A legal action by any seat or the host, or `None` if there is none. It is for tests, not for bots.

    Random play would almost never guess a word. So this sometimes picks one of the game's
    `candidate_actions`, which are made from the whole state, secrets included.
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
    """A new match with one of the game's sample set-ups. If it has none, the default options are used."""
    if isinstance(game, SamplesSetups):
        players, rules = game.sample_setup(rng)
    else:
        players, rules = rng.randint(game.min_players, game.max_players), None
    return Match.start(game, players, seed=f"{rng.getrandbits(64):016x}", rules=rules)
