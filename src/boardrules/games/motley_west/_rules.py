"""The rules of Motley West, in the order of specs/motley-west/RULES.md.

A method named for an action judges it, and one named for an event applies it.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import chain, combinations
from typing import TYPE_CHECKING, Any, assert_never

from ...core import (
    Dealing,
    FormatError,
    Host,
    IllegalAction,
    Over,
    check_actor,
    check_deal,
    check_deck_size,
    check_range,
    parse_field,
    replaced,
    seats_with,
)
from ...core._game.built_in import BuiltInGame
from ...core._game.frozen import builder, copier
from ._state import Accusing, Context, LastCall, Piles, Playing, State, Winnings
from ._values import (
    Accuse,
    Action,
    Arrested,
    ArrestFailed,
    Bounty,
    Card,
    Cards,
    CheckedCard,
    Dealt,
    Event,
    Flip,
    Flipped,
    GameEnded,
    Outlaw,
    Pass,
    Passed,
    Rules,
    Setup,
    Slap,
    Slapped,
    View,
    deck_of,
)

if TYPE_CHECKING:  # So that mypy checks the keywords.
    from attrs import evolve as changed
    from attrs import evolve as changed_context
    from attrs import evolve as changed_winnings
else:
    changed, changed_context, changed_winnings = copier(State), copier(Context), copier(Winnings)


class Referee(BuiltInGame[State, Action, Event, View, Rules]):
    min_players, max_players = 3, 6  # MW-1.1

    def decide(self, state: State, action: Action) -> tuple[Event, ...]:
        """The events that an action causes, or an `IllegalAction`."""
        check_actor(state.phase, action.seat, state.context.players)
        match action:
            case Slap():
                return self._slap(state, action)
            case Accuse():
                return self._accuse(state, action)
            case Flip():
                return self._flip(state, action)
            case Pass():
                return self._pass(state, action)
            case _:
                assert_never(action)

    def evolve(self, state: State, event: Event) -> State:
        """The state after an event."""
        match event:
            case Slapped():
                return self._slapped(state, event)
            case ArrestFailed():
                return self._arrest_failed(state, event)
            case Flipped():
                return self._flipped(state, event)
            case Arrested():
                return self._arrested(state, event)
            case Passed():
                return changed(state, out=state.out | {event.seat}, showing=())  # MW-7.3
            case Dealt():
                return self._dealt(state, event)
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
        check_range("first", rules.first, 0, players - 1)  # MW-1.5
        check_deck_size(len(deck), players)
        check_deal(setup.deal, ["deck"], deck)  # MW-2.2
        return State(
            Context(rules, setup.chance(), players),
            Dealing(),
            Piles(cards=((),) * players, stocked=(), flips=0),
            Winnings(
                fame=(3,) * players, pool=0, arrests=(0,) * players, card_points=(0,) * players
            ),  # MW-2.3
        )

    # 2. The deal

    def first_events(self, state: State) -> tuple[Event, ...]:
        """The deal (MW-2.1, MW-2.2)."""
        cards = state.context.chance.shuffle("deck", deck_of(state.rules))
        size = len(cards) // state.players
        decks = tuple([cards[seat * size : (seat + 1) * size] for seat in range(state.players)])
        return (Dealt(decks, size, left_over=cards[state.players * size :]),)

    def _dealt(self, state: State, event: Dealt) -> State:
        assert event.decks is not None
        first = state.rules.first  # MW-3.1, MW-3.2, MW-3.4: nothing can change the order of the flips.
        order = tuple(chain(*zip(*event.decks[first:], *event.decks[:first], strict=True)))
        return changed(state, context=changed_context(state.context, order=order), phase=Playing(first))

    # 3. Flipping

    def _flip(self, state: State, flip: Flip) -> tuple[Event, ...]:
        phase, seat, flips = state.phase, flip.seat, state.piles.flips
        if type(phase) is Accusing:
            raise self._badge_is_held(phase, seat)
        if type(phase) is not Playing:
            raise self.refuse("no_cards_left", "MW-7.2", seat=seat)
        if seat != phase.turn:
            raise self.refuse("not_your_turn", "MW-3.1", seat=seat, turn=phase.turn)
        flipped = _Flipped(seat, state.context.order[flips])
        if flips + 1 == len(state.context.order) and not state.rules.last_call:  # MW-7.1, MW-7.2
            return flipped, self._end(state)
        return (flipped,)

    def _flipped(self, state: State, event: Flipped) -> State:
        seat, piles, flips = event.seat, state.piles, state.piles.flips + 1
        cards = replaced(piles.cards, seat, piles.cards[seat] + (event.card,))
        return changed(
            state,
            phase=_PLAYING[(seat + 1) % len(cards)] if flips < len(state.context.order) else LastCall(),
            piles=_Piles(cards, piles.stocked if seat in piles.stocked else _stocked(cards), flips),
            window=state.window + 1,
            out=_NOBODY,  # MW-6.4
            showing=((seat, event.card),),
        )

    # 4. Slapping and accusing

    def _check_race(self, state: State, action: Slap | Pass) -> None:
        if action.window is not None and action.window != state.window:
            raise self.refuse(
                "stale_window", "MW-4.6", seat=action.seat, window=action.window, current=state.window
            )
        if type(state.phase) is Accusing:
            raise self._badge_is_held(state.phase, action.seat)
        if type(action) is Pass and type(state.phase) is Playing:
            raise self.refuse("not_last_call", "MW-7.3", seat=action.seat)
        if action.seat in state.out:
            raise self.refuse("seat_out", "MW-6.4", seat=action.seat)

    def _badge_is_held(self, phase: Accusing, seat: int) -> IllegalAction:
        if seat != phase.badge:
            return self.refuse("badge_taken", "MW-4.3", seat=seat, badge=phase.badge)
        return self.refuse("must_accuse", "MW-4.3", seat=seat)

    def _slap(self, state: State, slap: Slap) -> tuple[Event, ...]:
        self._check_race(state, slap)
        if len(state.piles.stocked) < 2:
            raise self.refuse("too_few_piles", "MW-4.2", seat=slap.seat)
        return _SLAPPED[slap.seat]

    def _slapped(self, state: State, event: Slapped) -> State:
        assert type(state.phase) is Playing or type(state.phase) is LastCall
        return changed(state, phase=_ACCUSING[state.phase.turn][event.seat], showing=())

    def _accuse(self, state: State, accuse: Accuse) -> tuple[Event, ...]:
        phase, seat, piles = state.phase, accuse.seat, state.piles.cards
        if type(phase) is not Accusing:
            raise self.refuse("not_slapped", "MW-4.1", seat=seat)
        if seat != phase.badge:
            raise self._badge_is_held(phase, seat)
        low, high = accuse.suspects
        if low > high:  # MW-4.5
            low, high = high, low
        if low < 0 or high >= len(piles):
            raise self.refuse("no_such_suspect", "MW-4.4", suspect=high if 0 <= low < len(piles) else low)
        if low == high:
            raise self.refuse("same_suspect", "MW-4.4", suspect=low)
        if not (piles[low] and piles[high]):
            raise self.refuse("empty_pile", "MW-4.4", suspect=high if piles[low] else low)
        one, other = cards = piles[low][-1], piles[high][-1]  # MW-3.3
        if self.is_arrest(one, other):  # MW-5.4
            points = self.worth(one) + self.worth(other)
            return (Arrested(seat, (low, high), cards, points, state.winnings.pool),)
        if state.winnings.fame[seat]:  # MW-6.1, MW-6.2
            return (_ArrestFailed(seat, (low, high), cards, state.context.rules.lost_fame),)
        failed = ArrestFailed(seat, (low, high), cards, "out")  # MW-6.4
        return self._put_out(state, failed) if type(phase.paused) is LastCall else (failed,)

    def _accused(
        self,
        state: State,
        event: Arrested | ArrestFailed,
        piles: Piles,
        winnings: Winnings,
        out: frozenset[int],
    ) -> State:
        assert type(state.phase) is Accusing
        (low, high), (one, other) = event.suspects, event.cards
        return changed(
            state,
            phase=state.phase.paused,
            piles=piles,
            winnings=winnings,
            window=state.window + 1,
            out=out,
            showing=((low, one), (high, other)),
        )

    # 5. A good arrest

    def is_arrest(self, one: Card, other: Card) -> bool:
        """Whether two cards match, the lower seat's first (MW-5.1). A variant may override it."""
        if type(one) is Bounty:
            return type(other) is Outlaw and _catches(one, other)
        return type(other) is Bounty and _catches(other, one)

    def _arrested(self, state: State, event: Arrested) -> State:
        seat, won = event.seat, state.winnings
        cards = state.piles.cards
        for suspect in event.suspects:  # MW-5.5
            cards = replaced(cards, suspect, cards[suspect][:-1])
        won = changed_winnings(  # MW-5.4
            won,
            fame=_added(won.fame, seat, event.fame),
            pool=0,
            arrests=_added(won.arrests, seat, 1),
            card_points=_added(won.card_points, seat, event.points),
        )
        return self._accused(state, event, Piles(cards, _stocked(cards), state.piles.flips), won, out=_NOBODY)

    # 6. A false arrest

    def _arrest_failed(self, state: State, event: ArrestFailed) -> State:
        won = state.winnings
        if event.penalty == "out":  # MW-6.4
            return self._accused(state, event, state.piles, won, out=state.out | {event.seat})
        fame = _added(won.fame, event.seat, -1)  # MW-6.1
        pool = won.pool + (event.penalty == "pool")  # MW-6.2
        return self._accused(
            state, event, state.piles, changed_winnings(won, fame=fame, pool=pool), state.out
        )

    # 7. The end of the game

    def _pass(self, state: State, action: Pass) -> tuple[Event, ...]:
        self._check_race(state, action)
        return self._put_out(state, Passed(action.seat))

    def _put_out(self, state: State, event: Event) -> tuple[Event, ...]:
        """An event that puts a seat out at the last call, and the end of the game if it was the last."""
        return (event, self._end(state)) if len(state.out) + 1 == state.players else (event,)  # MW-7.4

    def _end(self, state: State) -> GameEnded:
        """No move that ends the game changes a score, so the state before that move will do."""
        points = self.scores(state)
        return GameEnded(points, winners=seats_with(points, max(points)))  # MW-8.2, MW-8.3

    # 8. Scoring

    def worth(self, card: Card) -> int:
        """What a taken card scores (MW-8.1). A variant may override it."""
        return _worth(card)

    def scores(self, state: State) -> tuple[int, ...]:
        """Each seat's points so far."""
        return tuple(map(total, state.winnings.card_points, state.winnings.fame))

    def winners(self, state: State) -> tuple[int, ...]:
        """The winning seats, ascending; empty until the end."""
        return state.phase.winners if type(state.phase) is Over else ()

    # 9. Who may act, and how

    def active_seats(self, state: State) -> tuple[int, ...]:
        """The seats that may act now, ascending."""
        phase = state.phase
        if type(phase) is Playing or type(phase) is LastCall:
            return _racers(state.context.players, phase.turn, state.out, len(state.piles.stocked))
        return (phase.badge,) if type(phase) is Accusing else ()

    def legal_actions(self, state: State, seat: int | Host) -> tuple[Action, ...]:
        """What a seat may do now, in the order of MW-9.1."""
        phase = state.phase
        if type(phase) is Playing or type(phase) is LastCall:
            return _race(state.context.players, phase.turn, state.out, len(state.piles.stocked)).get(seat, ())
        if type(phase) is Accusing and seat == phase.badge:
            return _accusations(state.context.players, state.piles.stocked)[seat]
        return ()


