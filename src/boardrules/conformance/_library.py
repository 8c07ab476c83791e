"""This library behind the port protocol, so that it is judged exactly as any port is."""

from collections.abc import Callable
from typing import Any, TypeAlias

from ..core import HOST, BoardRulesError, Game, Match, game_names, to_data
from ..log._header import start_match

PROTOCOL = 1

Port: TypeAlias = Callable[[dict[str, Any]], dict[str, Any]]
"""An implementation under test: it takes a request of the protocol, and returns the reply."""

_SEATS: dict[object, Any] = {"host": HOST, "spectator": None}


class LibraryPort:
    """A port that answers from this library. Given a `game`, it plays that one without an entry point."""

    def __init__(self, game: Game | None = None) -> None:
        self._game = game
        self._match: Match
        self._events: tuple[Any, ...]

    def __call__(self, request: dict[str, Any]) -> dict[str, Any]:
        try:
            return self._answer(request)
        except BoardRulesError as error:
            return {"error": to_data(error)}

    def _answer(self, request: dict[str, Any]) -> dict[str, Any]:
        op = request["op"]
        if op == "hello":
            return {"protocol": PROTOCOL, "games": [self._game.name] if self._game else list(game_names())}
        if op == "start":
            self._match = start_match(request["header"], self._game)
            self._events = tuple(self._match.events)
            return {"ok": True}
        match = self._match
        if op == "play":
            by = request.get("by", "host")
            self._match = match.play(request["action"], by=_SEATS.get(by, by), at=request.get("at"))
            self._events = self._match.moves[-1].events
            return {"ok": True}
        if op == "status":
            return {"over": match.is_over, "scores": list(match.scores), "winners": list(match.winners)}
        if op == "active":
            return {"active": list(match.active_seats)}
        seat = _SEATS.get(request["seat"], request["seat"])
        if op == "view":
            return {"view": to_data(match.view(seat))}
        if op == "legal":
            return {"legal": to_data(match.legal_actions(seat)), "types": list(match.action_types(seat))}
        seen = (event if seat is HOST else match.game.redact(event, seat) for event in self._events)
        return {"events": [to_data(event) for event in seen if event is not None]}
