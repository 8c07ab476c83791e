"""Leaks to plant in the four games. Each is a subclass of its game that gives one secret away."""

import re
import zlib
from collections.abc import Callable
from functools import cache
from random import Random
from typing import NamedTuple, get_args

import attrs

from boardrules import IllegalAction, game_names, get_game
from boardrules.bots import random_action, random_match
from boardrules.games import labyrinth, motley_west
from boardrules.maze import Maze
from boardrules.testing import LawBroken, check_laws
from tests.support import error_of


class Leak(NamedTuple):
    game: str
    name: str
    methods: Callable  # It takes the sound game, and gives the methods to override.
    words: str  # A pattern for the report, after the viewer's name.
    viewer: str = r"Seat \d|A spectator"

    def __str__(self):
        return f"{self.game}: {self.name}"

    def planted(self):
        sound = get_game(self.game)

        def first_state(self, setup):
            self.has_custom_deck = not isinstance(setup.rules.deck, str)
            return sound.first_state(setup)

        return type("Leaky", (type(sound),), {"first_state": first_state, **self.methods(sound)})()

    def assert_caught(self, seed):
        """`no_leaks` makes the same checks alone as among all the laws, so the others are left out."""
        error = error_of(LawBroken, check_laws, self.planted(), seed=seed, laws=["no_leaks"])
        reason = error.report.verdicts["no_leaks"].reason
        assert re.match(rf"after \d+ actions: ({self.viewer}) .*({self.words})", reason), reason


# Who gets a secret: a test of the game and the seat, and the viewers whom the report may name.
AUDIENCES = {
    "to everyone": (lambda game, seat: True, r"Seat \d|A spectator"),
    "only to spectators": (lambda game, seat: seat is None, "A spectator"),
    "only to seat 1": (lambda game, seat: seat == 1, "Seat 1"),
    "only with a custom deck": (lambda game, seat: game.has_custom_deck, r"Seat \d|A spectator"),
}


@cache
def positions(name):
    """Every position of some random matches."""
    rng, found = Random(0), []
    for _ in range(12):
        match = random_match(get_game(name), rng)
        found.append(match)
        while len(match.actions) < 80 and (action := random_action(match, rng)):
            found.append(match := match.play(action))
    return found


# Secrets in events. The specifications list them.


def secret_event_fields(name):
    """Each type of event and field that the game's table of events hides, and those of CORE-6.4."""
    game = get_game(name)
    classes = {cls.type: cls for cls in get_args(game.event_type)}
    table = (game.specs() / "RULES.md").read_text("utf-8").partition("| Event | Fields | When | Hidden |")[2]
    found = [("setup", "seed"), ("setup", "deal"), ("setup", "rules")]
    for row in table.partition("\n\n")[0].splitlines()[2:]:
        _, event, *_, hidden, _ = row.split("|")
        cls = classes[event.strip(" `")]
        is_whole = "whole event" in hidden
        found += [(cls.type, field) for field in attrs.fields_dict(cls) if is_whole or f"`{field}`" in hidden]
    return found


def in_event(kind, field, is_told=lambda game, seat: True, part=lambda value: value):
    def methods(sound):
        def redact(self, event, seat):
            seen = sound.redact(event, seat)
            if event.type != kind or seen == event or not is_told(self, seat):
                return seen
            return attrs.evolve(seen or event, **{field: part(getattr(event, field))})

        return {"redact": redact}

    return methods


def last_item(items):
    return items[-1:] * len(items)


def length(items):
    return (0,) * len(items)


def lengths(texts):
    return tuple("?" * len(text) for text in texts)


def magnet_count(picture):
    return (str(81 - "".join(picture).count(".")),)


def of_deck(part):
    return lambda rules: rules if isinstance(rules.deck, str) else attrs.evolve(rules, deck=part(rules.deck))


