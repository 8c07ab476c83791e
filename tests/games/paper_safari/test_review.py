"""The review of Paper Safari, and the bot that plays by the same chances."""

import re
from collections import Counter
from random import Random

import pytest

from boardrules import Match, SetupError
from boardrules.bots import make_bot, play_out
from boardrules.games import paper_safari as safari
from boardrules.games.paper_safari import Discard, Draw, Flip, Peek, Swap
from boardrules.games.paper_safari._chances import Memory, Position
from boardrules.games.paper_safari._state import card_at
from boardrules.log import review
from boardrules.log._review import whole_review
from tests.games.paper_safari.test_search import choice, endgame
from tests.support import error_of


def opening(mine, theirs, discard, *deck, edition="basic"):
    """Both seats have flipped slot 0, and it is seat 0's turn."""
    deal = {"round-1": [*mine, *theirs, discard, *deck]}
    match = Match.start(safari.GAME, 2, seed=0, deal=deal, rules={"edition": edition})
    return match.play(Flip(0, 0)).play(Flip(1, 0))


def position(match):
    seat, memory = match.view(None).turn, Memory()
    memory.see(match.events_for(seat))
    return Position(match.view(seat), memory, deals=100)


def last_note(match):
    """The note on the latest move, for the seat that made it."""
    note = review(match, match.actions[-1].seat)[-1]
    assert note.move == len(match.moves)
    return note


def slow_game(edition, players, seed):
    """Each position of a game with so many discards that the deck runs out."""
    match, rng = Match.start(safari.GAME, players, seed=seed, rules={"edition": edition}), Random(seed)
    while len(match.moves) < 200:
        actions = match.legal_actions(match.active_seats[0])
        slow = [each for each in actions if each in (Draw(each.seat, "deck"), Discard(each.seat))]
        match = match.play(rng.choice(slow if slow and rng.random() < 0.85 else actions))
        if match.view(None).turn is not None:
            yield match


START = (9, 5, 5, 5, 5, 6), (4, 3, 3, 3, 3, 6)


def test_leaving_a_minus_two_is_a_mistake_whatever_the_deck_then_gives():
    for drawn in -2, 10:
        note = last_note(opening(*START, -2, drawn).play(Draw(0, "deck")))
        assert (note.move, note.kind, note.better) == (3, "mistake", Draw(0, "discard"))
        told = "You left a -2 on the pile. Taking it would have raised your chance from about (.+)% to (.+)%."
        low, high = map(int, re.fullmatch(told, note.sentence).groups())
        assert (low % 5, high % 5) == (0, 0)
        assert 0 < note.cost == pytest.approx((high - low) / 100, abs=0.05)


def test_sound_moves_have_no_note():
    assert review(opening(*START, -2).play(Draw(0, "discard")).play(Swap(0, 0)), 0) == ()


def test_a_seat_gets_no_note_on_the_moves_of_another():
    assert review(opening(*START, -2).play(Draw(0, "deck")), 1) == ()


def test_throwing_away_a_minus_two_is_a_mistake():
    note = last_note(opening(*START, 10, -2).play(Draw(0, "deck")).play(Discard(0)))
    assert note.sentence.startswith("You discarded a -2. Putting it at the ")
    assert isinstance(note.better, Swap)


def test_taking_a_useless_card_from_the_pile_is_a_mistake():
    match = endgame(safari.GAME, (0, 2, 1, 1, 2), (-2, 1, 0, 1, 2), drawn=10).play(Discard(0))
    note = last_note(match.play(Draw(1, "discard")))
    assert note.sentence.startswith("You took a 10 from the pile. Drawing from the deck would")


def test_missing_a_pair_is_a_mistake_in_the_full_edition():
    note = last_note(opening(*START, 9, edition="full").play(Draw(0, "discard")).play(Swap(0, 1)))
    assert note.better == Swap(0, 3)


def test_the_chance_of_ending_a_round_is_counted_from_the_unseen_cards():
    # Seat 0 would have 5, against 2 and one hidden card. So any hidden card from 3 up is a win or a tie.
    # 20 of the 48 cards have been seen, and the deck has 32 cards from 3 up.
    match = endgame(safari.GAME, (0, -2, 0, 2, 3), (-2, 2, 1, 0, 1), drawn=2)
    high_cards_seen = [3, 9, 9, 9, 9, 4, 4, 3, 3, 10]
    assert position(match).chances()[Swap(0, 5)] == pytest.approx((32 - len(high_cards_seen)) / (48 - 20))


def test_letting_a_certain_win_go_is_a_mistake():
    # Seat 0 would have 2, against at least 3.
    match = endgame(safari.GAME, (-2, -2, 0, 0, 0), (1, 1, 1, 0, 2), drawn=6)
    note = last_note(match.play(Swap(0, 0)))
    assert note.better == Swap(0, 5)
    assert "Putting it at the bottom right would have ended the round" in note.sentence
    assert note.sentence.endswith("to 100%.")
    assert choice(match, "expert") == Swap(0, 5)


def test_ending_a_round_that_is_certainly_lost_is_a_mistake():
    # Seat 0 has 12, against at most 11.
    match = endgame(safari.GAME, (10, 0, -2, 0, 2), (1, 1, -2, 0, 1), drawn=2)
    note = last_note(match.play(Swap(0, 5)))
    assert note.better == choice(match, "expert") == Swap(0, 0)
    assert note.sentence.startswith("You put a 2 at the bottom right, and so ended the round.")
    assert "from about 0% to" in note.sentence


