"""Senders, resends, late requests, and arguments of the wrong kind."""

import json
import pickle
from decimal import Decimal
from random import Random

import attrs
import pytest

import high_card
from boardrules import HOST, LANGUAGES, FormatError, IllegalAction, Match, SetupError, game_names, to_data
from boardrules.games import labyrinth
from boardrules.hosting import Table, TableError
from tests.hosting.tables import (
    count,
    filled,
    new_table,
    pix_building,
    pix_guessing,
    reloaded,
    send,
    west_table,
)
from tests.support import error_of


def refusal(*arguments, **keywords):
    error = error_of(TableError, send, *arguments, **keywords)
    return error.code, error.message


def hunt(bots=None):
    return send(new_table("labyrinth", bots), 0, "draw")


def right_count(table):
    return table.match.play({"type": "call", "seat": 0, "count": 99}).moves[-1].events[0].solution[0]


# Senders


def test_each_moves_meta_tells_when_it_was_made_and_by_whom():
    table = pix_guessing().seat(2, "random:reaction_ms=1000", now=0)
    table = send(table, 1, "guess", text="dog", now=5, id="a")
    table = send(table, HOST, "accept", guesser=1, now=6).seat(2, None, now=6).advance(30_006)
    assert [move.meta for move in table.match.moves[5:]] == [
        {"at": 5, "by": 1, "id": "a"},
        {"at": 6, "by": "owner", "id": None},
        {"at": 30_006},
    ]
    table = new_table("paper-safari", ["heuristic", None], now=50).advance(9_999)
    assert [move.meta for move in table.match.moves] == [{"at": 1_050, "bot": "heuristic"}]


@pytest.mark.parametrize(
    ("sender", "kind", "code"),
    [(HOST, TableError, "seat_only"), (None, IllegalAction, "spectator"), (1, IllegalAction, "wrong_sender")],
)
def test_only_a_seats_own_person_may_act_for_it(sender, kind, code):
    assert error_of(kind, send, new_table("labyrinth"), sender, "draw", seat=0).code == code


def test_a_person_cannot_act_while_a_bot_has_the_seat():
    table = new_table("labyrinth", ["heuristic", None])
    assert refusal(table, 0, "draw") == ("bot_in_seat", "A bot is playing in your seat.")
    assert count(send(table.seat(0, None, now=0), 0, "draw")) == 1


def test_the_team_that_is_up_and_the_owner_may_accept_a_guess():
    table = send(pix_guessing(), 1, "guess", text="kitty")
    for judge in (0, 3, HOST):
        assert send(table, judge, "accept", guesser=1).match.scores == (1, 1, 0, 0)
        assert error_of(IllegalAction, send, table, judge, "accept", guesser=2).code == "no_wrong_guess"
    for guesser in (1, 2):
        assert error_of(IllegalAction, send, table, guesser, "accept", guesser=1).code == "host_only"


def test_a_judge_gains_no_other_right():
    table = pix_guessing()
    assert error_of(IllegalAction, send, table, 0, "guess", seat=1, text="cat").code == "wrong_sender"
    assert error_of(IllegalAction, send, table, 0, "timeout").code == "host_only"


def test_a_client_cannot_choose_the_time():
    table = pix_guessing()
    assert send(table, 1, "guess", text="dog", at=29_999, now=7).match.actions[-1].at == 7
    assert error_of(IllegalAction, send, table, HOST, "timeout", at=30_000, now=7).code == "time_not_up"


def test_a_typed_action_will_do():
    table = new_table("labyrinth")
    assert table.receive(0, labyrinth.Draw(0), now=0, id=None, moves_seen=0) == send(table, 0, "draw")


# Resends


@pytest.mark.parametrize("keep", [lambda table: table, reloaded], ids=["in memory", "loaded"])
def test_a_resend_plays_nothing_and_is_never_too_late(keep):
    table = send(pix_guessing(), 1, "guess", text="dog", now=1, id="a", seen=5)
    table = keep(send(table, 2, "guess", text="cat", now=2, id="a", seen=6))
    assert send(table, 1, "guess", text="dog", at=99, now=3, id="a", seen=5) is table
    assert [table.played(sender, "a") for sender in (0, 1, 2, HOST, None)] == [None, 6, 7, None, None]
    assert table.played(1, "b") is None


def test_a_resend_still_lets_time_pass_and_is_known_after_a_bot_has_taken_the_seat():
    table = send(new_table("labyrinth"), 0, "draw", id="a").seat(0, "heuristic", now=0)
    assert send(table, 0, "draw", id="a", now=60_000) == table.advance(60_000) != table


def test_the_owner_has_ids_of_its_own():
    table = send(pix_guessing(), 1, "guess", text="dog", id="a")
    table = reloaded(send(table, HOST, "accept", guesser=1, id="a"))
    assert (table.played(1, "a"), table.played(HOST, "a")) == (6, 7)
    assert send(table, HOST, "accept", guesser=1, id="a") is table


