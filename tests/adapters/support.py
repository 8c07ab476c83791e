"""What the tests of the episode and of both adapters share."""

from random import Random

from boardrules import get_game
from boardrules.adapters._encoded_game import MAX_STEPS, EncodedGame
from boardrules.adapters._episode import Episode

GAMES = ["labyrinth", "motley-west", "paper-safari"]


def begin(name, players, rules=None, *, seed="demo", max_steps=MAX_STEPS):
    encoded = EncodedGame(name, players, rules, max_steps)
    return Episode.begin(encoded, encoded.deal(seed))


def setups(name, count):
    """The standard game for three, and then player counts and options of every kind."""
    rng = Random(name)
    return [(3, None), *(get_game(name).sample_setup(rng) for _ in range(count - 1))]


def walk(episode, rng):
    """Every stage of random play, the last included."""
    yield episode
    while not episode.is_done:
        if episode.lots:
            episode = episode.draw_lot(rng.choice(episode.lots))
        else:
            episode = episode.answer(rng.choice(episode.legal_ids(episode.seat)))
        yield episode


def leaks(name, roads):
    """The roads by which a seat can tell a match from its twin.

    `roads(match, seat, rules, rng)` puts a match into an adapter, lets the seats that are asked before this
    one answer at random, and returns all that the seat is given, by name.
    """
    game, rng, found, differing = get_game(name), Random(0), set(), 0
    for players, rules in setups(name, 4):
        stages = list(walk(begin(name, players, rules, max_steps=60), rng))
        for stage in rng.choices(stages, k=12):
            match, seat = stage.match, rng.randrange(players)
            twin = game.twin(match, seat, rng)
            differing += twin.state != match.state
            mine, theirs = (roads(each, seat, rules, rng) for each in (match, twin))
            found |= {road for road in mine if mine[road] != theirs[road]}
    assert differing > 24, "Most twins are the match itself, so nothing was tested."
    return found


def spring_leaks(monkeypatch):
    """Make the episode careless: it shows each seat its neighbour's view, and everyone all the events."""
    original = Episode.view_and_memory
    monkeypatch.setattr(
        Episode, "view_and_memory", lambda self, seat: original(self, (seat + 1) % self.encoded.players)
    )
    monkeypatch.setattr(Episode, "information_state", lambda self, seat: repr(self.match.events))
    monkeypatch.setattr(Episode, "draw", lambda self: repr(self.match.view(0)))
