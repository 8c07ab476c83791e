"""One round of Paper Safari on NumPy records, compiled by Numba, since training plays millions of turns.

It has only the standard decks. A card is its index in `CARDS`.
"""

import numpy as np
from numba import njit

# Without the check for a division by zero, Numba can drop most of its reference counting.
compiled = njit(cache=True, error_model="numpy")

CARDS = (-2, *range(11), "elephant", "tarzan", "wild", None)
ELEPHANT, TARZAN, WILD, UNKNOWN = range(12, 16)
KINDS = UNKNOWN
NO_VALUE = 99  # The value of an unknown card, and of a wild that copies one.
VALUES = np.array([-2, *range(11), 10, 10, 0, NO_VALUE])
BASIC_DECK = np.repeat(np.arange(12), 4)
FULL_DECK = np.repeat(np.arange(KINDS), [4] * 11 + [0, 4, 4, 2])
PILE = 6  # In place of a slot, for a card that is discarded.

ROUND = np.dtype(
    [
        ("players", int),
        ("is_full", bool),
        ("is_reshuffled", bool),
        ("cards", int, (5, 6)),
        ("face_down", np.int8, (5, 6)),  # Numba has no arrays of bool in a record.
        ("peeked", np.int8, (5, 6)),
        ("deck", int, 54),  # In the deck and in the pile, the top card is last.
        ("deck_size", int),
        ("pile", int, 54),
        ("pile_size", int),
        ("held", int),  # These two matter only where a play-out starts. `held` is `UNKNOWN` before the draw.
        ("is_from_pile", bool),
    ],
    align=True,
)


@compiled
def seed(number: int) -> None:
    """Compiled code has a random generator of its own, which only compiled code can seed."""
    np.random.seed(number)


@compiled
def shuffle(cards: np.ndarray, size: int) -> None:
    """Shuffle the first `size` cards. This is several times as fast as `np.random.shuffle`."""
    for last in range(size - 1, 0, -1):
        other = int(np.random.random() * (last + 1))
        cards[last], cards[other] = cards[other], cards[last]


@compiled
def deal(round: np.void, players: int, is_full: bool) -> None:
    """Deal a new round, and play its opening."""
    deck = FULL_DECK if is_full else BASIC_DECK
    round["players"], round["is_full"], round["is_reshuffled"] = players, is_full, False
    round["deck_size"], round["pile_size"] = len(deck), 0
    for place, card in enumerate(deck):
        round["deck"][place] = card
    shuffle(round["deck"], len(deck))
    for seat in range(players):
        flipped = np.random.randint(6)
        for slot in range(6):
            round["cards"][seat, slot] = draw(round, False)
            round["face_down"][seat, slot], round["peeked"][seat, slot] = slot != flipped, False
    place_card(round, 0, draw(round, False), PILE)


@compiled
def draw(round: np.void, from_pile: bool) -> int:
    if from_pile:
        round["pile_size"] -= 1
        return round["pile"][round["pile_size"]]
    if round["deck_size"] == 0:  # PS-5.2
        size = round["pile_size"] - 1
        for place in range(size):
            round["deck"][place] = round["pile"][place]
        shuffle(round["deck"], size)
        round["pile"][0] = round["pile"][size]
        round["deck_size"], round["pile_size"], round["is_reshuffled"] = size, 1, True
    round["deck_size"] -= 1
    return round["deck"][round["deck_size"]]


@compiled
def place_card(round: np.void, seat: int, card: int, slot: int) -> bool:
    """Swap a card in or discard it, and tell whether that ends the round."""
    swings, ends = card == TARZAN and slot != PILE, False
    for step in range(0 if slot == PILE else round["players"] if swings else 1):
        owner = (seat + step) % round["players"]
        card, round["cards"][owner, slot] = round["cards"][owner, slot], card
        round["face_down"][owner, slot] = round["peeked"][owner, slot] = False
        ends |= not round["face_down"][owner].any()
    position = 0 if swings else round["pile_size"]  # PS-9.6
    for place in range(round["pile_size"], position, -1):
        round["pile"][place] = round["pile"][place - 1]
    round["pile"][position] = card
    round["pile_size"] += 1
    return ends


@compiled
def top_of_pile(round: np.void, depth: int) -> int:
    """The top discard, or with a `depth` of 1 the one below it."""
    return round["pile"][round["pile_size"] - 1 - depth] if round["pile_size"] > depth else UNKNOWN


@compiled
def may_discard(is_full: bool, card: int, from_pile: bool) -> bool:
    return card != TARZAN and not (is_full and from_pile)  # PS-9.1, PS-9.5


Row = tuple[int, int, int]
Six = tuple[int, int, int, int, int, int]


@compiled
def six(cards: np.ndarray, seat: int) -> Six:
    """A seat's row of an array as a tuple, which Numba passes on faster."""
    return cards[seat, 0], cards[seat, 1], cards[seat, 2], cards[seat, 3], cards[seat, 4], cards[seat, 5]


@compiled
def sum_of(values: Six, is_full: bool, average: float) -> float:
    """The sum of six values, with `average` for each `NO_VALUE`."""
    known = unknown = 0
    for slot in range(6):
        if values[slot] == NO_VALUE:
            unknown += 1
        elif not (is_full and values[slot] == values[(slot + 3) % 6]):  # PS-8.1
            known += values[slot]
    return known + unknown * average


@compiled
def values_of(cards: Six, is_full: bool, average: float) -> Six:
    """What six cards stand for, with each wild at its best (PS-8.5)."""
    best = _row(cards[:3], 0) + _row(cards[3:], 0)
    for choice in range(1, 4 if WILD in cards else 1):
        values = _row(cards[:3], choice // 2) + _row(cards[3:], choice % 2)
        if sum_of(values, is_full, average) < sum_of(best, is_full, average):
            best = values
    return best


@compiled
def _row(cards: Row, to_the_right: int) -> Row:
    """Only a wild between two other cards has a choice. No standard deck has three wilds."""
    left, middle, right = VALUES[cards[0]], VALUES[cards[1]], VALUES[cards[2]]
    if cards[1] == WILD:
        middle = right if cards[0] == WILD or (to_the_right and cards[2] != WILD) else left
    return middle if cards[0] == WILD else left, middle, middle if cards[2] == WILD else right


@compiled
def add_win(round: np.void, wins: np.ndarray) -> None:
    """Add 1 for each seat that has the lowest sum, or shares it."""
    is_full, sums = round["is_full"], np.empty(len(wins))
    for seat in range(len(wins)):
        sums[seat] = sum_of(values_of(six(round["cards"], seat), is_full, 0.0), is_full, 0.0)
    lowest = sums.min()
    for seat in range(len(wins)):
        wins[seat] += sums[seat] == lowest
