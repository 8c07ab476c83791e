"""For each law but `no_leaks`, faults to plant in the four games. Each fault is a mixin.

Where a docstring begins with "Hidden", a law that compared the game's code with itself would miss the fault.
"""

import itertools
import random
from functools import reduce
from typing import NamedTuple

import attrs

from boardrules import IllegalAction, game_names, get_game
from boardrules.core import Chance, Encodes, SamplesHistories
from boardrules.testing import LawBroken, check_laws
from tests.support import error_of


def refusal():
    return IllegalAction("no", "No.", rule="CORE-3.2")


class NeverEnds:
    def winners(self, state):
        return ()


class Stalls:
    """Hidden: the active seats and their lists agree with each other."""

    def decide(self, state, action):
        if len(set(self.scores(state))) > 1:
            raise refusal()
        return super().decide(state, action)


class PlaysOnAfterTheEnd:
    """Hidden: nothing is listed after the end, and no candidate is offered."""

    def decide(self, state, action):
        return () if self.is_over(state) else super().decide(state, action)

    def candidate_actions(self, state, rng):
        return () if self.is_over(state) else super().candidate_actions(state, rng)


class RefusesAListedAction:
    def decide(self, state, action):
        if action in self.legal_actions(state, 1)[-1:]:
            raise refusal()
        return super().decide(state, action)


class ForgetsAnAction:
    def legal_actions(self, state, seat):
        listed = super().legal_actions(state, seat)
        return listed[:-1] if seat == 1 and len(listed) > 1 else listed


class TakesCandidatesFromItsLists(ForgetsAnAction):
    """Hidden: the forgotten action is not a candidate either."""

    def candidate_actions(self, state, rng):
        return [action for seat in range(state.players) for action in self.legal_actions(state, seat)]


class FinesOutsideTheState:
    fines = 0

    def decide(self, state, action):
        self.fines += getattr(action, "seat", 0) == -1
        return super().decide(state, action)

    def scores(self, state):
        return tuple(score - self.fines for score in super().scores(state))


class ReseedsAtARefusal:
    """Hidden: after the first refusal, a further one changes nothing."""

    def decide(self, state, action):
        try:
            return super().decide(state, action)
        except IllegalAction:
            object.__setattr__(state.context, "chance", Chance("refused"))
            raise


class RollsGlobalDice:
    def decide(self, state, action):
        random.random()
        return super().decide(state, action)


class ScoresTheLatestState:
    """Hidden: two calls in a row agree."""

    def evolve(self, state, event):
        self.latest = super().evolve(state, event)
        return self.latest

    def scores(self, state):
        return super().scores(self.latest)


class ShufflesInEvolve:
    def evolve(self, state, event):
        is_shuffle = event.type in ("shuffled", "dealt")
        return super().evolve(state, self.first_events(state)[0] if is_shuffle else event)


class EvolvesByWhatItDecided:
    """Hidden: `from_events` calls `decide` before `evolve`, as play does."""

    def decide(self, state, action):
        events = super().decide(state, action)
        self.decided_winners = events[-1].winners if events[-1].type == "game_ended" else ()
        return events

    def evolve(self, state, event):
        if event.type == "game_ended":
            event = attrs.evolve(event, winners=self.decided_winners)
        return super().evolve(state, event)


class HasAListForATuple:
    def view(self, state, seat):
        view = super().view(state, seat)
        return attrs.evolve(view, winners=list(view.winners))


class DealsByTheClock:
    ticks = itertools.count()

    def first_events(self, state):
        context = attrs.evolve(state.context, chance=Chance(str(next(self.ticks))))
        return super().first_events(attrs.evolve(state, context=context))


class _UnsavedChance(Chance):
    def __reduce__(self):
        return Chance, ("lost",)


class PicklesWithoutItsSeed:
    def first_state(self, setup):
        state = super().first_state(setup)
        return attrs.evolve(state, context=attrs.evolve(state.context, chance=_UnsavedChance(setup.seed)))


class ListsInSetOrder:
    def legal_actions(self, state, seat):
        return sorted(super().legal_actions(state, seat), key=lambda action: hash(repr(action)))


class RedactsInSetOrder:
    """Hidden: a log holds whole events, so it replays."""

    def redact(self, event, seat):
        seen = super().redact(event, seat)
        return attrs.evolve(seen, game="".join(set("abcdefgh"))) if event.type == "setup" else seen


class SamplesAtRandom:
    def sample_history(self, events, seat, rng):
        return self.setup(events[0].players, seed=rng.getrandbits(32))


class SamplesTheRealHistory:
    """Hidden: the real history agrees with all that was seen."""

    def __init__(self):
        self.whole = {}

    def redact(self, event, seat):
        seen = super().redact(event, seat)
        self.whole[id(seen)] = seen, event  # Keeping `seen` keeps its id from being used again.
        return seen

    def sample_history(self, events, seat, rng):
        return [self.whole[id(event)][1] for event in events]


