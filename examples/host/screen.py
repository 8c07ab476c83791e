"""All that a link is shown. It is built from the viewer's own view, story and actions, never the state."""

from typing import Any, get_args

import attrs

from boardrules import Match, to_data
from boardrules.core import Draws, Host
from boardrules.log import tell

MOMENTS = ("hunt", "window")  # A racing action names its moment, in a field that the view has too.


def screen(match: Match, who: int | Host | None, since: int) -> dict[str, Any]:
    """The table for a seat, the owner or a spectator, with the story after its first `since` scenes."""
    game, seat = match.game, who if isinstance(who, int) else None
    view = match.view(seat)
    return {
        "title": game.title,
        "players": match.players,
        "seat": seat,
        "view": to_data(view),
        "svg": game.draw_svg(view, match.players) if isinstance(game, Draws) else None,
        "story": [scene.sentences for scene in tell(match, seat, since=since)],
        "offers": [_offer(match, who, view, name) for name in match.action_types(who) if name != "timeout"],
        "over": match.is_over,
        "winners": match.winners,
    }


def _offer(match: Match, who: int | Host | None, view: object, name: str) -> dict[str, Any]:
    """A type of action: what is `fixed` in it, the `fields` left to fill, and the legal `choices`."""
    kind = next(kind for kind in get_args(match.game.action_type) if kind.type == name)
    fields = attrs.fields_dict(kind)
    fixed = {"type": name} | {key: getattr(view, key) for key in ("seat", *MOMENTS) if key in fields}
    listed = [to_data(action) for action in match.legal_actions(who) if action.type == name]
    return {
        "fixed": fixed,
        "fields": [key for key in fields if key not in (*fixed, "at")],
        "choices": [{key: action[key] for key in action if key not in fixed} for action in listed],
    }
