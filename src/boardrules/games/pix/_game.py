"""The game's class, which combines the rules with the capabilities."""

from collections.abc import Sequence

from ...core import HasJudges, HasOptionalMoves, HasRaces, ReadsDecks, Source
from ...core._arguments import name_wrong_arguments_of, names_wrong_arguments
from ._bots import Bots
from ._card_list import read_cards
from ._hidden import HiddenCards
from ._pictures import Pictures
from ._rules import Referee
from ._secrets import Secrets
from ._state import Guessing, State
from ._testing import LawInputs
from ._values import Card
from ._words import Words

name_wrong_arguments_of(Referee, "decide", "evolve")
name_wrong_arguments_of(Secrets, "view", "redact")


class Pix(
    Secrets,
    Words,
    Pictures,
    Bots,
    HiddenCards,
    LawInputs,
    ReadsDecks,
    HasJudges[State],
    HasOptionalMoves[State],
    HasRaces,
):
    """Picture a word with as few magnets as you dare, and guess the others' words.

    For house rules, give a subclass its own `name` and `title`, and override `is_close_enough`,
    `guesser_points` or `artist_points`.
    """

    name = "pix"
    title = "Pix"

    @names_wrong_arguments
    def read_deck(self, source: Source, *, encoding: str | None = None) -> Sequence[Card]:
        return read_cards(source, encoding=encoding)

    def expected_seats(self, state: State) -> tuple[int, ...]:
        """The active seats that are expected to move. Nobody waits for a guess, since it has a timer."""
        return () if type(state.phase) is Guessing else self.active_seats(state)

    def judges(self, state: State) -> tuple[int, ...]:
        """The seats that may send `accept` at a `Table`: the team whose turn it is, who know the subject."""
        return state.round.teams[state.phase.team] if type(state.phase) is Guessing else ()

    def race_field(self) -> str:
        """A guess or an `accept` names its window (PIX-7.7)."""
        return "window"


GAME = Pix()
"""The game with the standard rules. `setup`, `decide` and the like in this module are its methods."""
