"""When several seats may act."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from boardrules import BoardRulesError
from boardrules.games import labyrinth
from boardrules.games import motley_west as west
from boardrules.games import paper_safari as safari
from tests.adapters.support import begin

WAIT = None
ONE_CHEST = {"deck": [["E.T#T"]] * 13}  # Of two, one can be reached.


def say(episode, *actions, lots=()):
    for action in actions:
        episode = episode.answer(episode.encoded.actions[episode.seat].index(action))
    for seat in lots:
        assert seat in episode.lots
        episode = episode.draw_lot(seat)
    return episode


def offered(episode):
    return [episode.encoded.actions[episode.seat][index] for index in episode.legal_ids(episode.seat)]


def hunt():
    return say(begin("labyrinth", 3, ONE_CHEST), labyrinth.Draw(0))


def two_piles():
    """Anyone may slap, and seat 2 is to flip."""
    return say(begin("motley-west", 3), west.Flip(0), west.Flip(1))


def test_a_seat_that_acts_alone_cannot_wait():
    episode = begin("labyrinth", 3)
    assert offered(episode) == [labyrinth.Draw(0)]
    with pytest.raises(BoardRulesError, match=r"player_0 may not wait now. The legal ids are \[0\]"):
        say(episode, WAIT)


def test_each_racer_is_asked_and_may_wait():
    episode = hunt()
    for seat in range(3):
        assert offered(episode) == [*(labyrinth.Call(seat, count) for count in range(3)), WAIT]
        assert [other for other in range(3) if episode.legal_ids(other)] == [seat]
        episode = say(episode, labyrinth.Call(seat, 0))
    assert (episode.seat, episode.lots) == (None, (0, 1, 2))


@pytest.mark.parametrize("race", [hunt, two_piles, lambda: begin("paper-safari", 3)])
def test_earlier_answers_do_not_show(race):
    start, sights = race(), set()
    for first, second in product(offered(start), range(2)):
        episode = say(start, first)
        episode = say(episode, offered(episode)[-second])
        sights.add(
            (
                episode.seat,
                *episode.observe(2),
                *episode.legal_ids(2),
                episode.information_state(2),
                episode.draw(),
            )
        )
    assert len(sights) == 1


def test_each_seat_has_the_same_chance_of_each_place():
    def orders(episode, chance):
        if not episode.lots:
            yield tuple(action.seat for action in episode.match.actions), chance
        for seat in episode.lots:
            yield from orders(episode.draw_lot(seat), chance / len(episode.lots))

    race = say(begin("paper-safari", 4), *(safari.Flip(seat, 0) for seat in range(4)))
    places = Counter()
    for order, chance in orders(race, Fraction(1)):
        for place, seat in enumerate(order):
            places[place, seat] += chance
    assert places == dict.fromkeys(product(range(4), repeat=2), Fraction(1, 4))


def test_one_mover_needs_no_lot():
    episode = say(hunt(), WAIT, labyrinth.Call(1, 1), WAIT)
    assert episode.match.scores == (0, 1, 0)


def test_a_call_after_a_wrong_one_stands():
    episode = say(hunt(), labyrinth.Call(0, 1), WAIT, labyrinth.Call(2, 2), lots=[2])
    assert episode.match.actions[1:] == (labyrinth.Call(2, 2), labyrinth.Call(0, 1, hunt=1))
    assert episode.match.scores == (1, 0, 0)


def test_a_call_after_a_right_one_is_dropped():
    episode = say(hunt(), labyrinth.Call(0, 1), WAIT, labyrinth.Call(2, 2), lots=[0])
    assert episode.match.actions[1:] == (labyrinth.Call(0, 1),)
    assert episode.match.view(None).out == ()


def test_a_slap_is_not_carried_over_to_a_card_that_the_slapper_never_saw():
    before = two_piles()
    episode = say(before, west.Slap(0), WAIT, west.Flip(2), lots=[2])
    assert episode.match.check(west.Slap(0)) is None  # The rules alone would have taken it.
    assert episode.match.actions[2:] == (west.Flip(2),)
    assert episode.match.view(None).fame == before.match.view(None).fame


def test_the_first_slap_takes_the_badge():
    episode = say(two_piles(), west.Slap(0), west.Slap(1), west.Flip(2), lots=[1, 2])
    assert episode.match.actions[2:] == (west.Slap(1),)
    assert offered(episode) == [west.Accuse(1, (0, 1))]


def test_when_all_wait_in_a_hunt_all_must_call():
    episode = say(hunt(), WAIT, WAIT, WAIT)
    for seat in range(3):
        assert offered(episode) == [labyrinth.Call(seat, count) for count in range(3)]
        episode = say(episode, labyrinth.Call(seat, 1))
    assert episode.lots == (0, 1, 2)


def test_the_seat_to_flip_cannot_force_the_others_to_slap():
    episode = say(two_piles(), WAIT, WAIT, WAIT)
    assert offered(episode) == [west.Flip(2), west.Slap(2)]
    assert say(episode, west.Flip(2)).match.actions[2:] == (west.Flip(2),)


@pytest.mark.parametrize(
    ("name", "rules"),
    [("labyrinth", None), ("motley-west", {"last_call": True}), ("paper-safari", {"turn_limit": 2})],
)
def test_seats_that_always_wait_still_finish(name, rules):
    episode, answers = begin(name, 3, rules), 0
    while not episode.is_done:
        if episode.lots:
            episode = episode.draw_lot(episode.lots[0])
        else:
            episode = say(episode, WAIT if episode.may_wait else offered(episode)[0])
            answers += 1
        assert answers <= 2 * 3 * (len(episode.match.actions) + 1)
    assert episode.match.is_over


def test_waiting_does_not_bring_the_cap_nearer():
    episode = say(begin("labyrinth", 3, ONE_CHEST, max_steps=2), labyrinth.Draw(0), WAIT, WAIT, WAIT)
    assert not episode.is_done


def test_the_cap_cuts_a_race_short():
    episode = say(
        begin("paper-safari", 3, max_steps=2), *(safari.Flip(seat, 0) for seat in range(3)), lots=[2, 0]
    )
    assert episode.match.actions == (safari.Flip(2, 0), safari.Flip(0, 0))
    assert (episode.is_done, episode.rewards()) == (True, [0, 0, 0])


def test_a_seat_recalls_what_it_answered_though_no_event_tells_of_it():
    ends = [
        say(hunt(), labyrinth.Call(0, 1), WAIT, WAIT),
        say(hunt(), labyrinth.Call(0, 1), WAIT, labyrinth.Call(2, 0), lots=[0]),
        say(hunt(), labyrinth.Call(0, 1), WAIT, labyrinth.Call(2, 1), lots=[0]),
    ]
    assert [len({end.information_state(seat) for end in ends}) for seat in range(3)] == [1, 1, 3]
