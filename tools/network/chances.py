"""The compiled counterpart of `boardrules.games.paper_safari._chances`, which explains the features.

A test holds the features of the two equal. Most functions take `sights`, an array of two `SIGHT`s: what the
seat sees now, and room for what it would see after a move. Seats are listed from it round to the left.
"""

from math import exp, log, sqrt

import numpy as np
from numba import njit

from .rounds import (
    KINDS,
    NO_VALUE,
    PILE,
    TARZAN,
    UNKNOWN,
    VALUES,
    WILD,
    compiled,
    may_discard,
    shuffle,
    six,
    sum_of,
    values_of,
)

FEATURES, UNITS = 58, 40
SHUFFLES = 3  # Of the pool, for a move that ends the round. Each gives as many deals as the pool has cards.

NETWORK = np.dtype(
    [
        ("hidden_weights", np.float32, (FEATURES, UNITS)),
        ("hidden_biases", np.float32, UNITS),
        ("output_weights", np.float32, UNITS),
        ("output_bias", np.float32),
    ]
)
SIGHT = np.dtype(
    [
        ("players", int),
        ("is_full", bool),
        ("known", np.int8, (5, 6)),
        ("face_down", np.int8, (5, 6)),
        ("peeked", np.int8, (5, 6)),
        ("values", np.int8, (5, 6)),
        *[(name, float, 5) for name in ("sum", "highest", "second", "pairing")],
        *[(name, np.int8, 5) for name in ("down", "unknown", "with_unknown")],
        *[(name, np.int8, KINDS) for name in ("pool", "deck")],  # How many there are of each card.
        ("pool_by_value", np.int8, 13),  # From -2 to 10, without wilds.
        *[(name, int) for name in ("pool_size", "deck_size")],
        *[(name, float) for name in ("average", "variance", "deck_average")],
        ("unknown_gains", float, 2),  # What `_gains` gives for an unknown card.
        ("features", np.float32, FEATURES),
        ("deals", int),  # How many of the following sums have been sampled.
        *[(name, np.int8, SHUFFLES * 48) for name in ("own_sums", "lowest_rival_sums")],
    ],
    align=True,
)


@compiled
def look(sight: np.void, round: np.void, seat: int) -> None:
    """Fill in what a seat knows of a round, in its own turn."""
    players, pool, deck = round["players"], sight["pool"], sight["deck"]
    sight["players"], sight["is_full"], sight["deals"] = players, round["is_full"], 0
    pool[:] = deck[:] = sight["pool_by_value"][:] = 0
    for step in range(players):
        owner = (seat + step) % players
        for slot in range(6):
            card, is_down = round["cards"][owner, slot], round["face_down"][owner, slot]
            is_unknown = is_down and not (step == 0 and round["peeked"][owner, slot])
            sight["known"][step, slot] = UNKNOWN if is_unknown else card
            sight["face_down"][step, slot] = is_down
            sight["peeked"][step, slot] = round["peeked"][owner, slot]
            pool[card] += is_unknown
    for card in round["deck"][: round["deck_size"]]:
        (deck if round["is_reshuffled"] else pool)[card] += 1
    if round["deck_size"] == 0:
        for card in round["pile"][: round["pile_size"] - 1]:
            deck[card] += 1
    elif not round["is_reshuffled"]:
        for card in range(KINDS):
            deck[card] = pool[card]
    sight["pool_size"], sight["deck_size"] = pool.sum(), deck.sum()
    sight["average"], sight["deck_average"], sight["variance"] = _average(pool), _average(deck), 0
    for card in range(KINDS):
        sight["variance"] += pool[card] * (VALUES[card] - sight["average"]) ** 2 / sight["pool_size"]
        sight["pool_by_value"][VALUES[card] + 2] += 0 if card == WILD else pool[card]
    for step in range(players):
        _summarise(sight, step)
    _average_gains(sight)


@compiled
def _average(counts: np.ndarray) -> float:
    worth = 0
    for card in range(KINDS):
        worth += counts[card] * VALUES[card]
    return worth / counts.sum()


@compiled
def _summarise(sight: np.void, seat: int) -> None:
    known, is_full, average = six(sight["known"], seat), sight["is_full"], sight["average"]
    values = values_of(known, is_full, average)
    highest = second = down = unknown = with_unknown = saved = 0
    pairing = 0.0
    for slot in range(6):
        value, partner = values[slot], values[(slot + 3) % 6]
        sight["values"][seat, slot] = value
        down += sight["face_down"][seat, slot]
        unknown += known[slot] == UNKNOWN
        if known[slot] >= WILD or (is_full and value == partner):
            continue
        highest, second = max(highest, value), max(second, min(highest, value))
        if is_full:
            copies = sight["pool_by_value"][value + 2]
            pairing += copies * max(0, value + (average if partner == NO_VALUE else partner))
            if partner == NO_VALUE:
                with_unknown += value
                saved += 2 * value * copies
    sight["sum"][seat] = sum_of(values, is_full, average) - saved / sight["pool_size"]
    sight["highest"][seat], sight["second"][seat] = highest, second
    sight["down"][seat], sight["unknown"][seat] = down, unknown
    sight["with_unknown"][seat] = with_unknown
    sight["pairing"][seat] = pairing / sight["pool_size"]


