"""Properties from the rulebook, in random play under every option."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules import HOST, to_data
from boardrules.games import pix
from tests.games.pix.table import START, play
from tests.support import for_every_move, premise

GAME = pix.GAME
in_play = for_every_move(GAME, examples=20, length=80)


def seats(match):
    return range(len(match.players))


def views(match):
    return [match.view(seat) for seat in (None, *seats(match))]


def gains(before, after):
    return {
        seat: new - old
        for seat, (old, new) in enumerate(zip(before.scores, after.scores, strict=True))
        if new != old
    }


def right_answers(match):
    """Each outsider, with the match after they have named the subject as its own team sees it."""
    view = match.view(None)
    team = view.teams[view.team]
    subject = match.view(team[0]).subjects[view.team]
    return [(seat, match.play(pix.Guess(seat, subject))) for seat in seats(match) if seat not in team]


def ended_teams(match):
    """The teams whose turns have ended in the latest round, by the host's history."""
    ended = set()
    for event in match.events:
        if isinstance(event, pix.RoundStarted):
            ended = set()
        elif isinstance(event, pix.TurnEnded):
            ended.add(event.team)
    return ended


def strings(data):
    if isinstance(data, dict | list):
        return {
            text for part in (data.values() if isinstance(data, dict) else data) for text in strings(part)
        }
    return {data} if isinstance(data, str) else set()


@pytest.mark.rules("PIX-2.1", "PIX-2.3", "PIX-2.4")
@in_play
def test_the_clock_never_goes_back_and_only_a_timeout_reaches_the_deadline(turn):
    now, deadline = turn.after.view(None).now, turn.before.deadline
    assert now >= turn.before.view(None).now
    assert isinstance(turn.action, pix.Timeout) == (deadline is not None and now >= deadline)
    if turn.after.deadline not in (None, deadline):
        assert turn.after.deadline == now + turn.after.rules.timer_ms


