"""The laws about legal actions, refusals, purity, and what is stored or sent."""

import copy
import json
import pickle
import random
from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from random import Random
from typing import Any

import attrs

from ..bots import offered, random_action
from ..core import HOST, Encodes, HasCandidates, Match, dump_json, to_data
from ..log import from_lines, to_lines
from ._demands import (
    NotChecked,
    Violation,
    actors,
    demand,
    demand_equal,
    demand_same_state,
    evolved,
    refusal_of,
    viewers,
    visible_state,
)

# The laws of legal actions and refusals.


def listed_are_accepted(match: Match, rng: Random) -> None:
    for actor in actors(match):
        listed = match.legal_actions(actor)
        demand(len(set(listed)) == len(listed), f"Seat {actor!r} has an action listed twice.")
        choices = offered(match, actor, rng)
        for action in choices:
            demand(getattr(action, "seat", HOST) == actor, f"{action} is offered to seat {actor!r}.")
            refusal = match.check(action, by=actor)
            demand(refusal is None, f"{action} is offered, but refused: {refusal}")
        types = sorted({action.type for action in choices})
        demand_equal(
            sorted(match.action_types(actor)),
            types,
            f"Seat {actor!r} has action types that do not match its actions",
        )


def _candidates(match: Match, state: Any, rng: Random) -> list[Any]:
    game = match.game
    if not isinstance(game, HasCandidates):
        raise NotChecked("the game has no candidate_actions")
    return list(game.candidate_actions(state, rng))


def _past_actions(match: Match) -> list[Any]:
    """The latest action of each type, as each seat would send it. The game does not choose these."""
    found = []
    for action in {action.type: action for action in match.actions}.values():
        data = to_data(action)
        if "seat" not in data:
            found.append(action)
            continue
        for seat in range(len(match.players)):
            with suppress(ValueError):  # With another seat, the action may not be well formed.
                found.append(match.game.parse_action({**data, "seat": seat}))
    return found


def accepted_are_listed(match: Match, rng: Random) -> None:
    game, state = match.game, match.state
    accepted = [action for action in _candidates(match, state, rng) if not refusal_of(match, state, action)]
    if not accepted:
        raise NotChecked("no candidate was accepted")
    assert isinstance(game, HasCandidates)
    # If the game took its candidates from `legal_actions`, they would all be listed.
    accepted += [action for action in _past_actions(match) if not refusal_of(match, state, action)]
    for action in accepted:
        actor = getattr(action, "seat", HOST)
        demand(actor in actors(match), f"{action} is accepted from a seat that does not exist.")
        demand(
            action.type in match.action_types(actor), f"{action} is accepted, but its type is not offered."
        )
        plain = game.listed_form(match.state, action)
        demand(plain is None or plain in match.legal_actions(actor), f"{action} is accepted, but not listed.")


def _new_state_and_copy(match: Match) -> tuple[Any, Any]:
    """The match's state, made again, and a copy of it.

    Other checks have used `match.state`. If a call changes it, the same call may not change it any further.
    """
    state = evolved(match.game, match.events)
    other = copy.deepcopy(state)
    # An immutable class may return itself as its copy, and then it would be compared with itself.
    return state, evolved(match.game, match.events) if other is state else other


def refusals_change_nothing(match: Match, rng: Random) -> None:
    state, before = _new_state_and_copy(match)
    candidates, visible = _candidates(match, state, rng), visible_state(match, state)
    is_repeatable = visible == visible_state(match, state)  # If this is false, the law `pure` reports it.
    judged = [(action, refusal_of(match, state, action)) for action in candidates]
    refusals = [refusal for _, refusal in judged if refusal is not None]
    if not refusals:
        raise NotChecked("no candidate was refused")
    demand_equal(state, before, "A refusal changed the state")
    # Equal states are not enough: a refusal could change the game object, or a field that `==` ignores.
    if is_repeatable:
        demand_equal(visible, visible_state(match, state), "A refusal changed what the seats see or may do")
    for action, refusal in judged:
        if (refusal_of(match, state, action) is None) != (refusal is None):
            raise Violation(f"{action} was judged differently after other actions had been refused.")
    for refusal in refusals:
        if not (refusal.code and refusal.rule and refusal.message):
            raise Violation(f"{refusal!r} lacks a code, a rule or a message.")


