"""Paper Safari, played beside its naive model."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardrules.games import paper_safari as safari
from tests.models.machine import SideBySide, rule_ids, run
from tests.models.paper_safari import PaperSafari, add_up
from tests.models.table import spec

NUMBERS = [-2, 0, 1, 3, 7, 10]
WORDS = ["elephant", "tarzan", "wild"]


class Machine(SideBySide):
    model_type = PaperSafari
    moments = (
        *(f"{card} from the {source}" for card in ("elephant", "tarzan") for source in ("deck", "discard")),
        "three wilds",
        "a second reshuffle",
        "a stacked reshuffle",
        "a reshuffle that cannot be stacked",
        "a reshuffle in a later round",
        "a peeked card leaves",
        "Tarzan fills another's grid",
    )

    def header(self, dice):
        n, edition = dice.choice([2, 2, 2, 3, 3, 4, 5]), dice.choice(["basic", "full", "full"])
        kinds = dice.choice([NUMBERS, NUMBERS, [4]])
        if edition == "full":
            kinds = dice.choice([NUMBERS + WORDS * 3, [-2, 10, *WORDS], [1, 5, "wild", "wild"], WORDS[:2]])
        deck = dice.choices(kinds, k=6 * n + dice.choice([2, 3, 3, 4]))
        if dice.random() < 0.15:
            deck = "standard"
        cards = spec(f"paper-safari/decks/{edition}.json") if deck == "standard" else deck
        rules = {
            "edition": edition,
            "deck": deck,
            "first": dice.randrange(n),
            "tokens_to_win": dice.choice([1, 1, 2, 2, 3]),
            "turn_limit": dice.choice([None, None, None, 1, 2, 7, 12]),
        }
        if dice.random() < 0.4:
            return {"players": n, "rules": rules}
        deal = {f"round-{r}": dice.sample(cards, dice.choice([1, 7, len(cards)])) for r in (1, 2, 10)}
        deal |= {f"round-{dice.randint(1, 2)}-reshuffle-{k}": [dice.choice(cards)] for k in (1, 2, 10)}
        if cards.count("wild") >= 3:
            deal["round-1"] = ["wild"] * 3
        return {"players": n, "rules": rules, "deal": deal}

    def spoilers(self, header, dice):
        n = header["players"]
        labels = ["round-0", "round-01", "round-1\n", "round-١", "xround-1", "round-1-reshuffle-0", "deck"]
        return [
            {"first": dice.choice([-1, n])},
            {"tokens_to_win": dice.choice([-1, 0])},
            {"turn_limit": dice.choice([-1, 0])},
            {"deck": [1] * (6 * n + dice.choice([1, 1, 2])), "deal": None},
            {"deck": [1] * (6 * n + 1) + [dice.choice(WORDS)], "deal": None},
            {
                "deck": [1] * (6 * n + 1) + [dice.choice([1, -1]) * (10**15 + dice.randint(0, 1))],
                "deal": None,
            },
            {"deal": {"round-1": [99], dice.choice(labels): []}},
            {"deal": {dice.choice(["round-1", "round-12", "round-1-reshuffle-1"]): [99]}},
            {"deck": "standard", "deal": {"round-2": [0] * dice.randint(4, 5)}},
        ]

    def move(self, dice):
        model = self.model
        listed = [action for seat in range(model.n) for action in model.legal_actions(seat)]
        return dice.choices(listed, [self.weight(action) for action in listed])[0]

    def weight(self, action):
        model = self.model
        if action["type"] != "swap":
            return {"peek": 30, "discard": 10}.get(action["type"], 1 + (action.get("source") == "deck"))
        seat, slot = action["seat"], action["slot"]
        would_fill = [each for each, up in enumerate(model.up) if sum(up) == 5 and not up[slot]]
        if would_fill and model.held == "tarzan" and seat not in would_fill:
            return 500
        # Face-down cards bring the round's end nearer. A contrived match leaves the last one to Tarzan.
        if model.up[seat][slot] or (self.contrived and seat in would_fill and "tarzan" in model.deck):
            return 1
        return 8 + 8 * model.known[seat][slot]

    def candidates(self, dice):
        model = self.model
        seats = [dice.choice(self.seats(dice)), *([] if model.turn is None else [model.turn])]
        return [
            action
            for seat in seats
            for action in (
                *model.plain_actions(seat),
                *[{"type": "discard", "seat": seat}] * 3,
                *(
                    {"type": kind, "seat": seat, "slot": dice.choice([-1, 6])}
                    for kind in ("flip", "peek", "swap")
                ),
            )
        ]


@pytest.mark.rules(*rule_ids(PaperSafari))
def test_the_library_plays_like_the_model():
    run(Machine, examples=100)


@pytest.mark.rules("PS-6.2", "PS-8.1", "PS-8.2", "PS-8.3", "PS-8.4", "PS-8.5")
@settings(max_examples=200)
@given(st.lists(st.sampled_from([*NUMBERS, *WORDS, "wild", "wild"]), min_size=6, max_size=6))
def test_a_grid_adds_up_as_in_the_model(grid):
    assert safari.score(grid, "full") == add_up(grid, "full")
    numbers = [card if card in NUMBERS else 5 for card in grid]
    assert safari.score(numbers, "basic") == add_up(numbers, "basic")
