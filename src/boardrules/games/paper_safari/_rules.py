"""The rules of Paper Safari, in the order of specs/paper-safari/RULES.md.

A method that is named after an action, such as `_draw`, checks that action and returns its events. A method
that is named after an event, such as `_drew`, returns the state after that event.
"""

import re
from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import TYPE_CHECKING, assert_never, cast

import attrs

from ...core import (
    Dealing,
    FormatError,
    Host,
    IllegalAction,
    Over,
    bad_option,
    check_actor,
    check_deal,
    check_deck_size,
    check_range,
    parse_field,
    seats_with,
)
from ...core._game.built_in import BuiltInGame, is_replaced
from ...core._game.frozen import copier, round_from, without
from ._refusals import REFUSALS
from ._state import Context, Drawing, Grid, Opening, Placing, State, card_at, grids_of, turned_up
from ._values import (
    SLOTS,
    Action,
    Card,
    Cards,
    Dealt,
    Discard,
    Discarded,
    Draw,
    Drew,
    Edition,
    Event,
    Flip,
    Flipped,
    GameEnded,
    Peek,
    Peeked,
    Reshuffled,
    RoundEnded,
    RoundResult,
    Rules,
    Setup,
    Swap,
    Swapped,
    Swung,
    View,
    deck_of,
    value,
)

# `changed` and `changed_context` are faster versions of `attrs.evolve`. mypy sees the original, so that it
# checks the keyword arguments.
if TYPE_CHECKING:
    from attrs import evolve as changed
    from attrs import evolve as changed_context
else:
    changed, changed_context = copier(State), copier(Context)

MAX_CARD = 10**15  # The sum of six such cards is still exact as a JSON number.
_ROUND = re.compile("round-[1-9][0-9]*")
_RESHUFFLE = re.compile("round-[1-9][0-9]*-reshuffle-[1-9][0-9]*")


