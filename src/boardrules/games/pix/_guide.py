"""How to play, for a newcomer at a screen."""

from ...core import Guide
from ...core._language import N_, translator
from ...render import svg
from . import _art as art
from ._rules import Referee
from ._values import Rules, filled

_KEY = {
    "#": N_("A black magnet costs 1. You have 20."),
    "R": N_("The red magnet costs 4. You have one."),
    "^": N_("The L costs 2, and points any of four ways. You have one."),
}
_OPTIONS = {
    "deck": N_("Subjects"),
    "deck.en": N_("In English"),
    "deck.ko": N_("In Korean"),
    "deck.zh-Hant": N_("In Traditional Chinese"),
    "rounds": N_("Rounds"),
    "timer_ms": N_("Hourglass"),
}


class Guides(Referee):
    def _guide(self, rules: Rules) -> Guide:
        _ = translator(self.language)
        lines = (
            _("Your team gets a secret subject. Picture it on your board: tap a magnet, then the squares."),
            _("Then tap Done. The first to finish starts the hourglass for the rest."),
            _("The pictures go up one at a time, a team's cheapest first, and the other teams type guesses."),
            _("A right guess scores 1 for the guesser, and 1 for the artist."),
            _("If nobody gets it, the team gives its hint, and then only the guesser scores."),
            _("After the last round, the most points win."),
        )
        # The picture is cut to a board's first square.
        key = tuple(
            (svg.document(40, 40, [art.svg_board(filled([mark]), 40)], title=_(meaning)), _(meaning))
            for mark, meaning in _KEY.items()
        )
        return Guide(_.template(self.title), lines, key, {name: _(label) for name, label in _OPTIONS.items()})
