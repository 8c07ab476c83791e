"""The `Game` class, which combines the rules with the optional capabilities."""

from collections.abc import Sequence

from ...core import HasRaces, ReadsDecks, Source
from ...core._arguments import name_wrong_arguments_of, names_wrong_arguments
from ._bots import Bots
from ._deck_file import read_deck
from ._hidden import HiddenCards
from ._pictures import Pictures
from ._rules import Referee
from ._secrets import Secrets
from ._testing import LawInputs
from ._values import Rows
from ._words import Words

name_wrong_arguments_of(Referee, "decide", "evolve")
name_wrong_arguments_of(Secrets, "view", "redact")


class Labyrinth(Secrets, Words, Pictures, Bots, HiddenCards, LawInputs, ReadsDecks, HasRaces):
    """Be the first to count the chests that can be reached.

    For house rules, give a subclass its own `name` and `title`, and override `cards_to_win`.
    """

    name = "labyrinth"
    title = "Labyrinth: Treasure Hunt"

    @names_wrong_arguments
    def read_deck(self, source: Source, /, *, encoding: str | None = None) -> Sequence[Rows]:
        return read_deck(source, encoding=encoding)

    def race_field(self) -> str:
        """A call names its hunt (LAB-4.7)."""
        return "hunt"


GAME = Labyrinth()
"""The game with the rulebook's rules. The functions of this module are its methods."""
