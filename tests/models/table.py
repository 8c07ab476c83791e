"""The base class of the four naive models, with the common rules of specs/core/RULES.md.

A model is an independent implementation of the rules. It is mutable, holds plain JSON, and imports nothing
from the library. In `fired`, it counts each rule that it applies and each rare situation that it meets.
"""

import copy
import json
import marshal
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

SPECS = Path(__file__).parents[2] / "specs"
HOST = "host"


class Fault(NamedTuple):
    type: str
    code: str
    rule: str | None
    details: dict


def illegal(code, rule, /, **details):
    return Fault("illegal_action", code, rule, details)


def unplayable(code, /, **details):
    return Fault("setup_error", code, None, details)


def malformed(code, /, **details):
    return Fault("format_error", code, None, details)


@cache
def spec(path):
    return json.loads((SPECS / path).read_text(encoding="utf-8"))


def clone(data):
    return marshal.loads(marshal.dumps(data))


def holds(items, cards):
    return all(cards.count(card) <= items.count(card) for card in cards)


def seats_with(values, value):
    return [seat for seat, each in enumerate(values) if each == value]


class Model:
    """A game's model supplies `check_options`, `begin`, `judge`, `apply`, `plain_actions` and `view`."""

    # Values that are not part of the position are in slots, so that `vars(model)` is exactly the position.
    __slots__ = ("__dict__", "deal", "deck", "events", "fired", "n", "options", "seed", "version")

    def __init__(self, header, fired):
        given = header.get("rules") or {}
        self.options = self.defaults | {name: value for name, value in given.items() if value is not None}
        self.n = header["players"]
        self.seed = str(header["seed"])
        self.version = header.get("rules_version") or 1
        self.deal = header.get("deal") or {}
        self.deck = self.options["deck"]
        if isinstance(self.deck, str):
            self.deck = spec(f"{self.name}/decks/{self.deck_file()}.json")
        self.fired = fired
        self.events = []
        self.winners = []

    def deck_file(self):
        return self.options["deck"]

    def items(self):
        """What the game shuffles."""
        return self.deck

    def fire(self, *names, when=True):
        if when:
            for name in names:
                self.fired[name] += 1

    def emit(self, kind, **fields):
        self.events.append(clone({"type": kind, **fields}))

    def copy(self):
        twin = copy.copy(self)
        twin.__dict__ = clone(vars(self))
        return twin

    def shuffle(self, items, label):
        top, rest = self.deal.get(label, []), list(items)
        for card in top:
            rest.remove(card)
        keys = [sha256(f"{self.seed}\n{label}\n{i}".encode()).digest() for i in range(len(rest))]
        return top + [rest[keys.index(key)] for key in sorted(keys)]

    def check_setup(self):
        if fault := self.check_setup_form():
            return fault
        if self.n not in self.table_sizes:
            least, most = self.table_sizes[0], self.table_sizes[-1]
            return unplayable("player_count", players=self.n, min=least, max=most)
        if fault := self.check_options():
            return fault
        for label in self.deal:
            if not self.uses(label):
                return unplayable("unknown_label", label=label)
        for label, cards in self.deal.items():
            if "reshuffle" not in label and not holds(self.items(), cards):
                return unplayable("missing_card", label=label)
        return None

    def check_setup_form(self):
        return None

    def uses(self, label):
        return label == "deck"

    def start(self):
        """Set up the game, and return the first events."""
        head = {"game": self.name, "rules_version": self.version, "players": self.n, "rules": self.options}
        self.emit("setup", **head, seed=self.seed, deal=self.deal or None)
        self.begin()
        return self.events

    def check(self, action, by=HOST):
        """Why the action cannot be played, or None. It changes nothing."""
        if fault := self.check_form(action):
            return fault
        if by is None:
            return illegal("spectator", "CORE-3.1")
        if by != HOST and "seat" not in action:
            return illegal("host_only", "CORE-3.1")
        if by != HOST and by != action["seat"]:
            return illegal("wrong_sender", "CORE-3.1", by=by, seat=action["seat"])
        if self.winners:
            return illegal("game_over", "CORE-3.3")
        seat = action.get("seat", action.get("guesser", 0))
        if not 0 <= seat < self.n:
            return illegal("no_such_seat", "CORE-1.1", seat=seat)
        return self.judge(action)

    def check_form(self, action):
        return None

    def stamp(self, action, by, at):
        """The action with the host's time on it. A game without a clock ignores that."""
        return action

    def play(self, action):
        """Play an action that `check` has accepted, and return its events."""
        self.events = []
        self.apply(action)
        return self.events

    def legal_actions(self, seat):
        # An action is listed even if it will fail because the stacked reshuffle lacks a card (CORE-4.4).
        return [
            action
            for action in self.plain_actions(seat)
            if (fault := self.check(action)) is None or fault.type == "setup_error"
        ]

    def is_open_ended(self, action):
        """Whether the action may be accepted without being listed."""
        return False

    def open_ended_types(self, seat):
        return []

    def redact(self, event, seat):
        if event["type"] != "setup":
            return self.hide(event, seat)
        deck = event["rules"]["deck"]
        rules = event["rules"] | {"deck": deck if isinstance(deck, str) else []}
        return event | {"seed": None, "deal": None, "rules": rules}

    def deadline(self):
        return None
