"""The quick way through a log's line, for lines that are spelt as our own writer spells them.

Parsing recorded events strictly, and comparing them field by field, costs ten times as much as judging the
move. So the events that the rules give are written out, and compared with the line as text. Any line that
fails here, for whatever reason, goes the long way, which alone decides what is wrong with it.
"""

from typing import Any

from ..core import BoardRulesError, Game, Move, parse_json, quick
from ..core._meta import freeze_meta
from ._spelling import EVENTS, META, spell_events

_REMEMBERED = 20_000

_move = quick(Move)


class Shortcut:
    """For one reading of one log. Its moves repeat, so each action's text is parsed only once."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._actions: dict[str, Any] = {}

    def move(self, line: str, state: object) -> Move | None:
        """The move on a line, if the line is surely good."""
        start, has_events, ending = line.rpartition(EVENTS)
        if not has_events:
            if ending[-1] != "}" or '"events"' in ending:
                return None
            start = ending[:-1]
        try:
            meta = None
            if (action := self._actions.get(start)) is None:
                start, has_meta, text = start.partition(META)
                meta = freeze_meta(parse_json(text)) if has_meta else None
                action = self._actions.get(start) or self._parse(start)
            events = self._game.decide(state, action)
        except BoardRulesError:
            return None
        if has_events and ending != spell_events(events) + "}":
            return None
        return _move(action, events, meta)

    def _parse(self, start: str) -> Any:
        action = self._game.parse_action(parse_json(start + "}"))
        if len(self._actions) < _REMEMBERED:
            self._actions[start] = action
        return action
