"""Wherever the library takes an integer, a whole number of any numeric type will do, and `True` will not."""

from decimal import Decimal
from random import Random

import pytest

from boardrules import BoardRulesError, Match, bots, conformance, game_names, get_game, log, maze, testing
from boardrules.games import labyrinth, motley_west, pix
from boardrules.games import paper_safari as safari

GAME = safari.GAME
START = Match.start(GAME, 2, seed=1)
MATCH = START.play(safari.Flip(0, 0)).play(safari.Flip(1, 0))
PIX = Match.start(pix.GAME, 4, seed=1)
MAZE = maze.Maze(["E.T", "..."])
TWO = ["random", "random"]


def two_bots():
    return [bots.make_bot(GAME, "random", seed=seat) for seat in range(2)]


def scheduled(one):
    scheduler = bots.Scheduler([None, None], seed=one)
    scheduler.seat(one, two_bots()[1])
    return scheduler.plan(START.play(safari.Flip(0, 0)), now=one)


def view_of(name):
    game = get_game(name)
    return lambda one: game.view(Match.start(game, 4, seed=1).state, one)


# Each is given the number 1.
CALLS = {
    "start: seed": lambda one: Match.start(GAME, 2, seed=one).events,
    "start: rules_version": lambda one: Match.start(GAME, 2, seed=1, rules_version=one).events,
    "start: option": lambda one: Match.start(GAME, 2, seed=1, rules={"first": one}).events,
    "start: deal": lambda one: Match.start(labyrinth.GAME, 2, seed=1, deal={"deck": [one]}).events,
    "play: field": lambda one: START.play(safari.Flip(0, one)).moves[0],
    "play: by": lambda one: START.check(safari.Flip(0, 0), by=one).details,
    "play: at": lambda one: PIX.play(pix.StartRound(0, "upper"), at=one).moves[0],
    "after": lambda one: MATCH.after(one).events,
    "view": MATCH.view,
    "svg": MATCH.svg,
    "events_for: seat": MATCH.events_for,
    "events_for: since": lambda one: MATCH.events_for(0, one),
    "legal_actions": START.legal_actions,
    **{f"{name}.view": view_of(name) for name in game_names()},
    "score": lambda one: motley_west.score([], fame=one),
    "fold": lambda one: pix.fold("İ", rules_version=one),
    "tell: seat": lambda one: list(log.tell(MATCH, one)),
    "tell: since": lambda one: list(log.tell(MATCH, since=one)),
    "to_lines": lambda one: log.to_lines(MATCH, one),
    "replay_page": lambda one: log.replay_page(MATCH, one),
    "record": lambda one: log.Record.from_events(GAME, MATCH.events_for(1), seat=one).view,
    "record: after": lambda one: log.Record.from_events(GAME, MATCH.events_for(None)).after(one).view,
    "make_bot": lambda one: (
        bots.play_out(START, [bots.make_bot(GAME, "random", seed=one)] * 2, seed=0, max_actions=9).events
    ),
    "play_out: seed": lambda one: (
        bots.play_out(Match.start(GAME, 4, seed=1), two_bots() * 2, seed=one, max_actions=9).events
    ),
    "play_out: max_actions": lambda one: bots.play_out(START, two_bots(), seed=0, max_actions=one).events,
    "scheduler": scheduled,
    "sample_state": lambda one: GAME.view(bots.sample_state(GAME, MATCH.events_for(1), one, Random(0)), 1),
    "simulate: games": lambda one: bots.simulate(GAME, TWO, games=one, max_actions=9),
    "simulate: seed": lambda one: bots.simulate(GAME, TWO, games=1, seed=one),
    "simulate: max_actions": lambda one: bots.simulate(GAME, TWO, games=1, max_actions=one),
    "cases": lambda one: len(conformance.cases("labyrinth", rules_version=one)),
    "compare": lambda one: conformance.compare("labyrinth", conformance.LibraryPort(), games=one),
    "check_laws": lambda one: testing.check_laws("labyrinth", games=1, max_actions=one, laws=["no_leaks"]),
    "maze: seed": maze.generate,
    "maze: count": lambda one: maze.generate_deck(1, one),
    "maze: route": lambda one: MAZE.route((one, 0)),
}


@pytest.mark.parametrize("name", CALLS)
def test_a_decimal_is_as_good_as_an_int_and_true_is_not(name):
    def shown(result):
        return repr(tuple(result) if hasattr(result, "index") else result)

    call = CALLS[name]
    assert shown(call(Decimal("1.0"))) == shown(call(1))
    if name in ("make_bot", "play_out: seed"):  # A bot's seed may be anything, and stands for its text.
        assert call(True) != call(1)
    else:
        with pytest.raises(BoardRulesError):
            call(True)
