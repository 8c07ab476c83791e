"""`Snapshot`, which holds all that a picture is made from, and the capability of drawing one."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic, Protocol, cast, runtime_checkable

from attrs import field, frozen

from .._language import Translator, find_language, translator
from .built_in import is_replaced
from .capabilities import Draws, Line, _Capability, in_language
from .values import EventT, StateIn, ViewT


def _exact_language(tag: str) -> str:
    return find_language(tag) or tag


@frozen
class Snapshot(Generic[EventT, ViewT]):
    """The table after one move, as one viewer saw it."""

    view: ViewT
    names: Sequence[str]
    events: Sequence[EventT] = ()
    """The viewer's events of that move."""
    language: str = field(default="en", converter=_exact_language)
    secrets: ViewT | None = None
    """With `reveal`, the view with nothing hidden. What it adds to `view` is marked as secret."""
    columns: int = 78
    """The greatest width of the table as text, in columns."""
    controls: bool = True
    """Whether to draw what the viewer taps in live play, such as buttons. A replay leaves that out."""
    recalled: Sequence[EventT] = ()
    """The viewer's events of earlier moves that the picture still explains, such as wrong calls."""

    @property
    def words(self) -> Translator:
        """The translator for the text in this library's own pictures, in the snapshot's language."""
        return translator(self.language, "pictures")

    def secret(self, text: str) -> str:
        """A text, marked as one that the viewer did not see."""
        _ = self.words
        return _("[hidden] {text}", text=text)

    def title(self, game: str, heading: str) -> str:
        """What a screen reader says for a picture of the game with this title."""
        _ = self.words
        return _("{game}. {heading}", game=translator(self.language).template(game), heading=heading)

    def svg(self, game: object) -> str | None:
        """The table as an SVG document, or `None` if the game does not draw."""
        game = in_language(game, self.language)
        if isinstance(game, Illustrates) and not is_replaced(game.draw_svg, Illustrates.draw_svg):
            return game.illustrate_svg(self)
        return game.draw_svg(self.view, self.names) if isinstance(game, Draws) else None

    def text(self, game: object) -> list[Line] | None:
        """The table for a terminal, or `None` if the game does not draw."""
        game = in_language(game, self.language)
        if isinstance(game, Illustrates) and not is_replaced(game.draw_text, Illustrates.draw_text):
            return game.illustrate_text(self)
        return game.draw_text(self.view, self.names) if isinstance(game, Draws) else None


@runtime_checkable
class RecallsEvents(Protocol, metaclass=_Capability):
    """The game's pictures explain some events after their move, with facts that the view does not keep."""

    def is_recalled(self, event: Any, /) -> bool:
        """Whether later pictures need this event. A move with any other event is the last to need it."""


def recalled_events(game: Any, earlier_moves: Iterable[Sequence[Any]], seat: int | None) -> tuple[Any, ...]:
    """A snapshot's `recalled`. `earlier_moves` has the events of each move before its own, latest first."""
    if not isinstance(game, RecallsEvents):
        return ()
    redact, recalled = cast(Any, game).redact, list[Any]()
    for events in earlier_moves:
        seen = [shown for event in events if (shown := redact(event, seat)) is not None]
        if not all(map(game.is_recalled, seen)):
            break
        recalled[:0] = seen
    return tuple(recalled)


@runtime_checkable
class MarksScenes(Protocol[EventT, ViewT], metaclass=_Capability):
    """The game chooses the moves that a replay can jump to by their whole picture, and not by one event."""

    def scene_landmark(self, shot: Snapshot[EventT, ViewT], /) -> str:
        """If a replay should offer a jump to this picture, the jump's label. Otherwise empty."""


@runtime_checkable
class Illustrates(Draws[EventT, ViewT], Protocol[StateIn, EventT, ViewT], metaclass=_Capability):
    """The game draws more than a view: the reason for a verdict, secrets, and any language.

    A subclass inherits `draw_text` and `draw_svg`. If it overrides them, tools call its versions.
    """

    language: str = "en"

    def illustrate_text(self, shot: Snapshot[EventT, ViewT], /) -> list[Line]:
        """The table for a terminal. It must be readable without its styles."""

    def illustrate_svg(self, shot: Snapshot[EventT, ViewT], /) -> str:
        """The table as an SVG document."""

    def uncover(self, state: StateIn, /) -> ViewT:
        """A spectator's view with the hidden things on the table filled in. Only `reveal` uses it."""

    def landmark(self, event: EventT, /) -> str:
        """If a replay should offer a jump to this event, the jump's label. Otherwise empty."""

    def draw_text(self, view: ViewT, names: Sequence[str]) -> list[Line]:
        """The table for a terminal, drawn from only a view."""
        return self.illustrate_text(Snapshot(view, names, language=self.language))

    def draw_svg(self, view: ViewT, names: Sequence[str]) -> str:
        """The table as SVG, drawn from only a view."""
        return self.illustrate_svg(Snapshot(view, names, language=self.language))
