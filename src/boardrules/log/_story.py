"""A match told move by move, as one seat or a spectator saw it."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Any

from attrs import frozen

from ..core import Draws, Match, Narrates, check_count, dump_json, to_data


@frozen
class Scene:
    """What a viewer learns from one move. Scene 0 is the set-up."""

    number: int
    sentences: tuple[str, ...]
    hidden: tuple[str, ...]
    """With `reveal`, what the viewer did not learn."""
    view: Any
    is_milestone: bool
    """Whether this is a good moment to draw the table."""


def tell(match: Match, seat: int | None = None, *, reveal: bool = False, since: int = 0) -> Iterator[Scene]:
    """The match's scenes, after the first `since`. Without `reveal` they hold only what the seat may know."""
    game, names = match.game, match.players
    match.view(seat)  # Refuses a seat that the match lacks.
    if check_count("since", since) > len(match.moves):
        return
    start = match.after(max(since - 1, 0))
    state = start.state
    narrate = game.narrate if isinstance(game, Narrates) else _spell_out
    is_milestone = game.is_milestone if isinstance(game, Draws) else lambda event: False

    def scene(number: int, events: Sequence[Any], view: Any) -> Scene:
        seen = [game.redact(event, seat) for event in events]
        told = ["" if event is None else narrate(event, view, names) for event in seen]
        hidden = []
        for event, shown, sentence in zip(events, seen, told, strict=True):
            if reveal and shown != event:
                if event.type == "setup":
                    hidden.append(f"The seed is {dump_json(event.seed)}.")
                if (whole := narrate(event, view, names)) not in (sentence, ""):
                    hidden.append(whole)
        stop = any(event is not None and is_milestone(event) for event in seen)
        return Scene(number, tuple(filter(None, told)), tuple(hidden), view, stop)

    if since == 0:
        yield scene(0, tuple(start.events), game.view(state, seat))
    for number, move in enumerate(match.moves[len(start.moves) :], len(start.moves) + 1):
        state = reduce(game.evolve, move.events, state)
        yield scene(number, move.events, game.view(state, seat))


def _spell_out(event: Any, view: Any, names: Sequence[str]) -> str:
    """An event of a game that does not narrate itself."""
    fields = to_data(event)
    return f"{fields.pop('type')}: {dump_json(fields)}"
