"""A review of one seat's play. The game writes it, and is given only what that seat saw."""

from ..core import FormatError, Match, SetupError, Translates
from ..core._arguments import names_wrong_arguments
from ..core._errors import check_language
from ..core._game.capabilities import game_and_names_in
from ..core._game.reviewing import Note, Review, Reviews, SeenMove
from ..core._language import N_, translator
from ._record import Record, viewer_of
from ._story import tell

# The words that the story and the page share.
KINDS = {"mistake": N_("Mistake"), "good_luck": N_("Lucky"), "bad_luck": N_("Unlucky")}
WORST_MOVES = N_("Your worst moves")
NO_MISTAKES = N_("The review found no clear mistake.")


@names_wrong_arguments
def review(source: Match | Record, seat: int | None = None, *, language: str = "en") -> tuple[Note, ...]:
    """Notes on a seat's mistakes and luck, in order. A note depends only on what the seat had seen by then.

    For a record, `None` means its own seat. For a match, a seat must be given. A game or options that cannot
    be reviewed are the `SetupError` `unsupported`. A review recalls cards that players must remember, so a
    host should show it only after the game.

    >>> deal = {"round-1": [9, 9, 8, 8, 7, 7, 6, 6, 5, 5, 4, 4, -2]}
    >>> match = Match.start("paper-safari", ["Ana", "Bo"], seed=1, deal=deal)
    >>> for seat in 0, 1:
    ...     match = match.play({"type": "flip", "seat": seat, "slot": 0})
    >>> [note] = review(match.play({"type": "draw", "seat": 0, "source": "deck"}), 0)
    >>> note.move, note.kind, note.better
    (3, 'mistake', Draw(seat=0, source='discard'))
    >>> note.sentence
    'You left a -2 on the pile. Taking it would have raised your chance from about ...'
    """
    return whole_review(source, seat, language).notes


def whole_review(source: Match | Record, seat: int | None, language: str) -> Review:
    """The notes that `review` gives, and also the chances in each round."""
    language = check_language(language)
    game, names = game_and_names_in(source.game, source.players, language)
    seat = viewer_of(source, seat, reveal=False)
    if not isinstance(game, Reviews):
        _ = translator(language if isinstance(game, Translates) else "en")
        message = _("{game} has no review.", game=_.template(game.title))
        raise SetupError("unsupported", message, {"game": game.name})
    if seat is None and isinstance(source, Record):
        message = "A review is of one seat's play, but this record holds only what a spectator saw."
        raise FormatError("not_in_record", message, {"seat": None})
    if seat is None:
        message = f"A review is of one seat's play. Give a seat from 0 to {len(names) - 1}."
        raise FormatError("missing_field", message, {"field": "seat"})
    moves = (SeenMove(scene.number, scene.events, scene.view) for scene in tell(source, seat))
    return game.review_moves(moves, seat, names)


def review_or_reason(source: Match | Record, seat: int | None, language: str) -> Review | str:
    """The whole review, or a sentence that says why this game has none."""
    try:
        return whole_review(source, seat, language)
    except SetupError as error:
        if error.code != "unsupported":
            raise
        return error.message


def notes_of(review: Review | str | None) -> tuple[Note, ...]:
    return review.notes if isinstance(review, Review) else ()


def worst_mistakes(review: Review) -> list[Note]:
    """The three mistakes that cost most, with the worst first."""
    mistakes = [note for note in review.notes if note.kind == "mistake"]
    return sorted(mistakes, key=lambda note: -note.cost)[:3]
