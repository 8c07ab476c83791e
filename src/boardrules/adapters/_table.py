"""What is the same in every episode: the game, its options, the action ids and the cap."""

import operator
from contextlib import suppress
from typing import Any

from ..core import (
    Encodes,
    FormatError,
    Game,
    Match,
    SamplesActions,
    SetupError,
    as_game,
    check_range,
    parse_field,
    quote,
)

MAX_STEPS = 2_000
_HIGHEST_CAP = 1_000_000  # OpenSpiel keeps the length of a game, waits included, in 32 bits.


class Table:
    """A game, checked and numbered for one player count and one set of options."""

    def __init__(self, game: Game | str, players: int, rules: object, max_steps: int) -> None:
        self.game = game = as_game(game)
        if isinstance(game, SamplesActions):
            raise unsupported(game, "has open-ended actions, which cannot be given fixed ids")
        if not isinstance(game, Encodes):
            raise unsupported(game, "has no encoder, and so no action ids or observations")
        self.players, self.max_steps = whole("players", players), whole("max_steps", max_steps)
        check_range("max_steps", self.max_steps, 1, _HIGHEST_CAP)
        self._setup = self.game.setup(self.players, seed="", rules=rules)[0]
        self.rules = self._setup.rules
        self.names = tuple(f"player_{seat}" for seat in range(self.players))
        self.encoder = game.encoder(self.players, self.rules)
        # The last id, with None for its action, is to wait.
        self.actions = tuple((*self.encoder.actions(seat), None) for seat in range(self.players))
        self.wait = len(self.actions[0]) - 1
        self.ids = {action: index for actions in self.actions for index, action in enumerate(actions)}

    def deal(self, seed: str | int) -> Match:
        return Match.start(self.game, self.names, seed=seed, rules=self.rules)

    def check_id(self, action: object) -> int:
        """An action id as an `int`, if it is one of this table's."""
        index = whole("action", action)
        if not 0 <= index <= self.wait:
            message = f"action: Expected an id from 0 to {self.wait}, not {index}."
            raise FormatError("out_of_range", message, {"path": ["action"]})
        return index

    def check_match(self, match: object) -> Match:
        """A match from elsewhere, if it can go on here. Its secrets, such as a deck, may differ."""
        if not isinstance(match, Match):
            raise FormatError(
                "wrong_type", f"match: Expected a Match, not {quote(match)}.", {"path": ["match"]}
            )
        game: Any = self.game
        if match.game.name == game.name and match.events_for(None)[0] == game.redact(self._setup, None):
            needed = game.encoder(self.players, match.rules)
            if needed.size <= self.encoder.size and all(each in self.ids for each in needed.actions(0)):
                return match
        message = (
            f"The match must be of {game.title}, for {self.players} players, with the adapter's options."
        )
        raise SetupError("wrong_match", message, {"game": game.name, "players": self.players})

    def __reduce__(self) -> tuple[Any, ...]:
        return Table, (self.game, self.players, self.rules, self.max_steps)


def whole(name: str, value: Any) -> int:
    """A whole number, which may be NumPy's."""
    if not isinstance(value, bool):
        with suppress(TypeError):  # parse_field words the error.
            value = operator.index(value)
    return int(parse_field(name, value, int))


def unsupported(game: Game, reason: str) -> SetupError:
    return SetupError("unsupported", f"{game.title} {reason}.", {"game": game.name})
