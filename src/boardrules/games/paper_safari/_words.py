"""The game in words: refusals, in the order in which they are checked, and narration."""

from collections.abc import Sequence
from itertools import product

from ...core import N_, Narrates, Refusals, is_replaced, own_words
from ...render import announce_winners, by_player, counted, listed
from ._rules import Referee, _readings, total
from ._values import (
    Card,
    Cards,
    Dealt,
    Discarded,
    Drew,
    Edition,
    Event,
    Flipped,
    GameEnded,
    Peeked,
    Reshuffled,
    RoundEnded,
    Setup,
    Swapped,
    Swung,
    View,
)

_PLACES = ("top left", "top middle", "top right", "bottom left", "bottom middle", "bottom right")
_ANIMALS = {"elephant": "an elephant", "tarzan": "Tarzan", "wild": "a wild"}


class Words(Referee, Narrates[Event, View]):
    refuse = Refusals(
        {
            "opening_over": N_("{seat:name} cannot flip a card: that is only for the start of a round."),
            "already_flipped": N_("{seat:name} has already flipped a card, and must wait for the others."),
            "opening_not_over": N_("{seat:name} must wait until everyone has flipped a card."),
            "not_your_turn": N_("{seat:name} must wait: it is {turn:name}'s turn."),
            "already_drawn": N_("{seat:name} has already drawn, and must play that card."),
            "nothing_drawn": N_("{seat:name} must draw a card first."),
            "no_such_slot": N_("There is no slot {slot}: they run from 0 to 5."),
            "must_swap": N_("{seat:name} must swap the card taken from the discard pile."),
            "must_swap_tarzan": N_("{seat:name} drew Tarzan, and must swap him in."),
            "no_elephant": N_("{seat:name} cannot peek without an elephant in hand."),
            "already_peeked": N_("{seat:name} has already peeked with this elephant."),
            "slot_face_up": N_("{seat:name} cannot peek at slot {slot}: that card is face up."),
        },
        translate=own_words,
    )

    def narrate(self, event: Event, view: View, names: Sequence[str]) -> str:
        match event:
            case Setup(rules=rules):
                goal = f"The first to {counted(rules.tokens_to_win, 'token')} wins."
                return (
                    f"{listed(names)} play the {rules.edition} edition. The lowest sum takes a token. {goal}"
                )
            case Dealt(grids=None):
                start = f"{names[event.starter]} will start"
                return (
                    f"Round {event.round} is dealt, with {_card(event.discard)} on the discard pile. {start}."
                )
            case Dealt():
                hands = [
                    f"{name} has {_cards(cards)}"
                    for name, cards in zip(names, event.grids or (), strict=True)
                ]
                return f"{'; '.join(hands)}. The deck, from the top: {_cards(event.deck or ())}."
            case Flipped():
                return f"{names[event.seat]} flips {_card(event.card)} at {_place(event.slot)}."
            case Reshuffled(deck=None):
                return f"The discards are shuffled into a new deck of {counted(event.deck_size, 'card')}."
            case Reshuffled():
                return f"The new deck, from the top: {_cards(event.deck or ())}."
            case Drew(source="deck"):
                return f"{names[event.seat]} draws {_card(event.card)} from the deck."
            case Drew():
                return f"{names[event.seat]} takes {_card(event.card)} from the discard pile."
            case Peeked():
                sight = "" if event.card is None else f", and sees {_card(event.card)}"
                return f"{names[event.seat]} uses an elephant to peek at {_place(event.slot)}{sight}."
            case Swapped():
                swap = f"{_card(event.card)} at {_place(event.slot)}"
                return f"{names[event.seat]} puts {swap}, and discards {_card(event.discarded)}."
            case Swung():
                return _swing(event, names)
            case Discarded():
                return f"{names[event.seat]} discards {_card(event.card)}."
            case RoundEnded():
                sums = by_player(names, event.sums)
                takers = listed(names[seat] for seat in event.winners)
                verb = "takes" if len(event.winners) == 1 else "each take"
                return f"Round {event.round} ends, and the sums are {sums}. {takers} {verb} a token."
            case GameEnded():
                return announce_winners(names, event.winners)


def _swing(event: Swung, names: Sequence[str]) -> str:
    moves = [
        f"{_card(card)} moves on to {names[(event.seat + step) % len(names)]}"
        for step, card in enumerate(event.moved[:-1], 1)
    ]
    last = f"{_card(event.moved[-1])} goes under the discard pile"
    return f"{names[event.seat]} swings Tarzan in at {_place(event.slot)}: {listed([*moves, last])}."


def _card(card: Card | None) -> str:
    if card is None:
        return "a card"
    if isinstance(card, str):
        return _ANIMALS[card]
    return f"{'an' if str(card).startswith('8') or card in (11, 18) else 'a'} {card}"


def _cards(cards: Cards) -> str:
    return " ".join(map(str, cards))


def _place(slot: int) -> str:
    return f"slot {slot} ({_PLACES[slot]})"


def slot_values(game: Referee, cards: Cards, edition: Edition) -> tuple[int, ...] | None:
    """What each of six cards stood for, a wild at the value it took. `None` if a variant sums otherwise."""
    if is_replaced(game.sum_of, Referee.sum_of):
        return None
    readings = (top + bottom for top, bottom in product(_readings(cards[:3]), _readings(cards[3:])))
    return min(readings, key=lambda values: total(values, edition))  # PS-8.5


def paired_columns(values: Sequence[int], edition: Edition) -> list[int]:
    """The columns, from 0, whose two `slot_values` count 0 (PS-8.1)."""
    return [column for column in range(3) if edition == "full" and values[column] == values[column + 3]]
