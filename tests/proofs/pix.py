"""Pix's clock, deadlines, windows and points."""

from crosshair import NoTracing, register_patch

from boardrules import HOST
from boardrules.games.pix import GAME, Accept, Build, Card, Guess, Side, StartRound, Timeout, fold
from tests.proofs.proving import played, proof, put, refusal, view_after


def fold_untraced(text, rules_version):
    # CrossHair skips every cache, and would read the Unicode tables again for each of these fixed words.
    with NoTracing():
        return fold(text, rules_version)


register_patch(fold, fold_untraced)

CARD, PICTURE = Card(Side("cat", "pet"), Side("dog", "pet")), ("#",)
START, DONE, MISS, HIT = StartRound(0, "upper"), Build(0, PICTURE), Guess(1, "cow"), Guess(1, "cat")
DRAFT, SECOND_DONE, ACCEPT = Build(1, PICTURE, done=False), Build(1, PICTURE), Accept(1)


def after(*actions):
    """One round, in which seats 0 and 3 play against seats 1 and 2."""
    return played(GAME, 4, *actions, rules={"deck": [CARD] * 2, "rounds": 1})


READY, BUILDING, HURRIED = after(), after(START), after(START, DONE)
PICTURE_UP, HINT_UP = after(START, DONE, Timeout(), MISS), after(START, DONE, Timeout(), Timeout(), MISS)
LAST_UP = after(START, DONE, Timeout(), HIT)
PHASES = [READY, BUILDING, HURRIED, PICTURE_UP, HINT_UP]
WAITS = [HURRIED, PICTURE_UP, HINT_UP]
UNTIMED = [(READY, START), (BUILDING, DRAFT), (BUILDING, DONE)]
TIMED = [(HURRIED, DRAFT), (HURRIED, SECOND_DONE), (PICTURE_UP, MISS), (HINT_UP, HIT), (PICTURE_UP, ACCEPT)]
# Each ends a wait, and something else goes up.
NEXT_UP = [
    *((state, Timeout()) for state in WAITS),
    (after(START, DONE, SECOND_DONE, Build(2, PICTURE)), Build(3, PICTURE)),
    (PICTURE_UP, HIT),
    (HINT_UP, ACCEPT),
]


def off_the_clock(at, now):
    if at < now:
        return "time_backwards", "PIX-2.1", {"at": at, "now": now}
    return ("time_too_large", "PIX-2.2", {"at": at, "limit": 2**52}) if at > 2**52 - 1 else None


@proof("PIX-2.1", "PIX-2.2", starts=UNTIMED)
def the_clock_only_goes_forward_and_stays_below_its_limit(start, wrong, now, at):
    state, action = put(start[0], now=now), put(start[1], at=at)
    if expected := off_the_clock(at + (wrong and at == 2**52 - 1), now):
        return refusal(GAME, state, action) == expected
    return view_after(GAME, state, action).now == at


@proof("PIX-2.1", "PIX-2.2", "PIX-2.3", starts=TIMED)
def an_action_must_come_before_the_deadline(start, wrong, now, deadline, at):
    if not 0 <= now < deadline:
        return True
    state, action = put(start[0], now=now, phase__deadline=deadline), put(start[1], at=at)
    late = ("time_up", "PIX-2.3", {"at": at, "deadline": deadline}) if at + wrong >= deadline else None
    if expected := off_the_clock(at, now) or late:
        return refusal(GAME, state, action) == expected
    return view_after(GAME, state, action).now == at


@proof("PIX-2.1", "PIX-2.2", "PIX-2.4", starts=WAITS)
def a_timeout_must_not_come_before_the_deadline(state, wrong, now, deadline, at):
    if not 0 <= now < deadline:
        return True
    state = put(state, now=now, phase__deadline=deadline)
    early = ("time_not_up", "PIX-2.4", {"at": at, "deadline": deadline}) if at < deadline + wrong else None
    if expected := off_the_clock(at, now) or early:
        return refusal(GAME, state, Timeout(at)) == expected
    return view_after(GAME, state, Timeout(at)).now == at


@proof("PIX-2.4", starts=[READY, BUILDING])
def a_timeout_needs_a_deadline(state, wrong, now, at):
    expected = (not wrong and off_the_clock(at, now)) or ("no_deadline", "PIX-2.4", {})
    return refusal(GAME, put(state, now=now), Timeout(at)) == expected


