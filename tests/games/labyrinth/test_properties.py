"""Properties from the rulebook, in random play under every option."""

from collections import Counter

import pytest

from boardrules.core._game.built_in import read_spec
from boardrules.games.labyrinth import GAME, Call, Draw, Drew
from boardrules.maze import Maze
from tests.support import for_every_move, premise

KEYS = ("green", "red", "blue")
STANDARD = read_spec("labyrinth/decks/standard.json")
every_move = for_every_move(GAME, length=160)


def seats(turn):
    return range(len(turn.after.players))


def gains(turn):
    return [after - before for before, after in zip(turn.before.scores, turn.after.scores, strict=True)]


def is_right(turn):
    view = turn.before.view(None)
    return turn.action.count == Maze(view.maze).count_chests(view.keys[turn.action.seat])


def with_handicap(turn, handicap):
    """The cards and the keys of each seat that has this handicap."""
    view, handicaps = turn.after.view(None), turn.after.rules.handicaps or ["none" for _ in seats(turn)]
    found = [(view.cards[seat], view.keys[seat]) for seat in seats(turn) if handicaps[seat] == handicap]
    premise(any(cards >= 4 for cards, _ in found))
    return found


@pytest.mark.rules("LAB-2.1")
@every_move
def test_the_cards_come_from_the_deck_and_none_twice(turn):
    premise(turn.after.is_over)
    deck = STANDARD if turn.after.rules.deck == "standard" else turn.after.rules.deck
    drawn = Counter(Maze(event.maze) for event in turn.after.events if isinstance(event, Drew))
    assert drawn <= Counter(map(Maze, deck))


@pytest.mark.rules("LAB-2.1")
@every_move
def test_only_a_draw_shows_anyone_a_new_maze(turn):
    premise(isinstance(turn.action, Call))
    assert {turn.after.view(seat).maze for seat in seats(turn)} == {turn.before.view(None).maze}


@pytest.mark.rules("LAB-2.3")
@every_move
def test_the_oldest_draws_first(turn):
    premise(not turn.before.actions)
    assert turn.action == Draw(turn.after.rules.first)


@pytest.mark.rules("LAB-2.3")
@every_move
def test_whoever_takes_a_card_draws_the_next(turn):
    premise(any(gains(turn)) and not turn.after.is_over)
    taker = gains(turn).index(1)
    assert (turn.after.active_seats, turn.after.legal_actions(taker)) == ((taker,), (Draw(taker),))


@pytest.mark.rules("LAB-3.4", "LAB-3.5", "LAB-4.3", "LAB-4.4")
@every_move
def test_a_back_is_seen_by_its_callers_and_by_all_after_a_right_call(turn):
    for seat in (*seats(turn), None):
        view = turn.after.view(seat)
        looks = isinstance(turn.action, Call) and (seat == turn.action.seat or is_right(turn))
        remembers = isinstance(turn.action, Call) and turn.before.view(seat).solution is not None
        back = tuple(Maze(view.maze).count_chests(KEYS[:count]) for count in range(4))
        assert view.solution == (back if looks or remembers else None)
        news = turn.after.events_for(seat, len(turn.before.events_for(seat)))
        assert any(getattr(event, "solution", None) for event in news) == looks


@pytest.mark.rules("LAB-4.2")
@every_move
def test_a_call_takes_the_card_exactly_if_it_is_right_for_the_callers_keys(turn):
    premise(isinstance(turn.action, Call))
    assert gains(turn)[turn.action.seat] == is_right(turn)
    assert (turn.action.seat in turn.after.view(None).out) != is_right(turn)


@pytest.mark.rules("LAB-4.5")
@every_move
def test_a_wrong_call_gives_the_card_away_only_if_one_player_is_left(turn):
    premise(isinstance(turn.action, Call) and not is_right(turn))
    left = set(turn.before.active_seats) - {turn.action.seat}
    assert gains(turn) == [int(left == {seat}) for seat in seats(turn)]


@pytest.mark.rules("LAB-5.1")
@every_move
def test_the_second_third_and_fourth_cards_bring_the_keys(turn):
    for cards, keys in with_handicap(turn, "none"):
        assert keys == tuple(key for key, card in zip(KEYS, (2, 3, 4), strict=True) if cards >= card)


@pytest.mark.rules("LAB-7.1")
@every_move
def test_no_keys_means_none_ever(turn):
    assert {keys for _, keys in with_handicap(turn, "no_keys")} == {()}


@pytest.mark.rules("LAB-7.2", "LAB-7.3")
@every_move
def test_an_early_green_key_does_not_bring_the_others_sooner(turn):
    for cards, keys in with_handicap(turn, "green_key"):
        assert keys == tuple(key for key, card in zip(KEYS, (0, 3, 4), strict=True) if cards >= card)


@pytest.mark.rules("LAB-6.1")
@every_move
def test_the_game_is_won_exactly_by_a_fifth_card(turn):
    premise(max(turn.after.scores) >= 4)
    fifth = tuple(seat for seat, cards in enumerate(turn.after.scores) if cards >= 5)
    assert (turn.after.winners, turn.after.is_over) == (fifth, bool(fifth))


@pytest.mark.rules("LAB-6.2")
@every_move
def test_every_card_drawn_is_on_the_table_or_taken(turn):
    view = turn.after.view(None)
    assert sum(view.cards) + (view.phase == "hunt") == view.hunt <= 4 * len(view.cards) + 1
