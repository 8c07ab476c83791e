"""The states that only `evolve` and `from_events` give: those before the deal."""

import pytest

from boardrules import HOST, Match, game_names, get_game, to_data

each_game = pytest.mark.parametrize("name", game_names())

# How the view before the deal differs from the one after it. A shuffle alone shows nothing.
UNDEALT = {
    "labyrinth": {},
    "motley-west": {"deck_sizes": [0, 0, 0]},
    "paper-safari": {
        "round": 0,
        "phase": "over",
        "grids": [],
        "peeked_slots": [],
        "discard": None,
        "deck_size": 0,
    },
    "pix": {},
}
RULES = {"labyrinth": {"first": 1}, "motley-west": {"first": 1}, "paper-safari": {"turn_limit": 9}, "pix": {}}


def start(name, seed="one"):
    return Match.start(name, get_game(name).min_players, seed=seed, rules=RULES[name])


@each_game
def test_a_set_up_event_starts_afresh_from_any_state(name):
    match, state = start(name), start(name, seed="another").state
    for event in match.events:
        state = match.game.evolve(state, event)
    assert state == match.state


@each_game
def test_before_the_deal_there_are_no_cards_and_no_moves(name):
    match = start(name)
    game, state = match.game, match.game.from_events(match.events[:1])
    assert to_data(game.view(state, 0)) == to_data(match.view(0)) | UNDEALT[name]
    assert (game.active_seats(state), game.winners(state)) == ((), ())
    for seat in (HOST, *range(state.players)):
        assert (game.legal_actions(state, seat), game.action_types(state, seat)) == ((), ())


@each_game
def test_a_set_up_event_does_not_print_its_deal(name):
    assert "deal" not in repr(start(name).events[0])
