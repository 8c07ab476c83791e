"""Adding up each player's results over many logs and records, in which one game may appear several times."""

import hashlib
import json
from functools import cache

from attrs import define

from ..bots._results import wilson_interval
from ..core import Game, Match, to_data
from ..core._language import languages, name_key, translator
from ..core._match.history import redacted
from ..log import Record


@define
class Standing:
    """One player's results in one kind of game."""

    game: Game
    player: str
    games: int = 0
    wins: int = 0
    total_score: int = 0

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(self.wins, self.games)

    @property
    def mean_score(self) -> float:
        return self.total_score / self.games


class Scoreboard:
    """Counts each game once, however many files hold it."""

    def __init__(self) -> None:
        self.unfinished = self.unnamed = 0
        self._seeds: dict[bytes, set[str]] = {}  # For each fingerprint, the seeds of its logs.
        self._spellings: dict[str, str] = {}  # A player is shown as their name was first written.
        self._standings: dict[tuple[str, str], Standing] = {}

    def add(self, played: Match | Record) -> None:
        keys = [name_key(name) for name in played.players]
        if not self._is_new(played, keys):
            return
        if not played.is_over:
            self.unfinished += 1
        elif len(set(keys)) < len(keys) or not _default_names(len(keys)).isdisjoint(keys):
            self.unnamed += 1
        else:
            for seat, key in enumerate(keys):
                blank = Standing(played.game, self._spellings.setdefault(key, played.players[seat]))
                standing = self._standings.setdefault((played.game.name, key), blank)
                standing.games += 1
                standing.wins += 1 if seat in played.winners else 0
                standing.total_score += played.scores[seat]

    def standings(self) -> list[Standing]:
        """Sorted by game, then by the most wins, then by the fewest games played, and then by name."""
        return sorted(
            self._standings.values(),
            key=lambda each: (each.game.name, -each.wins, each.games, name_key(each.player)),
        )

    def _is_new(self, played: Match | Record, keys: list[str]) -> bool:
        """Files with one fingerprint are one game, except that each different seed is a different game."""
        fingerprint = _fingerprint(played, keys)
        is_first = fingerprint not in self._seeds
        seeds = self._seeds.setdefault(fingerprint, set())
        if isinstance(played, Record) or (seed := played.events[0].seed) in seeds:
            return is_first
        seeds.add(seed)
        return is_first or len(seeds) > 1  # The first log may be of a game that a record already gave.


def _fingerprint(played: Match | Record, keys: list[str]) -> bytes:
    """A hash of the game, the players and the public events after the set-up."""
    public = redacted(played.game, played.events[1:], None)
    return hashlib.sha256(json.dumps([played.game.name, keys, to_data(public)]).encode()).digest()


@cache
def _default_names(players: int) -> frozenset[str]:
    """The names that `Match.start` and `play` give to people who gave none. They identify nobody."""
    names = []
    for language in languages():
        _ = translator(language)
        for number in range(1, players + 1):
            names += [_("Player"), _("Player{number}", number=number), _("Player {number}", number=number)]
    return frozenset(map(name_key, names))
