"""A match told move by move, as one seat or a spectator saw it."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import islice
from typing import Any

from attrs import frozen

from ..core import Draws, Illustrates, Match, Narrates, Snapshot, Translates, dump_json, to_data
from ..core._arguments import names_wrong_arguments
from ..core._codec.typed import check_count
from ..core._errors import check_language
from ..core._game.capabilities import HasResults, game_and_names_in
from ..core._game.narration import Headline, PlayerLine, narrate_lines, narrate_secrets
from ..core._game.snapshot import recalled_events
from ..core._language import names_in, translator
from ._record import Record, moves_before, steps_of, viewer_of


@frozen
class Scene:
    """What a viewer learns from one move. Scene 0 is the set-up."""

    number: int
    sentences: tuple[str, ...]
    """The lines of the story."""
    hidden: tuple[str, ...]
    """With `reveal`, what the viewer did not learn."""
    view: Any
    is_milestone: bool
    """Whether this is a good moment to draw the table."""
    is_result: bool = False
    """Whether the viewer got a verdict or a score, which takes a moment to read."""
    scores: tuple[int, ...] = ()
    events: tuple[Any, ...] = ()
    """The viewer's events of this move."""
    secrets: Any = None
    """With `reveal`, the view with nothing hidden, if the game can draw that."""
    headline: str = ""
    """Who won, or the verdict, if the move has one. It is also the first of the `sentences`."""
    player_lines: tuple[str, ...] = ()
    """Those of the `sentences` that each give one player's part of a result."""
    recalled: tuple[Any, ...] = ()
    """The viewer's events of earlier moves that this move's picture still explains."""

    @names_wrong_arguments
    def snapshot(self, names: Sequence[str], language: str = "en") -> Snapshot[Any, Any]:
        """What the table is drawn from, as in `scene.snapshot(match.players).svg(match.game)`."""
        names = names_in(language, names)
        return Snapshot(self.view, names, self.events, language, self.secrets, recalled=self.recalled)


@names_wrong_arguments
def tell(
    match: Match | Record,
    seat: int | None = None,
    *,
    reveal: bool = False,
    since: int = 0,
    language: str = "en",
) -> Iterator[Scene]:
    """The match's scenes, after the first `since`. Without `reveal` they hold only what the seat may know.

    >>> match = Match.start("labyrinth", ["Ana", "Bo"], seed=1).play({"type": "draw", "seat": 0})
    >>> next(tell(match.play({"type": "call", "seat": 1, "count": 99}), since=2)).sentences[:2]
    ('Ana takes the card, and now has 1 card.', 'Bo calls 99, which is wrong, and is out for this card.')
    """
    language = check_language(language)
    game, names = game_and_names_in(match.game, match.players, language)
    seat = viewer_of(match, seat, reveal)
    _ = translator(language if isinstance(game, Translates) else "en")
    narrator = game if isinstance(game, Narrates) else _PlainNarrator()
    is_milestone = game.is_milestone if isinstance(game, Draws) else lambda event: False
    is_result = game.is_result if isinstance(game, HasResults) else lambda event: False
    uncover = game.uncover if reveal and isinstance(game, Illustrates) else lambda state: None

    for number, events, state in _steps(match, check_count("since", since)):
        view = game.view(state, seat)
        redacted = [game.redact(event, seat) for event in events]
        hidden = []
        for event, shown in zip(events, redacted, strict=True):
            if reveal and shown != event:
                if event.type == "setup":
                    hidden.append(_("The seed is {seed}.", seed=dump_json(event.seed)))
                hidden.append(narrate_secrets(narrator, event, shown, view, names))
        seen = [event for event in redacted if event is not None]
        told = [line for event in seen for line in narrate_lines(narrator, event, view, names) if line]
        headline = next((line for line in reversed(told) if isinstance(line, Headline)), "")
        told.sort(key=lambda line: line is not headline)
        yield Scene(
            number,
            tuple(map(str, told)),
            tuple(filter(None, hidden)),
            view,
            any(map(is_milestone, seen)),
            any(map(is_result, seen)),
            game.scores(state),
            tuple(seen),
            uncover(state),
            str(headline),
            tuple([str(line) for line in told if isinstance(line, PlayerLine)]),
            recalled_events(game, moves_before(match, number), seat),
        )


def _steps(match: Match | Record, since: int) -> Iterator[tuple[int, Sequence[Any], Any]]:
    """Each scene's number, its events, and the state after them."""
    if isinstance(match, Record):
        steps = enumerate(steps_of(match))
        yield from islice(((number, step.events, step.state) for number, step in steps), since, None)
        return
    if since > len(match.moves):
        return
    if 0 < since == len(match.moves):  # Fast path: a host asks for the latest scene after every move.
        yield since, match.moves[-1].events, match.state
        return
    start = match.after(max(since - 1, 0))
    state = start.state
    if since == 0:
        yield 0, tuple(start.events), state
    for number, move in enumerate(match.moves[len(start.moves) :], len(start.moves) + 1):
        state = reduce(match.game.evolve, move.events, state)
        yield number, move.events, state


class _PlainNarrator:
    """Tells the events of a game that does not narrate itself, by listing their fields."""

    def narrate(self, event: Any, view: Any, names: Sequence[str]) -> str:
        fields = to_data(event)
        return f"{fields.pop('type')}: {dump_json(fields)}"
