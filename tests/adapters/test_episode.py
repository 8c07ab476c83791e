"""Whole episodes: rewards, refusals, recall, secrecy and sampling."""

import json
import pickle
from random import Random

import pytest

from boardrules import BoardRulesError, FormatError, IllegalAction, Match, SetupError, get_game, to_data
from boardrules.adapters._encoded_game import MAX_STEPS, EncodedGame
from boardrules.adapters._episode import Episode
from boardrules.games import labyrinth
from boardrules.log import from_lines, to_lines
from tests.adapters.support import GAMES, begin, leaks, setups, spring_leaks, walk


@pytest.mark.parametrize("name", GAMES)
def test_an_episode_is_a_match_that_can_be_logged(name):
    for players, rules in setups(name, 5):
        *stages, end = walk(begin(name, players, rules), Random(1))
        assert not any(any(stage.rewards()) for stage in stages)
        assert end.match.is_over
        assert from_lines(to_lines(end.match)) == end.match
        assert json.loads(end.information_state(0))["events"] == to_data(end.match.events_for(0))
        assert pickle.loads(pickle.dumps(end)).information_state(0) == end.information_state(0)


@pytest.mark.parametrize(
    ("sums", "rewards"),
    [((0, 5, 5), [1, -0.5, -0.5]), ((0, 5, 0), [0.5, -1, 0.5]), ((5, 5, 5), [0, 0, 0]), ((5, 0), [-1, 1])],
)
def test_winners_share_one_and_losers_share_minus_one(sums, rewards):
    deck = [*(card for total in sums for card in (total, 0, 0, 0, 0, 0)), 9, 9]
    encoded = EncodedGame(
        "paper-safari", len(sums), {"deck": deck, "turn_limit": 1, "tokens_to_win": 1}, MAX_STEPS
    )
    match = Match.start(encoded.game, len(sums), rules=encoded.rules, deal={"round-1": deck})
    for seat in range(len(sums)):
        match = match.play({"type": "flip", "seat": seat, "slot": 1})
    match = match.play({"type": "draw", "seat": 0, "source": "deck"}).play({"type": "discard", "seat": 0})
    assert Episode.begin(encoded, match).rewards() == rewards


def test_a_game_that_goes_round_in_circles_is_cut_short():
    episode = begin("paper-safari", 2, max_steps=50).answer(0).answer(0).draw_lot(0)
    while not episode.is_done:  # Take the discard, and put it back.
        episode = episode.answer(episode.legal_ids(episode.seat)[-1])
    assert (len(episode.match.actions), episode.match.is_over, episode.rewards()) == (50, False, [0, 0])
    with pytest.raises(IllegalAction):
        episode.answer(0)


@pytest.mark.parametrize("action", [-1, 22, 10**30, True, 1.5, "0", None, [0]])
def test_what_is_no_id_is_refused(action):
    with pytest.raises(FormatError, match=r"^action: "):
        begin("paper-safari", 2).answer(action)


def test_an_illegal_id_is_refused_by_the_rules():
    episode = begin("paper-safari", 2)
    with pytest.raises(IllegalAction, match=r"^action 6: ") as caught:
        episode.answer(6)
    assert caught.value.rule == episode.match.check({"type": "draw", "seat": 0, "source": "deck"}).rule


def test_an_action_that_the_rules_accept_but_do_not_list_is_refused():
    episode = begin("labyrinth", 2, {"deck": [["E.T"]] * 9}).answer(0)
    assert episode.match.check(labyrinth.Call(0, 5)) is None
    with pytest.raises(BoardRulesError, match=r"The legal ids are \[1, 2, 12\]"):
        episode.answer(6)


@pytest.mark.parametrize("name", GAMES)
def test_recall_is_perfect(name):
    before = {"events": [], "answers": []}
    for stage in walk(begin(name, 3, max_steps=60), Random(2)):
        now = json.loads(stage.information_state(1))
        assert all(now[part][: len(before[part])] == before[part] for part in ("events", "answers"))
        before = now
    assert before["answers"]


