"""Narration that is built from separate sentences, so that the secret ones can be picked out."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any, TypeGuard

from .._language import paragraph
from .built_in import is_replaced
from .capabilities import Narrates
from .values import EventIn, ViewIn


class PlayerLine(str):
    """One player's part of a result. A story puts it on a line of its own."""


class Headline(str):
    """A sentence that says who won, or gives a verdict. A scene begins with the last of its headlines."""


class NarratesBySentence(Narrates[EventIn, ViewIn]):
    """The base of a built-in game's narration. The game gives the sentences, and `narrate` joins them."""

    language: str

    @abstractmethod
    def _sentences(self, event: EventIn, view: ViewIn, names: Sequence[str]) -> Iterable[str]:
        """The sentences for an event, redacted or whole. A secret should have a sentence of its own."""

    def narrate(self, event: EventIn, view: ViewIn, names: Sequence[str]) -> str:
        """One line for an event, redacted or whole, given the view after its move. It may be empty."""
        return paragraph(self.language, self._sentences(event, view, names))


def narrate_lines(game: Narrates, event: Any, view: Any, names: Sequence[str]) -> Iterator[str]:
    """The narration of an event, split into lines. A game that has its own `narrate` gives one line."""
    if not _has_sentences(game):
        yield game.narrate(event, view, names)
        return
    sentences = game._sentences(event, view, names)
    for is_own_line, run in groupby(sentences, lambda text: isinstance(text, Headline | PlayerLine)):
        texts = list(run)
        yield from texts if is_own_line else [paragraph(game.language, texts)]


def _has_sentences(game: Narrates) -> TypeGuard[NarratesBySentence[Any, Any]]:
    return isinstance(game, NarratesBySentence) and not is_replaced(game.narrate, NarratesBySentence.narrate)


def narrate_secrets(game: Narrates, event: Any, redacted: Any, view: Any, names: Sequence[str]) -> str:
    """The narration of a whole event, without what a viewer was told of its `redacted` form.

    If a game has its own `narrate`, we cannot split its line, so any secret gives the whole line.
    """
    if redacted is None:
        return game.narrate(event, view, names)
    if _has_sentences(game):
        told = set(game._sentences(redacted, view, names))
        return paragraph(game.language, (s for s in game._sentences(event, view, names) if s not in told))
    line = game.narrate(event, view, names)
    return "" if line == game.narrate(redacted, view, names) else line
