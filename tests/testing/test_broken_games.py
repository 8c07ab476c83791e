"""Each law can fail: High Card, broken on purpose in one way at a time."""

import itertools
import random
from functools import partial

import attrs
import pytest

from boardrules import FormatError, Game
from boardrules.testing import LAWS, LawBroken, check_laws
from high_card import GAME, Dealt, HighCard, Keep, Played, Redraw, State, View, refuse
from tests.support import error_of


class RollsGlobalDice(HighCard):
    def decide(self, state, action):
        random.random()
        return super().decide(state, action)


class RemembersCalls(HighCard):
    calls = itertools.count()

    def view(self, state, seat):
        return attrs.evolve(super().view(state, seat), turn=next(self.calls))


class FollowsSetOrder(HighCard):
    def legal_actions(self, state, seat):
        return sorted(super().legal_actions(state, seat), key=lambda action: hash(f"{action}"))


class ShufflesInEvolve(HighCard):
    def evolve(self, state, event):
        return super().evolve(
            state, Dealt(state.chance.shuffle("deck", state.deck)) if isinstance(event, Dealt) else event
        )


class HasAListForATuple(HighCard):
    def view(self, state, seat):
        return View(None, list(super().view(state, seat).hands))


class DealsByTheClock(HighCard):
    ticks = itertools.count()

    def first_events(self, state):
        return (Dealt(state.chance.shuffle(str(next(self.ticks)), state.deck)),)


class HasAnUnhashableState(HighCard):
    def evolve(self, state, event):
        state = super().evolve(state, event)
        return attrs.evolve(state, deck=list(state.deck))


class ListsOutOfTurn(HighCard):
    def legal_actions(self, state, seat):
        return [*super().legal_actions(state, seat), *([Keep(1)] if seat == 1 and state.turn == 0 else [])]


class ForgetsAnAction(HighCard):
    def legal_actions(self, state, seat):
        return super().legal_actions(state, seat)[:1]


class PunishesARefusal(HighCard):
    def decide(self, state, action):
        if action.seat == -1:
            object.__setattr__(state, "deck", (*state.deck, 1))
        return super().decide(state, action)


class FinesOutsideTheState(HighCard):
    def __init__(self):
        self.fines = []

    def decide(self, state, action):
        if action.seat == -1:
            self.fines.append(action)
        return super().decide(state, action)

    def scores(self, state):
        return tuple(score - len(self.fines) for score in super().scores(state))


class GivesInAtTheSecondTry(HighCard):
    def __init__(self):
        self.tried = set()

    def decide(self, state, action):
        if action.seat == -1 and (state, action) in self.tried:
            return ()
        self.tried.add((state, action))
        return super().decide(state, action)


class NeverEnds(HighCard):
    def winners(self, state):
        return ()


class ShowsAllHands(HighCard):
    def view(self, state, seat):
        return attrs.evolve(super().view(state, seat), hands=state.hands)


class TellsTheRedraw(HighCard):
    def redact(self, event, seat):
        return event if isinstance(event, Played) else super().redact(event, seat)


class SendsTheSeed(HighCard):
    def redact(self, event, seat):
        return event if event.type == "setup" else super().redact(event, seat)


class AdvisesInItsList(HighCard):
    def legal_actions(self, state, seat):
        return super().legal_actions(state, seat)[:: 1 if state.deck and state.deck[0] > 5 else -1]


class LeaksInARefusal(HighCard):
    def decide(self, state, action):
        if not self.is_over(state) and action.seat == state.turn + 1:
            raise refuse(
                "not_your_turn", "HC-2", seat=action.seat, turn=state.turn, holding=state.hands[state.turn]
            )
        return super().decide(state, action)


class RemembersTheDeck(HighCard):
    language = "en"

    def in_language(self, language):
        game = type(self)()
        game.language = language
        return game

    def view(self, state, seat):
        RemembersTheDeck.deck = state.deck
        return super().view(state, seat)


class LeaksInKorean(RemembersTheDeck):
    def narrate(self, event, view, names):
        return str(self.deck) if self.language == "ko" else "Something happens."


class LeaksInALabel(RemembersTheDeck):
    def label_action(self, action, view, names):
        return str(self.deck) if self.language == "zh-Hant" else "Move"


class DrawsFromMemory(HighCard):
    def view(self, state, seat):
        view = super().view(state, seat)
        SEEN[id(view)] = state.hands
        return view

    def draw_text(self, view, names):
        return []

    def draw_svg(self, view, names):
        return f"<svg><!-- {SEEN[id(view)]} --></svg>"

    def is_milestone(self, event):
        return False


SEEN = {}


@attrs.frozen
class NotedView(View):
    note: tuple[int, ...] = attrs.field(default=(), eq=False)


class LeaksInAnIgnoredField(HighCard):
    view_type = NotedView

    def view(self, state, seat):
        view = super().view(state, seat)
        return NotedView(view.turn, view.hands, note=state.deck)


