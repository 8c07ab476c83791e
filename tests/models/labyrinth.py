"""Labyrinth, as specs/labyrinth/RULES.md tells it."""

from typing import ClassVar

from tests.models.table import HOST, Model, illegal, malformed, unplayable

COLOURS = ["green", "red", "blue"]


def respell(rows):
    return [row.upper().replace(" ", ".") for row in rows]


def count_chests(rows, keys):
    passable = "ET." + "".join(key[0].upper() for key in keys)
    tiles = {(y, x): tile for y, row in enumerate(rows) for x, tile in enumerate(row) if tile in passable}
    reached = [place for place, tile in tiles.items() if tile == "E"]
    chests = 0
    for y, x in reached:
        for place in ((y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)):
            if place in tiles:
                chests += tiles.pop(place) == "T"
                reached.append(place)
    return chests


def maze_fault(rows, card):
    def at(code, row, column, **details):
        return malformed(code, card=card, row=row, column=column, **details)

    if len(rows) > 2048:
        return at("too_large", 2049, 1, limit=2048)
    for y, row in enumerate(rows, 1):
        if len(row) > 2048:
            return at("too_large", y, 2049, limit=2048)
    if not any(rows):
        return at("empty", 1, 1)
    tiles = [(y, x, tile) for y, row in enumerate(rows, 1) for x, tile in enumerate(row, 1)]
    for y, x, tile in tiles:
        if tile not in "#. EeTtXxGgRrBb":
            return at("unknown_tile", y, x, tile=tile)
    lengths = [len(row) for row in rows if row]
    width = max(dict.fromkeys(lengths), key=lengths.count)
    for y, row in enumerate(rows, 1):
        if len(row) != width:
            return at("ragged_row", y, min(len(row), width) + 1, length=len(row), width=width)
    entrances = [(y, x) for y, x, tile in tiles if tile in "Ee"]
    if not entrances:
        return at("no_entrance", 1, 1)
    return at("two_entrances", *entrances[1]) if len(entrances) > 1 else None


