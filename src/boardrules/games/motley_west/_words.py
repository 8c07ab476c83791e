"""The game in words: refusals, in the order in which they are checked, narration, reasons and labels."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from ...core import Labels, Narrates
from ...core._game.built_in import is_replaced
from ...core._game.capabilities import HasResults
from ...core._language import N_, Translator, listed_in, name_of, paragraph, translator
from ...render import announce_winners
from ._rules import Referee, total_points
from ._values import (
    Accuse,
    Action,
    Arrested,
    ArrestFailed,
    Bounty,
    Card,
    Cards,
    Dealt,
    Event,
    Flip,
    Flipped,
    GameEnded,
    Outlaw,
    Pass,
    Passed,
    Setup,
    Slap,
    Slapped,
    View,
)

_COLORS = {"red": N_("red"), "green": N_("green"), "blue": N_("blue")}
_PENALTIES = {
    "pool": N_("{name} loses one fame to the pool."),
    "discard": N_("{name} loses one fame."),
    "out": N_("{name} has no fame to lose, and is out for now."),
}
_WHY_GOOD = {
    "hat": N_("The outlaw is unarmed, and wears the hat on the bounty."),
    "scarf": N_("The outlaw is unarmed, and wears the scarf on the bounty."),
    "gun": N_("A gun bounty catches any armed outlaw."),
}


class Words(Referee, Narrates[Event, View], Labels[Action, View], HasResults[Event]):
    def narrate(self, event: Event, view: View, names: Sequence[str]) -> str:
        return paragraph(self.language, self._sentences(event, view, names))

    def _sentences(self, event: Event, view: View, names: Sequence[str]) -> Iterator[str]:
        _ = translator(self.language)
        match event:
            case Setup():
                yield _("{names} start with 3 fame each.", names=listed_in(self.language, names))
                if is_replaced(self.is_arrest, Referee.is_arrest):
                    yield _("Slap the badge when the top cards of two piles match by the house rules.")
                else:
                    yield _("Slap the badge when the top cards of two piles are a bounty and its outlaw.")
                yield _("{name} flips first.", name=names[event.rules.first])
            case Dealt(decks=None):
                yield _.plural(
                    "Everyone is dealt {count} card, face down.",
                    "Everyone is dealt {count} cards, face down.",
                    event.deck_size,
                )
            case Dealt():
                for name, cards in zip(names, event.decks or (), strict=True):
                    yield _("{name}'s deck, from the top: {cards}.", name=name, cards=_cards(_, cards))
                if event.left_over:
                    yield _("Left over: {cards}.", cards=_cards(_, event.left_over))
            case Flipped():
                yield _("{name} flips {card}.", name=names[event.seat], card=_card(_, event.card))
                if view.phase == "last_call":
                    yield _("That was the last card: last call!")
            case Slapped():
                yield _("{name} slaps the badge.", name=names[event.seat])
            case Arrested():
                yield _compared(_, event, names)
                yield _("A good arrest!")
                yield why_good(self, *event.cards)
                yield from self._gains(event, names[event.seat])
            case ArrestFailed():
                yield _compared(_, event, names)
                yield _("A false arrest!")
                yield why_false(self, *event.cards)
                yield _(_PENALTIES[event.penalty], name=names[event.seat])
            case Passed():
                yield _("{name} passes.", name=names[event.seat])
            case GameEnded():
                yield _("The game is over, and each fame counts 2 points.")
                for seat, name in enumerate(names):
                    cards_part, fame_part = score_parts(view, seat)
                    yield _(
                        "{name} scores {score}: {cards} for cards, and {fame} for {count} fame.",
                        name=name,
                        score=event.scores[seat],
                        cards=cards_part,
                        fame=fame_part,
                        count=view.fame[seat],
                    )
                yield announce_winners(names, event.winners, language=self.language)
            case _:
                assert_never(event)

    def _gains(self, arrest: Arrested, name: str) -> Iterator[str]:
        _ = translator(self.language)
        match arrest.cards:
            case (Bounty() as bounty, Outlaw() as outlaw) | (Outlaw() as outlaw, Bounty() as bounty):
                yield _.plural(
                    "{name} takes {count} point: {bounty} for the bounty, and {outlaw} for the outlaw.",
                    "{name} takes {count} points: {bounty} for the bounty, and {outlaw} for the outlaw.",
                    arrest.points,
                    name=name,
                    bounty=self.worth(bounty),
                    outlaw=self.worth(outlaw),
                )
            case _:  # Only in a variant.
                yield _.plural(
                    "{name} takes both cards for {count} point.",
                    "{name} takes both cards for {count} points.",
                    arrest.points,
                    name=name,
                )
        if arrest.fame:
            yield _("{name} also takes {count} fame from the pool.", name=name, count=arrest.fame)

    def is_result(self, event: Event) -> bool:
        return isinstance(event, Arrested | ArrestFailed | GameEnded)

    def label_action(self, action: Action, view: View, names: Sequence[str]) -> str:
        _ = translator(self.language)
        match action:
            case Flip():
                return _("Flip a card")
            case Slap():
                return _("Slap the badge")
            case Accuse():
                one, other = (name_of(self.language, names, seat) for seat in action.suspects)
                return _("Accuse {one} and {other}", one=one, other=other)
            case Pass():
                return _("Pass")
            case _:
                assert_never(action)


def _compared(_: Translator, event: Arrested | ArrestFailed, names: Sequence[str]) -> str:
    return _(
        "{name} accuses: {one} has {card}, and {other} has {other_card}.",
        name=names[event.seat],
        one=names[event.suspects[0]],
        card=_card(_, event.cards[0]),
        other=names[event.suspects[1]],
        other_card=_card(_, event.cards[1]),
    )


def _card(_: Translator, card: Card) -> str:
    if isinstance(card, Outlaw):
        hat, scarf = _(_COLORS[card.hat]), _(_COLORS[card.scarf])
        if card.armed:
            return _("an armed outlaw in a {hat} hat and a {scarf} scarf", hat=hat, scarf=scarf)
        return _("an outlaw in a {hat} hat and a {scarf} scarf", hat=hat, scarf=scarf)
    reward = f"{card.reward:,}"
    if card.color is None:
        return _("a bounty of ${reward} on a gun", reward=reward)
    if card.shows == "hat":
        return _("a bounty of ${reward} on a {color} hat", reward=reward, color=_(_COLORS[card.color]))
    return _("a bounty of ${reward} on a {color} scarf", reward=reward, color=_(_COLORS[card.color]))


def _cards(_: Translator, cards: Cards) -> str:
    return _("; ").join(_card(_, card) for card in cards)


def why_good(game: Referee, one: Card, other: Card) -> str:
    """Why two cards are an arrest, as a sentence in the game's language."""
    _ = translator(game.language)
    bounty = one if isinstance(one, Bounty) else other
    if is_replaced(game.is_arrest, Referee.is_arrest) or not isinstance(bounty, Bounty):
        return _("By the house rules, these two cards match.")
    return _(_WHY_GOOD[bounty.shows])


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
    wanted = _(_COLORS[bounty.color])
    if bounty.shows == "hat":
        worn = _(_COLORS[outlaw.hat])
        return _("The bounty is for a {wanted} hat, but the outlaw's is {worn}.", wanted=wanted, worn=worn)
    worn = _(_COLORS[outlaw.scarf])
    return _("The bounty is for a {wanted} scarf, but the outlaw's is {worn}.", wanted=wanted, worn=worn)


def score_parts(view: View, seat: int) -> tuple[int, int]:
    """A seat's points for its cards, and for its fame (MW-8.1)."""
    for_fame = total_points(0, view.fame[seat])
    return view.scores[seat] - for_fame, for_fame
