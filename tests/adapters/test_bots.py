"""Bots in an episode, policies as bots, and the observations that policies get."""

import pickle
from array import array
from itertools import pairwise
from random import Random

import pytest

from boardrules import FormatError, Match, SetupError, get_game
from boardrules.adapters import pettingzoo
from boardrules.adapters._bots import EpisodeBot
from boardrules.adapters._episode import Episode
from boardrules.adapters.policies import policy_bot
from boardrules.bots import BotError, Decision, Scheduler, bot_names, make_bot, play_out, simulate
from boardrules.games import labyrinth
from tests.adapters.support import GAMES, begin, setups, walk
from tests.support import error_of


@pytest.mark.parametrize("name", GAMES)
def test_every_bot_can_answer_for_a_seat(name):
    for bot in bot_names(name):
        episode = begin(name, 3, {"tokens_to_win": 1} if name == "paper-safari" else None)
        bots = [EpisodeBot(episode.encoded, seat, bot, seat) for seat in range(3)]
        while not episode.is_done:
            if episode.lots:
                episode = episode.draw_lot(episode.lots[0])
            else:
                episode = episode.answer(bots[episode.seat].answer(episode))
        assert episode.match.is_over


def doing(action):
    class Fixed:
        def __init__(self, rng):
            pass

        def act(self, sight):
            return action and Decision(action)

    return Fixed


@pytest.mark.parametrize(
    ("action", "index"), [({"type": "call", "seat": 0, "count": 1, "hunt": 1}, 2), (None, 12)]
)
def test_a_bots_action_gets_its_id_however_it_is_spelt(action, index):
    hunt = begin("labyrinth", 2).answer(0)
    assert EpisodeBot(hunt.encoded, 0, doing(action), 0).answer(hunt) == index


@pytest.mark.parametrize("action", [labyrinth.Call(0, 99), labyrinth.Call(1, 0), labyrinth.Draw(0), "call"])
def test_an_action_with_no_legal_id_is_the_bots_fault(action):
    hunt = begin("labyrinth", 2).answer(0)
    assert (
        error_of(BotError, EpisodeBot(hunt.encoded, 0, doing(action), 0).answer, hunt).code == "illegal_move"
    )


def test_a_bot_that_alone_may_act_cannot_wait():
    start = begin("labyrinth", 2)
    assert error_of(BotError, EpisodeBot(start.encoded, 0, doing(None), 0).answer, start).code == "stuck"


@pytest.mark.parametrize("bots", [["random"], ["random", "random"], "random", {1: "random"}, 3, [None, 5]])
def test_bots_are_one_a_seat_and_leave_one_to_an_agent(bots):
    assert error_of(SetupError, pettingzoo.env, "labyrinth", 2, bots=bots).code == "bot_count"


def test_an_unknown_bot_is_refused_at_once():
    assert error_of(SetupError, pettingzoo.env, "labyrinth", 2, bots=[None, "clever"]).code == "unknown_bot"


@pytest.mark.parametrize("name", GAMES)
def test_an_observation_made_a_step_at_a_time_is_the_encoders(name):
    rng = Random(0)
    for players, rules in setups(name, 4):
        for stage in walk(begin(name, players, rules, max_steps=150), rng):
            seat, match = rng.randrange(players), stage.match
            whole = stage.encoded.encoder.observe(match.view(seat), match.events_for(seat))
            assert array("d", stage.observe(seat)).tolist() == whole


def test_an_encoder_needs_no_more_than_the_protocol():
    class Counting:
        size = 1
        actions = labyrinth.GAME.encoder(2, labyrinth.Rules()).actions

        def observe(self, view, events):
            return [len(events) / 8]

    class Counted(labyrinth.Labyrinth):
        def encoder(self, players, rules):
            return Counting()

    start = begin(Counted(), 2)
    assert [array("d", each.observe(1))[0] for each in (start, start.answer(0), start)] == [0.25, 0.375, 0.25]


@pytest.mark.parametrize("name", GAMES)
def test_a_policy_gets_what_an_adapter_would_give_it(name):
    game, rng, given = get_game(name), Random(0), []

    def policy(observation, legal_ids):
        given.append((observation, legal_ids))
        return rng.choice(legal_ids)

    bots = [make_bot(game, policy_bot(name, 3, policy)), *(make_bot(game, "random", 0) for _ in range(2))]
    match = play_out(Match.start(game, 3, seed=0), bots, seed=0)
    encoder, true = game.encoder(3, match.rules), []
    wait = len(encoder.actions(0))
    for moment in map(match.after, range(len(match.actions))):
        ids = sorted(map(encoder.actions(0).index, moment.legal_actions(0)))
        ids += [wait] * (len(moment.active_seats) > 1)
        true.append((encoder.observe(moment.view(0), moment.events_for(0)), ids))
    assert match.is_over
    assert len(given) > 5
    for before, (seen, ids) in pairwise([None, *given]):
        is_asked_again = before == (seen, [*ids, wait])
        assert (seen, ids) in true or is_asked_again


@pytest.mark.parametrize("name", GAMES)
def test_policies_that_always_wait_get_the_legal_ids_that_an_episode_gives(name):
    def policy(observation, legal_ids):
        as_bots.append(legal_ids)
        return legal_ids[-1]

    *_, end = walk(begin(name, 3, max_steps=14), Random(0))
    for match in map(end.match.after, range(end.length)):
        episode, in_episode, as_bots = Episode.begin(end.encoded, match), [], []
        while episode.seat is not None and episode.match is match:
            in_episode.append(episode.legal_ids(episode.seat))
            episode = episode.answer(in_episode[-1][-1])
        Scheduler([make_bot(name, policy_bot(name, 3, policy)) for _ in range(3)]).plan(match)
        assert as_bots == in_episode


def test_a_policy_in_a_match_with_other_options_names_the_option():
    bots = [policy_bot("paper-safari", 2, last, {"tokens_to_win": 1}), "random"]
    message = error_of(BotError, simulate, "paper-safari", bots, games=1).message
    assert 'The option "tokens_to_win" is 3 in the match, but 1 in the adapter.' in message


def test_a_policy_must_be_a_function():
    assert error_of(FormatError, policy_bot, "labyrinth", 2, {"first": 1}).message.startswith("policy: ")


def last(observation, legal_ids):
    return legal_ids[-1]


def test_a_policy_that_waits_is_asked_again_and_travels_under_its_name():
    maker = pickle.loads(pickle.dumps(policy_bot("labyrinth", 2, last)))
    assert simulate("labyrinth", [maker, maker], games=2).capped == 0
    assert maker.__name__ == "last"


@pytest.mark.parametrize(
    ("players", "policy", "words"),
    [(3, last, "for 3 players"), (2, lambda *_: 5, "legal ids are [0]."), (2, lambda *_: None, "action")],
)
def test_a_policys_fault_is_named(players, policy, words):
    bots = [policy_bot("labyrinth", players, policy), "random"]
    assert words in error_of(BotError, simulate, "labyrinth", bots, games=1).message
