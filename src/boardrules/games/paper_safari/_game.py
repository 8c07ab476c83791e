"""The rules and the capabilities, gathered into a `Game`."""

from ._bots import Bots
from ._guide import Guides
from ._hidden import HiddenCards
from ._pictures import Pictures
from ._secrets import Secrets
from ._testing import LawInputs
from ._words import Words


class PaperSafari(Secrets, Words, Guides, Pictures, Bots, HiddenCards, LawInputs):
    """Keep the lowest sum in six cards, most of which you have not seen.

    For house rules, give a subclass its own `name` and `title`, and override `sum_of`.
    """

    name = "paper-safari"
    title = "Paper Safari"


GAME = PaperSafari()
"""The game as the rulebook has it. The module's functions are its methods."""
