"""Breadth-first search of every state that a small set-up can reach, in the library and a model at once."""

from ast import literal_eval
from collections import Counter, deque
from collections.abc import Callable
from functools import cache, reduce
from typing import NamedTuple

from boardrules import HOST, get_game, to_data
from tests.models.compare import attempt, same, same_events, same_position, same_verdict


class Small(NamedTuple):
    """A set-up. Each action that `tried(model)` gives is judged, and played if accepted and `followed`."""

    model_type: type
    players: int
    rules: dict
    tried: Callable
    followed: Callable = lambda action: True
    deal: dict | None = None
    forget: Callable | None = None
    """From the model's position, the same without its counters. None keeps everything."""


class Found(NamedTuple):
    states: int
    ends: int
    fired: Counter


def search(small):
    """Check every state and every move, and that an end can be reached from every state."""
    game, fired = get_game(small.model_type.name), Counter()
    given = {"seed": "small", "rules_version": game.rules_version, "rules": small.rules, "deal": small.deal}
    model = small.model_type({"players": small.players, **given}, fired)
    assert model.check_setup() is None
    events = game.setup(small.players, **given)
    same_events(game, model, events, model.start())
    numbers, seen, sources, ends, queue = {}, set(), [], [], deque()

    def arrive(state, model):
        position = repr(small.forget(vars(model)) if small.forget else vars(model))
        if new := position not in numbers:
            numbers[position] = len(sources)
            sources.append(set())
        number = numbers[position]
        if (number, state) not in seen:
            seen.add((number, state))
            same_position(game, state, model)
            # The library may hold one position in several ways. Unless they are endless, go on from each.
            if new or not small.forget:
                queue.append((number, state, model))
        return number

    arrive(game.from_events(events), model)
    while queue:
        number, state, model = queue.popleft()
        ends += [number] * game.is_over(state)
        for next_state, next_model in moves(game, small, state, model):
            sources[arrive(next_state, next_model)].add(number)
    stuck = cannot_end(sources, ends)
    assert not stuck, f"No end can be reached from {list(numbers)[min(stuck)]}"
    return Found(len(numbers), len(set(ends)), fired)


def moves(game, small, state, model):
    """Judge each action of the set-up, and give the state and the model after each that is followed."""
    listed = [each for seat in (*range(model.n), HOST) for each in to_data(game.legal_actions(state, seat))]
    tried = small.tried(model)
    assert all(action in tried for action in listed)
    for action in tried:
        typed = parse(game, repr(action))
        events, fault = attempt(game.decide, state, typed)
        same_verdict(model, action, fault, model.check(action))
        if fault:
            assert action not in listed, f"{action} is listed, but refused"
            continue
        assert model.is_open_ended(action) or plainest(action) in listed, f"{action} is not listed"
        if small.followed(action):
            after, next_state = model.copy(), reduce(game.evolve, events, state)
            same_events(game, after, events, after.play(action))
            same(("The state that reduce gives for", action), game.reduce(state, typed), next_state)
            yield next_state, after


@cache
def parse(game, text):
    return game.parse_action(literal_eval(text))


def plainest(action):
    plain = {name: value for name, value in action.items() if name not in ("hunt", "window", "at")}
    return plain | {"suspects": sorted(action["suspects"])} if "suspects" in action else plain


def cannot_end(sources, ends):
    """The states from which no way leads to an end, given for each state those that lead to it."""
    stuck, stack = set(range(len(sources))), list(ends)
    while stack:
        if (number := stack.pop()) in stuck:
            stuck.remove(number)
            stack += sources[number]
    return stuck
