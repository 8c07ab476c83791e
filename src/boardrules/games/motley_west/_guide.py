"""How to play, for a newcomer at a screen."""

from ...core import Guide
from ...core._game.built_in import is_replaced
from ...core._language import N_, translator
from ...render import svg
from . import _art as art
from ._rules import Referee
from ._values import Bounty, Card, Outlaw, Rules

_KEY: dict[Card, str] = {
    Bounty("hat", "red", 2000): N_("A bounty. This one catches an unarmed outlaw in a red hat."),
    Outlaw("red", "blue", armed=False): N_("An outlaw. A bounty on his hat or on his scarf catches him."),
    Outlaw("green", "red", armed=True): N_("An armed outlaw falls only to a gun bounty."),
    Bounty("gun", None, 5000): N_("A gun bounty catches any armed outlaw."),
}
_OPTIONS = {
    "deck": N_("Cards"),
    "deck.standard": N_("The standard deck"),
    "first": N_("Who starts"),
    "lost_fame": N_("Lost fame"),
    "lost_fame.pool": N_("Goes to the next good arrest"),
    "lost_fame.discard": N_("Leaves the game"),
    "last_call": N_("Last call: arrests go on after the last card"),
}


class Guides(Referee):
    def _guide(self, rules: Rules) -> Guide:
        _, is_usual = translator(self.language), not is_replaced(self.is_arrest, Referee.is_arrest)
        lines = (
            _("On your turn, tap your deck to flip a card. Remember it: it is soon covered."),
            _("Slap the badge when the top cards of two piles are a bounty and its outlaw.")
            if is_usual
            else _("Slap the badge when the top cards of two piles match by the house rules."),
            _("Then tap those two piles. If they match, you take both cards. If not, you lose one fame."),
            _("After the last card comes the last call: slap the badge, or pass.")
            if rules.last_call
            else _("The game ends when the last card is flipped."),
            _("Cards score by the house rules, and each fame 2. The most points win.")
            if is_replaced(self.worth, Referee.worth)
            else _("A bounty scores 1 for each $1,000, an outlaw 1, and each fame 2. The most points win."),
        )
        badge = _("The sheriff's badge. Tap it to slap it.")
        key = [(svg.document(48, 48, [art.badge(24, 24)], title=badge), badge)]
        for card, meaning in _KEY.items() if is_usual else ():
            face = art.face(card, translator(self.language, "pictures"))
            key.append((svg.document(art.WIDTH, art.HEIGHT, [face], title=_(meaning)), _(meaning)))
        options = {name: _(label) for name, label in _OPTIONS.items()}
        return Guide(_.template(self.title), lines, tuple(key), options, from_memory=True)
