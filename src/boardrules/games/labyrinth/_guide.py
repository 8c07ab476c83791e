"""How to play, for a newcomer at a screen."""

from ...core import Guide
from ...core._language import N_, translator
from ...maze import Maze, svg_fragment
from ...render import svg
from ._rules import Referee
from ._values import Rules

_KEY = {
    "E": N_("The entrance. Start here."),
    "T": N_("A chest. Count it if you can walk to it."),
    "X": N_("A skull. It blocks the way, like a wall."),
    "G": N_("A green door. It opens with the green key."),
    "R": N_("A red door. It opens with the red key."),
    "B": N_("A blue door. It opens with the blue key."),
}
_OPTIONS = {
    "deck": N_("Cards"),
    "deck.standard": N_("The standard deck"),
    "first": N_("Who starts"),
    "handicaps": N_("Handicaps"),
    "handicaps.none": N_("No handicap"),
    "handicaps.no_keys": N_("Easier: never gets a key"),
    "handicaps.green_key": N_("Harder: starts with the green key"),
}


class Guides(Referee):
    def _guide(self, rules: Rules) -> Guide:
        _ = translator(self.language)
        lines = (
            _("On your turn, tap the covered cards to draw a maze."),
            _("Everyone counts the chests within reach of the entrance. Be first to tap the number."),
            _("If you are right, you take the card. If you are wrong, you are out for this card."),
            _("Your cards 2, 3 and 4 each bring a key. Then count the chests behind its doors too."),
            _.plural(
                "The first to {count} card wins.", "The first to {count} cards wins.", self.cards_to_win
            ),
        )
        key = tuple((_tile(tile, _(meaning)), _(meaning)) for tile, meaning in _KEY.items())
        return Guide(_.template(self.title), lines, key, {name: _(label) for name, label in _OPTIONS.items()})


def _tile(tile: str, title: str) -> str:
    """A maze needs an entrance, so it has one beyond the picture's edge."""
    maze = Maze([tile if tile == "E" else f"{tile}.E"])
    size = 40 * maze.width
    return svg.document(44, 44, [svg_fragment(maze, 2, 22 - size / 2, size)], title=title)
