"""Paper Safari's scoring at a real table, its words, its pictures and its bot."""

from random import Random

import pytest

from boardrules import FormatError, IllegalAction, Match
from boardrules.bots import sample_state, simulate
from boardrules.games import paper_safari as safari
from boardrules.games.paper_safari._state import grids_of
from boardrules.log import tell
from boardrules.render import plain
from tests.support import bot_game, error_of

CARDS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 0, -2, 5, "elephant", "tarzan"]


def table():
    rules = safari.Rules(edition="full", deck=tuple(CARDS), turn_limit=2, tokens_to_win=1)
    match = Match.start(safari.GAME, ["Ana", "민지"], rules=rules, deal={"round-1": CARDS})
    for action in (
        safari.Flip(0, 0),
        safari.Flip(1, 1),
        safari.Draw(0, "deck"),
        safari.Peek(0, 5),
        safari.Discard(0),
    ):
        match = match.play(action)
    return match


@pytest.mark.parametrize(
    ("grid", "edition", "path"),
    [
        ([1] * 5, "basic", ["grid"]),
        ([1] * 5 + [True], "full", ["grid", 6]),
        ([1] * 5 + ["wild"], "basic", ["grid"]),
        ([1] * 6, "deluxe", ["edition"]),
    ],
)
def test_score_refuses_a_value_that_is_not_a_grid(grid, edition, path):
    assert error_of(FormatError, safari.score, grid, edition).details["path"] == path


def test_score_is_for_the_basic_edition_unless_told():
    assert (safari.score([5, 1, 2, 5, 3, 4]), safari.score([5, 1, 2, 5, 3, 4], "full")) == (20, 10)
    assert error_of(FormatError, safari.score, ["wild"] * 6).code == "wrong_type"


def test_a_bare_view_refuses_a_seat_that_is_not_there():
    for seat in (-1, 2):
        assert error_of(IllegalAction, safari.view, table().state, seat).code == "no_such_seat"


def test_there_is_a_view_between_any_two_events():
    events = bot_game("paper-safari", rules={"tokens_to_win": 2}).events
    rounds = [safari.view(safari.from_events(events[:count]), 0).round for count in range(1, len(events) + 1)]
    assert rounds[:2] == [0, 1]
    assert rounds == sorted(rounds)


def test_before_the_deal_the_table_is_bare():
    match = table()
    state = safari.from_events(match.events[:1])
    assert (state.players, state.rules) == (2, match.rules)
    view = safari.view(state, 0)
    assert (view.grids, view.deck_size, view.discard, view.peeked) == ((), 0, None, (None,) * 6)
    assert (view.turns_left, view.tokens, view.winners) == (2, (0, 0), ())


def test_between_two_rounds_all_cards_show_and_nobody_has_won():
    events = bot_game("paper-safari", rules={"tokens_to_win": 2}).events
    count = next(count for count, event in enumerate(events, 1) if isinstance(event, safari.RoundEnded))
    view = safari.view(safari.from_events(events[:count]), None)
    assert (view.grids, view.winners) == (events[count - 1].grids, ())


def test_a_view_draws_itself_in_a_notebook():
    view = table().view(0)
    assert view._repr_svg_() == safari.GAME.draw_svg(view, ("Player 1", "Player 2"))


def test_the_story_of_a_round():
    match = table().play(safari.Draw(1, "deck")).play(safari.Swap(1, 2))
    assert [sentence for scene in tell(match, 0, since=3) for sentence in scene.sentences] == [
        "Ana draws an elephant from the deck.",
        "Ana uses an elephant to peek at the bottom right. It is a 6.",
        "Ana discards an elephant.",
        "민지 draws a card from the deck.",
        "Ana wins the game.",
        "민지 puts Tarzan at the top right. 민지 passes a 9 on to Ana. Ana puts a 3 under the discard pile.",
        "Ana wins round 1, and takes a token.",
        "The lowest sum wins. Each sum adds three columns. An elephant or Tarzan is worth 10.",
        "Ana: 5 + 7 + 15 = 27.",
        "민지: 17 + 8 + 8 = 33.",
    ]


def test_a_peeked_card_is_drawn_for_its_owner_alone():
    match = table()
    drawn = {seat: plain(safari.GAME.draw_text(match.view(seat), match.players)) for seat in (0, 1)}
    assert "(  6)" in drawn[0]
    assert "6" not in drawn[1]


def test_the_heuristic_bot_wins_nine_games_in_ten_against_random_play():
    for edition in ("basic", "full"):
        for seat, bots in enumerate((["heuristic", "random"], ["random", "heuristic"])):
            assert simulate(safari.GAME, bots, games=20, rules={"edition": edition}).wins[seat] >= 18


def test_heuristic_bots_finish_even_when_no_swap_helps():
    assert (
        simulate(safari.GAME, ["heuristic"] * 2, games=2, rules={"deck": [0] * 20}, max_actions=2000).capped
        == 0
    )


def test_a_sample_depends_on_what_was_seen_and_on_nothing_else():
    match = bot_game("paper-safari", 3, max_actions=21)
    twin = safari.GAME.twin(match, 1, Random(0))
    assert grids_of(twin.state) != grids_of(match.state)
    samples = [sample_state(safari.GAME, each.events_for(1), 1, Random(5)) for each in (match, twin)]
    assert samples[0] == samples[1]
    assert safari.view(samples[0], 1) == match.view(1)
    assert sorted(sum(grids_of(samples[0]), samples[0].deck)) == sorted(
        sum(grids_of(match.state), match.state.deck)
    )
    assert grids_of(sample_state(safari.GAME, match.events_for(1), 1, Random(6))) != grids_of(samples[0])


def test_nobody_moves_between_the_end_of_a_round_and_the_next_deal():
    match = Match.start(safari.GAME, 2, rules={"turn_limit": 1})
    for action in (safari.Flip(0, 0), safari.Flip(1, 0), safari.Draw(0, "deck"), safari.Discard(0)):
        match = match.play(action)
    *history, deal = match.events
    state = safari.from_events(history)
    assert (history[-1].type, deal.type) == ("round_ended", "dealt")
    assert (safari.GAME.active_seats(state), safari.GAME.legal_actions(state, 0)) == ((), ())
    assert error_of(FormatError, safari.decide, state, safari.Discard(0)).code == "bad_history"