@pytest.mark.parametrize("other", [{"text": "Dog"}, {"text": "dog", "window": 1}])
def test_an_id_cannot_be_used_for_another_action(other):
    table = send(pix_guessing(), 1, "guess", text="dog", id="")
    error = error_of(TableError, send, table, 1, "guess", id="", **other)
    assert (error.code, error.details) == ("id_reused", {"move": 6})


def test_requests_without_an_id_are_all_played():
    table = send(send(pix_guessing(), 1, "guess", text="dog"), 1, "guess", text="dog")
    assert (count(table), table.played(1, None)) == (7, None)


def test_a_refused_request_does_not_use_up_its_id_nor_does_one_in_another_future():
    table = new_table("labyrinth")
    error_of(IllegalAction, send, table, 0, "call", count=1, id="a")
    assert send(table, 0, "draw", id="a").played(0, "a") == 1
    assert table.played(0, "a") is None


# Late requests


def test_a_call_is_too_late_once_another_player_has_won_the_card():
    table = hunt()
    table = send(table, 1, "call", count=right_count(table), seen=1)
    assert refusal(table, 0, "call", count=0, seen=1) == ("too_late", "Bo was faster.")
    next_maze = send(table, 1, "draw")
    assert refusal(next_maze, 0, "call", count=0, seen=1) == ("too_late", "Bo was faster.")
    assert count(send(next_maze, 0, "call", count=0, seen=3)) == 4


def test_a_call_is_in_time_after_another_players_wrong_call():
    assert count(send(send(hunt(), 1, "call", count=99), 0, "call", count=0, hunt=1, seen=1)) == 3


def test_last_turns_swap_is_too_late():
    table = new_table("paper-safari", [None, "heuristic"])
    table = send(send(table, 0, "flip", slot=0), 0, "draw", source="deck", now=10_000)
    old = count(table)
    table = send(send(table, 0, "swap", slot=0, now=10_000), 0, "draw", source="deck", now=20_000)
    assert refusal(table, 0, "swap", slot=1, now=20_000, seen=old) == ("too_late", "You have already moved.")
    assert count(send(table, 0, "swap", slot=1, now=20_000, seen=None)) == count(table) + 1


def test_moves_that_everyone_makes_at_once_do_not_make_each_other_late():
    assert count(send(send(new_table("paper-safari"), 1, "flip", slot=0), 0, "flip", slot=0, seen=0)) == 2
    assert (
        count(send(send(pix_building(), 1, "build", picture=["#"]), 0, "build", picture=["#"], seen=1)) == 3
    )


@pytest.mark.parametrize("window", [2, None])
def test_a_slap_is_too_late_after_a_slap_or_a_flip(window):
    table = west_table()
    assert refusal(send(table, 1, "slap"), 0, "slap", window=window, seen=2) == ("too_late", "Bo was faster.")
    assert refusal(send(table, 2, "flip"), 0, "slap", window=window, seen=2) == ("too_late", "Cy was faster.")


def test_a_pass_is_in_time_after_another_pass():
    table = send(west_table(flips=6, last_call=True), 1, "pass", window=6)
    assert count(send(table, 0, "pass", window=6, seen=6)) == 8


def test_a_guess_is_in_time_until_the_next_picture():
    table = send(pix_guessing(), 2, "guess", text="dog")
    assert send(table, 1, "guess", text="cat", seen=5).match.scores == (1, 1, 0, 0)
    assert refusal(table, 1, "guess", text="cat", seen=5, now=30_000) == ("too_late", "The time ran out.")
    guessed = send(table, 2, "guess", text="cat")
    assert refusal(guessed, 1, "guess", text="cat", seen=5) == ("too_late", "Cy was faster.")


def test_the_second_judge_to_accept_is_too_late():
    table = send(send(pix_guessing(), 1, "guess", text="kitty"), 0, "accept", guesser=1, seen=6)
    assert refusal(table, 0, "accept", guesser=1, seen=6) == ("too_late", "You have already moved.")
    for judge in (3, HOST):
        assert refusal(table, judge, "accept", guesser=1, seen=6)[1] == "Too late: the game has moved on."


def test_a_player_who_returns_is_not_told_that_the_bots_move_was_their_own():
    table = new_table("labyrinth", ["heuristic", None]).seat(0, None, now=2_000)
    assert refusal(table, 0, "draw", seen=0) == ("too_late", "Too late: the game has moved on.")


def test_a_bots_move_that_is_due_comes_before_the_request():
    table = hunt([None, "heuristic"])
    assert count(send(table, 0, "call", count=0, seen=1, now=table.due - 1)) == 2
    error = error_of(TableError, send, table, 0, "call", count=0, seen=1, now=table.due)
    assert (error.code, error.details) == ("too_late", {"move": 2, "seat": 1})