class LosesAnIgnoredField(LeaksInAnIgnoredField):
    def parse_view(self, data):
        return attrs.evolve(super().parse_view(data), note=())


class RefusesByTheNextCard(HighCard):
    def decide(self, state, action):
        if isinstance(action, Redraw) and state.deck[0] % 2:
            raise refuse("not_your_turn", "HC-2", seat=action.seat, turn=state.turn)
        return super().decide(state, action)


@attrs.frozen
class SharedState(State):
    def __deepcopy__(self, memo):
        return self


class PunishesARefusalInASharedState(PunishesARefusal):
    def first_state(self, setup):
        return SharedState(**attrs.asdict(super().first_state(setup), recurse=False))


@attrs.frozen
class LossyState(State):
    hands: tuple[int, ...] = attrs.field(eq=False, kw_only=True)

    def __reduce__(self):
        return partial(LossyState, hands=self.hands[::-1]), (self.chance, self.deck, self.turn)


class PicklesAnIgnoredFieldWrongly(HighCard):
    def first_state(self, setup):
        return LossyState(**attrs.asdict(super().first_state(setup), recurse=False))


class SamplesAtRandom(HighCard):
    def sample_history(self, events, seat, rng):
        return self.setup(events[0].players, seed=rng.getrandbits(32))


class LacksAnActionId(HighCard):
    size = 0

    def encoder(self, players, rules):
        return self

    def actions(self, seat):
        return [Redraw(seat)]

    def observe(self, view, events):
        return []


BROKEN = [
    (RollsGlobalDice, "pure", "global random"),
    (RemembersCalls, "pure", "two views"),
    (FollowsSetOrder, "any_hash_seed", "PYTHONHASHSEED"),
    (ShufflesInEvolve, "events_rebuild", "depends on the seed"),
    (HasAListForATuple, "json_round_trip", "View changed"),
    (LosesAnIgnoredField, "json_round_trip", "at note"),
    (DealsByTheClock, "log_round_trip", "no longer replays"),
    (HasAnUnhashableState, "pickle_round_trip", "unhashable"),
    (PicklesAnIgnoredFieldWrongly, "pickle_round_trip", "at views"),
    (ListsOutOfTurn, "listed_are_accepted", "refused"),
    (ForgetsAnAction, "accepted_are_listed", "Redraw"),
    (PunishesARefusal, "refusals_change_nothing", "changed the state"),
    (PunishesARefusalInASharedState, "refusals_change_nothing", "changed the state"),
    (FinesOutsideTheState, "refusals_change_nothing", "what the seats see"),
    (GivesInAtTheSecondTry, "refusals_change_nothing", "judged differently"),
    (NeverEnds, "somebody_can_act", "nobody can act"),
    (ShowsAllHands, "no_leaks", "its view"),
    (LeaksInAnIgnoredField, "no_leaks", "its view: at note"),
    (RefusesByTheNextCard, "no_leaks", "can tell a match from its twin"),
    (TellsTheRedraw, "no_leaks", "its events"),
    (SendsTheSeed, "no_leaks", "seed"),
    (AdvisesInItsList, "no_leaks", "its legal actions"),
    (LeaksInARefusal, "no_leaks", "a refusal"),
    (DrawsFromMemory, "no_leaks", "a picture"),
    (LeaksInKorean, "no_leaks", "the story in ko"),
    (LeaksInALabel, "no_leaks", "a label in zh-Hant"),
    (SamplesAtRandom, "samples_agree", "other events"),
    (LacksAnActionId, "encoding_fits", "no id"),
]


@pytest.mark.parametrize(("broken", "law", "words"), BROKEN, ids=[broken.__name__ for broken, _, _ in BROKEN])
def test_a_broken_game_breaks_its_law(broken, law, words):
    error = error_of(LawBroken, check_laws, broken(), laws=[law])
    assert error.report.broken == (law,)
    assert words in error.message


def test_every_law_is_broken_by_some_game():
    assert {law for _, law, _ in BROKEN} == set(LAWS)


def test_the_sound_game_passes_all_that_it_supplies():
    assert check_laws(GAME).not_checked == ("encoding_fits", "samples_agree")


def test_a_law_that_lacks_what_it_needs_is_not_checked_rather_than_held():
    optional = ("twin", "candidate_actions", "listed_form", "__module__", "_abc_impl", "__abstractmethods__")
    bare = type(
        "Bare", (Game,), {name: value for name, value in vars(HighCard).items() if name not in optional}
    )
    unchecked = {"accepted_are_listed", "refusals_change_nothing", "no_leaks", "any_hash_seed"}
    assert set(check_laws(bare(), laws=unchecked).not_checked) == unchecked


def test_a_twin_that_is_the_match_itself_proves_nothing():
    class Lazy(ShowsAllHands):
        def twin(self, match, seat, rng):
            return match

    assert check_laws(Lazy(), laws=["no_leaks"]).not_checked == ("no_leaks",)


def test_a_misspelt_law_is_refused():
    error_of(FormatError, check_laws, GAME, laws=["no_leeks"])
