"""The rules of Labyrinth, in the order of specs/labyrinth/RULES.md.

A method that is named after an action, such as `_draw`, checks that action and returns its events. A method
that is named after an event, such as `_drew`, returns the state after that event.
"""

from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal, assert_never

from ...core import (
    Dealing,
    Host,
    Over,
    bad_option,
    check_actor,
    check_deal,
    check_deck_size,
    check_range,
    replaced,
)
from ...core._game.built_in import BuiltInGame
from ...core._game.frozen import copier, without
from ._refusals import REFUSALS
from ._state import Context, Drawing, Hunting, State, card_of
from ._values import (
    KEYS,
    Action,
    Call,
    Called,
    Draw,
    Drew,
    Event,
    GameEnded,
    Handicap,
    Key,
    Rules,
    Setup,
    Shuffled,
    Took,
    View,
    deck_of,
)

# `changed` and `changed_context` are faster versions of `attrs.evolve`. mypy sees the original, so that it
# checks the keyword arguments.
if TYPE_CHECKING:
    from attrs import evolve as changed
    from attrs import evolve as changed_context
else:
    changed, changed_context = copier(State), copier(Context)


class Referee(BuiltInGame[State, Action, Event, View, Rules]):
    """The rules alone. The other mixins add views, words, pictures and bots."""

    refuse = REFUSALS
    min_players, max_players = 2, 6  # LAB-1.1
    cards_to_win = 5  # LAB-6.1
    """How many cards win the game. This also sets the smallest deck. A variant may override it."""

    def decide(self, state: State, action: Action) -> tuple[Event, ...]:
        """The events that an action causes, or an `IllegalAction`."""
        check_actor(state.phase, action.seat, state.context.players)
        match action:
            case Call():
                return self._call(state, action)
            case Draw():
                return self._draw(state, action)
            case _:
                assert_never(action)

    def evolve(self, state: State, event: Event) -> State:
        """The state after an event."""
        match event:
            case Called():
                return self._called(state, event)
            case Drew():
                return self._drew(state, event)
            case Took():
                return self._took(state, event)
            case Shuffled():
                return self._shuffled(state, event)
            case GameEnded():
                return changed(state, phase=Over(event.winners))
            case Setup():
                return self.first_state(event)
            case _:
                assert_never(event)

    # 1. The table

    def first_state(self, setup: Setup) -> State:
        """The state after the set-up event alone, or a `SetupError`."""
        rules, players, deck = setup.rules, setup.players, deck_of(setup.rules)
        no_handicap: Handicap = "none"
        handicaps = (no_handicap,) * players if rules.handicaps is None else rules.handicaps
        check_range("first", rules.first, 0, players - 1)  # LAB-1.5
        if len(handicaps) != players:
            raise bad_option(
                "handicaps", f"have one entry for each of the {players} seats, not {len(handicaps)}"
            )
        check_deck_size(len(deck), cards_needed(players, self.cards_to_win))
        check_deal(setup.deal, ["deck"], range(len(deck)))  # LAB-2.2
        context = Context(rules, setup.chance(), players, handicaps, deck)
        return State(context, Dealing(), cards=(0,) * players, hunters=tuple(range(players)))

    # 2. Drawing

    def first_events(self, state: State) -> tuple[Event, ...]:
        """The shuffle (LAB-2.2)."""
        return (Shuffled(state.context.chance.shuffle("deck", range(len(state.context.deck)))),)

    def _shuffled(self, state: State, event: Shuffled) -> State:
        assert event.deck is not None
        context = changed_context(state.context, order=event.deck)
        return changed(state, context=context, phase=Drawing(context.rules.first))  # LAB-2.3

    def _draw(self, state: State, draw: Draw) -> tuple[Event, ...]:
        if type(state.phase) is not Drawing:
            raise self.refuse("hunt_not_over", "LAB-2.4", seat=draw.seat)
        if draw.seat != state.phase.seat:
            raise self.refuse("not_your_turn", "LAB-2.3", seat=draw.seat, turn=state.phase.seat)
        hunt = state.hunt + 1
        return (Drew(draw.seat, hunt, card_of(state.context, hunt).rows),)  # LAB-2.1

    def _drew(self, state: State, event: Drew) -> State:
        everyone = tuple(range(state.context.players))  # LAB-2.4
        return changed(state, phase=Hunting(), hunters=everyone, hunt=event.hunt)

    # 3. Counting: these rules are in `boardrules.maze`.

    # 4. Calling

    def _call(self, state: State, call: Call) -> tuple[Event, ...]:
        seat, count, hunters = call.seat, call.count, state.hunters
        if call.hunt is not None and call.hunt != state.hunt:
            raise self.refuse("stale_hunt", "LAB-4.7", seat=seat, hunt=call.hunt, current=state.hunt)
        if type(state.phase) is Drawing:
            raise self.refuse("no_hunt", "LAB-4.1", seat=seat, turn=state.phase.seat)
        if seat not in hunters:
            raise self.refuse("already_out", "LAB-4.4", seat=seat)
        if count < 0:
            raise self.refuse("negative_count", "LAB-4.8", seat=seat, count=count)
        solution = card_of(state.context, state.hunt).solution
        keys = key_count(state.context.handicaps[seat], state.cards[seat])
        is_right = count == solution[keys]  # LAB-4.2
        called = Called(seat, count, is_right, solution)
        if is_right:  # LAB-4.3
            return called, *self._take(state, seat, "right_call")
        if len(hunters) > 2:  # LAB-4.4
            return (called,)
        (last_left,) = without(hunters, seat)  # LAB-4.5, LAB-4.6
        return called, *self._take(state, last_left, "last_left")

    def _called(self, state: State, event: Called) -> State:
        if event.right:
            return state
        return changed(state, hunters=without(state.hunters, event.seat))  # LAB-4.4

    # 5. Keys, and 6. The end of the game

    def _take(self, state: State, seat: int, reason: Literal["right_call", "last_left"]) -> tuple[Event, ...]:
        """A seat takes the card. This may bring it a key, or win the game."""
        cards = state.cards[seat] + 1
        took = Took(seat, reason, cards, _new_key(state.context.handicaps[seat], cards))
        if cards == self.cards_to_win:  # LAB-6.1
            return took, GameEnded((seat,))
        return (took,)

    def _took(self, state: State, event: Took) -> State:
        cards = replaced(state.cards, event.seat, event.cards)
        return changed(state, phase=Drawing(event.seat), cards=cards)  # LAB-2.3

    def scores(self, state: State) -> tuple[int, ...]:
        """The cards that each seat has taken."""
        return state.cards

    def winners(self, state: State) -> tuple[int, ...]:
        """The winning seats, ascending; empty until the end."""
        return state.phase.winners if type(state.phase) is Over else ()

    # 8. Who may act, and how

    def active_seats(self, state: State) -> tuple[int, ...]:
        """The seats that may act now, ascending."""
        if type(state.phase) is Hunting:
            return state.hunters
        return (state.phase.seat,) if type(state.phase) is Drawing else ()

    def legal_actions(self, state: State, seat: int | Host) -> tuple[Action, ...]:
        """What a seat may do now, in the order of LAB-8.1."""
        if type(state.phase) is Hunting and seat in state.hunters:
            return _calls(seat, card_of(state.context, state.hunt).chests)
        if type(state.phase) is Drawing and seat == state.phase.seat:
            return _draws(state.phase.seat)
        return ()

    def action_types(self, state: State, seat: int | Host) -> tuple[str, ...]:
        """The `type` names that a seat may send now."""
        if seat not in self.active_seats(state):
            return ()
        return (Call.type if type(state.phase) is Hunting else Draw.type,)


