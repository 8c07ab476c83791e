"""Motley West, played beside its naive model."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardrules.games import motley_west
from tests.models.machine import SideBySide, rule_ids, run
from tests.models.motley_west import MotleyWest, bounty, outlaw, points
from tests.models.table import spec

STANDARD = spec("motley-west/decks/standard.json")


def any_card(dice):
    colours = ["red", "red", "green", "blue"]
    if dice.random() < 0.5:
        return outlaw(dice.choice(colours), dice.choice(colours), dice.random() < 0.4)
    shows, reward = dice.choice(["hat", "scarf", "gun"]), dice.choice([1000, 2000, 5000, 10**14])
    return bounty(shows, None if shows == "gun" else dice.choice(colours), reward)


class Machine(SideBySide):
    model_type = MotleyWest
    moments = (
        *(f"a {shows} bounty {end}" for shows in ("hat", "scarf", "gun") for end in ("holds", "fails")),
        *(f"the game ends on {kind}" for kind in ("flip", "pass", "accuse")),
        "the pool is won",
        "an arrest lets a seat back in",
        "wrong_type",
    )

    def header(self, dice):
        n = dice.choice([3, 3, 3, 4, 5, 6])
        deck = [any_card(dice) for _ in range(dice.choice([n, dice.randint(n, 4 * n), 3 * n]))]
        cards, deck = (STANDARD, "standard") if dice.random() < 0.08 else (deck, deck)
        rules = {
            "deck": deck,
            "first": dice.randrange(n),
            "lost_fame": dice.choice(["pool", "discard"]),
            "last_call": dice.random() < 0.6,
        }
        stacked = {"deal": {"deck": dice.sample(cards, dice.randint(0, n))}} if dice.random() < 0.5 else {}
        return {"players": n, "rules": rules, **stacked}

    def spoilers(self, header, dice):
        n = header["players"]
        rewards = [-1000, 0, 999, 1000, 1001, 1500, 10**14, 10**14 + 1000]
        odd = dice.choice([bounty("gun", "red"), bounty("hat"), bounty("scarf")])
        return [
            {"first": dice.choice([-1, n])},
            {"deck": STANDARD[: dice.choice([0, n - 1, n - 1, n])], "deal": None},
            {"deck": [*STANDARD[:n], bounty("gun", None, dice.choice(rewards))], "deal": None},
            dice.choice([{"deck": [*STANDARD[:n], odd]}, {"deal": {"deck": [odd]}}]),
            {"deck": "standard", "deal": {"deck": [STANDARD[0]] * dice.randint(4, 5)}},
            {"deal": {"deck": [bounty("gun", None, 7000)]}},
        ]

    def move(self, dice):
        model = self.model
        listed = [action for seat in range(model.n) for action in model.legal_actions(seat)]
        action = dice.choices(listed, [self.weight(action) for action in listed])[0]
        if action["type"] == "accuse":
            return action | {"suspects": dice.sample(action["suspects"], 2)}
        if action["type"] != "flip" and dice.random() < 0.5:
            return action | {"window": dice.choice([None, model.window])}
        return action

    def weight(self, action):
        model = self.model
        if action["type"] == "accuse":
            a, b = (model.piles[suspect][-1] for suspect in action["suspects"])
            return 3 if a["type"] != b["type"] else 1
        # One seat is rash, so that it runs out of fame, and is the last to give up.
        rash = action["seat"] == model.options["first"]
        if action["type"] == "flip":
            return 200 if model.options["deck"] == "standard" else 12
        return {"slap": (1, 14), "pass": (8, 1)}[action["type"]][rash]

    def candidates(self, dice):
        model = self.model
        seats = [*dice.sample(self.seats(dice), 2), *([] if model.badge is None else [model.badge])]
        actions = []
        for seat in seats:
            actions += [{"type": kind, "seat": seat} for kind in ("flip", "slap", "pass")]
            for kind in ("slap", "pass"):
                actions.append(
                    {
                        "type": kind,
                        "seat": seat,
                        "window": dice.choice([0, model.window + dice.randint(-1, 1)]),
                    }
                )
            for size in (2, 2, 2, dice.choice([1, 2, 2, 3])):
                suspects = dice.choices([*self.seats(dice), -2], k=size)
                actions.append({"type": "accuse", "seat": seat, "suspects": suspects})
        return actions


@pytest.mark.rules(*rule_ids(MotleyWest))
def test_the_library_plays_like_the_model():
    run(Machine, examples=80)


@pytest.mark.rules("MW-8.1")
@settings(max_examples=50)
@given(st.lists(st.sampled_from(STANDARD)), st.integers(0, 18))
def test_cards_and_fame_add_up_as_in_the_model(cards, fame):
    assert motley_west.score(cards, fame) == points(cards, fame)