# Leaks of only a part of a field. A length is listed wherever the rules keep it secret.
PARTS = {
    "labyrinth": [
        ("setup", "rules", "its deck's length", of_deck(length)),
        ("shuffled", "deck", "its length", length),
        ("shuffled", "deck", "its last item", last_item),
        ("called", "solution", "its last item", last_item),
        ("called", "solution", "whether keys matter", lambda back: (int(back[0] == back[3]),) * 4),
    ],
    "motley-west": [
        ("setup", "rules", "its deck's length", of_deck(length)),
        ("dealt", "left_over", "its length", length),
        ("dealt", "left_over", "its last item", last_item),
        ("dealt", "decks", "the bottom cards", lambda decks: tuple(deck[-1:] for deck in decks)),
    ],
    "paper-safari": [
        ("dealt", "grids", "its last item", last_item),
        ("dealt", "deck", "its last item", last_item),
        ("dealt", "deck", "its cards in no order", lambda deck: tuple(sorted(deck, key=str))),
        ("reshuffled", "deck", "its last item", last_item),
        ("drew", "card", "whether it is a 10", lambda card: int(card == 10)),
        ("peeked", "card", "whether it is a 10", lambda card: int(card == 10)),
    ],
    "pix": [
        ("setup", "rules", "its deck's length", of_deck(length)),
        ("shuffled", "cards", "its last item", last_item),
        ("round_started", "subjects", "their lengths", lengths),
        ("round_started", "hints", "their lengths", lengths),
        ("drafted", "picture", "its number of magnets", magnet_count),
        ("built", "picture", "its number of magnets", magnet_count),
    ],
}


def event_leaks(name):
    for kind, field in secret_event_fields(name):
        words = rf"its events: in event \d+ \({kind}\), at {field}"
        for audience, (is_told, viewer) in AUDIENCES.items():
            yield Leak(name, f"{kind}.{field} {audience}", in_event(kind, field, is_told), words, viewer)
    for kind, field, what, part in [
        *PARTS[name],
        ("setup", "rules", "one card", of_deck(lambda deck: deck[:1])),
    ]:
        words = rf"its events: in event \d+ \({kind}\), at {field}"
        yield Leak(name, f"of {kind}.{field}, only {what}", in_event(kind, field, part=part), words)


# Secrets in views. A field is secret if it differs between viewers, or when a replay reveals everything.

SECRET_VIEW_FIELDS = {
    "labyrinth": ["solution"],
    "motley-west": ["showing"],
    "paper-safari": ["grids", "held", "peeked"],
    "pix": ["subjects", "hints", "pictures"],
}


def all_views(sound, state):
    return [sound.uncover(state), *(sound.view(state, seat) for seat in (*range(state.players), None))]


def in_view(field, value_of, is_told=lambda game, seat: True):
    def methods(sound):
        def view(self, state, seat):
            seen = sound.view(state, seat)
            return attrs.evolve(seen, **{field: value_of(state, seen)}) if is_told(self, seat) else seen

        return {"view": view}

    return methods


def view_leaks(name):
    for field in SECRET_VIEW_FIELDS[name]:

        def best_informed(state, seen, field=field):
            values = [getattr(view, field) for view in all_views(get_game(name), state)]
            return min(values, key=lambda value: repr(value).count("None"))

        for audience, (is_told, viewer) in AUDIENCES.items():
            methods = in_view(field, best_informed, is_told)
            yield Leak(name, f"view.{field} {audience}", methods, f"its view: at {field}", viewer)


# Secrets in states, which could leak in any way. Each function gives one secret.


def back(state):
    return state.hunt and state.context.deck[state.context.order[state.hunt - 1]].solution


def next_maze(state):
    return [state.context.deck[place].rows for place in state.context.order[state.hunt :][:1]]


STATE_SECRETS = {
    "labyrinth": {
        "the back": back,
        "the next maze": next_maze,
        "the deck's size": lambda state: len(state.context.deck),
    },
    "motley-west": {
        "the next card": lambda state: state.context.order[state.piles.flips :][:1],
        "the top cards": lambda state: [pile[-1:] for pile in state.piles.cards],
        "a card under the top": lambda state: state.piles.cards[0][-2:-1],
        "the first card flipped": lambda state: state.context.order[: min(state.piles.flips, 1)],
        "the deck's size": lambda state: len(state.rules.deck),
    },
    "paper-safari": {
        "the next card": lambda state: state.deck[:1],
        "the bottom card": lambda state: state.deck[-1:],
        "a face-down card": lambda state: state.context.dealt[0][5],
    },
    "pix": {
        "the last card": lambda state: state.context.cards[-1],
        "a card's other side": lambda state: state.round.side == "upper" and state.context.cards[0].lower,
        "the aliases": lambda state: [task.aliases for task in state.round.tasks],
        "a board": lambda state: state.round.boards[0],
        "the deck's size": lambda state: len(state.rules.deck),
    },
}


