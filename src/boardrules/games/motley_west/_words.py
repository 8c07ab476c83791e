"""The game in words: refusals, in the order in which they are checked, and narration."""

from collections.abc import Sequence

from ...core import N_, Narrates, Refusals, is_replaced, own_words, translator
from ...render import announce_winners, by_player, counted, listed
from ._rules import Referee, _total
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
    Outlaw,
    Passed,
    Setup,
    Slapped,
    View,
)

_COLORS = {"red": N_("red"), "green": N_("green"), "blue": N_("blue")}
_PENALTIES = {
    "pool": "loses one fame to the pool",
    "discard": "loses one fame",
    "out": "has no fame to lose, and is out for now",
}


class Words(Referee, Narrates[Event, View]):
    refuse = Refusals(
        {
            "stale_window": N_("{seat:name} is out of step: that was for window {window}, not {current}."),
            "badge_taken": N_("{seat:name} must wait: {badge:name} has slapped the badge, and must accuse."),
            "must_accuse": N_("{seat:name} has slapped the badge, and must name two suspects."),
            "not_slapped": N_("{seat:name} must slap the badge before accusing."),
            "no_such_suspect": N_("There is no seat {suspect} to accuse."),
            "same_suspect": N_("The suspects must be two different players, not {suspect:name} twice."),
            "empty_pile": N_("{suspect:name} cannot be a suspect: that pile is empty."),
            "no_cards_left": N_("{seat:name} cannot flip: all cards have been played."),
            "not_your_turn": N_("{seat:name} must wait: it is {turn:name}'s turn to flip."),
            "not_last_call": N_(
                "{seat:name} cannot pass: that is only for the last call, after the last flip."
            ),
            "seat_out": N_("{seat:name} is out until the next flip or good arrest."),
            "too_few_piles": N_("{seat:name} cannot slap while fewer than two piles have cards."),
        },
        translate=own_words,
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


def why_false(game: Referee, one: Card, other: Card) -> str:
    """Why two cards are no arrest, as a sentence in the game's language."""
    _ = translator(game.language)
    if is_replaced(game.is_arrest, Referee.is_arrest):
        return _("By the house rules, these two cards do not match.")
    match one, other:
        case (Bounty() as bounty, Outlaw() as outlaw) | (Outlaw() as outlaw, Bounty() as bounty):
            pass
        case Bounty(), Bounty():  # MW-5.1
            return _("Both are bounties, and an arrest needs an outlaw.")
        case _:
            return _("Both are outlaws, and an arrest needs a bounty.")
    if bounty.color is None:  # MW-5.3
        return _("A gun bounty catches only an armed outlaw.")
    if outlaw.armed:  # MW-5.2
        return _("An armed outlaw falls only to a gun bounty.")
    wanted = _.template(_COLORS[bounty.color])
    if bounty.shows == "hat":
        worn = _.template(_COLORS[outlaw.hat])
        return _("The bounty is for a {wanted} hat, but the outlaw's is {worn}.", wanted=wanted, worn=worn)
    worn = _.template(_COLORS[outlaw.scarf])
    return _("The bounty is for a {wanted} scarf, but the outlaw's is {worn}.", wanted=wanted, worn=worn)


def score_parts(view: View, seat: int) -> tuple[int, int]:
    """A seat's points for its cards, and for its fame (MW-8.1)."""
    for_fame = _total(0, view.fame[seat])
    return view.scores[seat] - for_fame, for_fame
