"""A seed, a bot or a trained policy from a release means the same today."""

import json

import pytest

from boardrules import game_names, get_game, read_log, to_data
from boardrules.log import to_lines
from tests.stored import results, results_0_2_0
from tests.stored.results import HERE, released

QUICK = results.QUICK | results_0_2_0.QUICK


@pytest.mark.parametrize("key", QUICK)
def test_the_result_is_as_released(key):
    assert QUICK[key]() == released()[key]


def test_every_stored_result_is_checked():
    assert set(released()) == {*QUICK, *results.HEAVY, *results_0_2_0.HEAVY}


@pytest.mark.parametrize("name", game_names())
def test_a_log_with_a_custom_deck_a_deal_and_meta_opens_whole(name):
    path, game = HERE / f"v1/custom/{name}.jsonl", get_game(name)
    header, *moves = stored = [json.loads(line) for line in path.read_bytes().splitlines()]
    events = [event for line in stored for event in line["events"]]
    match = read_log(path)
    assert list(match.winners) == events[-1]["winners"]
    assert (list(match.players), to_data(match.rules)) == (header["players"], header["rules"])
    # As text, since True == 1 == 1.0 and dicts are equal in any order.
    assert repr([match.meta, *(move.meta for move in match.moves)]) == repr(
        [line.get("meta") for line in (header, *moves)]
    )
    assert [to_data(event) for event in match.events] == events
    assert game.from_events(map(game.parse_event, events)) == match.state
    assert [json.loads(line) for line in to_lines(match)] == stored
