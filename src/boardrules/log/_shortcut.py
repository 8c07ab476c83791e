"""The quick way through a log's line, for lines that are spelt as our own writer spells them.

Parsing recorded events strictly, and comparing them field by field, costs ten times as much as judging the
move. So the events that the rules give are written out, and compared with the line as text. Any line that
fails here, for whatever reason, goes the long way, which alone decides what is wrong with it.
"""

from functools import lru_cache
from typing import Any

from ..core import BoardRulesError, Game, Move, freeze_meta, parse_json
from ._spelling import EVENTS, META, spell_events

_LONGEST_REMEMBERED = 200


def quick_move(game: Game, state: object, line: str) -> Move | None:
    """The move on a line, if the line is surely good."""
    start, has_events, ending = line.rpartition(EVENTS)
    if not has_events:
        if ending[-1] != "}" or '"events"' in ending:
            return None
        start = ending[:-1]
    start, has_meta, text = start.partition(META)
    try:
        meta = freeze_meta(parse_json(text)) if has_meta else None
        action = (_action if len(start) > _LONGEST_REMEMBERED else _remembered_action)(game, start)
        events = game.decide(state, action)
    except BoardRulesError:
        return None
    if has_events and ending != spell_events(events) + "}":
        return None
    return Move(action, events, meta)


def _action(game: Game, start: str) -> Any:
    return game.parse_action(parse_json(start + "}"))


_remembered_action = lru_cache(maxsize=4096)(_action)  # A game has few different actions, and they repeat.