@pytest.mark.rules("PIX-3.1", "PIX-3.2")
@in_play
def test_teams_are_pairs_but_for_the_last_and_move_to_the_left(turn):
    premise(turn.event(pix.RoundStarted))
    players, old, new = len(turn.after.players), turn.before.view(None), turn.after.view(None)
    assert sorted(seat for team in new.teams for seat in team) == list(range(players))
    assert [len(team) for team in new.teams] == [2] * (players // 2 - 1) + [2 + players % 2]
    step = 1 if old.round else 0
    assert [set(team) for team in new.teams] == [
        {(seat + step) % players for seat in team} for team in old.teams
    ]


@pytest.mark.rules("PIX-4.4")
@in_play
def test_a_subject_is_known_exactly_to_its_team_until_its_turn_ends(turn):
    premise(turn.after.view(None).round)
    ended = ended_teams(turn.after)
    for view in views(turn.after):
        for team, members in enumerate(view.teams):
            knows = view.seat in members or team in ended
            assert (view.subjects[team] is not None) == knows
            assert (view.hints[team] is not None) == (knows or (view.team, view.artist) == (team, None))


@pytest.mark.rules("PIX-4.4")
@given(st.randoms(use_true_random=True))
def test_no_word_of_a_card_is_anywhere_in_what_an_outsider_gets_before_its_time(rng):
    match = play(START)
    while not match.is_over:
        told = [event.subject for event in match.events if isinstance(event, pix.TurnEnded)]
        for seat, own in ((0, "cat"), (1, "moon"), (None, None)):
            secrets = {"cat", "moon", "kitten", "luna", "ladder", "climb", "fish", "zebra", "sails"} - {
                own,
                *told,
            }
            assert not secrets & strings(to_data([match.view(seat), *match.events_for(seat)]))
        seat = rng.choice(match.active_seats)
        move = pix.Build(seat, ("#",)) if match.view(None).phase == "build" else pix.Guess(seat, "no")
        match = match.play(rng.choice([move, *match.legal_actions(HOST)]))


@pytest.mark.rules("PIX-5.3", "PIX-5.6")
@given(st.lists(st.sampled_from("#" * 20 + "R^>v<"), max_size=26), st.booleans(), st.integers().map(Random))
def test_a_picture_is_allowed_exactly_if_the_magnets_suffice(hand, done, rng):
    squares = "".join(rng.sample(hand + ["."] * (81 - len(hand)), 81))
    picture = tuple(squares[start : start + 9] for start in range(0, 81, 9))
    black, red = hand.count("#"), hand.count("R")
    suffice = black <= 20 and red <= 1 and len(hand) - black - red <= 1
    assert (play(START).check(pix.Build(1, picture, done)) is None) == (suffice and bool(hand or not done))


@pytest.mark.rules("PIX-5.4", "PIX-5.5")
@in_play
def test_building_shows_nobody_else_a_picture(turn):
    premise(isinstance(turn.action, pix.Build) and turn.after.view(None).phase == "build")
    for view in views(turn.after):
        assert {seat for seat, picture in enumerate(view.pictures) if picture} <= {view.seat}
        if view.seat != turn.action.seat:
            last = turn.after.events_for(view.seat)[-1]
            assert last.picture is None
            assert last.seat == (turn.action.seat if turn.action.done else None)


@pytest.mark.rules("PIX-6.1")
@in_play
def test_guessing_starts_with_the_black_team_or_the_first_finisher(turn):
    view = turn.after.view(None)
    premise((turn.before.view(None).phase, view.phase) == ("build", "guess"))
    team = view.teams[view.team]
    assert len(team) == 3 if len(view.scores) % 2 else view.finished[0] in team


@pytest.mark.rules("PIX-6.3")
@in_play
def test_a_team_of_two_shows_no_dearer_picture_first(turn):
    shown = turn.event(pix.PictureShown)
    premise(shown and len(turn.after.view(None).teams[shown.team]) == 2)
    view = turn.after.view(None)
    (mate,) = set(view.teams[shown.team]) - {shown.artist}
    other = turn.after.view(mate).pictures[mate]
    premise(other and not view.pictures[mate])
    mine, theirs = (
        sum({".": 0, "#": 1, "R": 4}.get(square, 2) for square in "".join(rows))
        for rows in (shown.picture, other)
    )
    assert shown.cost == mine <= theirs


@pytest.mark.rules("PIX-7.1")
@in_play
def test_nobody_guesses_for_their_own_team(turn):
    view = turn.after.view(None)
    premise(view.phase == "guess")
    for seat in view.teams[view.team]:
        assert seat not in turn.after.active_seats
        assert turn.after.check(pix.Guess(seat, turn.after.view(seat).subjects[view.team])).code == "own_team"
        assert turn.after.check(pix.Accept(seat)).code == "no_wrong_guess"


@pytest.mark.rules("PIX-7.2")
@in_play
def test_a_right_guess_at_a_picture_adds_exactly_two_points(turn):
    premise(shown := turn.event(pix.PictureShown))
    for guesser, after in right_answers(turn.after):
        assert gains(turn.after, after) == {guesser: 1, shown.artist: 1}
        assert after.view(None).team != shown.team


@pytest.mark.rules("PIX-7.4")
@in_play
def test_a_right_guess_at_a_hint_adds_exactly_one_point(turn):
    premise(turn.event(pix.HintGiven))
    for guesser, after in right_answers(turn.after):
        assert gains(turn.after, after) == {guesser: 1}


@pytest.mark.rules("PIX-7.3", "PIX-7.6")
@in_play
def test_a_miss_is_free_and_if_accepted_scores_like_the_subject(turn):
    guessed = turn.event(pix.Guessed)
    premise(guessed and not guessed.right)
    assert (turn.after.scores, turn.after.deadline) == (turn.before.scores, turn.before.deadline)
    assert (
        turn.after.play(pix.Accept(guessed.seat)).state == dict(right_answers(turn.after))[guessed.seat].state
    )


@pytest.mark.rules("PIX-7.8")
@in_play
def test_timeouts_alone_finish_any_round_in_which_someone_is_done(turn):
    view, state = turn.after.view(None), turn.after.state
    premise(view.finished and view.phase in ("build", "guess"))
    for _ in range(1 + len(view.scores) + len(view.teams)):  # Building, each picture and each hint.
        if GAME.deadline(state) is not None:
            state = pix.reduce(state, pix.Timeout())
    end = pix.view(state, None)
    assert end.phase == ("over" if view.round == view.rounds else "ready")
    assert (end.round, end.scores) == (view.round, view.scores)


@pytest.mark.rules("PIX-9.2")
@in_play
def test_the_most_points_win_after_the_last_round(turn):
    premise(ended := turn.event(pix.RoundEnded))
    scores = turn.after.scores
    last = turn.after.rules.rounds or {4: 4, 5: 4, 6: 3, 7: 3, 8: 2, 9: 2}[len(scores)]
    best = tuple(seat for seat, score in enumerate(scores) if score == max(scores))
    assert turn.after.winners == (best if ended.round == last else ())