@compiled
def _gains(sight: np.void, card: int) -> tuple[float, float]:
    """What the next player gains by this card: at best, and at best in a face-down slot."""
    value = VALUES[card]
    gain, face_down_gain = max(0, sight["highest"][1] - value), sight["average"] - value
    for slot in range(6 if sight["is_full"] and card != WILD else 0):
        other = (slot + 3) % 6
        partner = sight["values"][1, other]
        if sight["values"][1, slot] == value != partner and sight["known"][1, slot] != WILD:
            by_pair = value + (sight["average"] if partner == NO_VALUE else partner)
            gain = max(gain, by_pair)
            if sight["face_down"][1, other]:
                face_down_gain = max(face_down_gain, by_pair)
    return max(gain, face_down_gain), face_down_gain


@compiled
def _average_gains(sight: np.void) -> None:
    gain = face_down_gain = 0.0
    for card in range(KINDS):
        share, gains = sight["pool"][card] / sight["pool_size"], _gains(sight, card)
        gain, face_down_gain = gain + share * gains[0], face_down_gain + share * gains[1]
    sight["unknown_gains"][0], sight["unknown_gains"][1] = gain, face_down_gain


@compiled
def _describe(sight: np.void, top: int) -> None:
    """Fill in the features of the table after the seat's move, with `top` on the pile."""
    players, sums, down, unknown = sight["players"], sight["sum"], sight["down"], sight["unknown"]
    lowest = nearest = 1
    ahead = 1.0
    for seat in range(1, players):
        if sums[seat] < sums[lowest]:
            lowest = seat
        if (down[seat], sums[seat]) < (down[nearest], sums[nearest]):
            nearest = seat
        spread = sqrt((unknown[seat] + unknown[0]) * sight["variance"] + 0.05)
        ahead *= sigmoid(1.7 * (sums[seat] - sums[0] + 0.5) / spread)
    ahead = min(max(ahead, 0.002), 0.998)
    lead = np.inf
    for seat in range(players):
        if seat != nearest:
            lead = min(lead, sums[seat] - sums[nearest])
    gain, face_down_gain = sight["unknown_gains"][0], sight["unknown_gains"][1]
    if top != UNKNOWN:
        gain, face_down_gain = _gains(sight, top)

    x = sight["features"]
    for index, seat in enumerate((0, 1, lowest, nearest)):
        at = 6 * index
        x[at] = (sums[seat] - (sums[0] if seat else 20)) / 10
        x[at + 1], x[at + 2], x[at + 3] = down[seat] == 1, down[seat] == 2, down[seat] / 5
        x[at + 4], x[at + 5] = sight["highest"][seat] / 10, sight["pairing"][seat] / 2
    x[24], x[25] = (down[0] - unknown[0]) / 2, sight["second"][0] / 10
    x[26], x[27] = log(ahead / (1 - ahead)) / 3, lead / 10
    x[28], x[29] = (players - 2) / 3, players == 2
    x[30], x[31] = (sight["average"] - 4.4) / 2, (sight["deck_average"] - 4.4) / 2
    x[32], x[33] = top == UNKNOWN, gain / 5
    x[34] = sigmoid((sums[0] - sums[1] + face_down_gain) / 3) if down[1] == 1 else 0
    for seat in range(2):
        _describe_columns(sight, seat, 35 + 7 * seat)
    x[49], x[50], x[51] = _peeked_gain(sight) / 5, top == TARZAN, top == WILD
    for index, seat in enumerate((1, lowest, nearest)):
        x[52 + index] = _peeked_cards(sight, seat)
    x[55] = 5 * sight["deck"][TARZAN] / sight["deck_size"]
    x[56] = 10 * sight["deck"][WILD] / sight["deck_size"]
    x[57] = (sums[players - 1] - sums[0]) / 10


@compiled
def _describe_columns(sight: np.void, seat: int, at: int) -> None:
    """Fill in the seven features of a seat's wilds, pairs and columns, from the index `at`."""
    known, values, average = six(sight["known"], seat), six(sight["values"], seat), sight["average"]
    wilds = unknown_wilds = pairs = paired = unknown_columns = 0
    highest = 0.0
    for slot in range(6):
        wilds += known[slot] == WILD
        unknown_wilds += known[slot] == WILD and values[slot] == NO_VALUE
    for column in range(3):
        top, bottom = values[column], values[column + 3]
        unknown_columns += top == bottom == NO_VALUE
        if sight["is_full"] and top == bottom != NO_VALUE:
            pairs, paired = pairs + 1, paired + top
        else:
            total = (average if top == NO_VALUE else top) + (average if bottom == NO_VALUE else bottom)
            highest = max(highest, total)
    x = sight["features"]
    x[at], x[at + 1], x[at + 2], x[at + 3] = wilds, unknown_wilds, pairs / 2, paired / 10
    x[at + 4], x[at + 5], x[at + 6] = sight["with_unknown"][seat] / 10, unknown_columns / 2, highest / 10


