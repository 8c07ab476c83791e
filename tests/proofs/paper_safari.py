"""Paper Safari's sums, winners, tokens, turn limit, rounds, reshuffles and slots."""

from itertools import product

from crosshair import NoTracing, register_patch
from crosshair.util import CrossHairValue

from boardrules.games.paper_safari import GAME, Discard, Draw, Flip, GameEnded, Peek, Rules, Swap
from boardrules.games.paper_safari._rules import shuffle_label
from tests.proofs.induction import same
from tests.proofs.proving import integers, played, proof, put, refusal

FULL = Rules(edition="full")


def drawing(players=2, top=5, **rules):
    """Seat 0 is to draw `top`. Everyone has flipped slot 0, and slot s of seat t holds 10 t + s."""
    deck = [*(10 * seat + slot for seat in range(players) for slot in range(6)), 99, top]
    flips = [Flip(seat, 0) for seat in range(players)]
    return played(GAME, players, *flips, rules={"deck": deck, **rules}, deal={"round-1": deck})


def holding(players=2, top=5, **rules):
    return GAME.reduce(drawing(players, top, **rules), Draw(0, "deck"))


def last_turn(players, **rules):
    """Seat 0's discard will end the round."""
    return holding(players, turn_limit=1, **rules)


def with_grids(state, *grids):
    return put(state, context__dealt=grids, face_up=tuple((grid[0], *[None] * 5) for grid in grids))


def columns(values, wrong=False):
    """PS-8.1. The twin keeps a pair below zero."""
    total = 0
    for column in range(3):
        upper, lower = values[column], values[column + 3]
        total += 0 if upper == lower and not (wrong and upper < 0) else upper + lower
    return total


PHASES = [played(GAME, 2, rules={"deck": [1] * 14}), drawing(), holding()]


@proof("PS-6.2", starts=[last_turn(2, tokens_to_win=1)])
def a_basic_sum_is_that_of_the_six_cards(state, wrong, a, b, c, d, e, f):
    _, ended, _ = GAME.decide(with_grids(state, (a, b, c, d, e, f), (1,) * 6), Discard(0))
    return ended.sums == (columns((a, b, c, d, e, f)) if wrong else a + b + c + d + e + f, 6)


@proof("PS-8.1", starts=[last_turn(2, tokens_to_win=1, edition="full")])
def a_column_of_equal_cards_counts_nothing(state, wrong, a, b, c, d, e, f):
    _, ended, _ = GAME.decide(with_grids(state, (1,) * 6, (a, b, c, d, e, f)), Discard(0))
    return ended.sums == (0, columns((a, b, c, d, e, f), wrong))


@proof("PS-8.2", "PS-8.3", starts=product(["elephant", "tarzan"], range(6)))
def an_elephant_or_tarzan_is_a_ten(start, wrong, a, b, c, d, e):
    (animal, slot), rest = start, (a, b, c, d, e)
    cards, values = ((*rest[:slot], card, *rest[slot:]) for card in (animal, 10 + wrong))
    return GAME.sum_of(cards, FULL) == columns(values)


def row_readings(row):
    """PS-8.4 and PS-8.5, with each place of the wilds spelt out."""
    left, middle, right = row
    match [card == "wild" for card in row]:
        case [True, True, True]:
            return [(0, 0, 0)]
        case [False, True, False]:
            return [(left, left, right), (left, right, right)]
        case [True, False, False]:
            return [(middle, middle, right)]
        case [False, False, True]:
            return [(left, middle, middle)]
        case [False, False, False]:
            return [row]
    (only,) = (card for card in row if card != "wild")
    return [(only, only, only)]


@proof("PS-8.4", "PS-8.5", starts=[wilds for wilds in product([True, False], repeat=6) if any(wilds)])
def wilds_take_the_neighbours_that_give_the_lowest_sum(wilds, wrong, a, b, c, d, e, f):
    cards = tuple(
        "wild" if is_wild else card for is_wild, card in zip(wilds, (a, b, c, d, e, f), strict=True)
    )
    sums = [columns(top + bottom) for top in row_readings(cards[:3]) for bottom in row_readings(cards[3:])]
    return GAME.sum_of(cards, FULL) == (sums[0] if wrong else min(sums))


@proof("PS-6.2", "PS-6.3", starts=[last_turn(n, tokens_to_win=1) for n in range(2, 6)])
def all_who_have_the_lowest_sum_take_a_token(state, wrong, a, b, c, d, e):
    sums = (a, b, c, d, e)[: state.players]
    state = with_grids(state, *((total, 0, 0, 0, 0, 0) for total in sums))
    lowest = [seat for seat, total in enumerate(sums) if all(total <= other for other in sums)]
    lowest, after = lowest[:1] if wrong else lowest, GAME.reduce(state, Discard(0))
    tokens = [int(seat in lowest) for seat in range(len(sums))]
    return list(GAME.winners(after)) == lowest and list(GAME.scores(after)) == tokens


@proof("PS-7.1", "PS-7.2", starts=[with_grids(last_turn(3), (1,) * 6, (2,) * 6, (1,) * 6)])
def the_game_ends_when_a_seat_has_enough_tokens(state, wrong, to_win, first, second, third):
    if not all(0 <= tokens < to_win for tokens in (first, second, third)):
        return True
    state = put(state, context__rules__tokens_to_win=to_win, context__tokens=(first, second, third))
    tokens = first + 1, second, third + 1  # Seats 0 and 2 tie for the round.
    winners = tuple(seat for seat in range(3) if tokens[seat] >= to_win + wrong)
    last = GAME.decide(state, Discard(0))[-1]
    is_right = last == GameEnded(winners) if winners else last.type == "dealt" and last.round == 2
    return is_right and GAME.scores(GAME.reduce(state, Discard(0))) == tokens


