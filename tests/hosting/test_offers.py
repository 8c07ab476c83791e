"""The buttons that a client gets, and the seats that a table waits for."""

import json
from random import Random
from typing import Literal

import attrs
import pytest

import high_card
from boardrules import HOST, Match, game_names, to_data
from boardrules.core import BaseAction
from boardrules.hosting import Offer, Table
from tests.hosting.tables import count, filled, new_table, pix_building, pix_guessing, send, west_table
from tests.support import bot_game


def test_an_offer_has_its_label_and_its_race_filled_in():
    assert west_table().offers(2) == (
        Offer("Flip a card", {"type": "flip", "seat": 2}, ()),
        Offer("Slap the badge", {"type": "slap", "seat": 2, "window": 2}, ()),
    )
    calls = send(new_table("labyrinth"), 0, "draw").offers(1)
    assert calls[1] == Offer("Call 1", {"type": "call", "seat": 1, "count": 1, "hunt": 1}, ())


def test_an_action_that_cannot_be_listed_has_blanks():
    assert pix_building().offers(0) == (Offer("Done", {"type": "build", "seat": 0}, ("picture",)),)
    assert pix_guessing().offers(1) == (Offer("Guess", {"type": "guess", "seat": 1, "window": 1}, ("text",)),)


def test_accept_is_offered_to_the_judges_and_timeout_to_nobody():
    table = pix_guessing()
    assert table.offers(0) == table.offers(HOST) == ()
    table = send(table, 1, "guess", text="kitty")
    for judge in (0, 3, HOST):
        assert [offer.action for offer in table.offers(judge)] == [
            {"type": "accept", "guesser": 1, "window": 1}
        ]
    assert [offer.action["type"] for offer in table.offers(2)] == ["guess"]


def test_nothing_is_offered_to_a_spectator_or_for_a_bots_seat_or_after_the_end():
    table = west_table(bots=[None, None, "random"])
    assert table.offers(None) == table.offers(2) == table.offers(HOST) == ()
    assert west_table(flips=6).offers(0) == ()


def test_labels_are_in_the_readers_language():
    for table in (west_table(), pix_guessing()):
        english, korean = table.offers(2), table.offers(2, language="ko")
        assert [offer.action for offer in english] == [offer.action for offer in korean]
        assert not any(offer.label.isascii() for offer in korean)


def test_changing_an_offer_does_not_change_the_table():
    table = west_table()
    table.offers(0)[0].action.clear()
    assert table.offers(0)[0].action == {"type": "slap", "seat": 0, "window": 2}


@pytest.mark.parametrize("game", [*game_names(), high_card.GAME], ids=str)
def test_every_legal_action_is_offered_and_accepted_and_no_offer_tells_a_secret(game):
    whole, rng = bot_game(game, 4, max_actions=30), Random(0)
    for moves in range(0, len(whole.moves), 3):
        table = Table.open(match := whole.after(moves), now=0)
        for seat in range(len(match.players)):
            offers = table.offers(seat)
            assert offers == Table.open(match.game.twin(match, seat, rng), now=0).offers(seat)
            assert json.loads(json.dumps(to_data(offers))) == to_data(offers)
            own = [offer for offer in offers if "seat" in offer.action]
            assert {offer.action["type"] for offer in own} == set(match.action_types(seat))
            assert sum(not offer.blanks for offer in own) == len(match.legal_actions(seat))
            for offer in offers:
                assert (
                    count(table.receive(seat, filled(offer), now=0, id=None, moves_seen=moves)) == moves + 1
                )


@pytest.mark.parametrize("has_labels", [False, True])
def test_a_game_in_another_package_gets_blanks_of_any_type(has_labels):
    @attrs.frozen
    class PlaceBid(BaseAction):
        seat: int
        amount: int
        suit: Literal["red", "black"]
        note: str = ""

    class Bidding(high_card.HighCard):
        action_type = PlaceBid
        label_action = (lambda self, action, view, names: f"Bid {action.amount}") if has_labels else None

        def legal_actions(self, state, seat):
            return ()

        def action_types(self, state, seat):
            return ("place_bid",)

    offers = Table.open(Match.start(Bidding(), 2), now=0).offers(1)
    assert offers == (Offer("Place bid", {"type": "place_bid", "seat": 1}, ("amount", "suit")),)


def test_motley_west_waits_for_a_flip_an_accusation_and_the_last_call_but_not_for_a_slap():
    table = west_table()
    assert (table.match.active_seats, table.waiting_for) == ((0, 1, 2), (2,))
    assert send(table, 1, "slap").waiting_for == (1,)
    last_call = west_table(flips=6, last_call=True)
    assert (last_call.waiting_for, send(last_call, 1, "pass").waiting_for) == ((0, 1, 2), (0, 2))
    assert west_table(flips=6).waiting_for == ()


def test_pix_waits_for_a_start_and_for_pictures_but_not_for_guesses():
    assert new_table("pix").waiting_for == (0, 1, 2, 3)
    assert send(pix_building(), 1, "build", picture=["#"]).waiting_for == (0, 2, 3)
    assert (pix_guessing().match.active_seats, pix_guessing().waiting_for) == ((1, 2), ())


def test_other_games_wait_for_every_active_seat_even_a_bots():
    assert send(new_table("labyrinth"), 0, "draw").waiting_for == (0, 1, 2)
    assert new_table("paper-safari", [None, "random"]).waiting_for == (0, 1)
    assert new_table(high_card.GAME).waiting_for == (0,)
