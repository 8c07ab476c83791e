"""The rules of Labyrinth, in the order of specs/labyrinth/RULES.md.

A method named for an action judges it, and one named for an event applies it.
"""

from functools import cache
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
from ...core._game.frozen import builder, copier, shared, without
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

if TYPE_CHECKING:  # So that mypy checks the keywords.
    from attrs import evolve as changed
    from attrs import evolve as changed_context
else:
    changed, changed_context = copier(State), copier(Context)


class Referee(BuiltInGame[State, Action, Event, View, Rules]):
    min_players, max_players = 2, 6  # LAB-1.1
    cards_to_win = 5  # LAB-6.1
    """The length of the game, and so the least size of a deck. A variant may override it."""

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
                if event.right:
                    return state
                return changed(state, hunters=_without(state.hunters, event.seat))  # LAB-4.4
            case Drew():
                everyone = _EVERYONE[: state.context.players]  # LAB-2.4
                return changed(state, phase=_HUNTING, hunters=everyone, hunt=event.hunt)
            case Took():
                cards = replaced(state.cards, event.seat, event.cards)
                return changed(state, phase=_DRAWING[event.seat], cards=cards)  # LAB-2.3
            case Shuffled():
                assert event.deck is not None
                context = changed_context(state.context, order=event.deck)
                return changed(state, context=context, phase=_DRAWING[context.rules.first])  # LAB-2.3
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
        handicaps = _NO_HANDICAP * players if rules.handicaps is None else rules.handicaps
        check_range("first", rules.first, 0, players - 1)  # LAB-1.5
        if len(handicaps) != players:
            raise bad_option(
                "handicaps", f"have one entry for each of the {players} seats, not {len(handicaps)}"
            )
        check_deck_size(len(deck), cards_needed(players, self.cards_to_win))
        check_deal(setup.deal, ["deck"], range(len(deck)))  # LAB-2.2
        context = Context(rules, setup.chance(), players, handicaps, deck)
        return _State(context, _DEALING, cards=(0,) * players, hunters=_EVERYONE[:players], hunt=0)

    # 2. Drawing

    def first_events(self, state: State) -> tuple[Event, ...]:
        """The shuffle (LAB-2.2)."""
        return (Shuffled(state.context.chance.shuffle("deck", range(len(state.context.deck)))),)

    def _draw(self, state: State, draw: Draw) -> tuple[Event, ...]:
        if type(state.phase) is not Drawing:
            raise self.refuse("hunt_not_over", "LAB-2.4", seat=draw.seat)
        if draw.seat != state.phase.seat:
            raise self.refuse("not_your_turn", "LAB-2.3", seat=draw.seat, turn=state.phase.seat)
        hunt = state.hunt + 1
        return (_Drew(draw.seat, hunt, card_of(state.context, hunt).rows),)  # LAB-2.1

    # 4. Calling. Section 3, on counting, is `boardrules.maze`.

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
        is_right = count == solution[key_count(state.context.handicaps[seat], state.cards[seat])]  # LAB-4.2
        called = _Called(seat, count, is_right, solution)
        if is_right:  # LAB-4.3
            return called, *self._take(state, seat, "right_call")
        if len(hunters) > 2:  # LAB-4.4
            return (called,)
        (last,) = _without(hunters, seat)  # LAB-4.5, LAB-4.6
        return called, *self._take(state, last, "last_left")

    # 5. Keys, and 6. the end of the game

    def _take(self, state: State, seat: int, reason: Literal["right_call", "last_left"]) -> tuple[Event, ...]:
        """A seat takes the card, and perhaps a key or the game."""
        handicap, cards = state.context.handicaps[seat], state.cards[seat] + 1
        took = _took(seat, reason, cards, handicap)
        return (took, GameEnded((seat,))) if cards == self.cards_to_win else (took,)  # LAB-6.1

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
            chests = card_of(state.context, state.hunt).chests
            return _shared_calls(chests)[seat] if chests <= _MOST_SHARED else _calls(seat, chests)
        return _DRAWS[seat] if type(state.phase) is Drawing and seat == state.phase.seat else ()

    def action_types(self, state: State, seat: int | Host) -> tuple[str, ...]:
        """The `type` names that a seat may send now."""
        if seat not in self.active_seats(state):
            return ()
        return (Call.type if type(state.phase) is Hunting else Draw.type,)


def key_count(handicap: Handicap, cards: int) -> int:
    """How many keys go with this many cards, which is also the place of the right answer on a back."""
    if handicap == "no_keys":  # LAB-7.1
        return 0
    if cards < 2:
        return 1 if handicap == "green_key" else 0  # LAB-7.2
    return cards - 1 if cards <= len(KEYS) else len(KEYS)  # LAB-5.1


def _taking(seat: int, reason: Literal["right_call", "last_left"], cards: int, handicap: Handicap) -> Took:
    return Took(seat, reason, cards, _key_with(handicap, cards))


def _key_with(handicap: Handicap, cards: int) -> Key | None:
    """The key that comes with the last of these cards, if one does (LAB-5.1)."""
    had = key_count(handicap, cards - 1)
    return KEYS[had] if key_count(handicap, cards) > had else None


def cards_needed(players: int, cards_to_win: int) -> int:
    """Every card drawn is taken, so the longest game leaves all but the winner one short (LAB-6.2)."""
    return (cards_to_win - 1) * players + 1


def _calls(seat: int, chests: int) -> tuple[Action, ...]:
    return tuple([Call(seat, count) for count in range(chests + 1)])


# These are built at every move, or there are so few that each is built once.
_EVERYONE = tuple(range(Referee.max_players))
_NO_HANDICAP: tuple[Handicap] = ("none",)
_DEALING, _HUNTING, _DRAWING = Dealing(), Hunting(), [Drawing(seat) for seat in _EVERYONE]
_Called, _Drew, _State = builder(Called), builder(Drew), builder(State)
_took, _without = shared(_taking), cache(without)
_DRAWS = [(Draw(seat),) for seat in _EVERYONE]
_MOST_SHARED = 100  # Longer lists of calls are rare, and too large to keep.
_shared_calls = cache(lambda chests: [_calls(seat, chests) for seat in _EVERYONE])