def key_count(handicap: Handicap, cards: int) -> int:
    """How many keys a player with this many cards holds. It is also the index of that player's answer."""
    if handicap == "no_keys":  # LAB-7.1
        return 0
    if cards < 2:
        return 1 if handicap == "green_key" else 0  # LAB-7.2
    return min(cards - 1, len(KEYS))  # LAB-5.1


def _new_key(handicap: Handicap, cards: int) -> Key | None:
    """The key, if any, that a player gets on reaching this many cards (LAB-5.1)."""
    keys_before = key_count(handicap, cards - 1)
    return KEYS[keys_before] if key_count(handicap, cards) > keys_before else None


def cards_needed(players: int, cards_to_win: int) -> int:
    """The smallest deck (LAB-6.2). In the longest game, every loser ends one card short of winning."""
    return (cards_to_win - 1) * players + 1


# The same few lists of actions are needed at every move, so they are cached.


@cache
def _draws(seat: int) -> tuple[Action, ...]:
    return (Draw(seat),)


def _calls(seat: int, chests: int) -> tuple[Action, ...]:
    return _cached_calls(seat, chests) if chests <= _MAX_CACHED_CHESTS else _new_calls(seat, chests)


def _new_calls(seat: int, chests: int) -> tuple[Action, ...]:
    return tuple([Call(seat, count) for count in range(chests + 1)])


# `typed` keeps a seat such as `True`, which equals 1, out of the calls that are cached for seat 1.
_cached_calls = lru_cache(maxsize=None, typed=True)(_new_calls)
_MAX_CACHED_CHESTS = 100  # Longer lists of calls are rare, and would use too much memory.
