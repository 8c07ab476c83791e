"""The game in words: refusals, in the order in which they are checked, and narration."""

from collections.abc import Sequence

from ...core import Narrates, Refusals
from ...render import announce_winners, by_player, counted, listed
from ._rules import Referee
from ._values import (
    Arrested,
    ArrestFailed,
    Bounty,
    Card,
    Cards,
    Dealt,
    Event,
    Flipped,
    GameEnded,
    Passed,
    Setup,
    Slapped,
    View,
)

_PENALTIES = {
    "pool": "loses one fame to the pool",
    "discard": "loses one fame",
    "out": "has no fame to lose, and is out for now",
}


class Words(Referee, Narrates[Event, View]):
    refuse = Refusals(
        {
            "stale_window": "{seat:name} is out of step: that was for window {window}, not {current}.",
            "badge_taken": "{seat:name} must wait: {badge:name} has slapped the badge, and must accuse.",
            "must_accuse": "{seat:name} has slapped the badge, and must name two suspects.",
            "not_slapped": "{seat:name} must slap the badge before accusing.",
            "no_such_suspect": "There is no seat {suspect} to accuse.",
            "same_suspect": "The suspects must be two different players, not {suspect:name} twice.",
            "empty_pile": "{suspect:name} cannot be a suspect: that pile is empty.",
            "no_cards_left": "{seat:name} cannot flip: all cards have been played.",
            "not_your_turn": "{seat:name} must wait: it is {turn:name}'s turn to flip.",
            "not_last_call": "{seat:name} cannot pass: that is only for the last call, after the last flip.",
            "seat_out": "{seat:name} is out until the next flip or good arrest.",
            "too_few_piles": "{seat:name} cannot slap while fewer than two piles have cards.",
        }
    )

    def narrate(self, event: Event, view: View, names: Sequence[str]) -> str:
        match event:
            case Setup(rules=rules):
                goal = "Slap the badge when the top cards of two piles are a bounty and its outlaw."
                return f"{listed(names)} start with 3 fame each. {goal} {names[rules.first]} flips first."
            case Dealt(decks=None):
                return f"Everyone is dealt {counted(event.deck_size, 'card')}, face down."
            case Dealt():
                decks = zip(names, event.decks or (), strict=True)
                told = " ".join(f"{name}'s deck, from the top: {_cards(cards)}." for name, cards in decks)
                return f"{told} Left over: {_cards(event.left_over)}." if event.left_over else told
            case Flipped():
                last = " That was the last card: last call!" if view.phase == "last_call" else ""
                return f"{names[event.seat]} flips {_card(event.card)}.{last}"
            case Slapped():
                return f"{names[event.seat]} slaps the badge."
            case Arrested():
                pool = f", and {event.fame} fame from the pool" if event.fame else ""
                gain = f"takes both cards for {event.points} points{pool}"
                return f"{_compared(event, names)} A good arrest: {names[event.seat]} {gain}."
            case ArrestFailed():
                penalty = _PENALTIES[event.penalty]
                return f"{_compared(event, names)} A false arrest: {names[event.seat]} {penalty}."
            case Passed():
                return f"{names[event.seat]} passes."
            case GameEnded():
                scores = by_player(names, event.scores)
                return f"The scores are {scores}. {announce_winners(names, event.winners)}"


def _compared(event: Arrested | ArrestFailed, names: Sequence[str]) -> str:
    one, other = (
        f"{names[suspect]} has {_card(card)}"
        for suspect, card in zip(event.suspects, event.cards, strict=True)
    )
    return f"{names[event.seat]} accuses: {one}, and {other}."


def _card(card: Card) -> str:
    if isinstance(card, Bounty):
        wanted = f"{card.color} {card.shows}" if card.color else "gun"
        return f"a bounty of ${card.reward:,} on a {wanted}"
    return f"an {'armed ' * card.armed}outlaw in a {card.hat} hat and a {card.scarf} scarf"


def _cards(cards: Cards) -> str:
    return "; ".join(map(_card, cards))
