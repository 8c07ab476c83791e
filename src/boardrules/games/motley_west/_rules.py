"""The rules of Motley West, in the order of specs/motley-west/RULES.md.

A method that is named after an action, such as `_flip`, checks that action and returns its events. A method
that is named after an event, such as `_flipped`, applies that event to the state.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain, combinations
from typing import TYPE_CHECKING, Any, assert_never

import attrs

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
from ...core._game.frozen import copier
from ._refusals import REFUSALS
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

if TYPE_CHECKING:  # `copier` makes a faster `attrs.evolve`. mypy sees the original, and checks the keywords.
    from attrs import evolve as changed
    from attrs import evolve as changed_winnings
else:
    changed, changed_winnings = copier(State), copier(Winnings)

STARTING_FAME = 3  # MW-2.3


class Referee(BuiltInGame[State, Action, Event, View, Rules]):
    min_players, max_players = 3, 6  # MW-1.1
    refuse = REFUSALS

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
        zeros = (0,) * players
        return State(
            Context(rules, setup.chance(), players),
            Dealing(),
            Piles(cards=((),) * players, non_empty=(), flips=0),
            Winnings(fame=(STARTING_FAME,) * players, pool=0, arrests=zeros, card_points=zeros),  # MW-2.3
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
        # MW-3.1, MW-3.2, MW-3.4: the seats always flip in turn, so the deal fixes the order of all flips.
        first = state.rules.first
        decks_in_turn = event.decks[first:] + event.decks[:first]
        order = tuple(chain(*zip(*decks_in_turn, strict=True)))
        return changed(state, context=attrs.evolve(state.context, order=order), phase=Playing(first))

    # 3. Flipping

    def _flip(self, state: State, flip: Flip) -> tuple[Event, ...]:
        phase, seat, flips = state.phase, flip.seat, state.piles.flips
        if type(phase) is Accusing:
            raise self._badge_is_held(phase, seat)
        if type(phase) is not Playing:
            raise self.refuse("no_cards_left", "MW-7.2", seat=seat)
        if seat != phase.turn:
            raise self.refuse("not_your_turn", "MW-3.1", seat=seat, turn=phase.turn)
        flipped = Flipped(seat, state.context.order[flips])
        is_last_card = flips + 1 == len(state.context.order)
        if is_last_card and not state.rules.last_call:  # MW-7.1, MW-7.2
            return flipped, self._end_game(state)
        return (flipped,)

    def _flipped(self, state: State, event: Flipped) -> State:
        seat, context, flips = event.seat, state.context, state.piles.flips + 1
        cards = replaced(state.piles.cards, seat, state.piles.cards[seat] + (event.card,))
        next_seat = (seat + 1) % context.players  # MW-3.2
        return changed(
            state,
            phase=Playing(next_seat) if flips < len(context.order) else LastCall(),  # MW-7.2
            piles=Piles(cards, _non_empty(cards), flips),
            window=state.window + 1,  # MW-4.6
            out=frozenset(),  # MW-6.4
            showing=((seat, event.card),),  # MW-3.6
        )

    # 4. Slapping and accusing

    def _check_slap_or_pass(self, state: State, action: Slap | Pass) -> None:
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
        self._check_slap_or_pass(state, slap)
        if len(state.piles.non_empty) < 2:
            raise self.refuse("too_few_piles", "MW-4.2", seat=slap.seat)
        return (Slapped(slap.seat),)

    def _slapped(self, state: State, event: Slapped) -> State:
        assert type(state.phase) is Playing or type(state.phase) is LastCall
        return changed(state, phase=Accusing(badge=event.seat, paused=state.phase), showing=())

    def _accuse(self, state: State, accuse: Accuse) -> tuple[Event, ...]:
        phase, seat, piles = state.phase, accuse.seat, state.piles.cards
        if type(phase) is not Accusing:
            raise self.refuse("not_slapped", "MW-4.1", seat=seat)
        if seat != phase.badge:
            raise self._badge_is_held(phase, seat)
        low, high = suspects = self._check_suspects(accuse, piles)
        one, other = cards = piles[low][-1], piles[high][-1]  # MW-3.3
        if self.is_arrest(one, other):  # MW-5.4
            points = self.worth(one) + self.worth(other)
            return (Arrested(seat, suspects, cards, points, fame=state.winnings.pool),)
        if state.winnings.fame[seat] > 0:  # MW-6.1, MW-6.2
            return (ArrestFailed(seat, suspects, cards, penalty=state.context.rules.lost_fame),)
        failed = ArrestFailed(seat, suspects, cards, penalty="out")  # MW-6.4
        return self._put_out(state, failed) if type(phase.paused) is LastCall else (failed,)

    def _check_suspects(self, accuse: Accuse, piles: tuple[Cards, ...]) -> tuple[int, int]:
        """The two suspects, with the lower seat first, or an `IllegalAction`."""
        low, high = sorted(accuse.suspects)  # MW-4.5
        for suspect in low, high:
            if not 0 <= suspect < len(piles):
                raise self.refuse("no_such_suspect", "MW-4.4", suspect=suspect)
        if low == high:
            raise self.refuse("same_suspect", "MW-4.4", suspect=low)
        for suspect in low, high:
            if not piles[suspect]:
                raise self.refuse("empty_pile", "MW-4.4", suspect=suspect)
        return low, high

    def _after_accusation(
        self,
        state: State,
        event: Arrested | ArrestFailed,
        piles: Piles,
        winnings: Winnings,
        out: frozenset[int],
    ) -> State:
        """What every accusation does, good or false: it frees the badge, and shows the two cards."""
        assert type(state.phase) is Accusing
        (low, high), (one, other) = event.suspects, event.cards
        return changed(
            state,
            phase=state.phase.paused,  # MW-4.3
            piles=piles,
            winnings=winnings,
            window=state.window + 1,  # MW-4.6
            out=out,
            showing=((low, one), (high, other)),  # MW-3.6
        )

    # 5. A good arrest

    def is_arrest(self, one: Card, other: Card) -> bool:
        """Whether two cards match (MW-5.1). `one` is the lower seat's card. A variant may override this."""
        if type(one) is Bounty:
            return type(other) is Outlaw and _catches(one, other)
        return type(other) is Bounty and _catches(other, one)

    def _arrested(self, state: State, event: Arrested) -> State:
        seat, cards, won = event.seat, state.piles.cards, state.winnings
        for suspect in event.suspects:  # MW-5.5
            cards = replaced(cards, suspect, cards[suspect][:-1])
        piles = Piles(cards, _non_empty(cards), state.piles.flips)
        winnings = Winnings(  # MW-5.4
            fame=_added(won.fame, seat, event.fame),
            pool=0,
            arrests=_added(won.arrests, seat, 1),
            card_points=_added(won.card_points, seat, event.points),
        )
        return self._after_accusation(state, event, piles, winnings, out=frozenset())  # MW-6.4

    # 6. A false arrest

    def _arrest_failed(self, state: State, event: ArrestFailed) -> State:
        winnings, out = state.winnings, state.out
        if event.penalty == "out":  # MW-6.4
            out = out | {event.seat}
        else:
            fame = _added(winnings.fame, event.seat, -1)  # MW-6.1
            pool = winnings.pool + 1 if event.penalty == "pool" else winnings.pool  # MW-6.2
            winnings = changed_winnings(winnings, fame=fame, pool=pool)
        return self._after_accusation(state, event, state.piles, winnings, out)  # MW-6.3

    # 7. The end of the game

    def _pass(self, state: State, action: Pass) -> tuple[Event, ...]:
        self._check_slap_or_pass(state, action)
        return self._put_out(state, Passed(action.seat))

    def _put_out(self, state: State, event: Event) -> tuple[Event, ...]:
        """The event that puts a seat out at the last call. If all seats are then out, the game ends too."""
        if len(state.out) + 1 == state.players:  # MW-7.4
            return event, self._end_game(state)
        return (event,)

    def _end_game(self, state: State) -> GameEnded:
        # This is the state before the last move. Its scores are final, since that move never changes one.
        points = self.scores(state)
        return GameEnded(points, winners=seats_with(points, max(points)))  # MW-8.2, MW-8.3

    # 8. Scoring

    def worth(self, card: Card) -> int:
        """What a taken card scores (MW-8.1). A variant may override this."""
        return _standard_worth(card)

    def scores(self, state: State) -> tuple[int, ...]:
        """Each seat's points so far."""
        return tuple(map(total_points, state.winnings.card_points, state.winnings.fame))

    def winners(self, state: State) -> tuple[int, ...]:
        """The winning seats, ascending; empty until the end."""
        return state.phase.winners if type(state.phase) is Over else ()

    # 9. Who may act, and how

    def active_seats(self, state: State) -> tuple[int, ...]:
        """The seats that may act now, ascending."""
        phase = state.phase
        if type(phase) is Playing or type(phase) is LastCall:
            return _seats_with_moves(state.context.players, phase.turn, state.out, len(state.piles.non_empty))
        return (phase.badge,) if type(phase) is Accusing else ()

    def legal_actions(self, state: State, seat: int | Host) -> tuple[Action, ...]:
        """What a seat may do now, in the order of MW-9.1."""
        phase, players, non_empty = state.phase, state.context.players, state.piles.non_empty
        if type(phase) is Playing or type(phase) is LastCall:
            return _moves_by_seat(players, phase.turn, state.out, len(non_empty)).get(seat, ())
        if type(phase) is Accusing and seat == phase.badge:
            return _accusations(phase.badge, non_empty)
        return ()


