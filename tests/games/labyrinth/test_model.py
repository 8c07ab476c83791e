"""Labyrinth, played beside its naive model."""

from collections import Counter

import pytest

from tests.models.labyrinth import Labyrinth
from tests.models.machine import SideBySide, rule_ids, run

HANDICAPS = ["none", "no_keys", "green_key"]


def any_maze(dice):
    if dice.random() < 0.3:  # Four different answers.
        return dice.choice([["ETGTRTBT"], ["TbTrTgTeXT"], list("EGTRTBT#T")])
    height, width = dice.randint(1, 5), dice.randint(1, 6)
    tiles = dice.choices("##.... TTTTtXxGgRrBb", k=height * width)
    tiles[dice.randrange(len(tiles))] = dice.choice("Ee")
    return ["".join(tiles[y * width : (y + 1) * width]) for y in range(height)]


class Machine(SideBySide):
    model_type = Labyrinth
    moments = (
        *("a win by right_call", "a win by last_left", "right for other keys only", "the last card is drawn"),
        *("too_large", "empty", "unknown_tile", "ragged_row", "no_entrance", "two_entrances"),
    )

    def header(self, dice):
        n = dice.choice([2, 2, 2, 3, 3, 4, 5, 6])
        deck = [any_maze(dice) for _ in range(4 * n + dice.choice([1, 1, 3]))]
        size, deck = (35, "standard") if dice.random() < 0.15 else (len(deck), deck)
        handicaps = dice.choices(HANDICAPS, k=n) if dice.random() < 0.7 else None
        rules = {"deck": deck, "first": dice.randrange(n), "handicaps": handicaps}
        top = dice.sample(range(size), dice.choice([0, 2, size]))
        return {"players": n, "rules": rules, **({"deal": {"deck": top}} if dice.random() < 0.5 else {})}

    def spoilers(self, header, dice):
        n = header["players"]
        faulty = [
            dice.choice([[], [""], ["", ""]]),
            dice.choice([["E.", ".?"], ["E\t"], ["T", "Ｅ."]]),
            dice.choice([["E.", "..."], ["E", "..", ".."], ["", "E"]]),
            ["..", ".T"],
            dice.choice([["E.", ".e"], ["EEE"]]),
            dice.choice([["E" + "T" * 2048], ["E"] + ["T"] * 2048]),
        ]
        return [
            {"first": dice.choice([-1, n])},
            {"handicaps": ["none"] * dice.choice([0, n - 1, n + 1])},
            {"deck": [["E"]] * (4 * n + dice.choice([0, 0, 1])), "deal": None},
            {"deck": "standard", "deal": {"deck": dice.choice([[-1], [34], [35], [3, 3]])}},
            {"deal": {"deck": [0, 0]}},
            *({"deck": [["E"]] * dice.randint(0, 9) + [rows, ["E"]]} for rows in faulty),
        ]

    def move(self, dice):
        model = self.model
        if model.phase == "draw":
            return {"type": "draw", "seat": model.turn}
        seat = dice.choice([seat for seat in range(model.n) if seat not in model.out])
        count = dice.choice(
            [model.answer(seat), *dice.choices(model.back, k=2), 0, model.chests() + 1, 2**53 - 1]
        )
        if self.contrived:  # Only the player with the fewest cards is right, so every card is needed.
            count = model.answer(seat) + (model.cards[seat] > min(model.cards))
        hunt = dice.choice([{}, {"hunt": None}, {"hunt": model.hunt}])
        return {"type": "call", "seat": seat, "count": count, **hunt}

    def candidates(self, dice):
        hunt, actions = self.model.hunt, []
        for seat in self.seats(dice):
            call = {"type": "call", "seat": seat, "count": dice.randint(-1, 2)}
            actions += [
                {"type": "draw", "seat": seat},
                call,
                call | {"hunt": dice.choice([0, hunt - 1, hunt, hunt + 1])},
            ]
        return actions


@pytest.mark.rules(*rule_ids(Labyrinth))
def test_the_library_plays_like_the_model():
    run(Machine, examples=80)


@pytest.mark.rules("LAB-1.2", "LAB-1.4")
@pytest.mark.parametrize(("last_row", "accepted"), [(904, True), (905, False)])
def test_the_largest_deck_is_judged_as_in_the_model(last_row, accepted):
    deck = [["E"] + ["#"] * 2047, ["E".ljust(2048)], *[["E".ljust(1000)]] * 995, ["E".ljust(last_row)]]
    _, match = Machine(Counter()).start({"players": 2, "seed": 1, "rules": {"deck": deck}, "deal": None})
    assert (match is not None) == accepted
