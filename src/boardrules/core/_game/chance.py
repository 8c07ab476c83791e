"""The shuffle, which gives the same order on every platform, and the `deal` that fixes its top cards."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from hashlib import sha256
from typing import Any

from attrs import field, frozen

from .._arguments import names_wrong_arguments
from .._codec.data import CardT, Deal
from .._errors import SetupError, quote
from .frozen import quick


@quick
@frozen
class Chance:
    """A game's source of shuffles: its seed and its `deal`."""

    seed: str = field(repr=False)
    deal: Deal[Any] | None = field(default=None, repr=False)

    @names_wrong_arguments
    def shuffle(self, label: str, items: Sequence[CardT]) -> tuple[CardT, ...]:
        """The items in shuffled order, the top first (CORE-4.2, CORE-4.3)."""
        top = self.deal.get(label, ()) if self.deal else ()
        if top:
            items = _without(label, items, top)
        cards = [*items]  # Indexing a list is faster than indexing a `range`, for example.
        return (*top, *[cards[position] for position in _order(self.seed, label, len(items))])


@lru_cache(maxsize=1)  # `from_events` often repeats the shuffle that `setup` has just made.
def _order(seed: str, label: str, count: int) -> list[int]:
    prefix, keys = sha256(f"{seed}\n{label}\n".encode()), []
    for digits in _decimals(count):
        key = prefix.copy()  # This is faster than starting a new hash.
        key.update(digits)
        keys.append(key.digest())
    return sorted(range(count), key=keys.__getitem__)


@lru_cache(maxsize=128)
def _decimals(count: int) -> list[bytes]:
    return [b"%d" % position for position in range(count)]


def _without(label: str, items: Sequence[CardT], top: Sequence[CardT]) -> list[CardT]:
    wanted = Counter(top)
    rest = []
    for item in items:
        if wanted[item]:
            wanted[item] -= 1
        else:
            rest.append(item)
    if wanted.total():
        raise _missing_card(label)
    return rest


@names_wrong_arguments
def check_deal(
    deal: Mapping[str, Sequence[CardT]] | None, labels: Iterable[str], deck: Iterable[CardT]
) -> None:
    """Refuse a deal that has a label outside `labels`, or wants more of a card than the deck holds."""
    if not deal:
        return
    known, supply = set(labels), Counter(deck)
    for label in deal:
        if label not in known:
            raise SetupError(
                "unknown_label", f"The deal names no shuffle of this game: {quote(label)}.", {"label": label}
            )
    for label, top in deal.items():
        if any(count > supply[card] for card, count in Counter(top).items()):
            raise _missing_card(label)


def _missing_card(label: str) -> SetupError:
    # The message may reach a player in mid-game, so it names no card.
    message = f"The deal for {quote(label)} asks for a card that is not among those shuffled."
    return SetupError("missing_card", message, {"label": label})
