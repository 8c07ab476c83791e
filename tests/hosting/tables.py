"""Short ways to open tables and to send requests."""

import re
from random import Random

from boardrules import Match, get_game
from boardrules.bots import rules_for_bots
from boardrules.hosting import Table
from boardrules.log import to_lines
from tests.games.motley_west import table as west
from tests.games.pix import table as pix
from tests.support import ROOT

NAMES = ("Ana", "Bo", "Cy", "Di", "Eli")
BLANKS = {"text": "hippo", "picture": ["#"]}


def new_match(game, players=None, *, seed="hosting", **rules):
    game = get_game(game) if isinstance(game, str) else game
    names = NAMES[: players or max(game.min_players, 3)]
    return Match.start(game, names, seed=seed, rules=rules_for_bots(game, rules))


def new_table(game, bots=None, *, now=0, **start):
    return Table.open(new_match(game, bots and len(bots), **start), bots, now=now)


def reloaded(table):
    return Table.load(to_lines(table.match), table.seating, game=table.match.game)


def send(table, sender, type, *, now=0, id=None, seen=None, **fields):
    """Send an action for the sender's own seat, unless it is one of the host's."""
    own = {} if type in ("accept", "timeout") else {"seat": sender}
    return table.receive(sender, {"type": type, **own, **fields}, now=now, id=id, moves_seen=seen)


def filled(offer):
    return offer.action | {blank: BLANKS[blank] for blank in offer.blanks}


def count(table):
    return len(table.match.moves)


def west_table(flips=2, bots=None, **options):
    """Motley West with two cards a seat. After two flips, Ana's and Bo's piles make a good arrest."""
    decks = (west.HAT, west.NOBODY), (west.BANDIT, west.NOBODY), (west.NOBODY, west.NOBODY)
    return Table.open(west.table(*decks, flips=flips, names=NAMES, **options), bots, now=0)


def pix_building():
    """Ana and Di must picture a cat, and Bo and Cy the moon."""
    return Table.open(pix.play(pix.START, names=NAMES[:4]), now=0)


def pix_guessing():
    """After five moves, Ana's picture of the cat is up until 30,000."""
    table = pix_building()
    for seat in range(4):
        table = send(table, seat, "build", picture=["#"])
    return table


def docs_host():
    """The source of the stateless host, which is the first example in the docs."""
    page = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    return re.search("```python\n(.*?)```", page, re.DOTALL)[1]


def play_to_the_end(handle, name, seat):
    """Press random buttons through the docs' `handle`, and return how many of them made a move."""
    rng, now, moves = Random(name), 0, 0
    for number in range(2_000):
        shown = handle(name, seat, now := now + rng.randrange(6_000))
        if shown["view"]["winners"]:
            return moves
        if shown["offers"]:
            offer = rng.choice(shown["offers"])
            action = offer["action"] | {blank: BLANKS[blank] for blank in offer["blanks"]}
            now += rng.randrange(2_000)
            error = handle(name, seat, now, action, str(number), shown["moves_seen"])["error"]
            assert error is None or error["code"] == "too_late"
            moves += error is None
    raise AssertionError("The game did not end.")
