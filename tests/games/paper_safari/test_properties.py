"""Properties from the rulebook, in random play under every option."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules.games import paper_safari as safari
from boardrules.games.paper_safari._state import grids_of
from tests.models.paper_safari import add_up
from tests.support import for_every_move, premise

GAME = safari.GAME
NUMBERS = st.integers(-2, 10)
CARDS = NUMBERS | st.sampled_from(["elephant", "tarzan", "wild"])
STANDARD = {  # PS-1.3
    "basic": [-2, *range(11)] * 4,
    "full": [-2, *range(10), "elephant", "tarzan"] * 4 + ["wild"] * 2,
}


def grids(cards):
    return st.lists(cards, min_size=6, max_size=6)


@pytest.mark.rules("PS-1.5")
@for_every_move(GAME)
def test_cards_are_conserved(turn):
    state, rules = turn.after.state, turn.after.rules
    in_hand = [state.phase.card] if turn.after.view(None).phase == "place" else []
    whole_deck = STANDARD[rules.edition] if rules.deck == "standard" else rules.deck
    assert Counter([*sum(grids_of(state), ()), *state.deck, *state.discards, *in_hand]) == Counter(whole_deck)


@pytest.mark.rules("PS-2.1")
@for_every_move(GAME)
def test_a_new_round_shows_nobody_any_card(turn):
    premise(turn.event(safari.Dealt))
    for seat in range(len(turn.after.players)):
        view = turn.after.view(seat)
        assert {*view.peeked, *(card for grid in view.grids for card in grid)} == {None}


def shows_six(turn):
    """Whether the move turns up somebody's last face-down card."""
    if not isinstance(turn.action, safari.Swap):
        return False
    view = turn.before.view(turn.action.seat)
    touched = view.grids if view.held == "tarzan" else [view.grids[turn.action.seat]]
    return any([slot for slot in range(6) if grid[slot] is None] == [turn.action.slot] for grid in touched)


@pytest.mark.rules("PS-6.1")
@for_every_move(GAME)
def test_the_round_ends_when_someone_shows_six(turn):
    premise(shows_six(turn))
    assert turn.event(safari.RoundEnded)


@pytest.mark.rules("PS-6.1", "PS-6.4")
@for_every_move(GAME)
def test_otherwise_only_the_turn_limit_ends_a_round(turn):
    premise(not shows_six(turn))
    ends_turn = isinstance(turn.action, safari.Swap | safari.Discard)
    assert bool(turn.event(safari.RoundEnded)) == (ends_turn and turn.before.view(None).turns_left == 1)


@pytest.mark.rules("PS-6.2", "PS-6.3")
@for_every_move(GAME)
def test_the_lowest_sum_takes_the_token(turn):
    premise(turn.event(safari.RoundEnded))
    result = turn.after.view(None).last_round
    assert list(result.sums) == [add_up(grid, turn.after.rules.edition) for grid in result.grids]
    gains = [after - before for before, after in zip(turn.before.scores, turn.after.scores, strict=True)]
    assert gains == [int(total == min(result.sums)) for total in result.sums]


@pytest.mark.rules("PS-7.1", "PS-7.2")
@for_every_move(GAME)
def test_the_game_is_won_exactly_by_those_with_enough_tokens(turn):
    premise(turn.event(safari.RoundEnded))
    goal = turn.after.rules.tokens_to_win
    enough = tuple(seat for seat, tokens in enumerate(turn.after.scores) if tokens >= goal)
    assert (turn.after.winners, turn.after.is_over) == (enough, bool(enough))


@pytest.mark.rules("PS-6.2")
@given(grids(NUMBERS))
def test_a_basic_grid_is_worth_its_plain_sum(grid):
    assert safari.score(grid) == sum(grid)


@pytest.mark.rules("PS-8.1", "PS-8.4", "PS-8.5")
@given(grids(CARDS | st.just("wild")))
def test_a_full_grid_is_worth_what_the_naive_model_makes_it(grid):
    assert safari.score(grid, "full") == add_up(grid, "full")


@pytest.mark.rules("PS-8.1", "PS-8.5")
@given(grids(CARDS))
def test_mirroring_a_grid_changes_nothing(grid):
    worth = safari.score(grid, "full")
    assert safari.score(grid[3:] + grid[:3], "full") == worth
    assert safari.score(grid[2::-1] + grid[:2:-1], "full") == worth


@pytest.mark.rules("PS-8.1")
@given(st.lists(CARDS, min_size=3, max_size=3))
def test_two_equal_rows_are_worth_at_most_nothing(row):
    worth = safari.score(row + row, "full")
    assert worth == 0 or (worth < 0 and "wild" in row)


@pytest.mark.rules("PS-8.2", "PS-8.3")
@given(grids(CARDS))
def test_an_animal_is_as_good_as_a_ten(grid):
    tens = [10 if card in ("elephant", "tarzan") else card for card in grid]
    assert safari.score(grid, "full") == safari.score(tens, "full")


@pytest.mark.rules("PS-8.4", "PS-8.5")
@given(grids(NUMBERS))
def test_a_wild_in_the_middle_is_the_better_of_its_neighbours(grid):
    def with_middle(card):
        return safari.score([grid[0], card, *grid[2:]], "full")

    assert with_middle("wild") == min(with_middle(grid[0]), with_middle(grid[2]))
