"""How to play, for a newcomer at a screen."""

from ...core import Guide
from ...core._game.built_in import is_replaced
from ...core._language import N_, translator
from ...render import svg
from . import _art as art
from ._rules import Referee
from ._values import Rules

_OPTIONS = {
    "edition": N_("Edition"),
    "edition.basic": N_("Basic: numbers only"),
    "edition.full": N_("Full: pairs and special cards"),
    "deck": N_("Cards"),
    "deck.standard": N_("The standard deck"),
    "first": N_("Who starts"),
    "tokens_to_win": N_("Tokens to win"),
    "turn_limit": N_("Most turns in a round"),
}


class Guides(Referee):
    def _guide(self, rules: Rules) -> Guide:
        _, drawn = translator(self.language), translator(self.language, "pictures")
        lines = [
            _("You want the lowest sum in your six cards. To begin, tap one of them to flip it."),
            _("On your turn, tap the deck or the discard pile to take a card."),
            _("Then tap one of your cards to swap it, or the pile to discard a card from the deck.")
            if rules.edition == "full"
            else _(
                "Then tap one of your cards to swap it, or tap the discard pile to throw the new card away."
            ),
            _("When someone's six cards are all face up, the round ends, and the lowest sum takes a token."),
            _.plural(
                "The first to {count} token wins.", "The first to {count} tokens wins.", rules.tokens_to_win
            ),
        ]
        key = {
            art.back(): _("A face-down card. Not even its owner knows it."),
            art.token(26, 31, 20): _("A token, for winning a round."),
        }
        if rules.edition == "full":
            key[art.face("elephant", drawn)] = _(
                "With an elephant in hand, you may peek at one of your cards."
            )
            key[art.face("tarzan", drawn)] = _(
                "Tarzan must be swapped in. The cards in that place all move one player on."
            )
        if is_replaced(self.sum_of, Referee.sum_of):
            lines.insert(4, _("The cards are summed by the house rules."))
        elif rules.edition == "full":
            lines.insert(
                4, _("Two equal values in a column count 0. An elephant is worth 10, and so is Tarzan.")
            )
            key[art.face("wild", drawn)] = _(
                "A wild copies the card to its left or right, whichever is better for you."
            )
        symbols = tuple(
            (svg.document(52, 62, [shape], title=meaning), meaning) for shape, meaning in key.items()
        )
        options = {name: _(label) for name, label in _OPTIONS.items()}
        return Guide(_.template(self.title), tuple(lines), symbols, options)