class LacksAnActionId:
    def encoder(self, players, rules):
        encoder = super().encoder(players, rules)
        actions = encoder.actions
        encoder.actions = lambda seat: actions(seat)[1:]
        return encoder


class ObservesTooLargeANumber:
    def encoder(self, players, rules):
        encoder = super().encoder(players, rules)
        observe = encoder.observe
        encoder.observe = lambda view, events: [2 * number for number in observe(view, events)]
        return encoder


class TrustsAnyHistory:
    def from_events(self, events):
        return reduce(self.evolve, list(events)[:1], None)


class TrustsAnyShuffle:
    """Hidden: `is_shuffle_of` says that the damaged event could have been played."""

    def is_shuffle_of(self, state, event, due):
        is_shuffle = type(event) is type(due) and event.type in ("shuffled", "dealt", "reshuffled")
        return is_shuffle and None not in attrs.astuple(event, recurse=False)


class LearnsNothingFromARecord:
    def follower(self, seat):
        follower = super().follower(seat)
        follower.learn = lambda state, told, entry: state
        return follower


class BelievesARecordAfterTheEnd:
    """Hidden: every honest record reads back as it should."""

    def follower(self, seat):
        follower = super().follower(seat)
        decide, learn, last = follower.decide, follower.learn, []

        def decide_or_repeat(state, event):
            if not self.is_over(state):
                last[:] = decide(state, event)
            return tuple(last)

        follower.decide = decide_or_repeat
        follower.learn = lambda state, told, entry: (
            state if self.is_over(state) else learn(state, told, entry)
        )
        return follower

    def evolve(self, state, event):
        return state if event.type != "setup" and self.is_over(state) else super().evolve(state, event)


# Each fault, the law that it breaks, and some words of the report.
_FAULTS = [
    (NeverEnds, "somebody_can_act", "nobody can act"),
    (Stalls, "somebody_can_act", "all its actions are refused"),
    (PlaysOnAfterTheEnd, "somebody_can_act", "is accepted"),
    (RefusesAListedAction, "listed_are_accepted", "No."),
    (ForgetsAnAction, "accepted_are_listed", "is accepted, but"),
    (TakesCandidatesFromItsLists, "accepted_are_listed", "is accepted, but"),
    (FinesOutsideTheState, "refusals_change_nothing", "what the seats see"),
    (ReseedsAtARefusal, "refusals_change_nothing", "changed the state"),
    (RollsGlobalDice, "pure", "global random"),
    (ScoresTheLatestState, "pure", "other results later"),
    (ShufflesInEvolve, "events_rebuild", ""),
    (EvolvesByWhatItDecided, "events_rebuild", "The events alone"),
    (HasAListForATuple, "json_round_trip", "View changed"),
    (DealsByTheClock, "log_round_trip", "no longer replays"),
    (PicklesWithoutItsSeed, "pickle_round_trip", "through pickle"),
    (ListsInSetOrder, "any_hash_seed", "legal_actions"),
    (RedactsInSetOrder, "any_hash_seed", "events, item"),
    (SamplesAtRandom, "samples_agree", "other events"),
    (SamplesTheRealHistory, "samples_agree", "seed of the real match"),
    (LacksAnActionId, "encoding_fits", "no id"),
    (ObservesTooLargeANumber, "encoding_fits", "outside 0 to 1"),
    (TrustsAnyHistory, "damage_is_refused", "is accepted"),
    (TrustsAnyShuffle, "damage_is_refused", "is accepted"),
    (LearnsNothingFromARecord, "records_are_good", "ReplayError"),
    (BelievesARecordAfterTheEnd, "records_are_good", "after the end"),
]
_NEEDS = {"samples_agree": SamplesHistories, "encoding_fits": Encodes}


class Fault(NamedTuple):
    game: type
    law: str
    words: str

    def __str__(self):
        return self.game.__name__

    def assert_caught(self, seed):
        games = 8 if self.law == "any_hash_seed" else 20  # That law reads only the first eight.
        error = error_of(LawBroken, check_laws, self.game(), games=games, seed=seed, laws=[self.law])
        verdict = error.report.verdicts[self.law]
        assert verdict.status == "broken"
        assert self.words in verdict.reason, verdict.reason


def _planted(mixin, sound):
    name = type(sound).__name__ + mixin.__name__
    # Pickle finds a class by its module and its name.
    globals()[name] = type(name, (mixin, type(sound)), {"__module__": __name__})
    return globals()[name]


FAULTS = [
    Fault(_planted(mixin, sound), law, words)
    for mixin, law, words in _FAULTS
    for sound in map(get_game, game_names())
    if isinstance(sound, _NEEDS.get(law, object))
]