class Referee(BuiltInGame[State, Action, Event, View, Rules]):
    """The rules alone. The other mixins add views, words, pictures and bots."""

    refuse = REFUSALS
    min_players, max_players = 2, 5  # PS-1.1

    def decide(self, state: State, action: Action) -> tuple[Event, ...]:
        """The events that an action causes, or an `IllegalAction`."""
        match action:
            case Draw():
                return self._draw(state, action)
            case Swap():
                return self._swap(state, action)
            case Discard():
                return self._discard(state, action)
            case Flip():
                return self._flip(state, action)
            case Peek():
                return self._peek(state, action)
            case _:
                assert_never(action)

    def evolve(self, state: State, event: Event) -> State:
        """The state after an event."""
        match event:
            case Drew():
                return self._drew(state, event)
            case Swapped():
                return self._swapped(state, event)
            case Discarded():
                return self._discarded(state, event)
            case Flipped():
                return self._flipped(state, event)
            case Dealt():
                return self._dealt(state, event)
            case RoundEnded():
                return self._round_ended(state, event)
            case Reshuffled():
                return self._reshuffled(state, event)
            case Peeked():
                return self._peeked(state, event)
            case Swung():
                return self._swung(state, event)
            case GameEnded():
                return changed(state, phase=Over(event.winners))
            case Setup():
                return self.first_state(event)
            case _:
                assert_never(event)

    # 1. The table

    def first_state(self, setup: Setup) -> State:
        """The state after the set-up event alone, or a `SetupError`."""
        rules, deck = setup.rules, deck_of(setup.rules)
        check_range("first", rules.first, 0, setup.players - 1)  # PS-1.4
        check_range("tokens_to_win", rules.tokens_to_win, 1)
        check_range("turn_limit", rules.turn_limit, 1)
        if rules.deck != "standard":
            check_deck_size(len(deck), 6 * setup.players + 2)
            if rules.edition == "basic" and not _all_numbers(deck):  # PS-1.2
                raise bad_option("deck", "hold only numbers in the basic edition")
            if max(abs(value(card)) for card in deck) > MAX_CARD:
                raise bad_option("deck", f"hold no number beyond {MAX_CARD:,} either way")
        if setup.deal:  # PS-5.2: the cards of a reshuffle are not known yet, so only deals are checked.
            rounds = {label: top for label, top in setup.deal.items() if not _RESHUFFLE.fullmatch(label)}
            check_deal(rounds, filter(_ROUND.fullmatch, rounds), deck)
        return State(Context(rules, setup.chance(), setup.players, tokens=(0,) * setup.players), Dealing())

    # 2. The deal

    def first_events(self, state: State) -> tuple[Event, ...]:
        """The deal of the first round."""
        return (self._deal(state.context),)

    def _deal(self, context: Context) -> Dealt:
        cards = context.chance.shuffle(shuffle_label(context.round + 1), deck_of(context.rules))  # PS-2.2
        in_grids = 6 * context.players
        grids = tuple([cards[start : start + 6] for start in range(0, in_grids, 6)])
        discard, deck = cards[in_grids], cards[in_grids + 1 :]  # PS-2.3
        starter = (context.rules.first + context.round) % context.players  # PS-7.3
        return Dealt(context.round + 1, starter, grids, discard, deck, len(deck))

    def _dealt(self, state: State, event: Dealt) -> State:
        assert event.grids is not None
        assert event.deck is not None
        context = changed_context(
            state.context, round=event.round, dealt=event.grids, reshuffles=0, peeked=frozenset()
        )
        return changed(
            state,
            context=context,
            phase=Opening(tuple(range(context.players)), event.starter),
            face_up=((None,) * 6,) * context.players,  # PS-2.1
            deck=event.deck,
            discards=(event.discard,),
            turns=0,
        )

    # 3. The opening

    def _flip(self, state: State, flip: Flip) -> tuple[Event, ...]:
        check_actor(state.phase, flip.seat, state.context.players)
        if type(state.phase) is not Opening:
            raise self.refuse("opening_over", "PS-3.1", seat=flip.seat)
        if flip.seat not in state.phase.waiting:
            raise self.refuse("already_flipped", "PS-3.1", seat=flip.seat)
        if not 0 <= flip.slot < 6:
            raise self.refuse("no_such_slot", "PS-2.4", slot=flip.slot)
        return (Flipped(flip.seat, flip.slot, card_at(state, flip.seat, flip.slot)),)

    def _flipped(self, state: State, event: Flipped) -> State:
        assert type(state.phase) is Opening
        waiting, starter = without(state.phase.waiting, event.seat), state.phase.starter
        phase = Opening(waiting, starter) if waiting else Drawing(starter)  # PS-3.2
        face_up = turned_up(state.face_up, event.seat, event.slot, event.card)
        return changed(state, phase=phase, face_up=face_up)

    # 4. A turn

    def _out_of_turn(self, state: State, seat: int) -> IllegalAction:
        """The refusal for a seat that acts at the wrong time."""
        check_actor(state.phase, seat, state.players)
        if not isinstance(state.phase, Drawing | Placing):
            return self.refuse("opening_not_over", "PS-3.2", seat=seat)
        if seat != state.phase.seat:
            return self.refuse("not_your_turn", "PS-4.1", seat=seat, turn=state.phase.seat)
        if type(state.phase) is Placing:
            return self.refuse("already_drawn", "PS-4.2", seat=seat)
        return self.refuse("nothing_drawn", "PS-4.1", seat=seat)

    def _draw(self, state: State, draw: Draw) -> tuple[Event, ...]:
        if type(state.phase) is not Drawing or draw.seat != state.phase.seat:  # PS-4.1
            raise self._out_of_turn(state, draw.seat)
        seat = state.phase.seat
        if draw.source == "discard":
            return (Drew(seat, "discard", state.discards[-1]),)
        if state.deck:
            return (Drew(seat, "deck", state.deck[0]),)
        deck = self._reshuffle(state)  # PS-5.1
        return Reshuffled(deck, len(deck)), Drew(seat, "deck", deck[0])

    def _drew(self, state: State, event: Drew) -> State:
        assert event.card is not None
        phase = Placing(event.seat, event.card, event.source)
        if event.source == "deck":
            return changed(state, phase=phase, deck=state.deck[1:])
        return changed(state, phase=phase, discards=state.discards[:-1])

    def _swap(self, state: State, swap: Swap) -> tuple[Event, ...]:
        held, slot = state.phase, swap.slot
        if type(held) is not Placing or swap.seat != held.seat:  # PS-4.2
            raise self._out_of_turn(state, swap.seat)
        if not 0 <= slot < 6:
            raise self.refuse("no_such_slot", "PS-2.4", slot=slot)
        if held.card == "tarzan":
            return self._swing(state, held.seat, slot)
        swapped = Swapped(held.seat, slot, held.card, card_at(state, held.seat, slot))
        if _is_last_face_down(state.face_up[held.seat], slot) or _is_last_turn(state):  # PS-6.1, PS-6.4
            return self._end_round(state, swapped)
        return (swapped,)

    def _swapped(self, state: State, event: Swapped) -> State:
        return changed(
            state,
            phase=_next_turn(state, event.seat),
            face_up=turned_up(state.face_up, event.seat, event.slot, event.card),  # PS-4.3
            discards=state.discards + (event.discarded,),
            turns=state.turns + 1,
        )

    def _discard(self, state: State, discard: Discard) -> tuple[Event, ...]:
        held = state.phase
        if type(held) is not Placing or discard.seat != held.seat:  # PS-4.2
            raise self._out_of_turn(state, discard.seat)
        if held.source == "discard" and state.context.rules.edition == "full":
            raise self.refuse("must_swap", "PS-9.1", seat=held.seat)
        if held.card == "tarzan":
            raise self.refuse("must_swap_tarzan", "PS-9.5", seat=held.seat)
        discarded = Discarded(held.seat, held.card)
        if _is_last_turn(state):  # PS-6.4
            return self._end_round(state, discarded)
        return (discarded,)

    def _discarded(self, state: State, event: Discarded) -> State:
        return changed(
            state,
            phase=_next_turn(state, event.seat),
            discards=state.discards + (event.card,),
            turns=state.turns + 1,
        )

    # 5. An empty deck

    def _reshuffle(self, state: State) -> Cards:
        label = shuffle_label(state.context.round, state.context.reshuffles + 1)
        return state.context.chance.shuffle(label, state.discards[:-1])  # PS-5.1, PS-5.2

    def _reshuffled(self, state: State, event: Reshuffled) -> State:
        assert event.deck is not None
        context = changed_context(state.context, reshuffles=state.context.reshuffles + 1)
        return changed(state, context=context, deck=event.deck, discards=state.discards[-1:])

    # 6. The end of a round, and 7. The end of the game

    def _end_round(self, state: State, last_move: Swapped | Swung | Discarded) -> tuple[Event, ...]:
        """The round's last move, its result, and then either the end of the game or the next deal."""
        context, rules = state.context, state.context.rules
        grids = grids_of(self.evolve(state, last_move))
        sums = tuple(self.round_sums(grids, last_move.seat, rules))
        lowest = seats_with(sums, min(sums))  # PS-6.2, PS-6.3
        round_ended = RoundEnded(context.round, grids, sums, lowest)
        winners = tuple([seat for seat in lowest if context.tokens[seat] + 1 == rules.tokens_to_win])
        if winners:  # PS-7.1, PS-7.2
            return last_move, round_ended, GameEnded(winners)
        return last_move, round_ended, self._deal(context)  # PS-7.3

    def _round_ended(self, state: State, event: RoundEnded) -> State:
        tokens = [*state.context.tokens]
        for seat in event.winners:
            tokens[seat] += 1
        result = RoundResult(event.grids, event.sums, event.winners)
        context = changed_context(state.context, tokens=tuple(tokens), last_round=result)
        return changed(state, context=context, phase=Dealing(), face_up=event.grids)  # PS-6.1

    def scores(self, state: State) -> tuple[int, ...]:
        """Each seat's tokens."""
        return state.context.tokens

    def winners(self, state: State) -> tuple[int, ...]:
        """The winning seats, ascending; empty until the end."""
        return state.phase.winners if type(state.phase) is Over else ()

    # 8. Sums

    def round_sums(self, grids: tuple[Cards, ...], closer: int, rules: Rules) -> tuple[int, ...]:
        """Every seat's sum at the end of a round. A variant may override it.

        `closer` is the seat that made the round's last move, even if Tarzan or `turn_limit` ended the round.
        """
        return tuple([self.sum_of(cards, rules) for cards in grids])

    def sum_of(self, cards: Cards, rules: Rules) -> int:
        """The sum of six cards, listed with the top row first. A variant may override it."""
        return standard_sum(cards, rules.edition)

    # 9. Play in the full edition

    def _peek(self, state: State, peek: Peek) -> tuple[Event, ...]:
        held, seat, slot = state.phase, peek.seat, peek.slot
        if type(held) is not Placing or seat != held.seat:  # PS-9.4
            raise self._out_of_turn(state, seat)
        if not 0 <= slot < 6:
            raise self.refuse("no_such_slot", "PS-2.4", slot=slot)
        if held.card != "elephant":
            raise self.refuse("no_elephant", "PS-9.3", seat=seat)
        if held.has_peeked:
            raise self.refuse("already_peeked", "PS-9.4", seat=seat)
        if state.face_up[seat][slot] is not None:
            raise self.refuse("slot_face_up", "PS-9.3", seat=seat, slot=slot)
        return (Peeked(seat, slot, card_at(state, seat, slot)),)

    def _peeked(self, state: State, event: Peeked) -> State:
        assert type(state.phase) is Placing
        context = changed_context(state.context, peeked=state.context.peeked | {(event.seat, event.slot)})
        return changed(state, context=context, phase=attrs.evolve(state.phase, has_peeked=True))

    def _swing(self, state: State, seat: int, slot: int) -> tuple[Event, ...]:
        """Tarzan is swapped in, and every seat passes its card in that slot to the left (PS-9.6)."""
        moved = tuple([card_at(state, each, slot) for each in round_from(seat, state.players)])
        swung = Swung(seat, slot, moved)
        completes_a_grid = any(_is_last_face_down(grid, slot) for grid in state.face_up)  # PS-9.7
        if completes_a_grid or _is_last_turn(state):  # PS-6.1, PS-6.4
            return self._end_round(state, swung)
        return (swung,)

    def _swung(self, state: State, event: Swung) -> State:
        face_up = state.face_up
        arriving: Cards = ("tarzan", *event.moved[:-1])  # PS-9.6
        for seat, card in zip(round_from(event.seat, state.players), arriving, strict=True):
            face_up = turned_up(face_up, seat, event.slot, card)  # PS-9.7
        return changed(
            state,
            phase=_next_turn(state, event.seat),
            face_up=face_up,
            discards=(event.moved[-1], *state.discards),  # The last card goes under the pile.
            turns=state.turns + 1,
        )

    # 10. Who may act, and how

    def active_seats(self, state: State) -> tuple[int, ...]:
        """The seats that may act now, ascending."""
        phase = state.phase
        if type(phase) is Drawing or type(phase) is Placing:
            return (phase.seat,)
        return phase.waiting if type(phase) is Opening else ()

    def legal_actions(self, state: State, seat: int | Host) -> tuple[Action, ...]:
        """What a seat may do now, in the order of PS-10.1."""
        phase = state.phase
        if type(phase) is Drawing and seat == phase.seat:
            return _draws(phase.seat)
        if type(phase) is Placing and seat == phase.seat:
            if state.context.rules.edition == "basic":
                return _swaps_and_discard(phase.seat)
            must_swap = phase.source == "discard" or phase.card == "tarzan"  # PS-9.1, PS-9.5
            placings = _swaps(phase.seat) if must_swap else _swaps_and_discard(phase.seat)
            if phase.card == "elephant" and not phase.has_peeked:  # PS-9.3, PS-9.4
                peeks = [Peek(seat, slot) for slot in SLOTS if state.face_up[seat][slot] is None]
                return (*peeks, *placings)
            return placings
        if type(phase) is Opening and seat in phase.waiting:
            return _flips(seat)
        return ()


