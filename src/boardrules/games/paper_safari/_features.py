"""The numbers that describe a table to the network, from one seat's point of view.

`tools/network/chances.py` computes the same numbers, and a test holds the two equal. After any change to
them, the network must be trained again.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from math import log, sqrt
from typing import NamedTuple

from ._network import sigmoid
from ._rules import possible_values
from ._state import Grid
from ._values import Card, Edition, value

_UNKNOWN = 99  # Stands for the value of an unknown card, and of a wild that copies one.


class Summary(NamedTuple):
    """One seat's six cards, as far as the viewer knows them."""

    known: Grid
    face_up: tuple[bool, ...]
    peeked: tuple[int, ...]  # The face-down slots that this seat has peeked at.
    values: tuple[int, ...]  # What each card stands for, with each wild at its best.
    expected_sum: float
    face_down: int  # How many cards are face down.
    unknown: int  # How many cards the viewer does not know.
    highest: int  # The highest known value that is not in a pair.
    second_highest: int
    pairing: float  # What the seat can expect to gain by making a pair with a random card.
    columns: tuple[float, ...]  # The features of its wilds, pairs and columns.


class Features:
    """Describes the tables that one decision can lead to.

    `pool` has the cards that an unknown card in a grid may be. `deck` has those that may be drawn next.
    """

    def __init__(self, edition: Edition, pool: Counter[Card], deck: Counter[Card]) -> None:
        self._has_pairs, self._pool, self._pool_size = edition == "full", pool, pool.total()
        self._average, self._deck_average = _average(pool), _average(deck)
        squares = sum(copies * (_worth(card) - self._average) ** 2 for card, copies in pool.items())
        self._variance = squares / self._pool_size
        self._copies = Counter(value(card) for card in pool.elements() if card != "wild")
        self._tarzan_share, self._wild_share = deck["tarzan"] / deck.total(), deck["wild"] / deck.total()
        self._gains = cache(self._gains_of)  # Most options leave the next player's cards as they are.

    def summary(self, known: Grid, face_up: tuple[bool, ...], peeked: Iterable[int]) -> Summary:
        readings = [top + bottom for top in _row_values(known[:3]) for bottom in _row_values(known[3:])]
        values = min(readings, key=self._sum) if len(readings) > 1 else readings[0]  # PS-8.5
        unpaired, pairing, saved = [0, 0], 0.0, 0
        with_unknown = 0  # If pairs count, the sum of the values that share a column with an unknown one.
        for slot, card in enumerate(known):
            own, partner = values[slot], values[slot - 3]
            if card is None or card == "wild" or (self._has_pairs and own == partner):
                continue
            unpaired.append(own)
            if self._has_pairs:
                pairing += self._copies[own] * max(0, own + self._or_average(partner))
                if partner == _UNKNOWN:  # The column may be a pair already.
                    with_unknown += own
                    saved += 2 * own * self._copies[own]
        unpaired.sort()
        return Summary(
            known,
            face_up,
            tuple(slot for slot in peeked if not face_up[slot]),
            values,
            expected_sum=self._sum(values) - saved / self._pool_size,
            face_down=face_up.count(False),
            unknown=known.count(None),
            highest=unpaired[-1],
            second_highest=unpaired[-2],
            pairing=pairing / self._pool_size,
            columns=self._column_features(known, values, with_unknown),
        )

    def of_table(self, table: Sequence[Summary], top: Card | None) -> list[float]:
        """The features after the viewer's move, each roughly between -1 and 1.

        `table` lists the seats from the viewer to the left. `top` is the top discard, if it is known.
        """
        own, left, rivals = table[0], table[1], table[1:]
        lowest = min(rivals, key=lambda rival: rival.expected_sum)
        nearest_to_end = min(rivals, key=lambda rival: (rival.face_down, rival.expected_sum))
        others_lowest = min([each.expected_sum for each in table if each is not nearest_to_end])
        gain, face_down_gain = self._gains(left, top)
        may_end_next = left.face_down == 1
        return [
            *_seat_features(own, 20),
            *_seat_features(left, own.expected_sum),
            *_seat_features(lowest, own.expected_sum),
            *_seat_features(nearest_to_end, own.expected_sum),
            len(own.peeked) / 2,
            own.second_highest / 10,
            self._log_odds_of_leading(own, rivals) / 3,
            (others_lowest - nearest_to_end.expected_sum) / 10,
            (len(table) - 2) / 3,
            float(len(table) == 2),
            (self._average - 4.4) / 2,
            (self._deck_average - 4.4) / 2,
            float(top is None),
            gain / 5,
            sigmoid((own.expected_sum - left.expected_sum + face_down_gain) / 3) if may_end_next else 0.0,
            *own.columns,
            *left.columns,
            self._peeked_gain(own) / 5,
            float(top == "tarzan"),
            float(top == "wild"),
            *(len(rival.peeked) for rival in (left, lowest, nearest_to_end)),
            5 * self._tarzan_share,
            10 * self._wild_share,
            (table[-1].expected_sum - own.expected_sum) / 10,  # Tarzan brings a card from this seat.
        ]

    def _column_features(self, known: Grid, values: tuple[int, ...], with_unknown: int) -> tuple[float, ...]:
        paired, columns = self._paired(values), list(zip(values[:3], values[3:], strict=True))
        sums = [
            self._or_average(top) + self._or_average(bottom)
            for top, bottom in columns
            if not (self._has_pairs and top == bottom != _UNKNOWN)
        ]
        return (
            float(known.count("wild")),
            float(values.count(_UNKNOWN) - known.count(None)),  # The wilds that copy an unknown card.
            len(paired) / 2,
            sum(paired) / 10,  # A high pair costs more if Tarzan breaks it.
            with_unknown / 10,
            columns.count((_UNKNOWN, _UNKNOWN)) / 2,
            max([0, *sums]) / 10,
        )

    def _log_odds_of_leading(self, own: Summary, rivals: Sequence[Summary]) -> float:
        """Roughly the log-odds that the viewer would win if the round ended now."""
        chance = 1.0
        for rival in rivals:
            spread = sqrt((rival.unknown + own.unknown) * self._variance + 0.05)
            # sigmoid(1.7 z) is close to the normal distribution function. A tie wins, hence the 0.5.
            chance *= sigmoid(1.7 * (rival.expected_sum - own.expected_sum + 0.5) / spread)
        chance = min(max(chance, 0.002), 0.998)
        return log(chance / (1 - chance))

    def _peeked_gain(self, own: Summary) -> float:
        """How much better than average the peeked cards are. They must be replaced to end the round."""
        peeked = [own.known[slot] for slot in own.peeked]
        return sum(self._average - _worth(card) for card in peeked if card is not None)

    def _gains_of(self, taker: Summary, card: Card | None) -> tuple[float, float]:
        """What a seat gains by taking a card: in its best slot, and in its best face-down slot."""
        if card is None:
            each = [self._gains(taker, card) for card in self._pool.elements()]
            return sum(gain for gain, _ in each) / len(each), sum(gain for _, gain in each) / len(each)
        worth = _worth(card)
        gain: float = max(0, taker.highest - worth)
        face_down_gain = self._average - worth
        if self._has_pairs and card != "wild":
            for slot, known in enumerate(taker.known):
                partner = taker.values[slot - 3]
                if taker.values[slot] == worth != partner and known != "wild":
                    by_pair = worth + self._or_average(partner)
                    gain = max(gain, by_pair)
                    if not taker.face_up[slot - 3]:
                        face_down_gain = max(face_down_gain, by_pair)
        return max(gain, face_down_gain), face_down_gain

    def _sum(self, values: tuple[int, ...]) -> float:
        """The sum of six values, with the pool's average for each unknown one."""
        unknown = values.count(_UNKNOWN)
        return sum(values) - unknown * _UNKNOWN - 2 * sum(self._paired(values)) + unknown * self._average

    def _paired(self, values: tuple[int, ...]) -> list[int]:
        """The value of each column that is known to be a pair (PS-8.1)."""
        if not self._has_pairs:
            return []
        return [values[slot] for slot in range(3) if values[slot] == values[slot + 3] != _UNKNOWN]

    def _or_average(self, value: int) -> float:
        return self._average if value == _UNKNOWN else value


def _seat_features(seat: Summary, base_sum: float) -> tuple[float, ...]:
    return (
        (seat.expected_sum - base_sum) / 10,
        float(seat.face_down == 1),
        float(seat.face_down == 2),
        seat.face_down / 5,
        seat.highest / 10,
        seat.pairing / 2,
    )


@cache
def _row_values(row: Grid) -> list[tuple[int, ...]]:
    return possible_values(tuple(_UNKNOWN if card is None else card for card in row))


def _worth(card: Card) -> int:
    return 0 if card == "wild" else value(card)


def _average(cards: Counter[Card]) -> float:
    return sum(copies * _worth(card) for card, copies in cards.items()) / cards.total()
