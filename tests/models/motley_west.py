"""Motley West, as specs/motley-west/RULES.md tells it."""

from itertools import combinations
from typing import ClassVar

from tests.models.table import HOST, Model, illegal, malformed, seats_with, unplayable


def outlaw(hat, scarf, armed=False):
    return {"type": "outlaw", "hat": hat, "scarf": scarf, "armed": armed}


def bounty(shows, color=None, reward=2000):
    return {"type": "bounty", "shows": shows, "color": color, "reward": reward}


def is_card(card):
    return card["type"] == "outlaw" or (
        card["reward"] in range(1000, 10**14 + 1, 1000)
        and (card["shows"] == "gun") == (card["color"] is None)
    )


def catches(poster, suspect):
    if (poster["type"], suspect["type"]) != ("bounty", "outlaw"):
        return False
    if poster["shows"] == "gun":
        return suspect["armed"]
    return not suspect["armed"] and suspect[poster["shows"]] == poster["color"]


def points(cards, fame=0):
    return sum(card.get("reward", 1000) for card in cards) // 1000 + 2 * fame


class MotleyWest(Model):
    name = "motley-west"
    table_sizes = range(3, 7)
    defaults: ClassVar = {"deck": "standard", "first": 0, "lost_fame": "pool", "last_call": False}

    def check_setup_form(self):
        self.fire("MW-1.2", "MW-1.3")
        cards = self.deck + [card for top in self.deal.values() for card in top]
        return None if all(map(is_card, cards)) else malformed("wrong_type")

    def check_options(self):
        self.fire("MW-1.1", "MW-1.5")
        if self.options["first"] not in range(self.n):
            return unplayable("bad_option", option="first")
        if len(self.deck) < self.n:
            return unplayable("deck_too_small", size=len(self.deck), needed=self.n)
        return None

    def begin(self):
        self.fire("MW-2.1", "MW-2.2", "MW-2.3")
        self.fire("MW-1.4", when=self.options["deck"] == "standard")
        self.left_over, each = self.shuffle(self.deck, "deck"), len(self.deck) // self.n
        self.decks = [[self.left_over.pop(0) for _ in range(each)] for _ in range(self.n)]
        self.piles = [[] for _ in range(self.n)]  # From the bottom up.
        self.taken = [[] for _ in range(self.n)]
        self.fame, self.pool, self.fame_gone = [3] * self.n, 0, 0
        self.turn, self.badge, self.window = self.options["first"], None, 0
        self.out, self.showing = [], []
        self.emit("dealt", decks=self.decks, deck_size=each, left_over=self.left_over)

    def check_form(self, action):
        return malformed("wrong_length") if len(action.get("suspects", "ab")) != 2 else None

    def judge(self, action):
        kind, seat, window = action["type"], action["seat"], action.get("window")
        if window not in (None, self.window):
            return illegal("stale_window", "MW-4.6", seat=seat, window=window, current=self.window)
        if self.badge not in (None, seat):
            return illegal("badge_taken", "MW-4.3", seat=seat, badge=self.badge)
        if kind == "accuse":
            return self.judge_accusation(seat, sorted(action["suspects"]))
        if self.badge == seat:
            return illegal("must_accuse", "MW-4.3", seat=seat)
        if kind == "flip" and self.turn is None:
            return illegal("no_cards_left", "MW-7.2", seat=seat)
        if kind == "flip" and self.turn != seat:
            return illegal("not_your_turn", "MW-3.1", seat=seat, turn=self.turn)
        if kind == "pass" and self.turn is not None:
            return illegal("not_last_call", "MW-7.3", seat=seat)
        if kind != "flip" and seat in self.out:
            return illegal("seat_out", "MW-6.4", seat=seat)
        if kind == "slap" and sum(map(bool, self.piles)) < 2:
            return illegal("too_few_piles", "MW-4.2", seat=seat)
        return None

    def judge_accusation(self, seat, suspects):
        if self.badge is None:
            return illegal("not_slapped", "MW-4.1", seat=seat)
        for suspect in suspects:
            if suspect not in range(self.n):
                return illegal("no_such_suspect", "MW-4.4", suspect=suspect)
        if suspects[0] == suspects[1]:
            return illegal("same_suspect", "MW-4.4", suspect=suspects[0])
        for suspect in suspects:
            if not self.piles[suspect]:
                return illegal("empty_pile", "MW-4.4", suspect=suspect)
        return None

    def apply(self, action):
        kind, seat = action["type"], action["seat"]
        self.fire("MW-3.6", when=self.showing)
        self.showing = []
        if kind == "flip":
            self.flip(seat)
        elif kind == "slap":
            self.fire("MW-4.1")
            self.badge = seat
            self.emit("slapped", seat=seat)
        elif kind == "accuse":
            self.fire("MW-4.5", when=action["suspects"] != sorted(action["suspects"]))
            self.accuse(seat, sorted(action["suspects"]))
        else:
            self.fire("MW-7.3")
            self.out = sorted([*self.out, seat])
            self.emit("passed", seat=seat)
        if self.turn is None and (len(self.out) == self.n or not self.options["last_call"]):
            self.end(kind)

    def flip(self, seat):
        self.fire("MW-3.1", "MW-3.2", "MW-3.5", "MW-4.6")
        self.fire("MW-6.5", when=seat in self.out)
        card = self.decks[seat].pop(0)
        self.piles[seat].append(card)
        self.showing, self.out = [{"seat": seat, "card": card}], []
        self.window += 1
        self.turn = (seat + 1) % self.n if any(self.decks) else None
        self.fire("MW-7.2", when=self.turn is None)
        self.emit("flipped", seat=seat, card=card)

    def accuse(self, seat, suspects):
        a, b = cards = [self.piles[suspect][-1] for suspect in suspects]
        self.note_accusation(seat, suspects, cards)
        self.showing = [{"seat": suspect, "card": self.piles[suspect][-1]} for suspect in suspects]
        self.badge = None
        self.window += 1
        facts = {"seat": seat, "suspects": suspects, "cards": cards}
        if catches(a, b) or catches(b, a):
            self.emit("arrested", **facts, points=points(cards), fame=self.pool)
            self.taken[seat] += [self.piles[suspect].pop() for suspect in suspects]
            self.fire("MW-5.1", "MW-5.4")
            self.fire("MW-5.5", when=any(self.piles[suspect] for suspect in suspects))
            self.fire("the pool is won", when=self.pool)
            self.fire("an arrest lets a seat back in", when=self.out)
            self.fame[seat] += self.pool
            self.pool, self.out = 0, []
            return
        self.fire("MW-6.3")
        penalty = self.options["lost_fame"] if self.fame[seat] else "out"
        self.fire({"pool": "MW-6.1", "discard": "MW-6.2", "out": "MW-6.4"}[penalty])
        if penalty == "out":
            self.out = sorted([*self.out, seat])
        else:
            self.fame[seat] -= 1
            self.pool += penalty == "pool"
            self.fame_gone += penalty == "discard"
        self.emit("arrest_failed", **facts, penalty=penalty)

    def note_accusation(self, seat, suspects, cards):
        self.fire("MW-3.4", "MW-4.3", "MW-4.4")
        self.fire("MW-3.3", when=any(len(self.piles[suspect]) > 1 for suspect in suspects))
        self.fire("MW-4.7", when=seat in suspects)
        poster, suspect = sorted(cards, key=lambda card: card["type"])
        if poster["type"] != suspect["type"]:
            self.fire("MW-5.2", when=suspect["armed"] and suspect.get(poster["shows"], "") == poster["color"])
            self.fire("MW-5.3", when=poster["shows"] == "gun")
            self.fire(f"a {poster['shows']} bounty {'holds' if catches(poster, suspect) else 'fails'}")

    def end(self, kind):
        scores = self.scores()
        self.winners = seats_with(scores, max(scores))
        self.fire("MW-7.1", "MW-8.2", f"the game ends on {kind}")
        self.fire("MW-7.4", when=self.options["last_call"])
        self.fire("MW-8.3", when=len(self.winners) > 1)
        self.emit("game_ended", scores=scores, winners=self.winners)

    def plain_actions(self, seat):
        if seat == HOST:
            return []
        self.fire("MW-9.1")
        flip, slap, pass_ = ({"type": kind, "seat": seat} for kind in ("flip", "slap", "pass"))
        pairs = combinations(range(self.n), 2)
        return [flip, slap, *({"type": "accuse", "seat": seat, "suspects": [*two]} for two in pairs), pass_]

    def phase(self):
        if self.winners:
            return "over"
        if self.badge is not None:
            return "accuse"
        return "last_call" if self.turn is None else "play"

    def view(self, seat):
        self.fire("MW-9.2")
        return {
            "seat": seat,
            "phase": self.phase(),
            "turn": self.turn,
            "window": self.window,
            "badge": self.badge,
            "showing": self.showing,
            "deck_sizes": [len(deck) for deck in self.decks],
            "pile_sizes": [len(pile) for pile in self.piles],
            "fame": self.fame,
            "pool": self.pool,
            "out": self.out,
            "arrests": [len(cards) // 2 for cards in self.taken],
            "scores": self.scores(),
            "lost_fame": self.options["lost_fame"],
            "last_call": self.options["last_call"],
            "winners": self.winners,
        }

    def hide(self, event, seat):
        self.fire("MW-9.3")
        return event | {"decks": None, "left_over": None} if event["type"] == "dealt" else event

    def scores(self):
        self.fire("MW-8.1")
        return [points(self.taken[seat], self.fame[seat]) for seat in range(self.n)]

    def audit(self):
        self.fire("MW-1.6")
        places = [*self.decks, *self.piles, *self.taken, self.left_over]
        assert sorted(str(card) for place in places for card in place) == sorted(map(str, self.deck))
        assert sum(self.fame) + self.pool + self.fame_gone == 3 * self.n
        assert min(self.fame) >= 0
