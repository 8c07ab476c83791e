"""What the conformance cases cannot say: messages, the size of the state, samples, bots and twins."""

import io
from random import Random

import pytest

from boardrules import FormatError, IllegalAction, Match, SetupError
from boardrules.bots import make_bot, play_out
from boardrules.games import pix
from boardrules.games.pix import Build, Card, Guess, Side, Timeout
from tests.games.pix.table import DECK, START, play

GAME = pix.GAME
SHOWING = (START, Build(0, ("#",)), Timeout())


def test_a_flood_of_wrong_guesses_leaves_only_the_last_in_the_state():
    flood = [Guess(1, f"guess {number}") for number in range(500)]
    assert play(*SHOWING, *flood).state == play(*SHOWING, flood[-1]).state


def test_a_refusal_reads_like_a_referee():
    assert str(play(START).check(Build(2, ("RR",)))) == "민지 cannot use 2 red magnets, having only 1."
    assert str(play(*SHOWING).check(Guess(3, "cat"))) == "小明 cannot guess: it is their own team's subject."


@pytest.mark.parametrize("seat", [-1, 4])
def test_a_seat_that_the_table_lacks_has_no_view(seat):
    with pytest.raises(IllegalAction, match="no seat"):
        pix.view(play(START).state, seat)


def test_a_malformed_picture_names_its_row_and_column():
    with pytest.raises(FormatError, match='picture, item 2: Column 3 has "x"'):
        play(START, {"type": "build", "seat": 0, "picture": ["#", "..x"]})


@pytest.mark.parametrize("text", ["?!", "\u3164", "a" * 201])
def test_the_set_up_and_the_card_reader_refuse_the_same_subjects(text):
    with pytest.raises(SetupError, match=r"Card 4 of the deck, lower side: .* can never be guessed"):
        play(deck=(*DECK, Card(Side("sun", "hot"), Side(text, "hint"))))
    with pytest.raises(FormatError, match="row 3"):
        GAME.read_deck(io.BytesIO(f"subject,hint\nsun,hot\n{text},hint\n".encode()))


def test_a_card_list_can_be_played():
    deck = GAME.read_deck(
        source=io.BytesIO("subject;hint\n곰;겨울잠\n달;밤\n별;밤\n해;낮\n".encode("cp949")), encoding="cp949"
    )
    assert play(*SHOWING, Guess(1, "곰!"), deck=deck).scores == (1, 1, 0, 0)


@pytest.mark.parametrize("hidden", [pix.RoundStarted, pix.Drafted, pix.Built])
def test_a_redacted_event_cannot_rebuild_a_state(hidden):
    events = play(START, Build(0, ("#",), done=False), Build(0, ("#",))).events
    with pytest.raises(FormatError, match="does not follow"):
        pix.from_events(pix.redact(event, 1) if type(event) is hidden else event for event in events)


@pytest.mark.parametrize("actions", [(), (START,), (START, Build(0, ("#",))), SHOWING])
def test_samples_are_accepted_and_cover_the_open_ended_types(actions):
    match, rng = play(*actions), Random(0)
    for seat in range(4):
        samples = [each for _ in range(30) for each in GAME.sample_actions(match.view(seat), seat, rng)]
        assert {each.type for each in samples} == set(match.action_types(seat)) - {"start_round"}
        assert all(match.check(each, by=seat) is None for each in samples)


def test_sampled_guesses_come_from_the_deck_in_play_and_are_sometimes_right():
    match, rng = Match.start(GAME, 4, seed="s", rules={"deck": "ko"}), Random(0)
    for action in SHOWING:
        match = match.play(action)
    guesses = {each.text for _ in range(1000) for each in GAME.sample_actions(match.view(1), 1, rng)}
    assert match.view(0).subjects[0] in guesses


@pytest.mark.parametrize(("players", "timer_ms"), [(4, 30_000), (7, 1), (9, 30_000)])
def test_random_bots_finish_a_game(players, timer_ms):
    match = Match.start(GAME, players, seed="s", rules={"timer_ms": timer_ms})
    match = play_out(match, [make_bot(GAME, "random", seat) for seat in range(players)], seed=1)
    assert match.is_over
    assert any(isinstance(action, Timeout) for action in match.actions)


def test_a_twin_changes_every_kind_of_secret():
    drafts = [Build(seat, ("##",), done=False) for seat in (0, 2, 2)]
    match = play(START, *drafts, Build(0, ("#",)), Build(3, ("###",)), Timeout(), Guess(1, "dog"))
    twins = [GAME.twin(match, 1, Random(seed)) for seed in range(20)]
    assert all(twin.events_for(1) == match.events_for(1) for twin in twins)

    def varies(secret):
        return len({secret(twin) for twin in twins}) > 1

    def own_card(twin):
        return twin.rules.deck[twin.events[1].cards[1]]

    assert varies(lambda twin: twin.events[0].seed)
    assert varies(lambda twin: twin.events[1].cards)
    assert varies(lambda twin: twin.view(0).subjects[0])
    assert varies(lambda twin: twin.view(0).hints[0])
    assert varies(lambda twin: own_card(twin).upper.aliases)
    assert varies(lambda twin: own_card(twin).lower)
    assert varies(lambda twin: twin.actions[1].seat)
    assert varies(lambda twin: twin.view(2).pictures[2])  # The viewer's team-mate's.
    assert varies(lambda twin: twin.view(3).pictures[3])  # The next to be shown.
    assert not any(set(twin.rules.deck) & set(DECK) for twin in twins)


def test_a_twin_deals_outsiders_other_built_in_cards():
    match = Match.start(GAME, 4, seed="s").play(START)
    twins = [GAME.twin(match, 1, Random(seed)) for seed in range(5)]
    assert {twin.view(1) for twin in twins} == {match.view(1)}
    assert len({twin.view(0).subjects for twin in twins}) > 1
