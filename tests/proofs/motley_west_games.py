"""Whole games of Motley West, by induction.

The invariant holds after the set-up. From any state that meets it, the real reducers answer any action as
`by_the_rules` does, keep the invariant, and lower the rank. Until the end, some action is accepted. So no
fame and no card is made or lost, and every game ends, for a deck of any size.

Three things are left open: whether two cards match, what a card is worth, and who wins. A card is represented
by its worth, and a pile by its height and its top card.
"""

from itertools import product
from typing import NamedTuple

from crosshair import NoTracing

from boardrules.core import Over
from boardrules.games.motley_west import GAME, Accuse, Flip, MotleyWest, Pass, Slap
from boardrules.games.motley_west._state import Accusing, LastCall, Piles, Playing, Winnings
from tests.proofs.induction import (
    Seats,
    Shuffle,
    Unused,
    added,
    every,
    falls,
    fixed_if_seat,
    flags_of,
    implies,
    outcome,
    same,
)
from tests.proofs.proving import integers, played, proof, put

FIRST_STATE = {players: played(GAME, players) for players in range(3, 7)}


class AnyCards(MotleyWest):
    name = title = "any cards"

    def __init__(self, is_match):
        self.is_match = is_match

    def is_arrest(self, one, other):
        return self.is_match

    def worth(self, card):
        return card

    def scores(self, state):
        return (0,) * state.players  # Finding the winners would multiply the paths. It has its own proof.


class Pile:
    """Stands for a pile of any height."""

    def __init__(self, height, top):
        self.height, self.top = height, top

    def __len__(self):
        return self.height

    def __bool__(self):
        return bool(self.height > 0)

    def __getitem__(self, place):
        assert self, "The pile is empty."
        assert place in (-1, slice(-1)), "Only the top card may be read or removed."
        return self.top if place == -1 else Pile(self.height - 1, Unused())

    def __add__(self, cards):
        (card,) = cards
        return Pile(self.height + 1, card)


class Options(NamedTuple):
    """Everything that never changes in a game. `supply` is the fame at the start, of all seats together."""

    lost_fame: str
    last_call: bool
    first: int
    dealt: int
    supply: int


class Position(NamedTuple):
    """Everything that changes in a game. Each tuple has one entry for each seat."""

    is_over: bool
    turn: int | None
    badge: int | None
    out: tuple
    heights: tuple
    flips: int
    window: int
    fame: tuple
    pool: int
    arrests: tuple
    points: tuple


def invariant(at, options):
    players, fame = len(at.fame), sum(at.fame) + at.pool
    all_out = every(*at.out)
    conditions = [
        *[count >= 0 for count in (*at.fame, at.pool, *at.heights, *at.arrests)],
        fame == options.supply if options.lost_fame == "pool" else (fame <= options.supply) & (at.pool == 0),
        sum(at.heights) + 2 * sum(at.arrests) == at.flips,  # MW-1.6
    ]
    if at.turn is not None:
        conditions += [at.flips < options.dealt, at.turn == (options.first + at.flips) % players]  # MW-3.4
    else:
        conditions += [at.flips == options.dealt, implies(options.last_call, all_out == at.is_over)]  # MW-7.4
        conditions += [at.is_over or options.last_call]  # MW-7.2
    if at.badge is not None:
        conditions += [at.badge >= 0, at.badge < players, piles_with_cards(at) >= 2]  # MW-4.2
        conditions += [implies(is_out, at.badge != seat) for seat, is_out in enumerate(at.out)]  # MW-6.4
    return every(*conditions)


def piles_with_cards(at):
    return sum([height > 0 for height in at.heights], 0)


def rank(at, options):
    """The five parts are lowered by a flip, a good arrest, lost fame, a seat that goes out, and a slap."""
    seats_in = len(at.out) - sum(at.out, 0)
    return options.dealt - at.flips, sum(at.heights), sum(at.fame), seats_in, int(at.badge is None)


