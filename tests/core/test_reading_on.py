"""`events_for` caches how far each viewer has read. The cache must never change a result."""

from random import Random

from boardrules import Match, get_game
from boardrules.bots import random_action


def test_any_order_of_reading_and_forking_gives_the_redacted_events():
    game, rng = get_game("paper-safari"), Random(0)
    matches = [Match.start(game, 4, seed=0, rules={"tokens_to_win": 99})]
    for _ in range(700):
        match = rng.choice(matches[-2:])
        matches.append(match.play(random_action(match, rng)))
        for viewer, how_often in ((0, 1), (1, 0.1), (None, 0.005)):
            if rng.random() < how_often:
                match = rng.choice(matches[-3:])
                seen = [each for event in match.events if (each := game.redact(event, viewer)) is not None]
                since = max(len(seen) - rng.choice([-2, 0, 1, 2, 16, 17, 200]), 0)
                assert match.events_for(viewer, since) == tuple(seen[since:])
    assert len(matches[-1].actions) > 256


def test_a_host_that_keeps_up_has_each_event_redacted_once():
    redacted = []

    class Counting(type(get_game("paper-safari"))):
        def redact(self, event, seat):
            redacted.append(event)
            return super().redact(event, seat)

    match, told, rng = Match.start(Counting(), 2, seed=0, rules={"tokens_to_win": 99}), 0, Random(0)
    for _ in range(300):
        match = match.play(random_action(match, rng))
        told += len(match.events_for(0, told))
    assert redacted == list(match.events)
