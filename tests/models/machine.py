"""A state machine that plays the library beside a model, and the check on what its runs reached."""

import json
from collections import Counter

from hypothesis import Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from boardrules import HOST, Match, conformance, get_game, to_data
from tests.models import table
from tests.models.compare import attempt, same, same_events, same_position, same_verdict

# Hypothesis chooses the steps and seeds the dice of each. A draw of its own for every card would take most
# of the time, and would favour small values where the steering needs known odds.
DICE = st.randoms(use_true_random=True)


class SideBySide(RuleBasedStateMachine):
    """A game's machine names its `model_type`, and supplies these four.

    `header(dice)`: a set-up. `spoilers(header, dice)`: changes to it that lie at or beyond a limit.
    `move(dice)`: an action, steered towards rare moments. `candidates(dice)`: actions of all kinds.
    Half of the matches are `contrived`: a game may play those to a plan that chance would not find.
    """

    def __init__(self, fired):
        super().__init__()
        self.game = get_game(self.model_type.name)
        self.fired = fired
        self.match = self.model = None
        self.log = []

    @initialize(dice=DICE)
    def deal(self, dice):
        self.model, self.match = self.start(self.new_header(dice))
        self.contrived = dice.random() < 0.5
        self.history = list(self.model.events)

    @rule(dice=DICE, moves=st.sampled_from([16, 8, 1]))
    def play(self, dice, moves):
        for _ in range(moves):
            if self.model.winners:
                self.check_history()
                self.try_candidates(dice, 3)
                self.deal(dice)
            self.send(self.move(dice), dice)
            self.try_candidates(dice, 4)

    @rule(dice=DICE)
    def try_everything(self, dice):
        self.try_candidates(dice, 60)
        self.play(dice, 1)

    @rule(dice=DICE)
    def send_anything(self, dice):
        for action in dice.choices(self.candidates(dice), k=4):
            self.send(action, dice, honest=False)
        self.play(dice, 1)

    @rule(dice=DICE)
    def set_up_at_the_limits(self, dice):
        header = self.new_header(dice)
        sizes, deal = self.model_type.table_sizes, header["deal"] or {}
        spoilers = [
            {"players": dice.choice([sizes[0] - 1, sizes[-1] + 1])},
            {"deal": deal | {dice.choice(["", "Deck", "deck ", "round"]): []}},
            *self.spoilers(header, dice),
        ]
        log = self.log
        for _ in range(4):
            spoilt = header | {"rules": dict(header["rules"])}
            # Two faults at once show the order of the checks.
            for spoiler in dice.sample(spoilers, dice.choice([1, 1, 2])):
                for name, value in spoiler.items():
                    (spoilt if name in header else spoilt["rules"])[name] = value
            self.start(spoilt)
        self.log = log
        self.play(dice, 1)

    def teardown(self):
        note("The log:\n" + "\n".join(map(json.dumps, self.log)))

    def new_header(self, dice):
        seed = dice.choice([dice.randrange(-99, 10**9), f"곰\n{dice.random()}"])
        header = {"game": self.game.name, "seed": seed, "deal": dice.choice([None, {}])} | self.header(dice)
        # An option at its default is as often left out, or null.
        for name, default in self.model_type.defaults.items():
            if header["rules"].get(name, default) == default and dice.random() < 0.7:
                header["rules"][name] = None
                if dice.random() < 0.7:
                    del header["rules"][name]
        return header

    def start(self, header):
        self.log = [header]
        model = self.model_type(header, self.fired)
        given = {name: header[name] for name in ("seed", "rules", "deal")}
        match, fault = attempt(
            Match.start, self.game, header["players"], **given, rules_version=model.version
        )
        same_verdict(model, header, fault, model.check_setup())
        if not fault:
            same_events(self.game, model, tuple(match.events), model.start())
            same_position(self.game, match.state, model)
        return model, match

    def try_candidates(self, dice, most):
        """Judge some actions on the bare state, and play none of them."""
        candidates = self.candidates(dice)
        for action in dice.sample(candidates, min(most, len(candidates))):
            typed, fault = attempt(self.game.parse_action, action)
            if not fault:
                _, fault = attempt(dice.choice([self.game.decide, self.game.reduce]), self.match.state, typed)
            same_verdict(self.model, action, fault, self.model.check(action))

    def send(self, action, dice, honest=True):
        model, before = self.model, self.match
        senders = [table.HOST, action.get("seat", table.HOST)]
        by = dice.choice(senders if honest else [*senders, None, dice.randrange(model.n)])
        at = self.host_time(action, dice)
        match, fault = attempt(before.play, action, by=HOST if by == table.HOST else by, at=at)
        stamped = model.stamp(action, by, at)
        same_verdict(model, (action, by, at), fault, model.check(stamped, by))
        if fault:
            return
        self.match = match
        self.log.append(stamped)
        move = match.moves[-1]
        self.history += model.play(stamped)
        same_events(self.game, model, move.events, model.events)
        same_position(self.game, match.state, model)
        assert self.game.reduce(before.state, move.action) == match.state

    def host_time(self, action, dice):
        return dice.choice([None, None, 5])

    def check_history(self):
        game, match, model = self.game, self.match, self.model
        assert game.from_events(map(game.parse_event, self.history)) == match.state
        for seat in (None, *range(model.n)):
            seen = [model.redact(event, seat) for event in self.history]
            same(("The history of", seat), to_data(match.events_for(seat)), list(filter(None, seen)))
        for seat in (-1, model.n):
            _, fault = attempt(game.view, match.state, seat)
            same(("The view of", seat), fault, table.illegal("no_such_seat", "CORE-1.1", seat=seat))

    def seats(self, dice):
        """Every seat, and one that the table lacks."""
        return [*range(self.model.n), dice.choice([-1, self.model.n])]


def rule_ids(model_type):
    return [each.id for each in conformance.rules(model_type.name)]


def event_types(model_type):
    def constants(schema):
        if isinstance(schema, dict):
            yield schema.get("properties", {}).get("type", {}).get("const")
            for part in schema.get("oneOf", []) + schema.get("anyOf", []):
                yield from constants(
                    root["$defs"][part["$ref"].rpartition("/")[2]] if "$ref" in part else part
                )

    root = table.spec(f"{model_type.name}/schemas/event.json")
    types = set(filter(None, constants(root)))
    assert {"setup", "game_ended"} < types
    return types


def goals(machine_type):
    """All that a game's runs must reach."""
    model_type = machine_type.model_type
    refusals = (*conformance.refusals("core"), *conformance.refusals(model_type.name))
    return {
        *rule_ids(model_type),
        *(f"event {kind}" for kind in event_types(model_type)),
        # Only a game with a host's action can have one sent by a seat.
        *(each.code for each in refusals if each.code != "host_only"),
        *("player_count", "bad_option", "deck_too_small", "unknown_label", "missing_card"),
        *machine_type.moments,
    }


def run(machine_type, examples):
    """Play the machine, and fail unless it reached every goal."""
    fired = Counter()
    # A failure prints its log, which says more than shrunk dice would.
    config = settings(max_examples=examples, stateful_step_count=30, phases=[Phase.generate])
    run_state_machine_as_test(lambda: machine_type(fired), settings=config)
    missed = goals(machine_type) - set(fired)
    assert not missed, f"The runs never reached: {sorted(missed)}"