@compiled
def _peeked_cards(sight: np.void, seat: int) -> int:
    cards = 0
    for slot in range(6):
        cards += sight["peeked"][seat, slot] * sight["face_down"][seat, slot]
    return cards


@compiled
def _peeked_gain(sight: np.void) -> float:
    gain = 0.0
    for slot in range(6):
        card = sight["known"][0, slot]
        if sight["face_down"][0, slot] and card != UNKNOWN:
            gain += sight["average"] - VALUES[card]
    return gain


@compiled
def sigmoid(x: float) -> float:
    return 1 / (1 + exp(min(-x, 30)))


@njit(cache=True, error_model="numpy", fastmath=True)  # Vector instructions make it four times as fast.
def _predict(sight: np.void, network: np.void) -> float:
    output = network["output_bias"]
    for unit in range(UNITS):
        activation = network["hidden_biases"][unit]
        for feature in range(FEATURES):
            activation += sight["features"][feature] * network["hidden_weights"][feature, unit]
        output += network["output_weights"][unit] * max(activation, np.float32(0))
    return sigmoid(output)


@compiled
def _sample_sums(sight: np.void) -> None:
    """Deal the unknown cards from every rotation of some shuffles of the pool, and add up the grids."""
    pool, known, is_full = np.repeat(np.arange(KINDS), sight["pool"]), sight["known"], sight["is_full"]
    cards = known.copy()
    sight["deals"] = SHUFFLES * len(pool)
    for deal in range(sight["deals"]):
        place, lowest = deal % len(pool), np.inf
        if place == 0:
            shuffle(pool, len(pool))
        for seat in range(sight["players"]):
            for slot in range(6):
                if known[seat, slot] == UNKNOWN:
                    cards[seat, slot], place = pool[place], place + 1 if place + 1 < len(pool) else 0
            worth = sum_of(values_of(six(cards, seat), is_full, 0.0), is_full, 0.0)
            if seat == 0:
                sight["own_sums"][deal] = worth
            else:
                lowest = min(lowest, worth)
        sight["lowest_rival_sums"][deal] = lowest


@compiled
def _ending_chance(now: np.void, after: np.void, swings: bool) -> float:
    """Unless Tarzan moves their cards, the rivals' sums are the same for every option."""
    dealt, won = after if swings else now, 0
    if swings or now["deals"] == 0:
        _sample_sums(dealt)
    for deal in range(dealt["deals"]):
        won += (after["own_sums"][deal] if swings else after["sum"][0]) <= dealt["lowest_rival_sums"][deal]
    return won / dealt["deals"]


@compiled
def chance_after(sights: np.ndarray, network: np.void, card: int, slot: int, top: int) -> float:
    """The chance after a card goes in a slot, while `top` lies on the pile. `sights[1]` gets the features."""
    sights[1] = sights[0]
    after, swings, ends = sights[1], card == TARZAN, False
    for seat in range(0 if slot == PILE else after["players"] if swings else 1):
        card, after["known"][seat, slot] = after["known"][seat, slot], card
        after["face_down"][seat, slot] = False
        _summarise(after, seat)
        ends |= after["down"][seat] == 0
    if ends:
        return _ending_chance(sights[0], after, swings)
    if swings and top == UNKNOWN:
        _average_gains(after)
    _describe(after, top if swings else card)
    return _predict(after, network)


@compiled
def best_slot(
    sights: np.ndarray, network: np.void, card: int, from_pile: bool, top: int
) -> tuple[int, float]:
    """Where a card should go, and the chance then."""
    sight, best, best_chance = sights[0], PILE, -1.0
    for slot in range(7 if may_discard(sight["is_full"], card, from_pile) else 6):
        if _is_worth_trying(sight, slot):
            chance = chance_after(sights, network, card, slot, top)
            if chance > best_chance:
                best, best_chance = slot, chance
    return best, best_chance


@compiled
def _is_worth_trying(sight: np.void, slot: int) -> bool:
    """Without pairs, it is best to replace either a face-down card or the highest face-up card."""
    if sight["is_full"] or slot == PILE:
        return True
    card = sight["known"][0, slot]
    for other in range(6):
        other_card = sight["known"][0, other]
        if (other_card == card and other < slot) or card < other_card < UNKNOWN:
            return False
    return True
