"""Whole games of Labyrinth, by induction.

The invariant holds after the set-up. From any state that meets it, the real reducers answer any action as
`by_the_rules` does, keep the invariant, and lower the rank. Until the end, some action is accepted. So every
game follows these rules and reaches a winner, for any deck and any `cards_to_win`.
"""

from itertools import combinations
from typing import NamedTuple

from crosshair import NoTracing

from boardrules import SetupError
from boardrules.core import Over
from boardrules.games.labyrinth import GAME, Call, Called, Draw, Drew, GameEnded, Took
from boardrules.games.labyrinth._state import Drawing, Hunting
from tests.proofs.induction import Shuffle, Unused, added, every, falls, fixed_if_seat, outcome, same
from tests.proofs.labyrinth import Variant, keys_of
from tests.proofs.proving import integers, played, proof, put

FIRST_STATE = {players: played(GAME, players) for players in range(2, 7)}
CARD = FIRST_STATE[2].context.deck[0]


class Position(NamedTuple):
    """Everything that changes in a game. `seats` holds the seat to draw, the hunters, or the winner."""

    phase: str
    seats: tuple
    hunt: int
    cards: tuple


def phases(players):
    """Every `phase` that a position can have, with its `seats`."""
    seats = range(players)
    hunts = [("hunt", hunters) for size in range(2, players + 1) for hunters in combinations(seats, size)]
    return [*[(phase, (seat,)) for phase in ("draw", "over") for seat in seats], *hunts]


def invariant(position, to_win, deck_size):
    phase, seats, hunt, cards = position
    with NoTracing():
        if (phase, seats) not in phases(len(cards)):
            return False
    winners = seats if phase == "over" else ()
    return every(
        *[n == to_win if seat in winners else (n >= 0) & (n < to_win) for seat, n in enumerate(cards)],
        sum(cards) == (hunt - 1 if phase == "hunt" else hunt),  # LAB-6.2
        deck_size > (to_win - 1) * len(cards),
    )


def rank(position, deck_size):
    return deck_size - position.hunt, len(position.seats) if position.phase == "hunt" else 0


def by_the_rules(position, action, to_win, handicaps, answers):
    """The events and the next position, or the code of the refusal and `None`."""
    (phase, seats, hunt, cards), seat = position, action.seat
    everyone = tuple(range(len(cards)))
    if phase == "over":
        return "game_over", None
    if seat not in everyone:
        return "no_such_seat", None
    if type(action) is Draw:
        if phase == "hunt":
            return "hunt_not_over", None
        if seat not in seats:
            return "not_your_turn", None
        return (Drew(seat, hunt + 1, CARD.rows),), Position("hunt", everyone, hunt + 1, cards)

    if action.hunt is not None and action.hunt != hunt:
        return "stale_hunt", None
    if phase == "draw":
        return "no_hunt", None
    if seat not in seats:
        return "already_out", None
    if action.count < 0:
        return "negative_count", None
    is_right = bool(action.count == answers[len(keys_of(handicaps[seat], cards[seat]))])
    called = Called(seat, action.count, is_right, answers)
    left = (seat,) if is_right else tuple([each for each in seats if each != seat])
    if len(left) > 1:
        return (called,), Position("hunt", left, hunt, cards)

    (taker,) = left
    had, has = (keys_of(handicaps[taker], cards[taker] + more) for more in (0, 1))
    reason = "right_call" if is_right else "last_left"
    took = Took(taker, reason, cards[taker] + 1, None if has == had else has[-1])
    if took.cards >= to_win:
        return (called, took, GameEnded(left)), Position("over", left, hunt, added(cards, taker, 1))
    return (called, took), Position("draw", left, hunt, added(cards, taker, 1))


def state_at(position, handicaps, deck_size, answers):
    """The real state for a position. Any card of the deck that is looked at has these answers."""
    phase, seats, hunt, cards = position
    return put(
        FIRST_STATE[len(cards)],
        context__handicaps=handicaps,
        context__deck=(put(CARD, solution=answers),),
        context__order=Shuffle(deck_size, card=0),
        phase={"draw": Drawing(seats[0]), "hunt": Hunting(), "over": Over(seats)}[phase],
        hunters=seats if phase == "hunt" else Unused(),
        hunt=hunt,
        cards=cards,
    )