def bit_of(secret):
    """One bit that depends on a secret. Unlike `hash`, it is the same in every process."""
    return zlib.adler32(repr(secret).encode()) // 2 % 2


def in_order_of_actions(secret_of):
    def methods(sound):
        def legal_actions(self, state, seat):
            return sound.legal_actions(state, seat)[:: -1 if bit_of(secret_of(state)) else 1]

        return {"legal_actions": legal_actions}

    return methods


def in_refusals(secret_of):
    def methods(sound):
        def decide(self, state, action):
            try:
                return sound.decide(state, action)
            except IllegalAction as refusal:
                refusal.details["hint"] = bit_of(secret_of(state))
                raise

        return {"decide": decide}

    return methods


def state_leaks(name):
    for what, secret_of in {
        **STATE_SECRETS[name],
        "the seed": lambda state: state.context.chance.seed,
    }.items():
        as_winner = in_view("winners", lambda state, seen, of=secret_of: (*seen.winners, bit_of(of(state))))
        yield Leak(name, f"one bit of {what}, in the view", as_winner, "its view: at winners")
        yield Leak(name, f"one bit of {what}, in refusals", in_refusals(secret_of), "a refusal of .*hint")
        if name != "pix" or what in ("the last card", "the deck's size", "the seed"):
            # Pix lists a seat's actions only between rounds, when the other secrets are no longer kept.
            yield Leak(
                name, f"one bit of {what}, in the order", in_order_of_actions(secret_of), "legal actions"
            )


# Slips that are particular to one game.


def right_answer_first(sound):
    def legal_actions(self, state, seat):
        actions = sound.legal_actions(state, seat)
        return sorted(actions, key=lambda call: type(call) is labyrinth.Call and call.count != back(state)[0])

    return {"legal_actions": legal_actions}


def good_arrests_first(sound):
    def legal_actions(self, state, seat):
        def is_false(action):
            return type(action) is motley_west.Accuse and not sound.is_arrest(
                *(state.piles.cards[suspect][-1] for suspect in action.suspects)
            )

        return sorted(sound.legal_actions(state, seat), key=is_false)

    return {"legal_actions": legal_actions}


def slap_covers_nothing(sound):
    def evolve(self, state, event):
        after = sound.evolve(state, event)
        return attrs.evolve(after, showing=state.showing) if event.type == "slapped" else after

    return {"evolve": evolve}


def back_after_any_take(state, seen):
    return back(state) if seen.taker is not None else seen.solution


def hint_during_the_picture(state, seen):
    return tuple(
        state.round.tasks[team].hint if team == seen.team else hint for team, hint in enumerate(seen.hints)
    )


def boards_of_own_team(state, seen):
    own = [seat for team in seen.teams if seen.seat in team for seat in team]
    return tuple(state.round.boards[seat] if seat in own else each for seat, each in enumerate(seen.pictures))


SLIPS = [
    Leak(
        "labyrinth",
        "the view solves the maze",
        in_view("solution", lambda state, seen: seen.maze and Maze(seen.maze).solutions()),
        "at solution",
    ),
    Leak(
        "labyrinth",
        "the last one left sees the back",
        in_view("solution", back_after_any_take),
        "at solution",
    ),
    Leak("labyrinth", "the right answer is listed first", right_answer_first, "its legal actions"),
    Leak("motley-west", "good arrests are listed first", good_arrests_first, "its legal actions"),
    Leak("motley-west", "a slap covers nothing", slap_covers_nothing, "at showing"),
    Leak("pix", "the hint comes with the picture", in_view("hints", hint_during_the_picture), "at hints"),
    Leak("pix", "a team sees its boards", in_view("pictures", boards_of_own_team), "at pictures"),
]

LEAKS = [
    *(
        leak
        for name in game_names()
        for leaks in (event_leaks, view_leaks, state_leaks)
        for leak in leaks(name)
    ),
    *SLIPS,
]