def test_a_draw_that_changes_the_chance_a_lot_is_lucky_or_unlucky():
    notes = {
        drawn: last_note(endgame(safari.GAME, (0, 0, 1, 1, 2), (-2, -2, 0, 1, 2), drawn))
        for drawn in (-2, 10)
    }
    assert [(note.kind, note.better, note.cost) for note in notes.values()] == [
        ("good_luck", None, 0),
        ("bad_luck", None, 0),
    ]
    assert notes[-2].sentence.startswith("You were lucky to draw a -2. Your chance rose from about")
    assert notes[10].sentence.startswith("You were unlucky to draw a 10. Your chance fell from about")


def test_a_peek_is_never_worse_than_placing_the_elephant_at_once():
    chances = position(opening(*START, 8, "elephant", edition="full").play(Draw(0, "deck"))).chances()
    peeks = [chances.pop(Peek(0, slot)) for slot in range(1, 6)]
    assert min(peeks) >= max(chances.values())


def test_taking_an_elephant_from_the_pile_is_worth_its_best_peek():
    match = opening(*START, "elephant", edition="full")
    after_taking = position(match.play(Draw(0, "discard"))).chances()
    assert isinstance(max(after_taking, key=after_taking.get), Peek)
    assert position(match).chances()[Draw(0, "discard")] == pytest.approx(max(after_taking.values()))


@pytest.mark.parametrize(("edition", "players"), [("basic", 5), ("full", 3)])
def test_a_seat_knows_its_options_and_which_cards_are_unseen_even_after_a_reshuffle(edition, players):
    reshuffled = 0
    for match in slow_game(edition, players, seed=1):
        state, seat, seen = match.state, match.view(None).turn, position(match)
        unknown = Counter(
            card_at(state, owner, slot)
            for owner, grid in enumerate(state.face_up)
            for slot, card in enumerate(grid)
            if card is None and not (owner == seat and (owner, slot) in state.context.peeked)
        )
        if state.context.reshuffles and state.deck:
            assert (seen._pool, seen._deck) == (unknown, Counter(state.deck))
            reshuffled += 1
        else:
            assert seen._pool == unknown + Counter(state.deck)
            assert seen._deck == (seen._pool if state.deck else Counter(state.discards[:-1]))
        if len(match.moves) % 3 == 0 or match.view(seat).held == "elephant":
            assert tuple(seen.chances()) == match.legal_actions(seat)
    assert reshuffled > 10


def test_each_round_has_its_chances_and_ends_with_its_result():
    match = Match.start(safari.GAME, 2, seed=4, rules={"tokens_to_win": 2})
    match = play_out(match, [make_bot(safari.GAME, "heuristic", seat) for seat in range(2)], seed=0)
    ends = [
        (number, 0 in event.winners)
        for number, move in enumerate(match.moves, 1)
        for event in move.events
        if isinstance(event, safari.RoundEnded)
    ]
    rounds = whole_review(match, 0, "en").chances
    assert [max(chances.items()) for chances in rounds] == ends
    assert all(0 <= chance <= 1 for chances in rounds for chance in chances.values())


class Doubled(safari.PaperSafari):
    name = title = "doubled"

    def sum_of(self, cards, rules):
        return 2 * super().sum_of(cards, rules)


class CloserPays(safari.PaperSafari):
    name = title = "closer-pays"

    def round_sums(self, grids, closer, rules):
        return tuple(sum(grid) + 5 * (seat == closer) for seat, grid in enumerate(grids))


class Crowded(safari.PaperSafari):
    name = title = "crowded"
    max_players = 6


@pytest.mark.parametrize(
    ("game", "players", "rules", "reason"),
    [
        (safari.GAME, 2, {"deck": [*range(20)]}, "a custom deck"),
        (safari.GAME, 2, {"turn_limit": 40}, "a turn limit"),
        (Doubled(), 2, {}, "a house rule"),
        (CloserPays(), 2, {}, "a house rule"),
        (Crowded(), 6, {}, "a house rule"),
    ],
)
def test_where_the_network_does_not_apply_there_is_no_review_and_expert_plays_as_search(
    game, players, rules, reason
):
    start = Match.start(game, players, seed=2, rules={**rules, "tokens_to_win": 1})
    error = error_of(SetupError, review, start, 0)
    assert (error.code, error.message) == ("unsupported", f"A game with {reason} cannot be reviewed.")
    expert, search = (
        play_out(start, [make_bot(game, f"{bot}:samples=3", seat) for seat in range(players)], seed=0)
        for bot in ("expert", "search")
    )
    assert expert.is_over
    assert expert.actions == search.actions


def test_a_variant_is_reviewed_at_a_table_where_its_rules_are_the_standard_ones():
    assert review(Match.start(Crowded(), 5), 0) == ()


def test_a_review_finds_no_mistake_in_the_play_of_expert():
    match = Match.start(safari.GAME, 3, seed=5, rules={"edition": "full", "tokens_to_win": 1})
    match = play_out(
        match, [make_bot(safari.GAME, bot, 0) for bot in ("expert", "random", "heuristic")], seed=0
    )
    kinds = [{note.kind for note in review(match, seat)} for seat in (0, 1)]
    assert ["mistake" in each for each in kinds] == [False, True]


def test_expert_turns_its_cards_up_once_a_round_has_gone_on_too_long():
    match = endgame(safari.GAME, (7, 7, 6, 6, 4), (-2, -2, 0, 0, 1), drawn=10)
    assert choice(match, "expert") != Swap(0, 5)
    for turn in range(60):
        match = match.play(Discard(turn % 2)).play(Draw(1 - turn % 2, "discard"))
    assert choice(match, "expert") == Swap(0, 5)