def position_of(state):
    phase = {Drawing: "draw", Hunting: "hunt", Over: "over"}[type(state.phase)]
    seats = GAME.active_seats(state) + GAME.winners(state)
    return Position(phase, seats, state.hunt, GAME.scores(state))


def game_to(to_win):
    game = Variant()
    game.cards_to_win = to_win
    return game


def with_the_smallest_deck(game, players, first):
    """The first state of a match with the fewest cards that the set-up accepts."""
    for size in range(1, 100):
        try:
            return played(game, players, rules={"deck": [["E"]] * size, "first": first})
        except SetupError:
            continue
    raise AssertionError("No deck is accepted.")


@proof("LAB-1.5", "LAB-6.2", starts=[(players, to_win) for players in range(2, 7) for to_win in (1, 2, 5)])
def the_invariant_holds_after_the_set_up(start, wrong):
    players, to_win = start
    with NoTracing():
        states = [with_the_smallest_deck(game_to(to_win), players, first) for first in range(players)]
    return all(invariant(position_of(each), to_win, len(each.context.order) - wrong) for each in states)


def moves(*tables):
    """A start for each phase and each kind of action, at tables with these handicaps."""
    kinds = "draw", "call", "call that names a hunt"
    return [(table, *phase, kind) for table in tables for phase in phases(len(table)) for kind in kinds]


# Keys multiply the paths, so larger tables play without them. The keys have their own proofs.
@proof(
    *("LAB-2.1", "LAB-2.3", "LAB-2.4", "LAB-4.1", "LAB-4.2", "LAB-4.3", "LAB-4.4", "LAB-4.5", "LAB-4.7"),
    *("LAB-5.1", "LAB-6.1", "LAB-6.2"),
    starts=moves(("none", "none"), ("green_key", "no_keys"), ("no_keys",) * 3, ("no_keys",) * 4),
    slow_starts=moves(("none",) * 3, ("no_keys",) * 5, ("no_keys",) * 6),
)
def each_move_follows_the_rules_and_brings_the_end_nearer(
    start, wrong, to_win, deck_size, hunt, cards: integers(6), answers: integers(4), seat, count, named
):
    handicaps, phase, seats, kind = start
    before = Position(phase, seats, hunt, cards[: len(handicaps)])
    if not invariant(before, to_win, deck_size):
        return True
    state, seat = state_at(before, handicaps, deck_size, answers), fixed_if_seat(seat, len(handicaps))
    action = Draw(seat) if kind == "draw" else Call(seat, count, None if kind == "call" else named)
    answer, state_after = outcome(game_to(to_win), state, action)
    expected_answer, expected = by_the_rules(before, action, to_win + wrong, handicaps, answers)
    if state_after is None or expected is None:
        return answer == expected_answer
    after = position_of(state_after)
    return answer == expected_answer and every(
        same(after, expected),
        invariant(after, to_win, deck_size),
        falls(rank(before, deck_size), rank(after, deck_size)),
        state_after.context is state.context,
        *[place == after.hunt - 1 for place in state.context.order.read],  # LAB-2.1
    )


@proof("CORE-3.3", starts=[(n, *phase) for n in range(2, 7) for phase in phases(n) if phase[0] != "over"])
def a_move_is_possible_until_the_end(start, wrong, to_win, deck_size, hunt, cards: integers(6)):
    players, phase, seats = start
    position = Position(phase, seats, hunt, cards[:players])
    if not invariant(position, to_win, deck_size):
        return True
    state = state_at(position, ("no_keys",) * players, deck_size, answers=(0, 0, 0, 0))
    action = Draw(seats[0]) if phase == "draw" else Call(seats[0], -wrong)
    return outcome(game_to(to_win), state, action)[1] is not None
