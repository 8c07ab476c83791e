"""`reduce` takes a shortcut, and must give what `decide` and `evolve` do."""

from random import Random

import attrs

from boardrules import Game
from boardrules.bots import random_action, random_match
from boardrules.games import paper_safari as safari


def test_the_shortcut_leads_to_the_same_states():
    rng = Random(0)
    for _ in range(20):
        match = random_match(safari.GAME, rng)
        while len(match.actions) < 150 and (action := random_action(match, rng)):
            assert safari.reduce(match.state, action) == Game.reduce(safari.GAME, match.state, action)
            match = match.play(action)


def test_a_variant_that_judges_for_itself_is_not_passed_by():
    class LeftHanded(safari.PaperSafari):
        def decide(self, state, action):
            return super().decide(state, attrs.evolve(action, slot=5 - action.slot))

    game = LeftHanded()
    state = game.reduce(game.from_events(game.setup(2, seed=0)), safari.Flip(0, 0))
    assert [card is not None for card in game.view(state, 0).grids[0]] == [False] * 5 + [True]
