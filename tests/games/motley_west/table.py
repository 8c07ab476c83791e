"""A few cards, and short ways to play them."""

from boardrules import Match
from boardrules.games import motley_west as west

NAMES = ["Ana", "Bo", "민지", "Zoë", "Eli", "Fay"]
BANDIT, ARMED = west.Outlaw("red", "blue", False), west.Outlaw("red", "blue", True)
NOBODY = west.Outlaw("green", "green", False)
HAT, SCARF = west.Bounty("hat", "red", 3000), west.Bounty("scarf", "blue", 4000)
GUN = west.Bounty("gun", None, 5000)


def table(*decks, flips=0, names=NAMES, left_over=(), **options):
    """A match with these decks, one a seat, after some flips."""
    cards = (*(card for deck in decks for card in deck), *left_over)
    rules = west.Rules(deck=cards, **options)
    match = Match.start(west.GAME, names[: len(decks)], seed="test", rules=rules, deal={"deck": cards})
    for _ in range(flips):
        match = match.play(west.Flip(match.view(None).turn))
    return match


def arrest(match, seat, *suspects):
    return match.play(west.Slap(seat)).play(west.Accuse(seat, suspects))
