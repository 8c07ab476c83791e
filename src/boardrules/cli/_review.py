"""A review in the story that `boardrules replay` prints."""

from ..core._game.reviewing import Note, Review
from ..core._language import translator
from ..log._review import KINDS, NO_MISTAKES, WORST_MOVES, worst_mistakes
from ._output import Output

_STYLES = {"mistake": "bold red", "good_luck": "bold green", "bad_luck": "bold blue"}


def print_note(note: Note, out: Output, language: str, margin: int) -> None:
    label = translator(language)(KINDS[note.kind])
    out.line([(" " * margin, ""), (f"[{label}] ", _STYLES[note.kind]), (note.sentence, "")])


def print_summary(review: Review | str, out: Output, language: str) -> None:
    """Print the worst moves, or the reason why there is no review."""
    _ = translator(language)
    out.line("")
    if isinstance(review, str):
        out.line(review, "yellow")
    elif worst := worst_mistakes(review):
        out.line(_(WORST_MOVES), "bold")
        margin = max(len(str(note.move)) for note in worst) + 2
        for note in worst:
            out.line([(f"{note.move:>{margin}}. ", "dim"), (note.sentence, "")])
    else:
        out.line(_(NO_MISTAKES))