TURNS = [
    (holding(tokens_to_win=1), Discard(0)),
    (holding(tokens_to_win=1), Swap(0, 1)),
    (holding(top="tarzan", edition="full", tokens_to_win=1), Swap(0, 1)),
]


@proof("PS-6.4", starts=TURNS)
def a_round_ends_with_the_last_turn_of_its_limit(start, wrong, turns, limit):
    if not 0 <= turns < limit:
        return True
    after = GAME.reduce(put(start[0], turns=turns, context__rules__turn_limit=limit), start[1])
    left, view = limit - turns - 1, GAME.view(after, None)
    return bool(view.winners) if left <= wrong else (view.turns_left, view.turn) == (left, 1)


@proof("PS-6.4", starts=TURNS)
def without_a_limit_no_number_of_turns_ends_a_round(start, wrong, turns):
    ends = len(GAME.decide(put(start[0], turns=turns), start[1])) > 1
    return ends == (wrong and turns > 2**64)


@proof(
    "PS-2.4",
    starts=[
        (played(GAME, 2, rules=drawing().rules, deal={"round-1": drawing().rules.deck}), Flip, "card"),
        (holding(), Swap, "discarded"),
        (holding(top="tarzan", edition="full"), Swap, "moved"),
        (holding(top="elephant", edition="full"), Peek, "card"),
    ],
)
def the_slots_are_0_to_5(start, wrong, slot):
    state, action, field = start
    refused = refusal(GAME, state, action(0, slot))
    if slot < -wrong or slot > 5:
        return refused == ("no_such_slot", "PS-2.4", {"slot": slot})
    if action is Peek and slot == 0:
        return refused[0] == "slot_face_up"
    if refused:
        return False
    (event,) = GAME.decide(state, action(0, slot))
    return getattr(event, field) == ((slot, 10 + slot) if field == "moved" else slot)


@proof(
    "PS-4.1",
    starts=[
        (state, action)
        for n in (2, 5)
        for state, action in [
            (drawing(n), Draw(0, "deck")),
            *(
                (holding(n, "elephant", edition="full"), each)
                for each in (Discard(0), Swap(0, 1), Peek(0, 1))
            ),
        ]
    ],
)
def only_the_seat_whose_turn_it_is_may_play(start, wrong, seat, turn):
    state, action = start
    if not (0 <= seat < state.players and 0 <= turn < state.players):
        return True
    refused = refusal(GAME, put(state, phase__seat=turn), put(action, seat=seat))
    if seat == turn or (wrong and seat > turn):
        return refused is None
    return refused == ("not_your_turn", "PS-4.1", {"seat": seat, "turn": turn})


def label_as_numbers(round, reshuffle=0):
    """CrossHair cannot turn a symbolic integer into text, so such a label stays a pair of numbers."""
    with NoTracing():
        if not isinstance(round, CrossHairValue):
            return shuffle_label(round, reshuffle)
    return round, reshuffle


register_patch(shuffle_label, label_as_numbers)


class Labels:
    """Stands for a game's `Chance`. It notes the label of each shuffle, and leaves the cards in order."""

    def __init__(self):
        self.used = ()

    def shuffle(self, label, cards):
        self.used += (label,)
        return tuple(cards)


# Each move, with what it does: nothing that is counted, a reshuffle, or the end of a turn.
COUNTED = [
    (PHASES[0], Flip(0, 1), None),
    (drawing(), Draw(0, "deck"), None),
    (drawing(), Draw(0, "discard"), None),
    (holding(top="elephant", edition="full"), Peek(0, 1), None),
    (put(drawing(), deck=(), discards=(99, 5)), Draw(0, "deck"), "reshuffle"),
    *((state, action, "turn") for state, action in TURNS),
]


@proof("PS-2.2", "PS-5.2", "PS-6.4", "PS-7.1", "PS-7.3", starts=COUNTED)
def rounds_turns_reshuffles_and_tokens_are_counted(
    start, wrong, round, turns, reshuffles, tokens: integers(2), limit, to_win
):
    (state, action, effect), labels = start, Labels()
    if not (round > 0 and 0 <= turns < limit and reshuffles >= 0 and all(0 <= n < to_win for n in tokens)):
        return True
    state = put(
        state,
        turns=turns,
        context__round=round,
        context__reshuffles=reshuffles,
        context__tokens=tokens,
        context__chance=labels,
        context__rules__turn_limit=limit,
        context__rules__tokens_to_win=to_win,
    )
    after, shuffles = GAME.reduce(state, action), ()
    if effect == "reshuffle":
        reshuffles += 1 + wrong
        shuffles = ((round, reshuffles),)
    if effect == "turn":
        turns += 1
    if turns == limit:
        tokens = tokens[0] + 1, tokens[1]  # Seat 0 has the lower cards.
        if tokens[0] < to_win:
            if after.phase.starter != round % 2:
                return False
            round, turns, reshuffles, shuffles = round + 1, 0, 0, ((round + 1, 0),)
    context, rules = after.context, after.rules
    return same(
        (
            context.round,
            after.turns,
            context.reshuffles,
            context.tokens,
            rules.turn_limit,
            rules.tokens_to_win,
            labels.used,
        ),
        (round, turns, reshuffles, tokens, limit, to_win, shuffles),
    )