# The lists of legal actions depend on a few small values, so they are cached.


@cache
def _moves_by_seat(
    players: int, turn: int | None, out: frozenset[int], non_empty_piles: int
) -> dict[int | Host, tuple[Action, ...]]:
    """What each seat may do while nobody has the badge. `turn` is `None` at the last call."""
    return {seat: tuple(_moves_of(seat, turn, seat in out, non_empty_piles)) for seat in range(players)}


def _moves_of(seat: int, turn: int | None, is_out: bool, non_empty_piles: int) -> Iterator[Action]:
    if seat == turn:  # MW-3.1, MW-6.5
        yield Flip(seat)
    if is_out:  # MW-6.4
        return
    if non_empty_piles >= 2:  # MW-4.2
        yield Slap(seat)
    if turn is None:  # MW-7.3
        yield Pass(seat)


@cache
def _seats_with_moves(
    players: int, turn: int | None, out: frozenset[int], non_empty_piles: int
) -> tuple[int, ...]:
    moves = _moves_by_seat(players, turn, out, non_empty_piles)
    return tuple(seat for seat in range(players) if moves[seat])


@lru_cache(maxsize=None, typed=True)  # `typed` keeps a NumPy integer out of other callers' actions.
def _accusations(seat: int, non_empty: tuple[int, ...]) -> tuple[Action, ...]:
    """What the seat with the badge may do (MW-4.4, MW-4.7)."""
    return tuple(Accuse(seat, suspects) for suspects in combinations(non_empty, 2))