def by_the_rules(at, action, options, tops, is_match):
    """The next position, or the code of the refusal."""
    seat, kind = action.seat, type(action)
    if at.is_over:
        return "game_over"
    if seat not in tuple(range(len(at.fame))):
        return "no_such_seat"
    if kind in (Slap, Pass) and action.window is not None and action.window != at.window:
        return "stale_window"
    if at.badge is not None:
        if seat != at.badge:
            return "badge_taken"
        return after_accusing(at, action, options, tops, is_match) if kind is Accuse else "must_accuse"
    if kind is Accuse:
        return "not_slapped"
    if kind is Flip:
        return after_flipping(at, seat, options)
    if kind is Pass and at.turn is not None:
        return "not_last_call"
    if at.out[seat]:
        return "seat_out"
    if kind is Pass:
        return after_going_out(at, seat)
    return at._replace(badge=seat) if piles_with_cards(at) >= 2 else "too_few_piles"


def after_flipping(at, seat, options):
    if at.turn is None:
        return "no_cards_left"
    if seat != at.turn:
        return "not_your_turn"
    players = len(at.fame)
    at = at._replace(
        heights=added(at.heights, seat, 1), flips=at.flips + 1, window=at.window + 1, out=(False,) * players
    )
    if at.flips < options.dealt:
        return at._replace(turn=(seat + 1) % players)
    return at._replace(turn=None, is_over=not options.last_call)


def after_accusing(at, accuse, options, tops, is_match):
    seat, (one, other), players = accuse.seat, accuse.suspects, len(at.fame)
    if not every(one >= 0, one < players, other >= 0, other < players):
        return "no_such_suspect"
    if one == other:
        return "same_suspect"
    if (at.heights[one] == 0) | (at.heights[other] == 0):
        return "empty_pile"
    at = at._replace(badge=None, window=at.window + 1)
    if is_match:
        return at._replace(
            out=(False,) * players,
            heights=added(added(at.heights, one, -1), other, -1),
            fame=added(at.fame, seat, at.pool),
            pool=0,
            arrests=added(at.arrests, seat, 1),
            points=added(at.points, seat, tops[one] + tops[other]),
        )
    if at.fame[seat] == 0:
        return after_going_out(at, seat)
    return at._replace(fame=added(at.fame, seat, -1), pool=at.pool + (options.lost_fame == "pool"))


def after_going_out(at, seat):
    out = tuple([each == seat or is_out for each, is_out in enumerate(at.out)])
    return at._replace(out=out, is_over=at.turn is None and every(*out))


def state_at(at, options, tops):
    """The real state for a position."""
    phase = LastCall() if at.turn is None else Playing(at.turn)
    piles = tuple([Pile(height, top) for height, top in zip(at.heights, tops, strict=False)])
    return put(
        FIRST_STATE[len(piles)],
        context__rules__lost_fame=options.lost_fame,
        context__rules__last_call=options.last_call,
        context__rules__first=options.first,
        context__order=Shuffle(options.dealt, card="the next card"),
        phase=Over(Unused()) if at.is_over else phase if at.badge is None else Accusing(at.badge, phase),
        piles=Piles(piles, Seats([height > 0 for height in at.heights]), at.flips),
        winnings=Winnings(at.fame, at.pool, at.arrests, at.points),
        window=at.window,
        out=Seats(at.out),
        showing=Unused(),
    )


def position_of(state):
    phase, piles, won = state.phase, state.piles, state.winnings
    badge, phase = (phase.badge, phase.paused) if type(phase) is Accusing else (None, phase)
    assert type(phase) in (Playing, LastCall, Over)
    heights = tuple([len(pile) for pile in piles.cards])
    assert same(flags_of(piles.non_empty, state.players), tuple([height > 0 for height in heights]))
    return Position(
        is_over=type(phase) is Over,
        turn=phase.turn if type(phase) is Playing else None,
        badge=badge,
        out=flags_of(state.out, state.players),
        heights=heights,
        flips=piles.flips,
        window=state.window,
        fame=won.fame,
        pool=won.pool,
        arrests=won.arrests,
        points=won.card_points,
    )


@proof("MW-2.3", starts=product(range(3, 7), ("pool", "discard"), (False, True)))
def the_invariant_holds_after_the_set_up(start, wrong):
    players, lost_fame, last_call = start
    for first in range(players):
        with NoTracing():
            state = played(
                GAME, players, rules={"first": first, "lost_fame": lost_fame, "last_call": last_call}
            )
        options = Options(lost_fame, last_call, first, len(state.context.order), 3 * players + wrong)
        if not invariant(position_of(state), options):
            return False
    return True