def roads(match, seat, rules, rng):
    episode = Episode.begin(EncodedGame(match.game, len(match.players), rules, MAX_STEPS), match)
    while seat in episode.asked and episode.seat != seat:
        episode = episode.answer(rng.choice(episode.legal_ids(episode.seat)))
    parts = (episode.observe(seat), episode.legal_ids(seat), episode.information_state(seat), episode.draw())
    return dict(zip(("observation", "mask", "recall", "drawing"), parts, strict=True))


@pytest.mark.parametrize("name", GAMES)
def test_nothing_leaks(name):
    assert leaks(name, roads) == set()


def test_a_leak_would_be_found(monkeypatch):
    spring_leaks(monkeypatch)
    assert leaks("paper-safari", roads) == {"observation", "recall", "drawing"}


def known(episode, seat):
    return (
        episode.information_state(seat),
        episode.observe(seat),
        episode.seat,
        episode.legal_ids(seat),
        episode.is_done,
    )


@pytest.mark.parametrize("name", GAMES)
def test_a_sample_agrees_with_what_the_seat_knows_and_can_be_played_on(name):
    rng = Random(3)
    for players, rules in setups(name, 6):
        stages = list(walk(begin(name, players, rules, max_steps=100), rng))
        for stage in [*rng.choices(stages, k=8), stages[-1]]:
            seat = rng.randrange(players)
            sample = stage.resample(seat, rng)
            assert known(sample, seat) == known(stage, seat)
            assert len(sample.match.actions) == len(stage.match.actions)
            assert sample.match.events[0].seed != "demo"
            *_, end = walk(sample, rng)
            assert end.match.is_over or len(end.match.actions) == 100


@pytest.mark.parametrize("name", GAMES)
def test_a_sample_depends_on_no_hidden_card_seed_or_answer(name):
    rng, start = Random(4), begin(name, 3, max_steps=40)
    races = [stage.match for stage in walk(start, rng) if stage.may_wait and stage.asked == (0, 1, 2)]
    samples = []
    for match, choice in ((races[-1], 0), (get_game(name).twin(races[-1], 2, rng), -1)):
        episode = Episode.begin(start.encoded, match)
        for seat in (0, 1):
            episode = episode.answer(episode.legal_ids(seat)[choice])
        drawn = [episode.resample(2, Random(seed)) for seed in range(8)]
        samples.append(
            [
                (each.match, each.answers, each.information_state(0), each.information_state(1))
                for each in drawn
            ]
        )
    assert samples[0] == samples[1]
    matches, answers, *_ = zip(*samples[0], strict=True)
    assert len({match.state for match in matches}) == 8
    assert len(set(answers)) > 1


def test_a_sampled_history_that_no_play_leads_to_is_reported():
    class Garbled(type(labyrinth.GAME)):
        follower = None  # Like a game in another package, it has only `sample_history`.

        def sample_history(self, events, seat, rng):
            history = labyrinth.GAME.sample_history(events, seat, rng)
            return (*history, history[-1])

    with pytest.raises(SetupError, match="event 4 no legal action causes"):
        begin(Garbled(), 2).answer(0).resample(0, Random(0))


def test_a_game_that_can_only_sample_histories_is_resampled_too():
    class Plain(type(labyrinth.GAME)):
        follower = action_of = None
        sample_history = labyrinth.GAME.sample_history

    *_, end = walk(begin(Plain(), 3, max_steps=12), Random(0))
    assert known(end.resample(1, Random(0)), 1) == known(end, 1)


@pytest.mark.parametrize("name", GAMES)
def test_a_sample_does_not_depend_on_those_before_it(name):
    rng = Random(7)
    for players, rules in setups(name, 3):
        stages = list(walk(begin(name, players, rules, max_steps=90), rng))
        for stage in [*stages[::7], *rng.choices(stages, k=3)]:  # Onwards, and then back.
            fresh = pickle.loads(pickle.dumps(stage))
            assert stage.resample(1, Random(0)).match == fresh.resample(1, Random(0)).match