def _catches(bounty: Bounty, outlaw: Outlaw) -> bool:
    if bounty.shows == "gun":
        return outlaw.armed  # MW-5.3
    if outlaw.armed:
        return False  # MW-5.2
    return bounty.color == (outlaw.hat if bounty.shows == "hat" else outlaw.scarf)  # MW-5.1


def _standard_worth(card: Card) -> int:
    return card.reward // 1000 if type(card) is Bounty else 1  # MW-8.1


def total_points(card_points: int, fame: int) -> int:
    return card_points + 2 * fame  # MW-8.1


def score(cards: Sequence[Card | Mapping[str, Any]], fame: int) -> int:
    """The points for the cards that a player has taken and their fame, for a game played at a real table.

    >>> score([Bounty("hat", "red", 3000), Outlaw("red", "red", armed=False)], fame=2)
    8
    """
    taken: Cards = parse_field("cards", cards, tuple[CheckedCard, ...])
    tokens: int = parse_field("fame", fame, int)
    if tokens < 0:
        raise FormatError("wrong_type", f"fame: Expected 0 or more, not {tokens}.", {"path": ["fame"]})
    points = total_points(sum(map(_standard_worth, taken)), tokens)
    parse_field("fame", points, int)  # This refuses a total above 2^53 - 1, which JSON cannot hold exactly.
    return points


def _non_empty(piles: tuple[Cards, ...]) -> tuple[int, ...]:
    return tuple([seat for seat, pile in enumerate(piles) if pile])


def _added(counts: tuple[int, ...], seat: int, amount: int) -> tuple[int, ...]:
    return replaced(counts, seat, counts[seat] + amount)