def test_only_the_rules_judge_if_no_move_was_missed():
    for seen in (1, None):
        assert (
            error_of(IllegalAction, send, hunt(), 0, "call", count=0, hunt=7, seen=seen).code == "stale_hunt"
        )
        assert error_of(IllegalAction, send, hunt(), 0, "draw", seen=seen).code == "hunt_not_over"


def test_an_action_that_was_not_yet_on_offer_is_refused():
    assert refusal(hunt(), 1, "call", count=0, seen=0) == ("too_late", "Too late: the game has moved on.")


def test_moves_seen_may_count_moves_that_are_due_but_not_yet_stored():
    table = new_table("paper-safari", [None, "heuristic"])
    assert count(send(table, 0, "flip", slot=0, now=1_000, seen=1)) == 2
    error = error_of(FormatError, send, table, 0, "flip", slot=0, now=1_000, seen=2)
    assert (error.code, error.message) == ("out_of_range", "moves_seen: Expected from 0 to 1, not 2.")


@pytest.mark.parametrize("game", [*game_names(), high_card.GAME], ids=str)
def test_an_old_button_works_exactly_if_one_like_it_has_been_on_every_screen_since(game):
    def kinds(offers):
        return {tuple(map(offer.action.get, ("type", "hunt", "window"))) for offer in offers}

    rng, table, screens, verdicts = Random(1), new_table(game), [], set()
    if game == "motley-west":  # Only a slap or a pass at the last call can outlast another move.
        table = west_table(flips=0, last_call=True)
    senders = [*range(len(table.bots)), HOST]
    while not table.match.is_over and count(table) < 40:
        screens.append({sender: table.offers(sender) for sender in senders})
        for seen in range(max(count(table) - 6, 0), count(table)):
            for sender in senders:
                for offer in screens[seen][sender][:2]:
                    is_good = all(kinds([offer]) <= kinds(screen[sender]) for screen in screens[seen:])
                    try:
                        table.receive(sender, filled(offer), now=0, id=None, moves_seen=seen)
                        code = None
                    except TableError as error:
                        code = error.code
                    assert code == (None if is_good else "too_late")
                    verdicts.add(code)
        sender, offer = rng.choice([(each, offer) for each in senders for offer in screens[-1][each]])
        table = table.receive(sender, filled(offer), now=0, id=None, moves_seen=count(table))
    assert verdicts == ({"too_late"} if game is high_card.GAME else {None, "too_late"})


def test_a_player_is_not_named_if_the_game_keeps_secret_who_moved():
    class Masked(labyrinth.Labyrinth):
        name = "masked"

        def redact(self, event, seat):
            is_hidden = event.type in ("called", "took") and event.seat != seat
            return attrs.evolve(event, seat=None) if is_hidden else super().redact(event, seat)

    table = send(new_table(Masked()), 0, "draw")
    table = send(table, 1, "call", count=right_count(table))
    error = error_of(TableError, send, table, 0, "call", count=0, seen=1)
    assert (error.message, error.details) == ("Too late: the game has moved on.", {"move": 2, "seat": None})


# The table's refusals


def late_call(players):
    table = send(Table.open(Match.start("labyrinth", players), now=0), 0, "draw")
    return error_of(TableError, send, send(table, 1, "call", count=0), 0, "call", count=0, seen=1)


def test_a_refusal_speaks_each_language_even_after_pickling():
    error = pickle.loads(pickle.dumps(late_call(["Ana", "{Bo}"])))
    assert [error.message_in(language) for language in ("en", "ko", "zh-Hant")] == [
        "{Bo} was faster.",
        "{Bo} 님이 더 빨랐습니다.",
        "{Bo} 快了一步。",
    ]
    assert "Player" not in late_call(2).message_in("ko")
    assert error_of(FormatError, error.message_in, "xx").code == "unknown_word"
    assert TableError("mine", "My own words.").message_in("ko") == "My own words."


def test_every_refusal_is_translated():
    drawn = send(new_table("labyrinth", [None, "random"]), 0, "draw", id="a")
    errors = [
        error_of(TableError, send, drawn, 0, "call", count=0, id="a"),
        error_of(TableError, send, drawn, 1, "call", count=0),
        error_of(TableError, send, drawn, HOST, "call", seat=0, count=0),
        error_of(TableError, send, drawn, 0, "call", count=0, seen=0),
        error_of(TableError, send, drawn, 0, "draw", seen=0),
        error_of(TableError, send, pix_guessing(), 1, "guess", text="cat", seen=5, now=30_000),
    ]
    messages = {error.message_in(language) for error in errors for language in LANGUAGES}
    assert len(messages) == len(errors) * len(LANGUAGES)


