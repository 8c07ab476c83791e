"""The conformance cases in a pytest suite of your own. Run it as `pytest examples/test_my_engine.py`.

`MyEngine` stands for an engine that was not written from the specs. It knows the basic edition's moves and
scores, but has its own words for refusals and no events, so only `outcomes` are checked.
"""

from hashlib import sha256

import pytest

from boardrules.conformance import cases, run_case


class MyEngine:
    def __init__(self, players, seed, deal, deck="standard", first=0, tokens_to_win=3, turn_limit=None):
        standard = [number for number in (-2, *range(11)) for _ in range(4)]
        self.cards = standard if deck == "standard" else deck
        self.seed, self.deal, self.goal, self.limit = seed, deal, tokens_to_win, turn_limit
        self.tokens, self.round, self.first = [0] * players, 0, first
        self.next_round()

    def shuffle(self, label, cards):
        top, rest = self.deal.get(label, []), list(cards)
        for card in top:
            rest.remove(card)
        keys = [sha256(f"{self.seed}\n{label}\n{i}".encode()).digest() for i in range(len(rest))]
        return top + [card for _, card in sorted(zip(keys, rest, strict=True))]

    def next_round(self):
        self.turn = (self.first + self.round) % len(self.tokens)
        self.round, self.turns, self.shuffles, self.hand = self.round + 1, 0, 0, None
        self.deck = self.shuffle(f"round-{self.round}", self.cards)
        self.grids = [[self.deck.pop(0) for _ in range(6)] for _ in self.tokens]
        self.pile, self.up = [self.deck.pop(0)], [set() for _ in self.tokens]

    @property
    def winners(self):
        return [seat for seat, tokens in enumerate(self.tokens) if tokens == self.goal]

    def move(self, type, seat, slot=0, source=None):
        if type == "flip" and slot in range(6) and not self.up[seat]:
            self.up[seat].add(slot)
        elif self.winners or not all(self.up) or seat != self.turn or slot not in range(6):
            raise ValueError("not now")
        elif type == "draw" and self.hand is None:
            if source == "deck" and not self.deck:
                self.shuffles += 1
                self.deck = self.shuffle(f"round-{self.round}-reshuffle-{self.shuffles}", self.pile[:-1])
                del self.pile[:-1]
            self.hand = self.deck.pop(0) if source == "deck" else self.pile.pop()
        elif type in ("swap", "discard") and self.hand is not None:
            if type == "swap":
                self.hand, self.grids[seat][slot] = self.grids[seat][slot], self.hand
                self.up[seat].add(slot)
            self.end_turn(seat)
        else:
            raise ValueError("not that")

    def end_turn(self, seat):
        self.pile.append(self.hand)
        self.hand, self.turn, self.turns = None, (seat + 1) % len(self.tokens), self.turns + 1
        if len(self.up[seat]) == 6 or self.turns == self.limit:
            sums = [sum(grid) for grid in self.grids]
            self.tokens = [count + (each == min(sums)) for count, each in zip(self.tokens, sums, strict=True)]
            if not self.winners:
                self.next_round()


class MyPort:
    """A port is any callable that answers the requests of specs/core/PROTOCOL.md."""

    def __call__(self, request):
        if request["op"] == "start":
            header = request["header"]
            self.engine = MyEngine(
                header["players"], header["seed"], header.get("deal", {}), **header.get("rules", {})
            )
        elif request["op"] == "play":
            try:
                self.engine.move(**request["action"])
            except ValueError as error:
                return {"error": str(error)}
        else:
            return {
                "over": bool(self.engine.winners),
                "scores": self.engine.tokens,
                "winners": self.engine.winners,
            }
        return {"ok": True}


def is_basic_play(case):
    return (
        case.id.startswith("paper-safari/")
        and not case.error
        and "edition" not in case.header.get("rules", {})
    )


@pytest.mark.parametrize("case", [case for case in cases("paper-safari") if is_basic_play(case)], ids=str)
def test_my_engine(case):
    run_case(case, MyPort(), checks=["outcomes"])
