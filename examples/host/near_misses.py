"""Accepts "a key" for key, and "bananas" for banana, when only bots know the word.

This is the only file of the host that knows a game.
"""

import re
import unicodedata
from collections.abc import Iterator

import attrs

from boardrules import HOST, Match
from boardrules.games.pix import GAME, Accept, Guess
from boardrules.hosting import Table

# An article or a measure word, as in "a key", "a pair of boots", "一把鑰匙" and "열쇠 한 개".
FILLER = re.compile(
    r"^(?:(?:a|an|the|some) )?(?:pair of )?"
    r"(?:一 ?[個个隻只把條条張张台輛辆顆颗朵本支根座頂顶雙双件棵匹頭头艘架片])?"
    r"| ?(?:한 ?(?:개|마리|대|권|송이|자루|그루|켤레)|하나)$"
)
# Each pattern for the end of a word, with what it may be replaced by to change the word's number.
ENDINGS = {
    r"(?<!s)s$|들$|[們们]$": [""],
    r"(?:(?<=[sxzo])|(?<=[cs]h))es$": [""],
    r"ies$": ["y"],
    r"ves$": ["f", "fe"],
    r"(?<=[^aeiou])y$": ["ies"],
    r"(?<=[a-rt-z])$": ["s"],
    r"men$": ["man"],
}
IRREGULAR = {"mice": "mouse", "geese": "goose", "feet": "foot", "teeth": "tooth", "cacti": "cactus"}


def accept_near_miss(table: Table) -> Table:
    """The table after `accept`, if its latest move was a near miss that no person can judge."""
    match = table.match
    if not isinstance(guess := match.actions[-1], Guess) or _was_right(match):
        return table
    if not all(table.bots[seat] for seat in GAME.judges(match.state)):
        return table
    # Trying each form on a match that is then thrown away lets the rules apply their folding and aliases.
    tries = (attrs.evolve(guess, text=text) for text in _other_forms(guess.text))
    if any(match.check(each) is None and _was_right(match.play(each)) for each in tries):
        return table.receive(HOST, Accept(guess.seat), now=table.time, id=None, moves_seen=None)
    return table


def _was_right(match: Match) -> bool:
    return bool(match.moves[-1].events[0].right)


def _other_forms(text: str) -> Iterator[str]:
    """The text without an article, in the singular and in the plural."""
    words = re.findall(r"\w+", unicodedata.normalize("NFKC", text).lower())
    yield (noun := FILLER.sub("", " ".join(words)))
    for pattern, replacements in ENDINGS.items():
        if found := re.search(pattern, noun):
            yield from (noun[: found.start()] + ending for ending in replacements)
    yield " ".join(IRREGULAR.get(word, word) for word in noun.split())
