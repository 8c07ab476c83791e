"""Paper Safari, as specs/paper-safari/RULES.md tells it."""

import re
from collections import Counter
from itertools import product
from typing import ClassVar

from tests.models.table import HOST, Model, holds, illegal, seats_with, unplayable


def worth(card):
    return 10 if card in ("elephant", "tarzan") else card


def choices(grid, slot):
    """The values that a card may count as."""
    if grid[slot] != "wild":
        return [worth(grid[slot])]
    start = slot - slot % 3
    left = [card for card in grid[start:slot] if card != "wild"]
    right = [card for card in grid[slot : start + 3] if card != "wild"]
    return [worth(card) for card in left[-1:] + right[:1]] or [0]


def add_up(grid, edition):
    if edition == "basic":
        return sum(grid)
    return min(
        sum(top + bottom for top, bottom in zip(values[:3], values[3:], strict=True) if top != bottom)
        for values in product(*(choices(grid, slot) for slot in range(6)))
    )


class PaperSafari(Model):
    name = "paper-safari"
    table_sizes = range(2, 6)
    defaults: ClassVar = {
        "edition": "basic",
        "deck": "standard",
        "first": 0,
        "tokens_to_win": 3,
        "turn_limit": None,
    }

    def deck_file(self):
        return self.options["edition"]

    def uses(self, label):
        return re.fullmatch("round-[1-9][0-9]*(-reshuffle-[1-9][0-9]*)?", label) is not None

    def check_options(self):
        self.fire("PS-1.1", "PS-1.4")
        options = self.options
        if options["first"] not in range(self.n):
            return unplayable("bad_option", option="first")
        for name in ("tokens_to_win", "turn_limit"):
            if options[name] is not None and options[name] < 1:
                return unplayable("bad_option", option=name)
        if len(self.deck) < 6 * self.n + 2:
            return unplayable("deck_too_small", size=len(self.deck), needed=6 * self.n + 2)
        for card in self.deck:
            self.fire("PS-1.2", when=isinstance(card, str))
            if options["edition"] == "basic" if isinstance(card, str) else abs(card) > 10**15:
                return unplayable("bad_option", option="deck")
        return None

    def begin(self):
        self.fire("PS-1.3", when=self.options["deck"] == "standard")
        self.round, self.tokens, self.last_round = 0, [0] * self.n, None
        self.deal_round(self.options["first"])

    def deal_round(self, starter):
        self.fire("PS-2.1", "PS-2.2", "PS-2.3", "PS-2.4")
        self.round += 1
        self.stock = self.shuffle(self.deck, f"round-{self.round}")
        self.grids = [[self.stock.pop(0) for _ in range(6)] for _ in range(self.n)]
        self.pile = [self.stock.pop(0)]  # From the bottom up.
        self.up = [[False] * 6 for _ in range(self.n)]
        self.known = [[False] * 6 for _ in range(self.n)]
        self.phase, self.starter, self.turn = "opening", starter, None
        self.held, self.source, self.has_peeked = None, None, False
        self.turns = self.reshuffles = 0
        cards = {"grids": self.grids, "discard": self.pile[0], "deck": self.stock}
        self.emit("dealt", round=self.round, starter=starter, **cards, deck_size=len(self.stock))

    def judge(self, action):
        kind, seat, slot = action["type"], action["seat"], action.get("slot", 0)
        if kind == "flip":
            if self.phase != "opening":
                return illegal("opening_over", "PS-3.1", seat=seat)
            if any(self.up[seat]):
                return illegal("already_flipped", "PS-3.1", seat=seat)
        elif self.phase == "opening":
            return illegal("opening_not_over", "PS-3.2", seat=seat)
        elif seat != self.turn:
            return illegal("not_your_turn", "PS-4.1", seat=seat, turn=self.turn)
        elif kind == "draw" and self.phase == "place":
            return illegal("already_drawn", "PS-4.2", seat=seat)
        elif kind != "draw" and self.phase == "draw":
            return illegal("nothing_drawn", "PS-4.1", seat=seat)
        if slot not in range(6):
            return illegal("no_such_slot", "PS-2.4", slot=slot)
        if kind == "discard" and self.source == "discard" and self.options["edition"] == "full":
            return illegal("must_swap", "PS-9.1", seat=seat)
        if kind == "discard" and self.held == "tarzan":
            return illegal("must_swap_tarzan", "PS-9.5", seat=seat)
        if kind == "peek" and self.held != "elephant":
            return illegal("no_elephant", "PS-9.3", seat=seat)
        if kind == "peek" and self.has_peeked:
            return illegal("already_peeked", "PS-9.4", seat=seat)
        if kind == "peek" and self.up[seat][slot]:
            return illegal("slot_face_up", "PS-9.3", seat=seat, slot=slot)
        if kind == "draw" and action["source"] == "deck" and not self.stock:
            label = self.next_reshuffle()
            if not holds(self.pile[:-1], self.deal.get(label, [])):
                self.fire("a reshuffle that cannot be stacked")
                return unplayable("missing_card", label=label)
        return None

    def next_reshuffle(self):
        return f"round-{self.round}-reshuffle-{self.reshuffles + 1}"

    def apply(self, action):
        fields = {name: value for name, value in action.items() if name != "type"}
        getattr(self, action["type"])(**fields)

    def flip(self, seat, slot):
        self.fire("PS-3.1")
        self.up[seat][slot] = True
        self.emit("flipped", seat=seat, slot=slot, card=self.grids[seat][slot])
        if all(any(row) for row in self.up):
            self.fire("PS-3.2")
            self.phase, self.turn = "draw", self.starter

    def draw(self, seat, source):
        self.fire("PS-4.1")
        if source == "deck" and not self.stock:
            self.fire("PS-5.1", "PS-5.2")
            self.fire("a second reshuffle", when=self.reshuffles and len(set(self.pile[:-1])) > 1)
            self.fire("a stacked reshuffle", when=self.next_reshuffle() in self.deal)
            self.fire("a reshuffle in a later round", when=self.round > 1)
            self.stock, self.pile = self.shuffle(self.pile[:-1], self.next_reshuffle()), self.pile[-1:]
            self.reshuffles += 1
            self.emit("reshuffled", deck=self.stock, deck_size=len(self.stock))
        self.held = self.stock.pop(0) if source == "deck" else self.pile.pop()
        self.phase, self.source = "place", source
        self.fire("PS-9.2", f"{self.held} from the {source}", when=self.held in ("elephant", "tarzan"))
        self.emit("drew", seat=seat, source=source, card=self.held)

    def peek(self, seat, slot):
        self.fire("PS-9.3", "PS-9.4")
        self.has_peeked = self.known[seat][slot] = True
        self.emit("peeked", seat=seat, slot=slot, card=self.grids[seat][slot])

    def discard(self, seat):
        self.fire("PS-4.2")
        self.pile.append(self.held)
        self.emit("discarded", seat=seat, card=self.held)
        self.end_turn()

    def swap(self, seat, slot):
        self.fire("PS-4.2", "PS-4.3")
        if self.held == "tarzan":
            self.fire("PS-9.5", "PS-9.6", "PS-9.7")
            moved = [self.held]
            for step in range(self.n):
                moved.append(self.put((seat + step) % self.n, slot, moved[-1]))
            self.pile.insert(0, moved[-1])
            self.emit("swung", seat=seat, slot=slot, moved=moved[1:])
        else:
            self.pile.append(self.put(seat, slot, self.held))
            self.emit("swapped", seat=seat, slot=slot, card=self.held, discarded=self.pile[-1])
        self.end_turn()

    def put(self, seat, slot, card):
        self.fire("a peeked card leaves", when=self.known[seat][slot])
        old, self.grids[seat][slot] = self.grids[seat][slot], card
        self.up[seat][slot], self.known[seat][slot] = True, False
        return old

    def end_turn(self):
        self.held, self.source, self.has_peeked = None, None, False
        self.turns += 1
        if any(all(row) for row in self.up):
            self.fire("PS-6.1")
            self.fire("Tarzan fills another's grid", when=not all(self.up[self.turn]))
            self.end_round()
        elif self.turns == self.options["turn_limit"]:
            self.fire("PS-6.4")
            self.end_round()
        else:
            self.phase, self.turn = "draw", (self.turn + 1) % self.n

    def end_round(self):
        sums = [self.sum_of(grid) for grid in self.grids]
        lowest = seats_with(sums, min(sums))
        self.fire("PS-6.2")
        self.fire("PS-6.3", when=len(lowest) > 1)
        for seat in lowest:
            self.tokens[seat] += 1
        self.last_round = {"grids": self.grids, "sums": sums, "winners": lowest}
        self.emit("round_ended", round=self.round, **self.last_round)
        self.winners = seats_with(self.tokens, self.options["tokens_to_win"])
        if self.winners:
            self.fire("PS-7.1")
            self.fire("PS-7.2", when=len(self.winners) > 1)
            self.phase, self.turn = "over", None
            self.up, self.known = [[True] * 6] * self.n, [[False] * 6] * self.n
            self.emit("game_ended", winners=self.winners)
        else:
            self.fire("PS-7.3")
            self.deal_round((self.starter + 1) % self.n)

    def sum_of(self, grid):
        if self.options["edition"] == "full":
            columns = list(zip(grid[:3], grid[3:], strict=True))
            self.fire("PS-8.1", when=any(a == b != "wild" for a, b in columns))
            self.fire("PS-8.2", when="elephant" in grid or "tarzan" in grid)
            self.fire("PS-8.3", when=any(a != b and worth(a) == worth(b) for a, b in columns))
            self.fire("PS-8.4", when="wild" in grid)
            self.fire("PS-8.5", when=any(len(set(choices(grid, slot))) > 1 for slot in range(6)))
            self.fire("three wilds", when=["wild"] * 3 in (grid[:3], grid[3:]))
        return add_up(grid, self.options["edition"])

    def plain_actions(self, seat):
        if seat == HOST:
            return []
        self.fire("PS-10.1")
        flips, peeks, swaps = (
            [{"type": kind, "seat": seat, "slot": slot} for slot in range(6)]
            for kind in ("flip", "peek", "swap")
        )
        draws = [{"type": "draw", "seat": seat, "source": source} for source in ("deck", "discard")]
        return [*flips, *draws, *peeks, *swaps, {"type": "discard", "seat": seat}]

    def view(self, seat):
        self.fire("PS-10.2")
        self.fire("PS-4.4", when=self.phase == "place")
        limit = self.options["turn_limit"]
        return {
            "seat": seat,
            "edition": self.options["edition"],
            "tokens_to_win": self.options["tokens_to_win"],
            "round": self.round,
            "phase": self.phase,
            "turn": self.turn,
            "turns_left": None if limit is None else limit - self.turns,
            "grids": [self.masked(each, self.up) for each in range(self.n)],
            "held": self.held if seat == self.turn or self.source == "discard" else None,
            "source": self.source,
            "peeked": [None] * 6 if seat is None else self.masked(seat, self.known),
            "peeked_slots": [[slot for slot in range(6) if row[slot]] for row in self.known],
            "discard": self.pile[-1] if self.pile else None,
            "deck_size": len(self.stock),
            "tokens": self.tokens,
            "last_round": self.last_round,
            "winners": self.winners,
        }

    def masked(self, seat, visible):
        return [self.grids[seat][slot] if visible[seat][slot] else None for slot in range(6)]

    def hide(self, event, seat):
        self.fire("PS-10.3")
        if event["type"] == "dealt":
            return event | {"grids": None, "deck": None}
        if event["type"] == "reshuffled":
            return event | {"deck": None}
        if (event["type"] == "peeked" or event.get("source") == "deck") and event["seat"] != seat:
            return event | {"card": None}
        return event

    def scores(self):
        return self.tokens

    def audit(self):
        self.fire("PS-1.5")
        cards = [card for grid in self.grids for card in grid] + self.stock + self.pile
        assert Counter(cards + [self.held] * (self.phase == "place")) == Counter(self.deck)