@proof("PIX-2.5", starts=[*TIMED, *((state, Timeout()) for state in WAITS)])
def an_action_without_a_time_happens_now_and_a_timeout_at_the_deadline(start, wrong, now, deadline):
    if not 0 <= now < deadline < 2**52:
        return True
    state, action = put(start[0], now=now, phase__deadline=deadline), start[1]
    return view_after(GAME, state, action).now == (deadline if action == Timeout() and not wrong else now)


@proof("PIX-2.2", "PIX-10.1", "CORE-3.4", starts=WAITS)
def a_timeout_is_listed_and_accepted_while_its_deadline_is_within_reach(state, wrong, now, deadline):
    if not 0 <= now < deadline:
        return True
    state = put(state, now=now, phase__deadline=deadline)
    listed, accepted = Timeout() in GAME.legal_actions(state, HOST), refusal(GAME, state, Timeout()) is None
    return listed == accepted == (deadline < 2**52 + wrong)


@proof("PIX-5.7", "PIX-2.2", starts=[BUILDING])
def the_first_to_be_done_starts_the_hourglass_and_the_second_does_not(state, wrong, timer, first, second):
    if not (0 <= first <= second < first + timer and second < 2**52 and timer < 2**52):
        return True
    state = GAME.reduce(put(state, context__rules__timer_ms=timer), put(DONE, at=first))
    later = view_after(GAME, state, put(SECOND_DONE, at=second)).deadline
    return GAME.deadline(state) == first + timer < 2**53 and later == (second if wrong else first) + timer


@proof("PIX-2.4", "PIX-2.2", "PIX-7.7", starts=NEXT_UP)
def what_goes_up_has_a_new_window_and_a_whole_hourglass(start, wrong, timer, window, now, deadline, at):
    state, action = start
    is_in_time = at >= deadline if action == Timeout() else now <= at < deadline
    if not (is_in_time and 0 <= now < deadline and at < 2**52 and 0 < timer < 2**52):
        return True
    state = put(state, context__rules__timer_ms=timer, window=window, now=now, phase__deadline=deadline)
    view = view_after(GAME, state, put(action, at=at))
    return view.window == window + 1 and view.deadline == (deadline if wrong else at) + timer < 2**53


@proof("PIX-7.7", "CORE-5.1", starts=[(up, each) for up in WAITS[1:] for each in (MISS, HIT, ACCEPT)])
def a_guess_or_a_verdict_for_any_other_window_is_stale(start, wrong, window, current):
    refused = refusal(GAME, put(start[0], window=current), put(start[1], window=window))
    if window == current or (wrong and window > current):
        return refused is None
    return refused == ("stale_window", "CORE-5.1", {"window": window, "current": current})


@proof("PIX-7.1", "PIX-7.2", "PIX-7.4", starts=[(PICTURE_UP, 1), (HINT_UP, 0)])
def a_right_guess_scores_for_the_guesser_and_the_artist(start, wrong, seat, a, b, c, d):
    state, to_artist = put(start[0], context__scores=(a, b, c, d)), start[1]
    if seat in (0, 3):
        return refusal(GAME, state, put(HIT, seat=seat)) == ("own_team", "PIX-7.1", {"seat": seat})
    if seat not in (1, 2):
        return True
    guessers = (b + 1, c) if seat == 1 else (b, c + 1)
    return view_after(GAME, state, put(HIT, seat=seat)).scores == (a + (wrong or to_artist), *guessers, d)


@proof("PIX-9.2", starts=[LAST_UP])
def the_most_points_win(state, wrong, a, b, c, d):
    scores = a, b, c, d
    best = tuple(seat for seat in range(4) if all(scores[seat] >= other for other in scores))
    winners = GAME.winners(GAME.reduce(put(state, context__scores=scores), Timeout()))
    return winners == (best[:1] if wrong else best)


@proof("PIX-7.2", "PIX-7.3", "PIX-7.6", starts=[*UNTIMED, *TIMED, *NEXT_UP, (LAST_UP, Timeout())])
def only_a_right_guess_or_a_verdict_scores(start, wrong, a, b, c, d):
    state, action = put(start[0], context__scores=(a, b, c, d)), start[1]
    scores = GAME.scores(GAME.reduce(state, action))
    if action not in (HIT, ACCEPT, MISS if wrong else HIT):
        return scores == (a, b, c, d)
    return scores == (a + (GAME.view(start[0], None).artist == 0), b + 1, c, d)
