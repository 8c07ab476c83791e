import pytest

from boardrules import SetupError
from boardrules.games.labyrinth import GAME, Call, Draw, Rules
from tests.games.labyrinth.tables import hunt, start

MAZE = 15 * 15 * 7
WALL, ENTRANCE, CHEST = ([float(place == kind) for place in range(7)] for kind in range(3))


def observe(match, seat):
    encoder = GAME.encoder(len(match.players), match.rules)
    numbers = encoder.observe(match.view(seat), match.events_for(seat))
    assert len(numbers) == encoder.size
    return numbers


def shape(*deck):
    encoder = GAME.encoder(2, Rules(deck=deck or "standard"))
    return encoder.size, len(encoder.actions(0))


def test_an_id_is_the_draw_or_one_more_than_the_count():
    assert GAME.encoder(2, Rules()).actions(1) == (Draw(1), *[Call(1, count) for count in range(11)])


def test_the_sizes_tell_only_roughly_how_large_a_deck_s_cards_are():
    assert shape(["E"]) == shape(["E"], ["E" + "T" * 10 + "...."]) == shape()
    assert shape(["E" + "T" * 11 + "...."]) == shape(["E", *["T"] * 20, *["."] * 9]) == (30 * 30 * 7 + 24, 22)


def test_a_huge_card_is_refused_with_the_reason():
    with pytest.raises(SetupError, match="120 by 120"):
        shape(["E" + "." * 120])


def test_the_maze_lies_in_the_corner_of_a_square_of_wall():
    numbers = observe(hunt(start(["E.", "T#"])), 0)
    assert numbers[:MAZE] == ENTRANCE + [0] * 7 + WALL * 13 + CHEST + WALL * (15 * 14 - 1)


def test_seats_start_from_the_viewer_and_only_a_wrong_caller_gets_the_back():
    match = hunt(hunt(start(handicaps=["no_keys", "green_key", "none"]), (2, 5), (0, 1)), (1, 3))
    ana, bo, minji = [0.2, 0, 0, 0, 1, 0, 0, 0], [0, 1, 0, 0, 0, 0, 1, 0.3], [0] * 8
    assert observe(match, 1)[MAZE:] == [*bo, *minji, *ana, 0, 1, 0, 1, 0.1, 0.2, 0.4, 0.7]
    assert observe(match, 2)[MAZE:] == [*minji, *ana, *bo, 0, 1, 0, 0, 0, 0, 0, 0]
