"""Small pieces of English for narration."""

from collections.abc import Iterable, Sequence


def listed(items: Iterable[object]) -> str:
    """`a`, `a and b`, or `a, b and c`."""
    words = [str(item) for item in items]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(count: int, noun: str) -> str:
    """`1 card`, or `2 cards`."""
    return f"{count} {noun}{'' if count == 1 else 's'}"


def by_player(names: Sequence[str], numbers: Sequence[int]) -> str:
    """`14 for Ana and 28 for Bo`. The other way round, `Player 1` would run into its number."""
    return listed(f"{number} for {name}" for name, number in zip(names, numbers, strict=True))


def announce_winners(names: Sequence[str], winners: Sequence[int]) -> str:
    """`Ana wins the game.`, or `Ana and Bo share the win.`"""
    who = listed(names[seat] for seat in winners)
    return f"{who} wins the game." if len(winners) == 1 else f"{who} share the win."
