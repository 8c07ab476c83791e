"""Short phrases for narration. They are in English, unless the function takes a language."""

from collections.abc import Iterable, Sequence

from ..core._arguments import names_wrong_arguments
from ..core._errors import check_language
from ..core._language import listed_in, translator


@names_wrong_arguments
def listed(items: Iterable[object]) -> str:
    """`a`, `a and b`, or `a, b and c`."""
    words = [str(item) for item in items]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(count: int, noun: str) -> str:
    """`1 card`, or `2 cards`."""
    return f"{count} {noun}{'' if count == 1 else 's'}"


@names_wrong_arguments
def by_player(names: Sequence[str], numbers: Sequence[int]) -> str:
    """`14 for Ana and 28 for Bo`. The number comes first, because `Player 1 14` would be hard to read."""
    return listed(f"{number} for {name}" for name, number in zip(names, numbers, strict=True))


@names_wrong_arguments
def announce_winners(names: Sequence[str], winners: Sequence[int], *, language: str = "en") -> str:
    """`Ana wins the game.`, or `Ana and Bo share the win.`"""
    _ = translator(check_language(language))
    who = listed_in(language, (names[seat] for seat in winners))
    if len(winners) == 1:
        return _("{name} wins the game.", name=who)
    return _("{names} share the win.", names=who)


def best_first(scores: Sequence[int]) -> list[int]:
    """The seats from the highest score to the lowest. Tied seats stay in their order."""
    return sorted(range(len(scores)), key=lambda seat: -scores[seat])


def duration_in(language: str, milliseconds: int) -> str:
    """`30 seconds`, `1 day`, or `2 minutes 0.5 seconds`."""
    _ = translator(language)
    minutes, milliseconds = divmod(milliseconds, 60_000)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    number, count = f"{milliseconds / 1000:g}", 1 if milliseconds == 1000 else 2  # A fraction is a plural.
    seconds = _.plural("{number} second", "{number} seconds", count, number=number)
    parts = [
        days and _.plural("{count} day", "{count} days", days),
        hours and _.plural("{count} hour", "{count} hours", hours),
        minutes and _.plural("{count} minute", "{count} minutes", minutes),
        milliseconds and seconds,
    ]
    return " ".join(part for part in parts if part) or seconds
