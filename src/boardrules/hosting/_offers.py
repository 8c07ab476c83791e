"""What a client may send now, and whether something that it sent earlier has come too late."""

from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from typing import Any, get_args

import attrs
from attrs import field, frozen

from ..core import HOST, FormatError, Game, HasJudges, HasRaces, Host, Labels, Match, to_data
from ._errors import TableError, refusal
from ._meta import Meta, Sender

_TIMEOUT = "timeout"  # The table sends this action itself, so it is never on offer.


@frozen
class Offer:
    """A button for a client, who sends `action` back with a value added for each of `blanks`."""

    label: str
    """A few words for the button."""
    action: dict[str, Any] = field(hash=False)
    """The action as JSON. If it is part of a race, its `hunt` or `window` is filled in."""
    blanks: tuple[str, ...]
    """The fields that the client must add, such as a guess's `text`."""


def plays_as(match: Match, sender: Sender, action: Any) -> Sender:
    """The sender to give to `Match.play`. It is `HOST` if a judge has sent one of the host's actions."""
    is_hosts = getattr(action, "seat", None) is None and action.type != _TIMEOUT
    return HOST if is_hosts and _is_judge(match.game, match.state, sender) else sender


def _is_judge(game: Game, state: object, sender: Sender) -> bool:
    return isinstance(game, HasJudges) and sender in game.judges(state)


def _types_on_offer(game: Game, state: object, sender: Sender) -> dict[str, int | Host]:
    """The types of action that a client may send, each with the sender that the rules will be given."""
    if sender is None:
        return {}
    actors = (sender, HOST) if _is_judge(game, state, sender) else (sender,)
    return {name: actor for actor in actors for name in game.action_types(state, actor) if name != _TIMEOUT}


def _race_field(game: Game, state: object, kind: type) -> dict[str, Any]:
    """The field that names the current race, with its value, if this class of action has that field."""
    if isinstance(game, HasRaces) and (name := game.race_field()) in attrs.fields_dict(kind):
        return {name: to_data(getattr(game.view(state, None), name))}
    return {}


def offers_for(match: Match, sender: Sender, language: str) -> Iterator[Offer]:
    game = match.game
    kinds = {kind.type: kind for kind in get_args(game.action_type) or [game.action_type]}
    for name, actor in _types_on_offer(game, match.state, sender).items():
        stamp = _race_field(game, match.state, kinds[name])
        listed = [action for action in match.legal_actions(actor) if action.type == name]
        for action in listed:
            yield Offer(match.label(action, language=language), to_data(action) | stamp, ())
        if not listed:
            known = {"type": name} | ({} if actor is HOST else {"seat": actor}) | stamp
            yield _open_ended_offer(match, kinds[name], known, language)


def _open_ended_offer(match: Match, kind: type, known: dict[str, Any], language: str) -> Offer:
    """The offer for a type of action that cannot be listed, such as a guess."""
    blanks = [each for each in attrs.fields(kind) if each.default is attrs.NOTHING and each.name not in known]
    label = known["type"].replace("_", " ").capitalize()
    if isinstance(match.game, Labels):
        # A game labels only whole actions. If "" or [] is refused in a blank, the label is the type's name.
        empty = {each.name: "" if each.type is str else [] for each in blanks}
        with suppress(FormatError):
            label = match.label(known | empty, language=language)
    return Offer(label, known, tuple(each.name for each in blanks))


def check_in_time(match: Match, sender: Sender, action: Any, moves_seen: int) -> None:
    """Refuse an action unless its type has been on offer, in the same race, ever since `moves_seen`."""
    if moves_seen == len(match.moves):
        return
    game, state = match.game, match.after(moves_seen).state
    if action.type not in _types_on_offer(game, state, sender):
        raise refusal("too_late", wording="moved_on", move=moves_seen + 1, seat=None)
    stamp = _race_field(game, state, type(action))
    for number, move in enumerate(match.moves[moves_seen:], moves_seen + 1):
        state = reduce(game.evolve, move.events, state)
        is_on_offer = action.type in _types_on_offer(game, state, sender)
        if not is_on_offer or _race_field(game, state, type(action)) != stamp:
            raise _too_late(match, sender, number)


def _too_late(match: Match, sender: Sender, number: int) -> TableError:
    """The error for a sender whose chance ended with the move that has this number."""
    move = match.moves[number - 1]
    seat, meta = getattr(move.action, "seat", None), Meta(move)
    viewer = None if sender is HOST else sender
    if sender == (meta.sender if seat is None else seat) and meta.bot is None:
        return refusal("too_late", wording="already_moved", move=number, seat=viewer)
    if move.action.type == _TIMEOUT:
        return refusal("too_late", wording="time_ran_out", move=number, seat=None)
    # A game may keep secret who moved, so the player is named only if the sender's own events name them.
    named = [getattr(match.game.redact(event, viewer), "seat", None) for event in move.events]
    if seat not in (None, sender) and seat in named:
        return refusal("too_late", wording="faster", names=match.players, move=number, seat=seat)
    return refusal("too_late", wording="moved_on", move=number, seat=None)
