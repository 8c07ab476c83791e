"""What the seats recall in an episode that did not start with the deal."""

import json
import pickle
from random import Random

import pytest

from boardrules import Match
from boardrules.adapters._episode import Episode
from boardrules.games import labyrinth
from boardrules.games import paper_safari as safari
from tests.adapters.support import GAMES, begin, setups, walk


def answers(episode, seat):
    return [index for _, index in json.loads(episode.information_state(seat))["answers"]]


def played_again(episode):
    """The episode that the recalled answers lead to from its match's deal, or an error if there is none."""
    encoded, seats = episode.encoded, range(episode.encoded.players)
    left, movers = [answers(episode, seat) for seat in seats], [each.seat for each in episode.match.actions]
    again = Episode.begin(encoded, episode.match.after(0))
    while any(left) or (again.lots and again.length < episode.length):
        if again.lots:  # The movers in their order, and then those whose answers were dropped.
            later = [*movers[again.length :], *again.lots]
            again = again.draw_lot(next(seat for seat in in_order(later, again) if seat in again.lots))
        else:
            again = again.answer(left[again.seat].pop(0))
    return again


def in_order(later, episode):
    """The next movers, as long as each is new to this race."""
    first = []
    for seat in later:
        if seat in first or seat not in (*episode.order, *episode.lots):
            break
        first.append(seat)
    return [*first, *episode.lots]


@pytest.mark.parametrize("name", GAMES)
def test_in_a_sample_every_seats_answers_really_lead_there(name):
    rng = Random(5)
    for players, rules in setups(name, 6):
        stages = list(walk(begin(name, players, rules, max_steps=500), rng))
        for stage in rng.choices([each for each in stages if each.length < 60], k=10):
            sample = stage.resample(rng.randrange(players), rng)
            again = played_again(sample)
            assert again.match.events == sample.match.events
            assert [again.information_state(seat) for seat in range(players)] == [
                sample.information_state(seat) for seat in range(players)
            ]


@pytest.mark.parametrize("name", GAMES)
def test_the_answers_made_up_for_a_match_really_lead_there(name):
    for players, rules in setups(name, 6):
        *_, end = walk(begin(name, players, rules, max_steps=80), Random(6))
        resumed = Episode.begin(end.encoded, end.match)
        assert played_again(resumed).match.events == end.match.events


def test_a_seat_that_did_not_move_may_have_waited_or_been_too_slow():
    episode = begin("labyrinth", 3, {"deck": [["E.T#T"]] * 13}).answer(0)
    wait, right = episode.encoded.wait, 2  # The ids 1, 2 and 3 call 0, 1 and 2.
    episode = episode.answer(right).answer(wait).answer(wait)
    assert answers(Episode.begin(episode.encoded, episode.match), 2) == [wait]
    samples = [episode.resample(1, Random(seed)) for seed in range(40)]
    assert {tuple(answers(each, 0)) for each in samples} == {(0, right)}
    assert {tuple(answers(each, 1)) for each in samples} == {(wait,)}
    assert {tuple(answers(each, 2)) for each in samples} == {(1,), (2,), (3,), (wait,)}


def test_a_match_in_which_nobody_waited_is_recalled_exactly():
    for stage in walk(begin("paper-safari", 3, max_steps=40).answer(0).answer(1).answer(2), Random(0)):
        if stage.match.view(None).round == 1 and not stage.answers:
            resumed = Episode.begin(stage.encoded, stage.match)
            assert [resumed.information_state(seat) for seat in range(3)] == [
                stage.information_state(seat) for seat in range(3)
            ]
    assert safari.Flip(2, 2) in stage.match.actions


def test_a_move_that_has_no_id_is_not_recalled():
    encoded = begin("labyrinth", 2).encoded
    match = Match.start(encoded.game, 2, seed=0).play(labyrinth.Draw(0)).play(labyrinth.Call(1, 99))
    assert [answers(Episode.begin(encoded, match), seat) for seat in range(2)] == [[0, encoded.wait], []]


def test_a_long_episode_can_be_pickled():
    *_, end = walk(begin("paper-safari", 2, {"tokens_to_win": 999}, max_steps=3000), Random(0))
    assert pickle.loads(pickle.dumps(end)).information_state(1) == end.information_state(1)
