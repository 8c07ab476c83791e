"""A small stacked game of Pix."""

from boardrules import Match
from boardrules.games import pix
from boardrules.games.pix import Card, Side

NAMES = ("Ana", "Bo", "민지", "小明")  # In round 1, Ana and 小明 have the cat, and Bo and 민지 the moon.
DECK = (
    Card(Side("cat", "purrs", ("kitten",)), Side("ladder", "climb")),
    Card(Side("moon", "night", ("luna",)), Side("fish", "swims")),
    Card(Side("zebra", "stripes"), Side("yacht", "sails")),
)
START = pix.StartRound(0, "upper")


def play(*actions, names=NAMES, deck=DECK):
    match = Match.start(
        pix.GAME, names, seed="s", rules=pix.Rules(deck=deck, rounds=1), deal={"deck": [0, 1]}
    )
    for action in actions:
        match = match.play(action)
    return match
