"""All that a link is shown. It comes from the viewer's own view, story and offers, never from the state."""

from itertools import groupby
from typing import Any, get_args

import attrs
from room import Room, Who

from boardrules import HOST, Game, Match
from boardrules.bots import bot_names
from boardrules.core import HasRaces
from boardrules.hosting import Offer, Table
from boardrules.log import tell

EMPTY_VALUES: dict[object, object] = {str: "", int: 0}  # A field of any other type starts as an empty list.


def seat_of(who: Who) -> int | None:
    """The seat whose secrets a link may see. The owner's link sees none."""
    return who if isinstance(who, int) else None


def place(table: Table, who: Who) -> dict[str, Any]:
    """What never changes."""
    match = table.match
    people = {"players": match.players, "seat": seat_of(who), "owner": who is HOST}
    return people | {"title": match.game.title, "bot_names": bot_names(match.game)}


def status(room: Room) -> dict[str, Any]:
    """What can change between moves."""
    deadline = room.table.match.deadline
    return {"ms_left": None if deadline is None else max(deadline - room.now(), 0), "bots": room.table.bots}


def result_to_read(room: Room, who: Who) -> int | None:
    """The number of the result that a page should keep showing. A spectator sees it during the hold."""
    if isinstance(who, int):
        return room.unread.get(who) or None
    return (max(room.unread.values()) or None) if room.is_held else None


def sentences(match: Match, who: Who, scene: int, language: str) -> tuple[str, ...]:
    """One scene of the story."""
    return next(tell(match, seat_of(who), since=scene, language=language)).sentences


def screen(table: Table, who: Who, since: int, language: str) -> dict[str, Any]:
    """The table after the latest move, with the story after its first `since` scenes."""
    match, seat = table.match, seat_of(who)
    return {
        "moves": len(match.moves),
        "svg": match.svg(seat, language=language),
        "story": [scene.sentences for scene in tell(match, seat, since=since, language=language)],
        "offers": offers(table, who, language),
        "active": match.active_seats,
        "waiting_for": table.waiting_for,
        "over": match.is_over,
        "winners": match.winners,
    }


def offers(table: Table, who: Who, language: str) -> list[dict[str, Any]]:
    """A client's offers, with one entry for each type of action."""
    if isinstance(who, int) and table.bots[who]:
        # Offers are sent once for each move, and the seat may be handed back before the next one.
        table = Table.open(table.match, now=table.time)
    by_type = groupby(table.offers(who, language=language), lambda offer: offer.action["type"])
    return [_grouped(table.match.game, list(group)) for _, group in by_type]


def _grouped(game: Game, group: list[Offer]) -> dict[str, Any]:
    """Offers of one type: what is `fixed` in all of them, the `fields` left to fill, and their `labels`.

    Listed actions are given as `choices`. An action that cannot be listed has a `blank` to fill in instead.
    """
    first, kinds = group[0], get_args(game.action_type) or [game.action_type]
    fields = attrs.fields_dict(next(kind for kind in kinds if kind.type == first.action["type"]))
    shared = ["type", "seat", *([game.race_field()] if isinstance(game, HasRaces) else [])]
    fixed = {key: first.action[key] for key in shared if key in first.action}
    choices = [{key: value for key, value in each.action.items() if key not in fixed} for each in group]
    entry = {
        "fixed": fixed,
        "fields": [key for key in fields if key not in fixed and key != "at"],
        "choices": [] if first.blanks else choices,
        "labels": [each.label for each in group],
    }
    blank = {key: EMPTY_VALUES.get(fields[key].type, []) for key in first.blanks}
    return entry | {"blank": blank} if blank else entry
