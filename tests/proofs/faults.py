"""The faults that measure the proofs. Each shows at one large value only, so no other test meets it."""

from functools import reduce
from itertools import accumulate, repeat
from random import Random
from typing import NamedTuple, get_args

from boardrules import get_game
from boardrules.bots import random_action, random_match
from tests.proofs.counters import (
    SEAT_FIELDS,
    SEATS,
    check_seats,
    counters,
    integer_paths,
    numbers_in,
    value_at,
)
from tests.proofs.proving import put

# What goes wrong in each kind of fault, when `field` holds the large value.
KINDS = {
    "miscounted": "{subject} leaves {field} one too high",
    "blocked": "{subject} is refused because of {field}",
    "refused": "{subject} is refused because of its {field}",
    "accepted": "{subject} is accepted in spite of its {field}",
}

# The faults that no proof catches, each with the reason. There may be four at most.
EXCUSED = {}


class Fault(NamedTuple):
    """`subject` is the `type` of an event or an action. `field` is a path in the state or in the action."""

    game: str
    kind: str
    subject: str
    field: str

    def __str__(self):
        return f"{self.game}: {KINDS[self.kind].format(**self._asdict())}"


def all_faults():
    return sorted(fault for name in SEATS for fault in (*in_counters(name), *in_actions(name)))


def in_actions(name):
    for action in get_args(get_game(name).action_type):
        for field in integer_paths(action):
            yield Fault(name, "accepted", action.type, field)
            if field not in SEAT_FIELDS:
                yield Fault(name, "refused", action.type, field)


def in_counters(name):
    """The faults in every counter. Seeded random play shows which actions and events can meet it."""
    game, rng, faults, seen = get_game(name), Random(0), set(), set()
    for _ in range(60):
        match = random_match(game, rng)
        while len(match.actions) < 150 and (action := random_action(match, rng)):
            state, match = match.state, match.play(action)
            check_seats(name, state)
            faults.update(_in_move(game, state, match.moves[-1], known=faults))
        seen.update(map(type, (*match.actions, *match.events)))
    unseen = {*get_args(game.action_type), *get_args(game.event_type)} - seen
    assert not unseen, f"{name}: random play never reached {unseen}."
    assert {fault.field for fault in faults} == set(counters(name)), f"{name}: a counter never had a value."
    return faults


def _in_move(game, state, move, known):
    """The faults that this move could show. A miscount that a later event of it overwrites is no fault."""
    states = list(accumulate(move.events, game.evolve, initial=state))
    for path in counters(game.name):
        if value_at(state, path) is not None:
            yield Fault(game.name, "blocked", move.action.type, path)
        for index, event in enumerate(move.events):
            fault = Fault(game.name, "miscounted", event.type, path)
            before, after = states[index], states[index + 1]
            if fault not in known and None not in (value_at(before, path), value_at(after, path)):
                wrong = raised(after, path, repeat(1))
                if reduce(game.evolve, move.events[index + 1 :], wrong) != states[-1]:
                    yield fault


def raised(state, path, amounts):
    """The state with a counter raised. There is one amount for each of the counter's numbers."""
    right = value_at(state, path)
    wrong = [number + amount for number, amount in zip(numbers_in(right), amounts, strict=False)]
    return put(state, **{path.replace(".", "__"): tuple(wrong) if type(right) is tuple else wrong[0]})