class Labyrinth(Model):
    name = "labyrinth"
    table_sizes = range(2, 7)
    defaults: ClassVar = {"deck": "standard", "first": 0, "handicaps": None}

    def items(self):
        return list(range(len(self.deck)))

    def check_setup_form(self):
        if self.options["deck"] == "standard":
            return None
        self.fire("LAB-1.2", "LAB-1.4")
        if sum(len(row) for rows in self.deck for row in rows) > 10**6:
            return malformed("too_large", limit=10**6)
        return next(filter(None, (maze_fault(rows, card) for card, rows in enumerate(self.deck, 1))), None)

    def check_options(self):
        self.fire("LAB-1.1", "LAB-1.5")
        if self.options["first"] not in range(self.n):
            return unplayable("bad_option", option="first")
        if self.options["handicaps"] is not None and len(self.options["handicaps"]) != self.n:
            return unplayable("bad_option", option="handicaps")
        if len(self.deck) < 4 * self.n + 1:
            return unplayable("deck_too_small", size=len(self.deck), needed=4 * self.n + 1)
        return None

    def begin(self):
        self.fire("LAB-2.1", "LAB-2.2")
        self.fire("LAB-1.3", when=self.options["deck"] == "standard")
        self.handicaps = self.options["handicaps"] or ["none"] * self.n
        self.fire("LAB-7.2", when="green_key" in self.handicaps)
        self.stock = self.shuffle(self.items(), "deck")
        self.keys = [["green"] if handicap == "green_key" else [] for handicap in self.handicaps]
        self.cards = [0] * self.n
        self.phase, self.turn, self.hunt = "draw", self.options["first"], 0
        self.maze = self.back = self.taker = self.taker_keys = None
        self.out, self.back_shown = [], False
        self.emit("shuffled", deck=self.stock)

    def judge(self, action):
        seat, hunt = action["seat"], action.get("hunt")
        if action["type"] == "draw":
            if self.phase == "hunt":
                return illegal("hunt_not_over", "LAB-2.4", seat=seat)
            if seat != self.turn:
                return illegal("not_your_turn", "LAB-2.3", seat=seat, turn=self.turn)
        elif hunt not in (None, self.hunt):
            return illegal("stale_hunt", "LAB-4.7", seat=seat, hunt=hunt, current=self.hunt)
        elif self.phase != "hunt":
            return illegal("no_hunt", "LAB-4.1", seat=seat, turn=self.turn)
        elif seat in self.out:
            return illegal("already_out", "LAB-4.4", seat=seat)
        elif action["count"] < 0:
            return illegal("negative_count", "LAB-4.8", seat=seat, count=action["count"])
        return None

    def apply(self, action):
        if action["type"] == "draw":
            self.draw(action["seat"])
        else:
            self.call(action["seat"], action["count"])

    def draw(self, seat):
        self.fire("LAB-2.3", "LAB-2.4", "LAB-3.1", "LAB-3.3", "LAB-3.4")
        self.maze = respell(self.deck[self.stock.pop(0)])
        self.back = [count_chests(self.maze, COLOURS[:held]) for held in range(4)]
        self.fire("LAB-3.2", when=self.back[0] != self.back[3])
        self.fire("the last card is drawn", when=not self.stock)
        self.phase, self.turn, self.hunt = "hunt", None, self.hunt + 1
        self.out, self.back_shown, self.taker, self.taker_keys = [], False, None, None
        self.emit("drew", seat=seat, hunt=self.hunt, maze=self.maze)

    def answer(self, seat):
        return self.back[len(self.keys[seat])]

    def chests(self):
        return "".join(self.maze or []).count("T")

    def call(self, seat, count):
        self.fire("LAB-4.1", "LAB-4.2")
        self.fire("LAB-4.8", when=count > self.chests())
        right = count == self.answer(seat)
        self.fire("right for other keys only", when=not right and count in self.back)
        self.emit("called", seat=seat, count=count, right=right, solution=self.back)
        if right:
            self.fire("LAB-4.3")
            self.back_shown = True
            self.take(seat, "right_call")
            return
        self.fire("LAB-4.4")
        self.out = sorted([*self.out, seat])
        left = [each for each in range(self.n) if each not in self.out]
        if len(left) == 1:
            self.fire("LAB-4.5", "LAB-4.6")
            self.take(left[0], "last_left")

    def take(self, seat, reason):
        self.taker, self.taker_keys = seat, list(self.keys[seat])
        self.cards[seat] += 1
        key = {2: "green", 3: "red", 4: "blue"}.get(self.cards[seat])
        if key and self.handicaps[seat] == "no_keys":
            self.fire("LAB-7.1")
            key = None
        elif key in self.keys[seat]:
            self.fire("LAB-7.3")
            key = None
        elif key:
            self.fire("LAB-5.1")
            self.keys[seat].append(key)
        self.emit("took", seat=seat, reason=reason, cards=self.cards[seat], key=key)
        self.phase, self.turn = "draw", seat
        if self.cards[seat] == 5:
            self.fire("LAB-6.1", f"a win by {reason}")
            self.phase, self.turn, self.winners = "over", None, [seat]
            self.emit("game_ended", winners=self.winners)

    def plain_actions(self, seat):
        if seat == HOST:
            return []
        self.fire("LAB-8.1")
        calls = [{"type": "call", "seat": seat, "count": count} for count in range(self.chests() + 1)]
        return [{"type": "draw", "seat": seat}, *calls]

    def is_open_ended(self, action):
        return action.get("count", 0) > self.chests()

    def view(self, seat):
        self.fire("LAB-3.5", "LAB-8.2")
        return {
            "seat": seat,
            "phase": self.phase,
            "turn": self.turn,
            "hunt": self.hunt,
            "maze": self.maze,
            "out": self.out,
            "solution": self.back if self.back_shown or seat in self.out else None,
            "taker": self.taker,
            "taker_keys": self.taker_keys,
            "cards": self.cards,
            "keys": self.keys,
            "handicaps": self.handicaps,
            "winners": self.winners,
        }

    def hide(self, event, seat):
        self.fire("LAB-8.3")
        if event["type"] == "shuffled":
            return event | {"deck": None}
        if event["type"] == "called" and not event["right"] and event["seat"] != seat:
            return event | {"solution": None}
        return event

    def scores(self):
        return self.cards

    def audit(self):
        self.fire("LAB-6.2")
        assert sum(self.cards) + (self.phase == "hunt") + len(self.stock) == len(self.deck)
        assert self.stock or self.phase != "draw"
        assert all(keys == COLOURS[: len(keys)] for keys in self.keys)