def _catches(bounty: Bounty, outlaw: Outlaw) -> bool:
    if bounty.shows == "gun":
        return outlaw.armed  # MW-5.3
    if outlaw.armed:
        return False  # MW-5.2
    return bounty.color == (outlaw.hat if bounty.shows == "hat" else outlaw.scarf)


def _worth(card: Card) -> int:
    """MW-8.1."""
    return card.reward // 1000 if type(card) is Bounty else 1


def total(card_points: int, fame: int) -> int:
    """MW-8.1."""
    return card_points + 2 * fame


def score(cards: Sequence[Card | Mapping[str, Any]], fame: int) -> int:
    """The points for the cards that a player has taken and their fame, for a game played at a real table.

    >>> score([Bounty("hat", "red", 3000), Outlaw("red", "red", armed=False)], fame=2)
    8
    """
    taken: Cards = parse_field("cards", cards, tuple[CheckedCard, ...])
    tokens: int = parse_field("fame", fame, int)
    if tokens < 0:
        raise FormatError("wrong_type", f"fame: Expected 0 or more, not {tokens}.", {"path": ["fame"]})
    points: int = parse_field("fame", total(sum(map(_worth, taken)), tokens), int)  # Not past 2^53 - 1.
    return points


def _stocked(piles: tuple[Cards, ...]) -> tuple[int, ...]:
    return tuple([seat for seat, pile in enumerate(piles) if pile])


