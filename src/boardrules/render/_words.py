"""Short phrases for narration. They are in English, unless the function takes a language."""

from collections.abc import Iterable, Sequence

from ..core._errors import check_language
from ..core._language import listed_in, translator


def listed(items: Iterable[object]) -> str:
    """`a`, `a and b`, or `a, b and c`."""
    words = [str(item) for item in items]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(count: int, noun: str) -> str:
    """`1 card`, or `2 cards`."""
    return f"{count} {noun}{'' if count == 1 else 's'}"


def by_player(names: Sequence[str], numbers: Sequence[int]) -> str:
    """`14 for Ana and 28 for Bo`. The number comes first, because `Player 1 14` would be hard to read."""
    return listed(f"{number} for {name}" for name, number in zip(names, numbers, strict=True))


def announce_winners(names: Sequence[str], winners: Sequence[int], *, language: str = "en") -> str:
    """`Ana wins the game.`, or `Ana and Bo share the win.`"""
    _ = translator(check_language(language))
    who = listed_in(language, (names[seat] for seat in winners))
    if len(winners) == 1:
        return _("{name} wins the game.", name=who)
    return _("{names} share the win.", names=who)
