"""The laws of purity, and of what is stored or sent."""

import copy
import json
import pickle
import random
from collections.abc import Callable
from functools import reduce
from random import Random
from typing import Any

import attrs

from ..bots._random import random_action
from ..core import Match, dump_json, to_data
from ..log import from_lines, to_lines
from ._law import demand, demand_equal, viewers


def pure(match: Match, rng: Random) -> None:
    game, state = match.game, match.state
    before, outside = copy.deepcopy(state), random.getstate()
    setup = match.events[0]
    again = game.setup(setup.players, seed=setup.seed, rules=setup.rules, deal=setup.deal)
    demand_equal(again, tuple(match.after(0).events), "The same set-up gave other events")
    if (action := random_action(match, rng)) is not None:
        events = game.decide(state, action)
        demand_equal(events, game.decide(state, action), f"{action} gave other events the second time")
        demand_equal(
            game.reduce(state, action), reduce(game.evolve, events, state), "reduce is not decide and evolve"
        )
    for seat in viewers(match):
        demand_equal(game.view(state, seat), game.view(state, seat), "The same state gave two views")
    demand_equal(state, before, "A function changed the state that it was given")
    demand(random.getstate() == outside, "The game used the global random generator.")


def events_rebuild(match: Match, rng: Random) -> None:
    game, (setup, *rest) = match.game, match.events
    demand_equal(game.from_events([setup, *rest]), match.state, "The events lead to another state")
    # If evolve shuffled, or looked at the seed, the same events would lead elsewhere under another seed.
    reseeded = game.from_events([attrs.evolve(setup, seed=f"not {setup.seed}"), *rest])
    for seat in viewers(match):
        demand_equal(game.view(reseeded, seat), match.view(seat), "The events do not carry all chance")


def json_round_trip(match: Match, rng: Random) -> None:
    game = match.game
    recent = match.moves[-8:]
    events = [event for move in recent for event in move.events] if recent else list(match.events)
    events += [
        seen for event in events for seat in viewers(match) if (seen := game.redact(event, seat)) is not None
    ]
    forms: list[tuple[Callable[[object], Any], list[Any]]] = [
        (game.parse_action, [move.action for move in recent]),
        (game.parse_event, list(dict.fromkeys(events))),
        (game.parse_view, [match.view(seat) for seat in viewers(match)]),
    ]
    for parse, values in forms:
        for value in values:
            back = parse(json.loads(dump_json(to_data(value))))
            demand_equal(back, value, f"A {type(value).__name__} changed on its way through JSON")


def log_round_trip(match: Match, rng: Random) -> None:
    back = from_lines(to_lines(match), game=match.game)
    demand(back == match, "The log gave another history.")
    demand_equal(back.state, match.state, "The log gave another state")


def pickle_round_trip(match: Match, rng: Random) -> None:
    for state in (pickle.loads(pickle.dumps(match)).state, copy.deepcopy(match.state)):
        demand_equal(state, match.state, "The state changed on its way through pickle or deepcopy")
        demand(hash(state) == hash(match.state), "Equal states have different hashes.")
