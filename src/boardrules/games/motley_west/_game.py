"""The game's class, which combines the rules with the capabilities."""

from ...core import HasOptionalMoves, HasRaces
from ...core._arguments import name_wrong_arguments_of
from ._bots import Bots
from ._hidden import HiddenCards
from ._pictures import Pictures
from ._review import Reviewer
from ._rules import Referee
from ._secrets import Secrets
from ._state import Playing, State
from ._testing import LawInputs
from ._words import Words

name_wrong_arguments_of(Referee, "decide", "evolve")
name_wrong_arguments_of(Secrets, "view", "redact")


class MotleyWest(
    Secrets, Words, Pictures, Bots, Reviewer, HiddenCards, LawInputs, HasOptionalMoves[State], HasRaces
):
    """Remember the covered cards, and be the first to match a bounty with an outlaw.

    For house rules, give a subclass its own `name` and `title`, and override `is_arrest` or `worth`.
    """

    name = "motley-west"
    title = "Motley West"

    def expected_seats(self, state: State) -> tuple[int, ...]:
        """The active seats that are expected to move. Before the last call, nobody waits for a slap."""
        return (state.phase.turn,) if type(state.phase) is Playing else self.active_seats(state)

    def race_field(self) -> str:
        """A slap or a pass names its window (MW-4.6)."""
        return "window"


GAME = MotleyWest()
"""The game with the standard rules. `setup`, `decide` and the like in this module are its methods."""