def test_a_refusal_crosses_a_queue_as_json_and_holds_no_match():
    error = late_call(["Ana", "Bo"])
    assert json.loads(json.dumps(to_data(error))) == {
        "type": "table_error",
        "code": "too_late",
        "message": "Bo was faster.",
        "details": {"move": 2, "seat": 1},
    }
    assert (error.match, isinstance(error, IllegalAction)) == (None, False)


# Arguments

TABLE = new_table("labyrinth")
DRAW = {"type": "draw", "seat": 0}
NOT_NUMBERS = [True, "1", 1.5, float("nan"), float("inf"), [1], 2**53, 10**400]
NOT_TEXTS = [1, True, b"a", ["a"], "\0", "\ud800"]
ARGUMENTS = [
    ("sender", [*NOT_NUMBERS, "owner"], lambda it: TABLE.receive(it, DRAW, now=0, id=None, moves_seen=None)),
    ("sender", NOT_NUMBERS, TABLE.offers),
    ("sender", NOT_NUMBERS, lambda it: TABLE.played(it, "a")),
    ("now", [*NOT_NUMBERS, None], lambda it: send(TABLE, 0, "draw", now=it)),
    ("now", [*NOT_NUMBERS, None], TABLE.advance),
    ("now", [*NOT_NUMBERS, None], lambda it: TABLE.seat(0, "random", now=it)),
    ("now", [*NOT_NUMBERS, None, -1], lambda it: Table.open(TABLE.match, now=it)),
    ("id", [*NOT_TEXTS, "a" * 1_001], lambda it: send(TABLE, 0, "draw", id=it)),
    ("id", NOT_TEXTS, lambda it: TABLE.played(0, it)),
    ("moves_seen", [*NOT_NUMBERS, -1, 1], lambda it: send(TABLE, 0, "draw", seen=it)),
    ("limit", [*NOT_NUMBERS, None, -1], lambda it: TABLE.advance(0, limit=it)),
    ("seat", [*NOT_NUMBERS, None, HOST], lambda it: TABLE.seat(it, "random", now=0)),
    ("bot", [*NOT_TEXTS, Random], lambda it: TABLE.seat(0, it, now=0)),
    ("bots", ["abc", 3, {0: "random"}, [None, None, Random]], lambda it: Table.open(TABLE.match, it, now=0)),
    ("lines", [None, 5], lambda it: Table.load(it, TABLE.seating)),
    ("match", ["labyrinth", None, TABLE], lambda it: Table.open(it, now=0)),
    ("language", ["xx", None, 1], lambda it: TABLE.offers(None, language=it)),
]


@pytest.mark.parametrize(("name", "values", "call"), ARGUMENTS, ids=[name for name, *_ in ARGUMENTS])
def test_an_argument_of_the_wrong_kind_is_refused_by_name(name, values, call):
    for value in values:
        assert error_of(FormatError, call, value).message.startswith(f"{name}: ")


@pytest.mark.parametrize("action", [None, "draw", [], {}, {"type": "x"}, {"type": "draw", "seat": True}])
def test_what_is_not_an_action_is_refused(action):
    error_of(FormatError, TABLE.receive, 0, action, now=0, id=None, moves_seen=None)


@pytest.mark.parametrize("seat", [-1, 3])
def test_a_seat_that_does_not_exist_is_refused(seat):
    for call in (
        lambda: send(TABLE, seat, "draw"),
        lambda: TABLE.offers(seat),
        lambda: TABLE.played(seat, "a"),
        lambda: TABLE.seat(seat, None, now=0),
    ):
        assert error_of(IllegalAction, call).code == "no_such_seat"


def test_a_table_needs_a_bot_or_none_for_each_seat():
    assert error_of(SetupError, Table.open, TABLE.match, [], now=0).code == "bot_count"
    assert error_of(SetupError, Table.open, TABLE.match, ["random"], now=0).message.endswith("items, not 1.")


def test_whole_numbers_of_other_types_will_do():
    table = Table.open(TABLE.match, now=Decimal(1)).seat(1.0, "random", now=2.0)
    table = table.receive(Decimal(0), DRAW, now=Decimal(3), id="a", moves_seen=0.0)
    plain = send(Table.open(TABLE.match, now=1).seat(1, "random", now=2), 0, "draw", now=3, id="a")
    assert (table.seating, repr(table.match.moves[0].meta)) == (
        plain.seating,
        repr(plain.match.moves[0].meta),
    )


@pytest.mark.parametrize("left_out", ["now", "id", "moves_seen"])
def test_a_request_must_give_its_time_its_id_and_the_moves_seen(left_out):
    keywords = {name: None for name in ("now", "id", "moves_seen") if name != left_out}
    with pytest.raises(TypeError, match=left_out):
        TABLE.receive(0, DRAW, **keywords)
