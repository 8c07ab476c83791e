"""Each observation is laid out as docs/adapters.md says."""

import pytest

from boardrules import Match
from boardrules.games import labyrinth
from boardrules.games import motley_west as west
from boardrules.games import paper_safari as safari


def observation(match, seat):
    encoder = match.game.encoder(len(match.players), match.rules)
    return encoder.observe(match.view(seat), match.events_for(seat))


def flags(size, *places):
    return [float(place in places) for place in range(size)]


def test_paper_safari():
    deal = {"round-1": [-2, 0, 0, 0, 0, 1, 1, 5, 1, 1, 2, 2, 7, 9]}
    match = Match.start(safari.GAME, 2, deal=deal, rules={"turn_limit": 8})
    match = match.play(safari.Flip(0, 0)).play(safari.Flip(1, 1)).play(safari.Draw(0, "deck"))
    minus_two, five, seven, nine = ([*flags(16, max(n + 1, 0), 15), (n + 10) / 30] for n in (-2, 5, 7, 9))
    unknown = [0] * 17
    own = [*minus_two, 0, *[*unknown, 0] * 5, 0, 1]
    rival = [*unknown, 0, *five, 0, *[*unknown, 0] * 4, 0, 0]
    discards = [flag / 4 for flag in flags(15, 8)]
    rest = [*unknown * 6, *nine, *seven, *flags(4, 2), 1, 0, 34 / 54, 1, *discards]
    assert (len(own), len(rest)) == (110, 159)
    assert observation(match, 0) == pytest.approx(own + rival + rest)
    assert observation(match, 1)[:220] == pytest.approx(rival + own)


def test_motley_west():
    deck = [west.Outlaw("green", "blue", True), west.Bounty("scarf", "red", 3000)] * 3
    match = Match.start(west.GAME, 3, rules={"deck": deck}, deal={"deck": [deck[0], deck[1], deck[1]]})
    match = match.play(west.Flip(0)).play(west.Flip(1)).play(west.Slap(1))
    outlaw, bounty = [*flags(9, 0, 3, 7, 8), 1 / 4], [*flags(9, 1, 5), 3 / 6]
    slapper = [*bounty, *[0] * 20, 1 / 7, 1 / 7, 3 / 6, 6 / 26, 0, 1, 0]
    next_up = [*[0] * 30, 2 / 8, 0, 3 / 6, 6 / 26, 1, 0, 0]
    first = [*outlaw, *[0] * 20, 1 / 7, 1 / 7, 3 / 6, 6 / 26, 0, 0, 0]
    rest = [*flags(4, 1), 0, *(flag / 3 for flag in flags(25, 6 + 4 + 1, 18 + 3))]
    assert (len(first), len(rest)) == (37, 30)
    assert observation(match, 1) == pytest.approx(slapper + next_up + first + rest)


def test_labyrinth():
    rules = {"deck": [["ET.GT"]] * 13, "handicaps": ["green_key", "no_keys", "none"]}
    match = Match.start(labyrinth.GAME, 3, rules=rules).play(labyrinth.Draw(0)).play(labyrinth.Call(1, 3))
    maze = [*flags(7, 1), *flags(7, 2), *flags(7), *flags(7, 4), *flags(7, 2), *flags(7, 0) * 220]
    seats = [*flags(7, 4, 6), 0.3, *flags(8), *flags(8, 1)]
    assert observation(match, 1) == pytest.approx([*maze, *seats, 0, 1, 0, 1, 0.1, 0.2, 0.2, 0.2])