def _added(counts: tuple[int, ...], seat: int, more: int) -> tuple[int, ...]:
    added = [*counts]
    added[seat] += more
    return tuple(added)


def _list_race(
    players: int, turn: int | None, out: frozenset[int], stocked: int
) -> dict[int | Host, tuple[Action, ...]]:
    """What each seat may do while nobody has the badge, and `stocked` piles have cards."""
    return {seat: tuple(_moves_of(seat, turn, seat in out, stocked)) for seat in range(players)}


def _list_racers(players: int, turn: int | None, out: frozenset[int], stocked: int) -> tuple[int, ...]:
    return tuple(seat for seat in range(players) if any(_moves_of(seat, turn, seat in out, stocked)))


def _moves_of(seat: int, turn: int | None, is_out: bool, stocked: int) -> Iterator[Action]:
    if seat == turn:  # MW-3.1, MW-6.5
        yield Flip(seat)
    if is_out:  # MW-6.4
        return
    if stocked >= 2:  # MW-4.2
        yield Slap(seat)
    if turn is None:  # MW-7.3
        yield Pass(seat)


def _list_accusations(players: int, stocked: tuple[int, ...]) -> list[tuple[Action, ...]]:
    """What each seat could do with the badge (MW-4.4, MW-4.7)."""
    return [tuple(Accuse(seat, pair) for pair in combinations(stocked, 2)) for seat in range(players)]


_ArrestFailed, _Flipped, _Piles = builder(ArrestFailed), builder(Flipped), builder(Piles)
# There are so few of these values that each is built once.
_race, _racers, _accusations = cache(_list_race), cache(_list_racers), cache(_list_accusations)
_SEATS = range(Referee.max_players)
_SLAPPED = [(Slapped(seat),) for seat in _SEATS]
_NOBODY = frozenset[int]()
_PLAYING = [Playing(seat) for seat in _SEATS]
_PAUSED: list[Playing | LastCall] = [*_PLAYING, LastCall()]
_ACCUSING = {paused.turn: [Accusing(seat, paused) for seat in _SEATS] for paused in _PAUSED}
