"""Motley West's rewards, fame, suspects and windows."""

from boardrules.games.motley_west import GAME, Accuse, Bounty, Flip, GameEnded, Outlaw, Pass, Slap
from tests.proofs.proving import played, proof, put, refusal, view_after

OUTLAW, BOUNTY = Outlaw("red", "blue", False), Bounty("hat", "red", 2000)


def flipped(flips, *actions, players=3, each=2, **rules):
    """Seat 0's pile has a bounty that catches the outlaws on all the others."""
    deck = [BOUNTY] * each + [OUTLAW] * each * (players - 1)
    flips = [Flip(number % players) for number in range(flips)]
    return played(GAME, players, *flips, *actions, rules={"deck": deck, **rules}, deal={"deck": deck})


PLAYING, ACCUSING, LAST_CALL = flipped(3), flipped(3, Slap(2)), flipped(6, last_call=True)
PHASES = [flipped(0), PLAYING, ACCUSING, LAST_CALL]
GOOD, FALSE = Accuse(2, (0, 1)), Accuse(2, (1, 2))


@proof("MW-5.4", "MW-8.1", starts=[ACCUSING])
def a_good_arrest_takes_the_reward_and_the_pool(state, wrong, thousands, pool, fame, other_fame, points):
    piles = (put(BOUNTY, reward=1000 * thousands),), (OUTLAW,), (OUTLAW,)
    state = put(state, piles__cards=piles, winnings__pool=pool, winnings__fame=(other_fame, 3, fame))
    view = view_after(GAME, put(state, winnings__card_points=(0, 0, points)), GOOD)
    score = points + thousands + 1 + 2 * fame + (1 if wrong else 2) * pool
    return (view.scores, view.fame, view.pool) == (
        (2 * other_fame, 6, score),
        (other_fame, 3, fame + pool),
        0,
    )


@proof("MW-6.1", "MW-6.2", "MW-6.4", starts=[ACCUSING, flipped(3, Slap(2), lost_fame="discard")])
def a_false_arrest_costs_one_fame_or_else_puts_the_seat_out(state, wrong, fame, other_fame, pool):
    if fame < 0:
        return True
    view = view_after(GAME, put(state, winnings__fame=(other_fame, 3, fame), winnings__pool=pool), FALSE)
    if fame <= wrong:
        return (view.fame, view.pool, view.out) == ((other_fame, 3, 0), pool, (2,))
    pooled = 1 if state.rules.lost_fame == "pool" else 0
    return (view.fame, view.pool, view.out) == ((other_fame, 3, fame - 1), pool + pooled, ())


@proof(
    "MW-8.1",
    "MW-8.2",
    "MW-8.3",
    starts=[(flipped(5), Flip(2)), (flipped(6, Pass(0), Pass(1), last_call=True), Pass(2))],
)
def the_most_points_win(start, wrong, fame_0, fame_1, fame_2, points_0, points_1, points_2, pool):
    state, last = start
    fame, points = (fame_0, fame_1, fame_2), (points_0, points_1, points_2)
    state = put(state, winnings__fame=fame, winnings__card_points=points, winnings__pool=pool)
    scores = tuple(points[seat] + fame[seat] + fame[seat] for seat in range(3))
    best = tuple(seat for seat in range(3) if all(scores[seat] >= other for other in scores))
    return GAME.decide(state, last)[-1] == GameEnded(scores, best[:1] if wrong else best)


@proof("MW-4.4", "MW-4.5", starts=[flipped(n - 1, Slap(2), players=n) for n in range(3, 7)])
def suspects_are_two_seats_with_cards_in_either_order(state, wrong, one, other):
    seats, refused = state.players, refusal(GAME, state, Accuse(2, (one, other)))
    if refused != refusal(GAME, state, Accuse(2, (other, one))):
        return False
    if strangers := [each for each in (one, other) if each < -wrong or each >= seats]:
        return refused == ("no_such_suspect", "MW-4.4", {"suspect": min(strangers)})
    if one == other:
        return refused == ("same_suspect", "MW-4.4", {"suspect": one})
    if seats - 1 in (one, other):  # The last seat has yet to flip.
        return refused == ("empty_pile", "MW-4.4", {"suspect": seats - 1})
    return refused is None


@proof("MW-4.6", "CORE-5.1", starts=[(state, race) for state in PHASES for race in (Slap, Pass)])
def a_slap_or_a_pass_for_any_other_window_is_stale(start, wrong, window, current):
    state, race = put(start[0], window=current), start[1]
    refused = refusal(GAME, state, race(0, window))
    if window == current or (wrong and window > current):
        return refused == refusal(GAME, state, race(0))
    return refused == ("stale_window", "MW-4.6", {"seat": 0, "window": window, "current": current})


@proof(
    "MW-4.6",
    starts=[
        (PLAYING, Flip(0)),
        (PLAYING, Slap(0)),
        (ACCUSING, GOOD),
        (ACCUSING, FALSE),
        (LAST_CALL, Pass(0)),
    ],
)
def the_window_counts_flips_and_accusations(start, wrong, window):
    state, action = start
    step = 1 if type(action) in (Flip, Slap if wrong else Accuse) else 0
    return view_after(GAME, put(state, window=window), action).window == window + step


@proof("MW-3.1", "MW-3.2", starts=[flipped(0, players=n) for n in range(3, 7)])
def only_the_seat_whose_turn_it_is_may_flip(state, wrong, seat, turn):
    if not (0 <= seat < state.players and 0 <= turn < state.players):
        return True
    state = put(state, phase__turn=turn)
    if seat != turn:
        return refusal(GAME, state, Flip(seat)) == ("not_your_turn", "MW-3.1", {"seat": seat, "turn": turn})
    left = 0 if seat == state.players - 1 and not wrong else seat + 1
    return view_after(GAME, state, Flip(seat)).turn == left
