"""All that a link is shown. It is built from the viewer's own view, story and actions, never the state."""

from typing import Any, get_args

import attrs
from table import VERDICT, Table, Who

from boardrules import HOST, Match, to_data
from boardrules.bots import bot_names
from boardrules.log import tell

MOMENTS = ("hunt", "window")  # A racing action names its moment, in a field that the view has too.


def seat_of(who: Who) -> int | None:
    """Whose secrets a link may see. The owner's sees none."""
    return who if isinstance(who, int) else None


def place(table: Table, who: Who) -> dict[str, Any]:
    """What never changes."""
    match = table.match
    people = {"players": match.players, "seat": seat_of(who), "owner": who is HOST}
    return people | {"title": match.game.title, "bot_names": bot_names(match.game)}


def pulse(table: Table) -> dict[str, Any]:
    """What can change between moves."""
    deadline = table.match.deadline
    return {"ms_left": None if deadline is None else max(deadline - table.now(), 0), "bots": table.bots}


def screen(table: Table, who: Who, since: int, language: str) -> dict[str, Any]:
    """The table after the latest move, with the story after its first `since` scenes."""
    match, seat = table.match, seat_of(who)
    view = match.view(seat)
    offers = [(name, who) for name in match.action_types(who) if name != "timeout"]
    if table.is_judge(who) and VERDICT in match.action_types(HOST):
        offers.append((VERDICT, HOST))
    return {
        "moves": len(match.moves),
        "svg": match.svg(seat, language=language),
        "story": [scene.sentences for scene in tell(match, seat, since=since, language=language)],
        "offers": [_offer(match, actor, view, name, language) for name, actor in offers],
        "active": match.active_seats,
        "over": match.is_over,
        "winners": match.winners,
    }


def _offer(match: Match, actor: Who, view: object, name: str, language: str) -> dict[str, Any]:
    """A type of action: what is `fixed` in it, the `fields` left to fill, and the legal `choices`.

    One that cannot be listed has no choices, but a `blank` to fill in. Each of these has one of the `labels`.
    """
    kind = next(
        kind for kind in get_args(match.game.action_type) or [match.game.action_type] if kind.type == name
    )
    fields = attrs.fields_dict(kind)
    known = {"seat": actor} | {key: getattr(view, key) for key in MOMENTS if hasattr(view, key)}
    fixed = {"type": name} | {key: value for key, value in known.items() if key in fields}
    left = [key for key in fields if key not in (*fixed, "at")]
    listed = [action for action in match.legal_actions(actor) if action.type == name]
    offer = {
        "fixed": fixed,
        "fields": left,
        "choices": [{key: data[key] for key in data if key not in fixed} for data in map(to_data, listed)],
    }
    if not listed:
        needed = [fields[key] for key in left if fields[key].default is attrs.NOTHING]
        blanks: dict[object, object] = {str: "", int: 0}
        offer["blank"] = blank = {field.name: blanks.get(field.type, []) for field in needed}
        listed = [fixed | blank]
    return offer | {"labels": [match.label(action, language=language) for action in listed]}
