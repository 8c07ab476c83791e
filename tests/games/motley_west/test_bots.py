"""The heuristic bot, sampling for search, and the encoder."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from boardrules import Match, SetupError
from boardrules.bots import Sight, make_bot, play_out, sample_state
from boardrules.games import motley_west as west
from tests.games.motley_west.table import ARMED, BANDIT, GUN, HAT, NOBODY, SCARF, arrest, table

GAME = west.GAME


def ask(match, seat, seed=0, must_act=False, **settings):
    sight = Sight(
        seat=seat,
        view=match.view(seat),
        events=match.events_for(seat),
        legal_actions=match.legal_actions(seat),
        action_types=match.action_types(seat),
        must_act=must_act,
    )
    return GAME.bots()["heuristic"](Random(seed), **{"error_rate": 0, **settings}).act(sight)


def played(bots, seed, **options):
    match = Match.start(GAME, len(bots), seed=seed, rules=options)
    return play_out(
        match, [make_bot(GAME, bot, f"{seed}-{seat}") for seat, bot in enumerate(bots)], seed=seed
    )


def test_it_slaps_for_the_richest_arrest_among_covered_cards():
    match = table([HAT], [BANDIT], [SCARF], [NOBODY], flips=3)
    assert ask(match, 3).action == west.Slap(3, window=3)
    assert ask(match.play(west.Slap(3)), 3).action == west.Accuse(3, (1, 2))


def test_it_remembers_the_cards_beneath():
    match = arrest(table([GUN, HAT], [ARMED, BANDIT], [NOBODY, NOBODY], flips=5), 2, 0, 1)
    assert ask(match, 0).action == west.Slap(0, window=6)


def test_it_waits_unless_it_must_act():
    match = table([HAT], [ARMED], [NOBODY], flips=2)
    assert ask(match, 0) is None
    assert match.check(ask(match, 0, must_act=True).action) is None


def test_it_can_accuse_after_a_slap_that_it_would_not_have_made():
    match = table([HAT], [ARMED], [NOBODY], flips=2).play(west.Slap(0))
    assert ask(match, 0).action == west.Accuse(0, (0, 1))


def test_it_leaves_a_person_two_seconds_and_flips_only_after_a_rival_would_slap():
    chance, no_chance = (table([HAT], [card], [NOBODY], flips=2) for card in (BANDIT, ARMED))
    slaps, flips = ({ask(match, 2, seed).delay_ms for seed in range(50)} for match in (chance, no_chance))
    assert len(slaps) > 40
    assert 2000 <= min(slaps) < max(slaps) <= min(flips)
    assert ask(chance, 2, reaction_ms=100).delay_ms < 200


def test_it_passes_at_the_last_call():
    assert ask(table([HAT], [ARMED], [NOBODY], flips=3, last_call=True), 1).action == west.Pass(1, window=3)


@pytest.mark.parametrize("setting", ["reaction_ms=-1", "error_rate=-0.1", "error_rate=1.5"])
def test_a_setting_out_of_range_is_refused(setting):
    with pytest.raises(SetupError, match=setting.partition("=")[0]):
        make_bot(GAME, f"heuristic:{setting}")


@pytest.mark.parametrize(("error_rate", "errs"), [(0, False), (0.3, True), (1, True)])
def test_only_errors_make_false_arrests_and_the_game_ends_regardless(error_rate, errs):
    match = played([f"heuristic:error_rate={error_rate}"] * 4, 1, last_call=True)
    assert match.is_over
    assert any(isinstance(event, west.ArrestFailed) for event in match.events) == errs


def test_it_beats_random_play():
    assert sum(played(["random", "heuristic", "random"], seed).winners == (1,) for seed in range(10)) >= 9


@pytest.mark.parametrize("deck", ["standard", (HAT, BANDIT, GUN, ARMED) * 5])
def test_a_sample_keeps_what_was_flipped_and_deals_the_rest_anew(deck):
    match = Match.start(GAME, 3, seed="real", rules=west.Rules(deck=deck, first=2))
    match = arrest(match.play(west.Flip(2)).play(west.Flip(0)), 1, 0, 2)
    next_cards = set()
    for seed in range(10):
        state = sample_state(GAME, match.events_for(1), 1, Random(seed))
        assert west.view(state, 1) == match.view(1)
        next_cards.add(west.decide(state, west.Flip(1))[0].card)
    assert len(next_cards) > 3


def test_a_sample_of_the_standard_deck_has_the_same_cards():
    def cards(dealt):
        return Counter([*(card for deck in dealt.decks for card in deck), *dealt.left_over])

    match = played(["heuristic"] * 5, 0).after(40)
    assert cards(GAME.sample_history(match.events_for(0), 0, Random(0))[1]) == cards(match.events[1])


def test_a_twin_differs_in_every_secret():
    match = table([HAT, HAT], [BANDIT, BANDIT], [GUN, GUN], left_over=[GUN], flips=2)
    twin = GAME.twin(match, 0, Random(1))
    for name in ("seed", "deal", "rules"):
        assert getattr(twin.events[0], name) != getattr(match.events[0], name)
    assert twin.events[1].decks != match.events[1].decks
    assert twin.events[1].left_over != match.events[1].left_over
    assert twin.events_for(0) == match.events_for(0)


def observed(match, seat):
    return GAME.encoder(len(match.players), match.rules).observe(match.view(seat), match.events_for(seat))


def test_an_observation_recalls_which_card_lies_where():
    decks = ([HAT, BANDIT], [BANDIT, HAT])
    one, other = (table(deck, [GUN] * 2, [GUN] * 2, flips=5) for deck in decks)
    assert one.view(2) == other.view(2)
    assert observed(one, 2) != observed(other, 2)


def test_ids_and_observations_are_relative_to_the_seat():
    one = table([HAT] * 2, [BANDIT] * 2, [GUN] * 2, flips=2).play(west.Slap(0))
    other = table([BANDIT] * 2, [GUN] * 2, [HAT] * 2, first=2, flips=2).play(west.Slap(2))
    assert observed(one, 0) == observed(other, 2)
    actions = GAME.encoder(3, one.rules).actions
    assert actions(0).index(west.Accuse(0, (0, 1))) == actions(2).index(west.Accuse(2, (0, 2)))


def test_each_hat_and_scarf_has_its_own_mark_in_an_observation():
    colors = ("red", "green", "blue")
    for hat, scarf in product(colors, repeat=2):
        match = table([west.Outlaw(hat, scarf, False)], [GUN], [GUN], flips=1)
        assert observed(match, 0)[2:8] == [color == worn for worn in (hat, scarf) for color in colors]
