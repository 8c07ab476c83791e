"""Properties from the rulebook, in random play under every option."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules import to_data
from boardrules.games import motley_west as west
from tests.games.motley_west.table import NOBODY, arrest, table
from tests.support import for_every_move, premise

every_move = for_every_move(west.GAME, examples=20, length=100)
SHADES = ("red", "green", "blue")
STANDARD = [  # MW-1.4
    *(west.Outlaw(hat, scarf, armed) for hat in SHADES for scarf in SHADES for armed in [False] * 4 + [True]),
    *(
        west.Bounty(shows, color, reward)
        for shows in ("hat", "scarf")
        for color in SHADES
        for reward in (2000, 2000, 3000, 4000)
    ),
    *[west.Bounty("gun", None, 5000)] * 3,
]
COLORS = st.sampled_from(SHADES)
REWARDS = st.integers(1, 9).map(lambda thousands: thousands * 1000)
OUTLAWS = st.builds(west.Outlaw, COLORS, COLORS, st.booleans())
BOUNTIES = st.builds(west.Bounty, st.sampled_from(["hat", "scarf"]), COLORS, REWARDS) | st.builds(
    west.Bounty, st.just("gun"), st.none(), REWARDS
)


def holds(one, other):
    """Whether accusing the holders of two cards takes them."""
    match = arrest(table([one, NOBODY], [other, NOBODY], [NOBODY, NOBODY], flips=2), 2, 0, 1)
    return match.view(None).pile_sizes == (0, 0, 0)


def taken_by(match, seat):
    arrests = [event for event in match.events if isinstance(event, west.Arrested) and event.seat == seat]
    return [card for event in arrests for card in event.cards]


@pytest.mark.rules("MW-1.6")
@every_move
def test_cards_are_conserved(turn):
    view, dealt = turn.after.view(None), turn.after.events[1]
    unplayed = [
        card for deck, left in zip(dealt.decks, view.deck_sizes, strict=True) for card in deck[::-1][:left]
    ]
    on_piles = [card for pile in turn.after.state.piles.cards for card in pile]
    taken = [card for seat in range(len(view.fame)) for card in taken_by(turn.after, seat)]
    deck = STANDARD if turn.after.rules.deck == "standard" else turn.after.rules.deck
    assert Counter([*unplayed, *on_piles, *taken, *dealt.left_over]) == Counter(deck)
    assert (len(on_piles), len(taken)) == (sum(view.pile_sizes), 2 * sum(view.arrests))


@pytest.mark.rules("MW-6.1", "MW-6.2", "MW-5.4")
@every_move
def test_fame_is_conserved_unless_it_is_discarded(turn):
    before, after = turn.before.view(None), turn.after.view(None)
    fame, pool = list(before.fame), before.pool
    if turn.event(west.Arrested):
        fame[turn.action.seat] += pool
        pool = 0
    elif turn.event(west.ArrestFailed) and fame[turn.action.seat]:
        fame[turn.action.seat] -= 1
        pool += turn.after.rules.lost_fame == "pool"
    assert (list(after.fame), after.pool) == (fame, pool)
    assert sum(fame) + pool == 3 * len(fame) if turn.after.rules.lost_fame == "pool" else pool == 0


@pytest.mark.rules("MW-2.1")
@every_move
def test_decks_are_even_and_nobody_knows_them(turn):
    premise(len(turn.after.actions) == 1)
    assert len(set(turn.before.view(None).deck_sizes)) == 1
    for seat in range(len(turn.before.players)):
        assert "scarf" not in str(to_data([turn.before.view(seat), turn.before.events_for(seat)]))


@pytest.mark.rules("MW-3.1", "MW-3.2", "MW-3.4")
@every_move
def test_only_a_flip_moves_the_turn(turn):
    before, after = turn.before.view(None), turn.after.view(None)
    if not isinstance(turn.action, west.Flip):
        assert after.turn == before.turn
    else:
        assert turn.action.seat == before.turn
        assert after.turn == ((before.turn + 1) % len(after.fame) if any(after.deck_sizes) else None)


@pytest.mark.rules("MW-3.3", "MW-3.5", "MW-3.6")
@every_move
def test_a_view_shows_only_what_this_move_uncovered(turn):
    action, uncovered = turn.action, []
    if isinstance(action, west.Flip):
        deck = turn.after.events[1].decks[action.seat]
        uncovered = [west.Shown(action.seat, deck[-turn.before.view(None).deck_sizes[action.seat]])]
    elif isinstance(action, west.Accuse):
        uncovered = [
            west.Shown(seat, turn.before.state.piles.cards[seat][-1]) for seat in sorted(action.suspects)
        ]
    for seat in (None, action.seat):
        data = to_data(turn.after.view(seat))
        assert data.pop("showing") == to_data(uncovered)
        assert "scarf" not in str(data)
        assert "reward" not in str(data)


@pytest.mark.rules("MW-4.5")
@every_move
def test_the_order_of_the_suspects_never_matters(turn):
    premise(isinstance(turn.action, west.Accuse))
    seat, (one, other) = turn.action.seat, turn.action.suspects
    assert west.decide(turn.before.state, west.Accuse(seat, (other, one))) == turn.events
    for second in range(-1, len(turn.before.players) + 1):
        pair = (turn.before.view(None).window % 8 - 1, second)
        refusals = [to_data(turn.before.check(west.Accuse(seat, each))) for each in (pair, pair[::-1])]
        assert refusals[0] == refusals[1]


@pytest.mark.rules("MW-4.6")
@every_move
def test_a_flip_or_an_accusation_makes_slaps_and_passes_late(turn):
    premise(not turn.after.is_over)
    window, is_new = turn.before.view(None).window, isinstance(turn.action, west.Flip | west.Accuse)
    assert turn.after.view(None).window == window + is_new
    for kind in (west.Slap, west.Pass):
        refusal = turn.after.check(kind(turn.action.seat, window))
        assert (refusal is not None and refusal.code == "stale_window") == is_new


@pytest.mark.rules("MW-5.1")
@given(BOUNTIES, COLORS, COLORS)
def test_an_unarmed_outlaw_falls_to_a_bounty_on_what_he_wears(bounty, hat, scarf):
    outlaw, wanted = west.Outlaw(hat, scarf, False), (bounty.shows, bounty.color)
    assert holds(bounty, outlaw) == holds(outlaw, bounty) == (wanted in [("hat", hat), ("scarf", scarf)])


@pytest.mark.rules("MW-5.1")
@given(st.tuples(OUTLAWS, OUTLAWS) | st.tuples(BOUNTIES, BOUNTIES))
def test_two_of_a_kind_are_never_an_arrest(cards):
    assert not holds(*cards)


@pytest.mark.rules("MW-5.2", "MW-5.3")
@given(BOUNTIES, COLORS, COLORS)
def test_an_armed_outlaw_falls_only_to_a_gun_bounty(bounty, hat, scarf):
    outlaw = west.Outlaw(hat, scarf, True)
    assert holds(bounty, outlaw) == holds(outlaw, bounty) == (bounty.shows == "gun")


@pytest.mark.rules("MW-6.4", "MW-7.3")
@every_move
def test_who_is_out(turn):
    before, seat = turn.before.view(None), turn.action.seat
    out = set(before.out)
    if turn.event(west.Flipped | west.Arrested):
        out = set()
    elif turn.event(west.Passed) or (turn.event(west.ArrestFailed) and before.fame[seat] == 0):
        out.add(seat)
    assert turn.after.view(None).out == tuple(sorted(out))
    assert all(turn.after.check(kind(each)) for each in out for kind in (west.Slap, west.Pass))


@pytest.mark.rules("MW-6.4", "MW-6.5")
@every_move
def test_a_seat_that_is_out_still_flips(turn):
    view = turn.after.view(None)
    premise(view.phase == "play" and view.turn in view.out)
    assert tuple(turn.after.legal_actions(view.turn)) == (west.Flip(view.turn),)


@pytest.mark.rules("MW-7.1", "MW-7.2", "MW-7.4")
@every_move
def test_the_game_ends_when_the_cards_are_played_and_any_last_call_is_over(turn):
    view = turn.after.view(None)
    all_out = len(view.out) == len(view.fame)
    assert turn.after.is_over == (not any(view.deck_sizes) and (all_out or not turn.after.rules.last_call))


@pytest.mark.rules("MW-8.1")
@every_move
def test_a_score_is_rewards_outlaws_and_fame(turn):
    premise(isinstance(turn.action, west.Accuse))
    for seat, fame in enumerate(turn.after.view(None).fame):
        cards = taken_by(turn.after, seat)
        points = sum(getattr(card, "reward", 0) for card in cards) // 1000 + len(cards) // 2 + 2 * fame
        assert turn.after.scores[seat] == west.score(cards, fame) == points


@pytest.mark.rules("MW-8.2", "MW-8.3")
@every_move
def test_the_most_points_win(turn):
    premise(turn.after.is_over)
    scores = turn.after.scores
    best = tuple(seat for seat, points in enumerate(scores) if points == max(scores))
    assert turn.after.winners == best
    assert turn.events[-1] == west.GameEnded(scores, best)
