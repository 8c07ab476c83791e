"""Small pieces of English for narration."""

from collections.abc import Iterable


def listed(items: Iterable[object]) -> str:
    """`a`, `a and b`, or `a, b and c`."""
    words = [str(item) for item in items]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(count: int, noun: str) -> str:
    """`1 card`, or `2 cards`."""
    return f"{count} {noun}{'' if count == 1 else 's'}"
