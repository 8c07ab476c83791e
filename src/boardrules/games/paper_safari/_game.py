"""The `Game` class, which combines the rules with the optional capabilities."""

from ...core._arguments import name_wrong_arguments_of
from ._bots import Bots
from ._hidden import HiddenCards
from ._pictures import Pictures
from ._review import Reviewer
from ._rules import Referee
from ._secrets import Secrets
from ._testing import LawInputs
from ._words import Words

name_wrong_arguments_of(Referee, "decide", "evolve")
name_wrong_arguments_of(Secrets, "view", "redact")


class PaperSafari(Secrets, Words, Pictures, Bots, Reviewer, HiddenCards, LawInputs):
    """Keep the lowest sum in six cards, most of which you have not seen.

    For house rules, give a subclass its own `name` and `title`, and override `sum_of` or `round_sums`.
    """

    name = "paper-safari"
    title = "Paper Safari"


GAME = PaperSafari()
"""The game with the rulebook's rules. The functions of this module are its methods."""
