"""Pix, played beside its naive model."""

from unicodedata import normalize

import pytest

from tests.models.folding import CHARACTERS, fold
from tests.models.machine import SideBySide, rule_ids, run
from tests.models.pix import SIDES, TIME_LIMIT, Pix, names
from tests.models.table import spec

WORDS = [vector["input"] for vector in spec("pix/folding/vectors.json")]
WORDS = [word for word in WORDS if fold(word) and len(word) < 50 and "\0" not in word]
PLAINER_IN_2 = [vector["input"] for vector in spec("pix/folding/vectors-2.json")]
PLAINER_IN_2 = [word for word in PLAINER_IN_2 if fold(word) != fold(word, 2)]
AWKWARD = [*"aAßİıéđøかがㄱ곰ёЁΣςﬁ①+ .´", *"\u0301\u0323\u0345\u3099\u200b\u1100\u1161\U0001171e\U0001e030"]
EDGES = [
    [
        chr(point)
        for first, last in CHARACTERS[name]
        for point in (first - 1, first, last, last + 1)
        if 0 < point < 0xD800 or 0xDFFF < point < 0x110000
    ]
    for name in ("unassigned", "ignored", "latin", "accents")
]
# Several cost the same, and several are one apart, so that each magnet's price decides an order.
PICTURES = ["#", "##", "###", "####", "#####", "R", "R#", "^", ">#", "v##", "<", "#" * 20 + "R^"]
TOO_MUCH = ["#" * 21, "RR", "^<", ">>v", "#" * 22 + "RR^^", "RRRv>"]
NO_PICTURES = [["#"] * 10, ["#", "." * 10], ["#.r"], ["", " #"], ["V"], ["#X"]]


def any_letter(dice):
    return dice.choice(dice.choice([AWKWARD, AWKWARD, AWKWARD, *EDGES]))


def any_word(dice):
    word = dice.choice(dice.choice([WORDS, PLAINER_IN_2, ["".join(any_letter(dice) for _ in range(3))]]))
    return word if fold(word, 2) else "cat"


def any_side(dice):
    aliases = dice.choice([{}, {"aliases": None}, {"aliases": [any_word(dice), any_word(dice)]}])
    return {"subject": any_word(dice), "hint": dice.choice(["", "?", any_word(dice)]), **aliases}


def scatter(magnets, dice):
    squares = ["."] * 81
    for place, magnet in zip(dice.sample(range(81), len(magnets)), magnets, strict=True):
        squares[place] = magnet
    rows = ["".join(squares[start : start + 9]) for start in range(0, 81, 9)]
    return rows if dice.random() < 0.5 else "/".join(row.rstrip(".") for row in rows).rstrip("/").split("/")