def shuffle_label(round: int, reshuffle: int = 0) -> str:
    """The label of the shuffle for a round's deal, or for one of its reshuffles (PS-2.2, PS-5.2)."""
    return f"round-{round}-reshuffle-{reshuffle}" if reshuffle else f"round-{round}"


def _is_last_face_down(grid: Grid, slot: int) -> bool:
    """Whether the card in this slot is the only one that is still face down."""
    return grid[slot] is None and grid.count(None) == 1


def _is_last_turn(state: State) -> bool:
    """Whether the round reaches its turn limit with the turn that is being played (PS-6.4)."""
    return state.turns + 1 == state.context.rules.turn_limit


def _next_turn(state: State, seat: int) -> Drawing:
    """After this seat's turn, the seat to its left draws (PS-4.1)."""
    return Drawing((seat + 1) % state.context.players)


def score(grid: Sequence[Card], edition: Edition = "basic") -> int:
    """The sum of six cards, listed with the top row first. Use it to score a game at a real table.

    >>> score([1, "wild", 8, 1, 8, "elephant"], "full")  # The 1s pair, and so do the wild and the 8 below it.
    18
    """
    cards = parse_field("grid", grid, tuple[Card, Card, Card, Card, Card, Card])
    if parse_field("edition", edition, Edition) == "basic" and not _all_numbers(cards):
        message = 'grid: The basic edition has only numbers. Use edition="full".'
        raise FormatError("wrong_type", message, {"path": ["grid"]})
    return standard_sum(cards, edition)


