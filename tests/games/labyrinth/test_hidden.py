from random import Random

import pytest

from boardrules import Match
from boardrules.games.labyrinth import GAME, Rules
from tests.games.labyrinth.tables import hunt

SMALL = [["e" + "t" * chests] for chests in range(13)]


def played(deck, seed="real", top=(3, 1)):
    match = Match.start(GAME, 3, seed=seed, rules=Rules(deck=deck), deal={"deck": top})
    return hunt(hunt(match, (0, 99), (1, 99)), (2, 99))


@pytest.mark.parametrize("deck", ["standard", SMALL])
def test_a_twin_looks_the_same_but_has_other_cards_to_come(deck):
    match, rng = played(deck), Random(0)
    twins = [GAME.twin(match, 2, rng) for _ in range(10)]
    assert {(twin.events_for(2), twin.view(2)) for twin in twins} == {(match.events_for(2), match.view(2))}
    assert len({twin.events[0].seed for twin in twins}) == 10
    assert len({hunt(twin.play({"type": "call", "seat": 0, "count": 99})).view(2).maze for twin in twins}) > 5


def test_a_twin_changes_the_size_of_a_custom_deck_and_the_positions_drawn():
    twins = [GAME.twin(played(SMALL), None, Random(seed)) for seed in range(10)]
    assert len({len(twin.rules.deck) for twin in twins}) > 1
    assert len({twin.events[1].deck[:2] for twin in twins}) > 5


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (played("standard"), played("standard", "other")),
        (played(SMALL), played([SMALL[1], SMALL[3], *[["EXT"]] * 20], "other", (1, 0))),
    ],
)
def test_a_sample_agrees_with_what_was_seen_and_depends_on_nothing_else(one, other):
    samples = [GAME.sample_history(match.events_for(2), 2, Random(5)) for match in (one, other)]
    assert samples[0] == samples[1]
    assert GAME.view(GAME.from_events(samples[0]), 2) == one.view(2)
