"""A review of one seat's play, from the rules alone: the good arrests that it missed."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from ...core._game.reviewing import Note, Review, Reviews, SeenMove
from ...core._language import paragraph, translator
from ._rules import Referee, total_points
from ._values import Accuse, Arrested, ArrestFailed, Card, Event, Flipped, Slap, View
from ._words import describe_card


class _GoodPair(NamedTuple):
    suspects: tuple[int, int]
    cards: tuple[Card, Card]
    points: int  # What the arrest would score, including the fame in the pool.


class Reviewer(Referee, Reviews[Event, View]):
    def review_moves(self, moves: Iterable[SeenMove[Event, View]], seat: int, names: Sequence[str]) -> Review:
        notes: list[Note | None] = []
        piles: list[list[Card]] = [[] for _ in names]
        pairs: list[_GoodPair] = []  # The arrests that the seat could make before this move.
        for move in moves:
            match move.events[0]:
                case Flipped() as flip:
                    buried = [pair for pair in pairs if flip.seat in pair.suspects]
                    notes.append(self._buried_note(move.number, seat, buried, names))
                    piles[flip.seat].append(flip.card)
                case ArrestFailed() as failure if failure.seat == seat:
                    notes.append(self._false_arrest_note(move.number, failure, pairs, names))
                case Arrested() as arrest:
                    for suspect in arrest.suspects:  # MW-5.5
                        piles[suspect].pop()
            pairs = [] if seat in move.view.out else list(self._good_pairs(piles, move.view.pool))  # MW-6.4
        return Review(tuple(filter(None, notes)))

    def _good_pairs(self, piles: Sequence[Sequence[Card]], pool: int) -> Iterator[_GoodPair]:
        tops = [(seat, pile[-1]) for seat, pile in enumerate(piles) if pile]
        for (low, one), (high, other) in combinations(tops, 2):
            if self.is_arrest(one, other):
                points = total_points(self.worth(one) + self.worth(other), pool)  # MW-5.4
                if points > 0:  # Under a house rule, an arrest may be worth nothing.
                    yield _GoodPair((low, high), (one, other), points)

    def _buried_note(
        self, number: int, seat: int, buried: Sequence[_GoodPair], names: Sequence[str]
    ) -> Note | None:
        if not buried:
            return None
        _, pair = translator(self.language), _best(buried)
        lead = _("You could have slapped before this flip buried a good pair.")
        return Note(number, "mistake", self._with_pair(lead, pair, names), Slap(seat), pair.points)

    def _false_arrest_note(
        self, number: int, failure: ArrestFailed, pairs: Sequence[_GoodPair], names: Sequence[str]
    ) -> Note | None:
        if not pairs:
            return None
        _, pair = translator(self.language), _best(pairs)
        lead = _("You accused the wrong two piles, while a good pair lay there.")
        penalty = 0 if failure.penalty == "out" else total_points(0, fame=1)  # MW-6.1, MW-6.4
        better = Accuse(failure.seat, pair.suspects)
        return Note(number, "mistake", self._with_pair(lead, pair, names), better, pair.points + penalty)

    def _with_pair(self, lead: str, pair: _GoodPair, names: Sequence[str]) -> str:
        _ = translator(self.language)
        cards = _(
            "{one} had {card}, and {other} had {other_card}.",
            one=names[pair.suspects[0]],
            card=describe_card(_, pair.cards[0]),
            other=names[pair.suspects[1]],
            other_card=describe_card(_, pair.cards[1]),
        )
        worth = _.plural(
            "That arrest was worth {count} point.", "That arrest was worth {count} points.", pair.points
        )
        return paragraph(self.language, [lead, cards, worth])


def _best(pairs: Sequence[_GoodPair]) -> _GoodPair:
    return max(pairs, key=lambda pair: pair.points)