BySeat = integers(4)  # No table here has more seats.


class Numbers(NamedTuple):
    """The symbolic numbers of a state. One that stands for a boolean is true if it is above 0."""

    last_call: int
    first: int
    dealt: int
    supply: int
    turn: int
    badge: int
    flips: int
    window: int
    pool: int
    out: BySeat
    heights: BySeat
    tops: BySeat
    fame: BySeat
    arrests: BySeat
    points: BySeat


class Table(NamedTuple):
    """The parts of a position, and the one option, that are not numbers."""

    players: int
    lost_fame: str
    stage: str
    is_accusing: bool

    def options(self, numbers):
        return Options(self.lost_fame, numbers.last_call > 0, numbers.first, numbers.dealt, numbers.supply)

    def position(self, numbers):
        return Position(
            is_over=self.stage == "over",
            turn=numbers.turn if self.stage == "play" else None,
            badge=numbers.badge if self.is_accusing else None,
            out=tuple([number > 0 for number in numbers.out[: self.players]]),
            heights=numbers.heights[: self.players],
            flips=numbers.flips,
            window=numbers.window,
            fame=numbers.fame[: self.players],
            pool=numbers.pool,
            arrests=numbers.arrests[: self.players],
            points=numbers.points[: self.players],
        )


def tables(*sizes):
    stages = [*product(("play", "last call"), (False, True)), ("over", False)]
    return [
        Table(n, lost_fame, *stage) for n in sizes for lost_fame in ("pool", "discard") for stage in stages
    ]


def moves(*sizes):
    """A start for each table and each kind of action. The last item says whether it names a window."""
    kinds = [(Flip, False), (Accuse, False), *product((Slap, Pass), (False, True))]
    return [(table, *kind) for table in tables(*sizes) for kind in kinds]


@proof(
    *("MW-1.6", "MW-3.1", "MW-3.4", "MW-4.2", "MW-4.3", "MW-4.4", "MW-4.6", "MW-5.4", "MW-6.1", "MW-6.2"),
    *("MW-6.4", "MW-7.1", "MW-7.2", "MW-7.3", "MW-7.4"),
    starts=moves(3),
    slow_starts=moves(4),
)
def each_move_follows_the_rules_and_brings_the_end_nearer(
    start, wrong, numbers: Numbers, seat, named, one, other, matching
):
    table, kind, names_a_window = start
    options, before, tops = table.options(numbers), table.position(numbers), numbers.tops
    if not invariant(before, options):
        return True
    state, seat = state_at(before, options, tops), fixed_if_seat(seat, table.players)
    if kind is Accuse:
        if table.is_accusing and seat == before.badge:
            one, other = fixed_if_seat(one, table.players), fixed_if_seat(other, table.players)
        action = Accuse(seat, (one, other))
    else:
        action = kind(seat, named) if names_a_window else kind(seat)
    answer, state_after = outcome(AnyCards(matching > 0), state, action)
    expected = by_the_rules(before, action, options._replace(dealt=options.dealt + wrong), tops, matching > 0)
    if state_after is None:
        return answer == expected
    after = position_of(state_after)
    return every(
        same(after, expected),
        invariant(after, options),
        falls(rank(before, options), rank(after, options)),
        state_after.context is state.context,
        *[place == before.flips for place in state.context.order.read],
    )


@proof(
    "CORE-3.3",
    starts=[table for table in tables(3) if table.stage != "over"],
    slow_starts=[table for table in tables(4) if table.stage != "over"],
)
def a_move_is_possible_until_the_end(table, wrong, numbers: Numbers, matching):
    options, at, tops = table.options(numbers), table.position(numbers), numbers.tops
    if not invariant(at, options):
        return True
    if table.is_accusing:
        suspects = (seat for seat, height in enumerate(at.heights) if height > 0)
        action = Accuse(fixed_if_seat(at.badge, table.players), (next(suspects), next(suspects)))
    elif table.stage == "play":
        action = Flip(fixed_if_seat(at.turn + wrong, table.players))
    else:
        action = Pass(next(seat for seat, is_out in enumerate(at.out) if not is_out))
    return outcome(AnyCards(matching > 0), state_at(at, options, tops), action)[1] is not None
