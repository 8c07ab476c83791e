"""What one viewer knows about the shuffles of a game.

A record can name a secret deck of 10,000 cards in a few bytes, so only the cards that were seen are stored.
"""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any, cast

from attrs import field, frozen

from ...core import Chance, fill_unseen
from ._values import Card, Cards

PLACEHOLDER = 0  # This card takes the place of any card that the viewer has not seen.


class Shuffle:
    """What the viewer knows about the result of one shuffle."""

    def __init__(self, supply: Counter[Card] | None, size: int) -> None:
        self.supply = supply  # The cards that were shuffled, or `None` if the deck is secret.
        self.size = size
        self.seen: dict[int, Card] = {}  # By position.
        self.copies: Counter[Card] = Counter()  # How many times each card is in `seen`.
        # A cache for sampling: the order so far, its unseen positions, and the cards that must fill them.
        self._unseen: tuple[list[Card], list[int], list[Card]] | None = None

    def see(self, position: int, card: Card) -> None:
        self.seen[position] = card
        self.copies[card] += 1
        self._unseen = None

    def known_order(self) -> Cards:
        """The shuffled cards, with a placeholder for each one that has not been seen."""
        return cast(Cards, _KnownOrder(self.seen, range(self.size)))

    def sample_order(self, deck: Cards, rng: Random) -> Cards:
        """A random order that agrees with what was seen. `deck` is used only if the real one is secret."""
        if self.supply is None:
            return tuple(fill_unseen([*map(self.seen.get, range(self.size))], deck, rng))
        if self._unseen is None:
            gaps = [position for position in range(self.size) if position not in self.seen]
            self._unseen = list(self.known_order()), gaps, list((self.supply - self.copies).elements())
        known, gaps, unseen_cards = self._unseen
        order, random = known.copy(), rng.random
        # Sorting by random keys is three times as fast as `rng.shuffle`.
        for position, card in zip(gaps, sorted(unseen_cards, key=lambda _: random()), strict=True):
            order[position] = card
        return tuple(order)


class _KnownOrder(Sequence[Card]):
    """The cards at some positions of a shuffle. The rules use it as a tuple, but a draw does not copy it."""

    def __init__(self, seen: dict[int, Card], positions: range) -> None:
        self._seen, self._positions = seen, positions

    def __len__(self) -> int:
        return len(self._positions)

    def __iter__(self) -> Any:
        return iter([self._seen.get(position, PLACEHOLDER) for position in self._positions])

    def __getitem__(self, index: Any) -> Any:
        if not isinstance(index, slice):
            return self._seen.get(self._positions[index], PLACEHOLDER)
        part = _KnownOrder(self._seen, self._positions[index])
        return part if index.stop is None else tuple(part)  # The rest of the deck, or else a player's grid.


@frozen
class KnownShuffles(Chance):
    """Replaces the game's randomness. A shuffle gives the cards that were seen, and placeholders."""

    shuffles: dict[str, Shuffle] = field(factory=dict, eq=False)

    def shuffle(self, label: str, items: Sequence[Any]) -> tuple[Any, ...]:
        return (self.shuffles.get(label) or Shuffle(None, len(items))).known_order()
