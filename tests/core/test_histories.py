"""`from_events` on a game and on `Match`. The law `damage_is_refused` tries random damage too."""

import subprocess
import sys

import attrs
import pytest

from boardrules import FormatError, Match, SetupError, game_names, get_game, to_data
from boardrules.games import paper_safari as safari
from boardrules.games import pix
from high_card import HighCard, Keep, Redraw
from tests.support import bot_game, error_of

THIN = {"deck": list(range(14)), "turn_limit": 12, "tokens_to_win": 2}


def refused_at(game, history):
    error = error_of(FormatError, game.from_events, history)
    assert error.code == "bad_history"
    return error.details["event"]


@pytest.mark.parametrize("name", game_names())
def test_the_later_events_of_a_move_cannot_be_lost_or_repeated(name):
    match = bot_game(name, rules={"paper-safari": THIN, "pix": {"rounds": 1}}.get(name))
    events, index, tried = list(match.events), len(match.after(0).events), 0
    for move in match.moves:
        for place in range(index + 1, index + len(move.events)):
            tried += 1
            assert refused_at(match.game, [*events[: place + 1], *events[place:]]) == place + 2
            if place + 1 < len(events):
                assert refused_at(match.game, [*events[:place], *events[place + 1 :]]) == place + 1
        index += len(move.events)
    assert tried


@pytest.mark.parametrize("name", game_names())
def test_any_shuffle_will_do_for_a_state_but_only_the_seeds_for_a_match(name):
    match = bot_game(name, max_actions=60, **({"rules": THIN} if name == "paper-safari" else {}))
    reseeded = [attrs.evolve(match.events[0], seed="another"), *match.events[1:]]
    assert match.game.view(match.game.from_events(reseeded), 0) == match.view(0)
    error = error_of(FormatError, Match.from_events, name, reseeded)
    assert (error.code, error.details, error.match) == ("bad_history", {"event": 2}, None)


def test_a_deal_that_would_fail_a_reshuffle_is_ignored():
    match = bot_game("paper-safari", rules=THIN)
    assert safari.Reshuffled in map(type, match.events)
    deal = safari.setup(2, seed=1, deal={f"round-{number}-reshuffle-1": [77] for number in (1, 2, 3)})[0].deal
    state = safari.from_events([attrs.evolve(match.events[0], deal=deal), *match.events[1:]])
    assert safari.view(state, 0) == match.view(0)


@pytest.mark.parametrize(
    ("name", "field"),
    [("paper-safari", "deck"), ("motley-west", "left_over"), ("labyrinth", "deck"), ("pix", "cards")],
)
def test_a_shuffle_holds_the_right_cards(name, field):
    game = get_game(name)
    setup, shuffle = game.setup(5, seed="cards")
    cards = getattr(shuffle, field)
    assert len(set(cards)) > 1
    game.from_events([setup, attrs.evolve(shuffle, **{field: cards[::-1]})])
    for wrong in (cards[1:], (*cards, cards[0]), (cards[0],) * len(cards), (-1, *cards[1:]), None):
        assert refused_at(game, [setup, attrs.evolve(shuffle, **{field: wrong})]) == 2


def test_a_reshuffle_holds_the_discards():
    events = list(bot_game("paper-safari", rules=THIN).events)
    place = [*map(type, events)].index(safari.Reshuffled)
    stacked = attrs.evolve(events[place], deck=(77, *events[place].deck[1:]))
    assert refused_at(safari.GAME, [*events[:place], stacked]) == place + 1


@pytest.mark.parametrize("name", game_names())
def test_nobody_plays_on_from_half_a_set_up(name):
    match = bot_game(name, max_actions=1)
    state = match.game.from_events(match.events[:1])
    assert error_of(FormatError, match.game.decide, state, match.actions[0]).code == "bad_history"
    assert error_of(FormatError, Match.from_events, name, match.events[:1]).details == {"event": 2}


def test_the_judging_does_not_rest_on_assert():
    script = """
from boardrules import FormatError, Match
from boardrules.games.motley_west import GAME, Flip
*events, lost, last = Match.start(GAME, 3, seed=1).play(Flip(0)).play(Flip(1)).events
try:
    GAME.from_events([*events, last])
except FormatError as error:
    print(error.details["event"])
"""
    assert subprocess.check_output([sys.executable, "-O", "-c", script], text=True) == "3\n"


def test_a_match_comes_back_with_its_names_and_its_plainest_actions():
    match = Match.start(pix.GAME, 4, meta="room").play(pix.StartRound(0, "upper", at=0))
    match = (
        match.play(pix.Build(0, ("#",)), at=5).play(pix.Timeout(30_005)).play(pix.Guess(1, "xyzzy", window=1))
    )
    again = Match.from_events("pix", to_data(match.events), players=list("ABCD"))
    picture = ("#........", *["........."] * 8)
    assert again.actions == (
        pix.StartRound(0, "upper"),
        pix.Build(0, picture, at=5),
        pix.Timeout(),
        pix.Guess(1, "xyzzy"),
    )
    assert (again.events, again.state, again.players, again.meta) == (
        match.events,
        match.state,
        tuple("ABCD"),
        None,
    )
    assert error_of(FormatError, Match.from_events, "pix", match.events, players=["A"]).code == "wrong_length"


def test_a_bad_history_gives_back_its_whole_moves():
    match = bot_game("paper-safari", rules={"turn_limit": 1})
    events, whole = to_data(match.after(4).events), match.after(3)
    for history, code in [
        (events[:-1], "bad_history"),
        ([*events[:-1], events[2]], "bad_history"),
        ([*events[:-1], {"type": "dealt"}], "missing_field"),
    ]:
        error = error_of(FormatError, Match.from_events, safari.GAME, history)
        assert (error.code, error.details["event"], error.match) == (code, len(events), whole)


def test_a_game_in_another_package_needs_only_its_lists():
    game = type("NoRejudging", (HighCard,), {"action_of": None})()
    match = Match.start(game, 2).play(Redraw(0)).play(Keep(1))
    events = list(match.events)
    assert Match.from_events(game, events) == match
    for history, place in [(events[:-1], 5), ([*events[:3], *events[2:]], 4), ([*events, events[-1]], 6)]:
        assert error_of(FormatError, Match.from_events, game, history).details == {"event": place}
    game.from_events([*events, events[-1]])  # Without `Rejudges`, this is still accepted.


def test_one_whose_actions_are_open_ended_must_opt_in():
    class Silent(pix.Pix):
        action_of = None

    events = Match.start("pix", 4).play(pix.StartRound(0, "upper")).play(pix.Build(0, ("#",))).events
    assert error_of(SetupError, Match.from_events, Silent(), events).code == "unsupported"


@pytest.mark.parametrize("deal", [None, {"round-1": [7]}])
def test_a_typed_event_that_holds_floats_gives_whole_numbers(deal):
    match = Match.start(safari.GAME, 2, seed=1, deal=deal).play(safari.Flip(1, 1))
    setup, dealt, flipped = match.events
    dealt = attrs.evolve(dealt, discard=float(dealt.discard))
    history = [setup, dealt, safari.Flipped(1.0, 1.0, float(flipped.card))]
    assert repr([*Match.from_events(safari.GAME, history).events]) == repr([*match.events])
    for first in (setup, attrs.evolve(setup, seed="another")):
        for moves in (0, 1):
            state = safari.from_events([first, *history[1 : 2 + moves]])
            assert repr(safari.view(state, 0)) == repr(match.after(moves).view(0))
