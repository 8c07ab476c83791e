"""Stacked tables whose answers can be seen at a glance."""

from boardrules import Match
from boardrules.games import labyrinth
from boardrules.games.labyrinth import GAME, Call, Draw

NAMES = ("Ana", "Bo", "민지")
STAIRS = ("TEGTRTTBTTT#T",)  # Its back reads 1, 2, 4, 7.


def start(maze=STAIRS, names=NAMES, **options):
    """A match in which every card is this maze."""
    rules = labyrinth.Rules(deck=[maze] * (4 * len(names) + 1), **options)
    return Match.start(GAME, names, seed="table", rules=rules)


def hunt(match, *calls):
    """The match after a draw and these calls, each a seat and a count."""
    match = match.play(Draw(match.view(None).turn))
    for seat, count in calls:
        match = match.play(Call(seat, count))
    return match
