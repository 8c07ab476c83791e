"""The game's class, which combines the rules with the capabilities."""

from ._bots import Bots
from ._hidden import HiddenCards
from ._pictures import Pictures
from ._review import Reviewer
from ._secrets import Secrets
from ._testing import LawInputs
from ._words import Words


class MotleyWest(Secrets, Words, Pictures, Bots, Reviewer, HiddenCards, LawInputs):
    """Remember the covered cards, and be the first to match a bounty with an outlaw.

    For house rules, give a subclass its own `name` and `title`, and override `is_arrest` or `worth`.
    """

    name = "motley-west"
    title = "Motley West"


GAME = MotleyWest()
"""The game with the standard rules. `setup`, `decide` and the like in this module are its methods."""