def has_house_sums(game: Referee) -> bool:
    """Whether a variant has replaced either of the methods that add up the cards."""
    return is_replaced(game.sum_of, Referee.sum_of) or is_replaced(game.round_sums, Referee.round_sums)


def standard_sum(cards: Cards, edition: Edition) -> int:
    """The sum of six cards by the rulebook, without any house rule."""
    if edition == "basic":
        return sum(cast("tuple[int, ...]", cards))  # PS-6.2
    return min(  # PS-8.5: the wilds take the values that are best for their owner.
        sum(upper + lower for upper, lower in zip(top, bottom, strict=True) if upper != lower)  # PS-8.1
        for top in possible_values(cards[:3])
        for bottom in possible_values(cards[3:])
    )


def possible_values(row: Cards) -> list[tuple[int, ...]]:
    """Every way to give values to the three cards of a row (PS-8.4, PS-8.5)."""
    choices = [
        _wild_values(row, place) if card == "wild" else [value(card)] for place, card in enumerate(row)
    ]
    return list(product(*choices))


def _wild_values(row: Cards, place: int) -> list[int]:
    """A wild copies the nearest card on either side that is not a wild. In a row of three wilds, it is 0."""
    left = [value(card) for card in row[:place] if card != "wild"]
    right = [value(card) for card in row[place:] if card != "wild"]
    neighbours = left[-1:] + right[:1]
    return neighbours or [0]


def _all_numbers(cards: Cards) -> bool:
    return all(isinstance(card, int) for card in cards)


# The same few lists of actions are needed at every move, so they are cached.


@cache
def _flips(seat: int) -> tuple[Action, ...]:
    return tuple(Flip(seat, slot) for slot in SLOTS)


@cache
def _draws(seat: int) -> tuple[Action, ...]:
    return Draw(seat, "deck"), Draw(seat, "discard")


@cache
def _swaps(seat: int) -> tuple[Action, ...]:
    return tuple(Swap(seat, slot) for slot in SLOTS)


@cache
def _swaps_and_discard(seat: int) -> tuple[Action, ...]:
    return *_swaps(seat), Discard(seat)
