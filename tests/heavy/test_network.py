"""The trainer of Paper Safari's network agrees with the library, and it learns."""

from random import Random

import numpy as np
import pytest

from boardrules import Match
from boardrules.games import paper_safari as safari
from boardrules.games.paper_safari._network import Network
from tests.games.paper_safari.test_review import position, slow_game
from tools.network import chances, library, rounds
from tools.network.__main__ import gradient, train

pytestmark = pytest.mark.heavy
TABLES = [("basic", 2), ("basic", 5), ("full", 2), ("full", 3), ("full", 5)]


def placings(edition, players):
    """Each swap and discard that was legal in some games, with its match."""
    for seed in range(4):
        for match in slow_game(edition, players, seed):
            actions = match.legal_actions(match.view(None).turn)
            yield from ((match, each) for each in actions if isinstance(each, safari.Swap | safari.Discard))


@pytest.mark.parametrize(("edition", "players"), TABLES)
def test_the_features_and_the_chances_are_those_of_the_library(edition, players, monkeypatch):
    asked, predict = [], Network.predict
    monkeypatch.setattr(
        Network, "predict", lambda self, features: asked.append(features) or predict(self, features)
    )
    network, sights, compared = library.read_network(edition), np.zeros(2, chances.SIGHT), []
    for match, action in Random(0).sample(list(placings(edition, players)), 600):
        seen, round, slot = position(match), library.rounds_of(match.state)[0], library.option_of(action)
        view = match.view(action.seat)
        asked.clear()
        ours = seen._chance_after(seen._table, view.held, getattr(action, "slot", None), view.discard)
        chances.look(sights[0], round, action.seat)
        theirs = chances.chance_after(sights, network, round["held"], slot, rounds.top_of_pile(round, 0))
        if asked:  # Otherwise the move ends the round, and each side samples its own deals.
            assert list(sights[1]["features"]) == pytest.approx(asked[0], abs=1e-5)
            assert theirs == pytest.approx(ours, abs=1e-4)
            compared.append(asked[0])
    if (edition, players) == ("full", 3):  # Only the two features for the size of the table never change.
        assert list(np.ptp(compared, axis=0) == 0).count(True) == 2


@pytest.mark.parametrize(("edition", "players"), TABLES)
def test_the_trainer_places_a_card_and_scores_a_round_as_the_rules_do(edition, players):
    for match, action in Random(0).sample(list(placings(edition, players)), 300):
        round, after = library.rounds_of(match.state)[0], match.play(action)
        ends = rounds.place_card(round, action.seat, round["held"], library.option_of(action))
        results = [event for event in after.moves[-1].events if isinstance(event, safari.RoundEnded)]
        assert ends == bool(results)
        if ends:
            rounds.add_win(round, wins := np.zeros(players))
            assert tuple(np.flatnonzero(wins)) == results[0].winners
        else:
            expected = library.rounds_of(after.state)[0]
            assert all(
                np.array_equal(round[name], expected[name])
                for name in ("cards", "face_down", "peeked", "pile")
            )


def test_the_gradient_is_the_slope_of_the_loss():
    rng = np.random.default_rng(0)
    weights = rng.uniform(-0.3, 0.3, (chances.FEATURES + 2) * chances.UNITS + 1).astype(np.float32)
    batch, direction = rng.uniform(0, 1, (20, chances.FEATURES + 1)), rng.uniform(-1e-4, 1e-4, len(weights))

    def loss(weights):
        network = weights.astype(np.float32).view(chances.NETWORK)[0]
        hidden = np.maximum(batch[:, :-1] @ network["hidden_weights"] + network["hidden_biases"], 0)
        output = hidden @ network["output_weights"] + network["output_bias"]
        return np.mean(np.logaddexp(0, output) - batch[:, -1] * output)

    slope = gradient(weights.view(chances.NETWORK)[0], batch) @ direction
    assert (loss(weights + direction) - loss(weights - direction)) / 2 == pytest.approx(slope, rel=0.02)


def test_training_is_seeded_and_soon_learns_to_keep_a_minus_two():
    network = train(is_full=False, steps=600)
    assert network == train(is_full=False, steps=600)
    match = Match.start(safari.GAME, 2, deal={"round-1": [9, 5, 5, 5, 5, 6, 4, 3, 3, 3, 3, 6, 8]})
    round = library.rounds_of(match.play(safari.Flip(0, 0)).play(safari.Flip(1, 0)).state)[0]
    sights, minus_two, eight = np.zeros(2, chances.SIGHT), rounds.CARDS.index(-2), rounds.CARDS.index(8)
    chances.look(sights[0], round, 0)
    kept, discarded = (
        chances.chance_after(sights, network, minus_two, slot, eight) for slot in (0, rounds.PILE)
    )
    assert kept > discarded + 0.1
