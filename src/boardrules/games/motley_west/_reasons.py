"""The reasons for a verdict and for a score. Both the narration and the pictures give them."""

from ...core._game.built_in import is_replaced
from ...core._language import N_, translator
from ._rules import Referee, total_points
from ._values import Bounty, Card, Outlaw, View

COLOR_NAMES = {"red": N_("red"), "green": N_("green"), "blue": N_("blue")}
_WHY_GOOD = {
    "hat": N_("The outlaw is unarmed, and wears the hat on the bounty."),
    "scarf": N_("The outlaw is unarmed, and wears the scarf on the bounty."),
    "gun": N_("A gun bounty catches any armed outlaw."),
}


def why_good(game: Referee, one: Card, other: Card) -> str:
    """Why two cards make a good arrest, as a sentence in the game's language."""
    _ = translator(game.language)
    bounty = one if isinstance(one, Bounty) else other
    if is_replaced(game.is_arrest, Referee.is_arrest) or not isinstance(bounty, Bounty):
        return _("By the house rules, these two cards match.")
    return _(_WHY_GOOD[bounty.shows])


def why_false(game: Referee, one: Card, other: Card) -> str:
    """Why two cards make a false arrest, as a sentence in the game's language."""
    _ = translator(game.language)
    if is_replaced(game.is_arrest, Referee.is_arrest):
        return _("By the house rules, these two cards do not match.")
    match one, other:
        case (Bounty() as bounty, Outlaw() as outlaw) | (Outlaw() as outlaw, Bounty() as bounty):
            pass
        case Bounty(), Bounty():  # MW-5.1
            return _("Both are bounties, and an arrest needs an outlaw.")
        case _:
            return _("Both are outlaws, and an arrest needs a bounty.")
    if bounty.color is None:  # MW-5.3
        return _("A gun bounty catches only an armed outlaw.")
    if outlaw.armed:  # MW-5.2
        return _("Only a gun bounty catches an armed outlaw.")
    wanted = _(COLOR_NAMES[bounty.color])
    if bounty.shows == "hat":
        worn = _(COLOR_NAMES[outlaw.hat])
        return _("The bounty is for a {wanted} hat, but the outlaw's is {worn}.", wanted=wanted, worn=worn)
    worn = _(COLOR_NAMES[outlaw.scarf])
    return _("The bounty is for a {wanted} scarf, but the outlaw's is {worn}.", wanted=wanted, worn=worn)


def score_parts(view: View, seat: int) -> tuple[int, int]:
    """A seat's points for its cards, and for its fame (MW-8.1)."""
    for_fame = total_points(0, view.fame[seat])
    return view.scores[seat] - for_fame, for_fame