def somebody_can_act(match: Match, rng: Random) -> None:
    able = [actor for actor in actors(match) if match.action_types(actor)]
    seats = [actor for actor in able if actor is not HOST]
    demand_equal(list(match.active_seats), seats, "The active seats are not those that have actions")
    demand(len(match.scores) == len(match.players), "There is not one score for each seat.")
    if match.is_over:
        demand(not able and match.deadline is None, "The game is over, but somebody may or must act.")
        demand(list(match.winners) == sorted(set(match.winners)), "The winners are not ascending.")
        for action in _past_actions(match):
            demand(match.check(action), f"The game is over, but {action} is accepted.")
    else:
        demand(able, "The game is not over, but nobody can act.")
        demand(not match.winners, "The game is not over, but has winners.")
        # A game may derive `active_seats` and `action_types` from each other, so `decide` is asked too.
        for actor in able:
            choices = offered(match, actor, rng)
            demand(
                not choices or any(match.check(action, by=actor) is None for action in choices),
                f"Seat {actor!r} is said to be able to act, but all its actions are refused.",
            )


# The laws of purity, and of what is stored or sent.


def pure(match: Match, rng: Random) -> None:
    game, global_random = match.game, random.getstate()
    state, before = _new_state_and_copy(match)
    setup = match.events[0]
    version = {} if setup.rules_version == game.rules_version else {"rules_version": setup.rules_version}
    again = game.setup(setup.players, seed=setup.seed, rules=setup.rules, deal=setup.deal, **version)
    demand_equal(again, tuple(match.after(0).events), "The same set-up gave other events")
    if (action := random_action(match, rng)) is not None:
        events = game.decide(state, action)
        demand_equal(events, game.decide(state, action), f"{action} gave other events the second time")
        demand_equal(
            game.reduce(state, action), reduce(game.evolve, events, state), "reduce is not decide and evolve"
        )
    for seat in viewers(match):
        demand_equal(game.view(state, seat), game.view(state, seat), "The same state gave two views")
    first = _answers(match, state)
    # Two calls in a row agree even if the game remembers something, so other calls are made in between.
    if match.moves:
        move, earlier = match.moves[-1], match.after(len(match.moves) - 1)
        events = game.decide(earlier.state, move.action)
        demand_equal(events, move.events, f"{move.action} gave other events when it was played")
        _answers(earlier, earlier.state)
    demand_equal(first, _answers(match, state), "The same calls gave other results later")
    demand_equal(state, before, "A function changed the state that it was given")
    demand(random.getstate() == global_random, "The game used the global random generator.")


def _answers(match: Match, state: Any) -> dict[str, object]:
    """What the seats can see and do in a state, and what they are told of the match's latest move."""
    events = match.moves[-1].events if match.moves else match.events
    told = [[match.game.redact(event, seat) for event in events] for seat in viewers(match)]
    return {**visible_state(match, state), "events": told}


def events_rebuild(match: Match, rng: Random) -> None:
    game, (setup, *rest) = match.game, match.events
    # `from_events` may call `decide`, which would hide an `evolve` that depends on that call.
    demand_same_state(match, evolved(game, match.events), "The events alone lead to another state")
    demand_same_state(match, game.from_events([setup, *rest]), "The events lead to another state")
    # If `evolve` shuffled or read the seed, the same events would give another state with another seed.
    reseeded = game.from_events([attrs.evolve(setup, seed=f"not {setup.seed}"), *rest])
    for seat in viewers(match):
        demand_equal(game.view(reseeded, seat), match.view(seat), "Replaying the events depends on the seed")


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
            data, complaint = to_data(value), f"A {type(value).__name__} changed on its way through JSON"
            back = parse(json.loads(dump_json(data)))
            demand_equal(back, value, complaint)
            demand_equal(to_data(back), data, complaint)  # This also compares the fields that `==` ignores.


def log_round_trip(match: Match, rng: Random) -> None:
    back = from_lines(to_lines(match), game=match.game)
    demand(back == match, "The log gave another history.")
    demand_same_state(match, back.state, "The log gave another state")


def pickle_round_trip(match: Match, rng: Random) -> None:
    for state in (pickle.loads(pickle.dumps(match)).state, copy.deepcopy(match.state)):
        demand_same_state(match, state, "The state changed on its way through pickle or deepcopy")
        demand(hash(state) == hash(match.state), "Equal states have different hashes.")


# The law of action ids and observations.


def encoding_fits(match: Match, rng: Random) -> None:
    game = match.game
    if not isinstance(game, Encodes):
        raise NotChecked("the game has no encoder")
    encoder, seat = game.encoder(len(match.players), match.rules), rng.randrange(len(match.players))
    numbers = encoder.observe(match.view(seat), match.events_for(seat))
    demand(len(numbers) == encoder.size, f"An observation has {len(numbers)} numbers, not {encoder.size}.")
    demand(all(0 <= number <= 1 for number in numbers), "An observation has a number outside 0 to 1.")
    for seat in range(len(match.players)):  # Check all seats, since most have no legal action.
        table = encoder.actions(seat)
        is_lined_up = len(set(table)) == len(table) == len(encoder.actions(0))
        demand(is_lined_up, "The seats' action ids do not line up.")
        demand(set(match.legal_actions(seat)) <= set(table), f"A legal action of seat {seat} has no id.")