class Machine(SideBySide):
    model_type = Pix
    moments = (
        *("host_only", "unguessable", "wrong_length", "long_row", "unknown_square"),
        *("every magnet is used", "a board is wiped", "all are done", "three unfinished boards"),
        *("a late timeout", "a deadline out of reach", "the longest guess", "a point at a hint"),
        *("a shared win", "a sole win", "right in version 2 alone", "wrong in version 1 alone"),
    )

    def header(self, dice):
        n, rounds = dice.choice([4, 4, 4, 5, 5, 5, 5, 6, 7, 7, 8, 9]), dice.choice([1, 1, 1, 1, 2, 2, None])
        size = n // 2 * (rounds or 4) + dice.choice([0, 2])
        deck = [{side: any_side(dice) for side in SIDES} for _ in range(size)]
        if dice.random() < 0.2:
            deck = dice.choice(["en", "ko", "zh-Hant"])
        timer = dice.choice([1, 2, 10, 30000, 30000, 2**51, TIME_LIMIT - 1])
        top = dice.sample(range(size), dice.choice([0, 1, size]))
        stacked = {"deal": {"deck": top}} if dice.random() < 0.5 else {}
        rules = {"deck": deck, "rounds": rounds, "timer_ms": timer}
        return {"players": n, "rules_version": dice.choice([1, 2]), "rules": rules, **stacked}

    def spoilers(self, header, dice):
        good = {"subject": "cat", "hint": "pet"}
        card = dict.fromkeys(SIDES, good)
        word = dice.choice(["", " ?", "ʻ", "a" * 200, "a" * 201, "a" + " " * 200])
        bad = good | dice.choice([{"subject": word}, {"aliases": ["puss", word]}])
        spoilt = card | dict.fromkeys(dice.choice([SIDES, SIDES[:1], SIDES[1:]]), bad)
        teams = header["players"] // 2
        return [
            {"rounds": dice.choice([-1, 0, 10_000, 10_001])},
            {"timer_ms": dice.choice([-1, 0, TIME_LIMIT])},
            {"deck": [card] * (2 * teams - dice.randint(0, 1)), "rounds": 2, "deal": None},
            {"players": dice.randint(4, 9), "deck": [card], "rounds": None},
            {"deck": [card] * dice.randint(1, teams) + [spoilt] * 2, "rounds": 1, "deal": None},
            {"deck": [card] * teams, "rounds": 1, "deal": {"deck": [dice.choice([-1, teams - 1, teams])]}},
            {"deal": {"deck": [0, 0]}},
        ]

    def move(self, dice):
        model = self.model
        if model.phase == "ready":
            action = {"type": "start_round", "seat": dice.randrange(model.n), "side": dice.choice(SIDES)}
        else:
            action = self.build(dice) if model.phase == "build" else self.guess(dice)
        return action | dice.choice([{}, {"at": self.fair_time(action, dice)}])

    def build(self, dice):
        model = self.model
        # The last team only drafts, and time runs out on it once each of them has a board.
        slow = model.teams[-1] if self.contrived else []
        bare = [seat for seat in slow if not model.boards[seat]]
        if model.finished and not bare and dice.random() < (0.5 if slow or all(model.boards) else 0.1):
            return {"type": "timeout"}
        seat = dice.choice(bare or [seat for seat in range(model.n) if seat not in model.finished])
        done = seat not in slow and dice.random() < 0.7
        wipe = not done and model.boards[seat] and dice.random() < 0.2
        magnets = "" if wipe else dice.choice(PICTURES if dice.random() < 0.7 else ["##", "^"])
        flag = dice.choice([{}, {"done": None}, {"done": True}]) if done else {"done": False}
        return {"type": "build", "seat": seat, "picture": scatter(magnets, dice), **flag}

    def guess(self, dice):
        model = self.model
        if dice.random() < 0.4:
            return {"type": "timeout"}
        seat = dice.choice([seat for seat in range(model.n) if seat not in model.teams[model.team]])
        window = dice.choice([{}, {"window": None}, {"window": model.window}])
        if model.guesses[seat] and dice.random() < 0.6:
            return {"type": "accept", "guesser": seat, **window}
        word = dice.choice(names(model.cards[model.team]))
        cut = dice.randint(0, len(word))
        near = [
            *(
                fold(word),
                fold(word, 2),
                fold(word, 2).upper(),
                word.swapcase(),
                normalize("NFD", word),
                word.ljust(200),
            ),
            *(word + "s", word + "\U0001e030", word[:cut] + any_letter(dice) + word[cut:]),
            *(word + any_letter(dice), any_word(dice), dice.choice(model.cards)["subject"]),
        ]
        return {"type": "guess", "seat": seat, "text": dice.choice(near), **window}

    def fair_time(self, action, dice):
        now, due = self.model.now, self.model.due
        if due is None:
            return now + dice.choice([0, 1, 500])
        if action["type"] == "timeout":
            return min(due + dice.choice([0, 1, 10**6]), TIME_LIMIT)
        return dice.choice([now, min(now + 1, due - 1), min(due, TIME_LIMIT) - 1])

    def host_time(self, action, dice):
        return dice.choice([None, self.fair_time(action, dice)])

    def candidates(self, dice):
        model = self.model
        seat, other = dice.randrange(model.n), dice.choice(self.seats(dice))
        window = {"window": dice.choice([0, model.window - 1, model.window, model.window + 1])}
        build, guess = {"type": "build", "seat": seat}, {"type": "guess", "seat": seat}
        actions = [
            {"type": "timeout"},
            {"type": "start_round", "seat": other, "side": "upper"},
            {"type": "accept", "guesser": other},
            {"type": "accept", "guesser": seat, **window},
            build | {"seat": other, "picture": ["#"]},
            build | {"picture": dice.choice([[], [""], ["..."]]), "done": dice.random() < 0.7},
            build | {"picture": scatter(dice.choice(TOO_MUCH), dice), "done": dice.random() < 0.5},
            build | {"picture": dice.choice(NO_PICTURES)},
            guess | {"seat": other, "text": "dog", **window},
            guess | {"text": dice.choice(["", " !\u200b", any_letter(dice)])},
            guess | {"text": dice.choice("a ") * dice.choice([200, 201, 250])},
        ]
        due = model.due or 0
        times = [-1, 0, model.now - 1, model.now, due - 1, due, due + 1, TIME_LIMIT - 1, TIME_LIMIT]
        timed = [actions[0], actions[0], *dice.sample(actions, 3)]
        return actions + [action | {"at": min(dice.choice(times), 2**53 - 1)} for action in timed]


@pytest.mark.rules(*rule_ids(Pix))
def test_the_library_plays_like_the_model():
    run(Machine, examples=65)
