"""Pix's records against brute force.

A walk keeps every real state that suits what one viewer has seen, under every deal and every hidden board. A
next line must be accepted exactly if some move from one of those states shows it.
"""

import json
import random
from collections import defaultdict
from functools import reduce
from itertools import permutations, product

import pytest

from boardrules import IllegalAction, Match, ReplayError, to_data
from boardrules.games import pix
from boardrules.log import Record

pytestmark = pytest.mark.heavy

# The dearest picture is among them, so whatever any hidden board could explain, one of these can.
COSTS = {("#",): 1, ("##",): 2, ("#########", "#########", "##R^"): 26}
BOARDS = {tuple(row.ljust(9, ".") for row in (*rows, *[""] * 9)[:9]): cost for rows, cost in COSTS.items()}
WORDS, HINTS = ("cat", "kit", "dog"), ("pet", "purr")
# Each upper side: its subject, its hint and its aliases. They overlap, so that a clue leaves several cards.
DECKS = [
    ["cat pet kit", "dog pet", "cat purr"],
    ["cat pet kit", "cat pet", "dog pet kit"],
    ["cat pet", "dog purr"],
    ["cat pet kit", "dog pet", "kit purr", "cat pet"],
]


def card(text):
    subject, hint, *aliases = text.split()
    side = {"subject": subject, "hint": hint, "aliases": aliases}
    return {"upper": side, "lower": side}


def actions(players, phase):
    if phase == "build":
        choices = product(range(players), [(), *BOARDS], (True, False))
        return [pix.Timeout(), *(pix.Build(seat, rows, done=done) for seat, rows, done in choices)]
    guesses = [pix.Guess(seat, word) for seat in (0, 1) for word in WORDS]
    return [pix.StartRound(0, "upper"), pix.Timeout(), pix.Accept(0), pix.Accept(1), *guesses]


def moves(states, seat):
    """For each move as the viewer would see it, the real states and events behind it."""
    one = next(iter(states))
    found = defaultdict(list)
    for state, action in product(states, actions(one.players, pix.view(one, None).phase)):
        try:
            events = pix.decide(state, action)
        except IllegalAction:
            continue
        found[json.dumps([to_data(pix.redact(event, seat)) for event in events])].append((state, events))
    return found


def rivals(line, players):
    """Lines that might stand in this one's place."""
    texts = list(product(WORDS, HINTS))
    match line["type"]:
        case "picture_shown" | "hint_given":
            same = {name: line[name] for name in ("window", "team", "deadline")}
            return [{"type": "hint_given", "hint": hint, **same} for hint in HINTS] + [
                {"type": "picture_shown", "artist": artist, "picture": list(rows), "cost": cost, **same}
                for artist, (rows, cost) in product(range(players), BOARDS.items())
            ]
        case "guessed":
            return [line | {"right": not line["right"]}]
        case "turn_ended":
            boards = product([None, *map(list, BOARDS)], repeat=len(line["seats"]))
            return [line | {"pictures": list(each)} for each in boards] + [
                line | {"subject": subject, "hint": hint} for subject, hint in texts
            ]
        case "round_started":
            return [
                line
                | {"subjects": [x and subject for x in line["subjects"]]}
                | {"hints": [x and hint for x in line["hints"]]}
                for subject, hint in texts
            ]
    return []


def line_at_fault(lines, seat):
    try:
        Record.from_events(pix.GAME, lines, seat=seat)
    except ReplayError as error:
        return error.line
    return None


@pytest.mark.parametrize("seed", range(12))
def test_a_line_is_accepted_exactly_if_a_real_match_shows_it(seed):
    rng, deck, players = random.Random(seed), DECKS[seed % 4], 5 if seed % 3 == 0 else 4
    seat = rng.choice([None, *range(players)])
    rules = {"deck": [*map(card, deck)], "rounds": len(deck) // 2}
    deals = permutations(range(len(deck)), 2 * rules["rounds"])
    matches = [Match.start(pix.GAME, players, seed=1, rules=rules, deal={"deck": [*top]}) for top in deals]
    states, verdicts = {match.state for match in matches}, set()
    lines = [to_data(matches[0].events_for(seat)[0]) | {"rules": rules}]
    while found := moves(states, seat):
        seen = {key: json.loads(key) for key in sorted(found)}
        good = [move[: end + 1] for move in seen.values() for end in range(len(move))]
        for start in rng.sample(good, min(len(good), 12)):
            others = rivals(start[-1], players)
            for last in [start[-1], *rng.sample(others, min(len(others), 10))]:
                more = [*start[:-1], last]
                verdicts.add(more in good)
                assert line_at_fault(lines + more, seat) == (None if more in good else len(lines + more)), (
                    more
                )
        # By type first, or the many ways to build would crowd out the timeout that leaves boards unfinished.
        kind = rng.choice(sorted({move[0]["type"] for move in seen.values()}))
        key = rng.choice([key for key, move in seen.items() if move[0]["type"] == kind])
        lines += seen[key]
        states = {reduce(pix.evolve, events, state) for state, events in found[key]}
    assert lines[-1]["type"] == "game_ended"
    assert verdicts == {True, False}
