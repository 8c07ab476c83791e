"""The game in words: narration, labels for actions, and the guide for a newcomer."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from ...core import Guide, Labels
from ...core._game.built_in import is_replaced
from ...core._game.capabilities import HasResults
from ...core._game.narration import Headline, NarratesBySentence, PlayerLine
from ...core._language import N_, Translator, listed_in, name_of, translator
from ...render import announce_winners, svg
from ...render._words import best_first
from ._pictures import CARD_HEIGHT, CARD_WIDTH, card_face, sheriff_badge
from ._reasons import COLOR_NAMES, score_parts, why_false, why_good
from ._rules import Referee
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
    Rules,
    Setup,
    Slap,
    Slapped,
    View,
)

_PENALTIES = {
    "pool": N_("{name} loses one fame to the pool."),
    "discard": N_("{name} loses one fame."),
    "out": N_("{name} has no fame to lose, and is out for now."),
}
_GUIDE_KEY: dict[Card, str] = {
    Bounty("hat", "red", 2000): N_("A bounty. This one catches an unarmed outlaw in a red hat."),
    Outlaw("red", "blue", armed=False): N_("An outlaw. A bounty on his hat or on his scarf catches him."),
    Outlaw("green", "red", armed=True): N_("Only a gun bounty catches an armed outlaw."),
    Bounty("gun", None, 5000): N_("A gun bounty catches any armed outlaw."),
}
_SUMMARY = N_("Remember the covered cards, and slap when a bounty matches an outlaw.")
_PROMPTS = {
    "flip": N_("Tap your deck to flip a card."),
    "slap": N_("If two piles match, tap the badge."),
    "accuse": N_("Tap two piles that match."),
    "pass": N_("If you see no match, tap Pass."),
}
_OPTION_LABELS = {
    "deck": N_("Cards"),
    "deck.standard": N_("The standard deck"),
    "first": N_("Who starts"),
    "lost_fame": N_("Lost fame"),
    "lost_fame.pool": N_("Goes to the next good arrest"),
    "lost_fame.discard": N_("Leaves the game"),
    "last_call": N_("Last call: arrests go on after the last card"),
}


class Words(Referee, NarratesBySentence[Event, View], Labels[Action, View], HasResults[Event]):
    def _sentences(self, event: Event, view: View, names: Sequence[str]) -> Iterator[str]:
        _ = translator(self.language)
        match event:
            case Setup():
                yield _("{names} start with 3 fame each.", names=listed_in(self.language, names))
                yield self._when_to_slap()
                yield _("{name} flips first.", name=names[event.rules.first])
            case Dealt(decks=None):
                yield _.plural(
                    "Everyone is dealt {count} card, face down.",
                    "Everyone is dealt {count} cards, face down.",
                    event.deck_size,
                )
            case Dealt():
                for name, cards in zip(names, event.decks or (), strict=True):
                    yield _(
                        "{name}'s deck, from the top: {cards}.", name=name, cards=_describe_cards(_, cards)
                    )
                if event.left_over:
                    yield _("Left over: {cards}.", cards=_describe_cards(_, event.left_over))
            case Flipped():
                yield _("{name} flips {card}.", name=names[event.seat], card=describe_card(_, event.card))
                if view.phase == "last_call":
                    yield _("That was the last card: last call!")
            case Slapped():
                yield _("{name} slaps the badge.", name=names[event.seat])
            case Arrested():
                name = names[event.seat]
                yield Headline(_("A good arrest by {name}!", name=name))
                yield from _accused_cards(_, event, names)
                yield why_good(self, *event.cards)
                yield from self._gain_sentences(event, name)
                if any(view.pile_sizes[seat] for seat in event.suspects):  # MW-5.5
                    yield _("Both cards leave their piles, so the cards under them count again.")
            case ArrestFailed():
                yield Headline(_("A false arrest by {name}!", name=names[event.seat]))
                yield from _accused_cards(_, event, names)
                yield why_false(self, *event.cards)
                yield _(_PENALTIES[event.penalty], name=names[event.seat])
            case Passed():
                yield _("{name} passes.", name=names[event.seat])
            case GameEnded():
                yield Headline(announce_winners(names, event.winners, language=self.language))
                yield _("The game is over, and each fame counts 2 points.")
                for seat in best_first(event.scores):
                    for_cards, for_fame = score_parts(view, seat)
                    line = _(
                        "{name}: {for_cards} for cards + {for_fame} for fame = {score}.",
                        name=names[seat],
                        for_cards=for_cards,
                        for_fame=for_fame,
                        score=event.scores[seat],
                    )
                    yield PlayerLine(line)
            case _:
                assert_never(event)

    def _gain_sentences(self, arrest: Arrested, name: str) -> Iterator[str]:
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
            case _:  # Only a variant can match two cards of the same kind.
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

    def _guide(self, rules: Rules) -> Guide:
        _ = translator(self.language)
        options = {name: _(label) for name, label in _OPTION_LABELS.items()}
        lines, key = tuple(self._guide_lines(rules)), tuple(self._guide_key())
        prompts = {name: _(prompt) for name, prompt in _PROMPTS.items()}
        return Guide(
            _.template(self.title),
            lines,
            key,
            options,
            from_memory=True,
            summary=_(_SUMMARY),
            prompts=prompts,
        )

    def _guide_lines(self, rules: Rules) -> Iterator[str]:
        _ = translator(self.language)
        yield _("On your turn, flip a card onto your pile. Remember it, because it is soon covered.")
        yield self._when_to_slap()
        yield _("Then accuse those two piles. If they match, you take both cards. If not, you lose one fame.")
        yield _("When two cards are taken, the cards under them are on top again, but they stay covered.")
        if rules.lost_fame == "pool":
            yield _("Lost fame goes to the pool. The next good arrest takes all the fame in the pool.")
        yield _(
            "If you have no fame to lose, you are out: you cannot slap until the next flip or good arrest."
        )
        if rules.last_call:
            yield _("After the last card comes the last call: slap the badge, or pass.")
        else:
            yield _("The game ends when the last card is flipped.")
        if is_replaced(self.worth, Referee.worth):
            yield _("Cards score by the house rules, and each fame 2. The most points win.")
        else:
            yield _("A bounty scores 1 for each $1,000, an outlaw 1, and each fame 2. The most points win.")

    def _guide_key(self) -> Iterator[tuple[str, str]]:
        """Each picture that the guide explains, with its meaning."""
        _ = translator(self.language)
        badge = _("The sheriff's badge. Whoever slaps it must accuse.")
        yield svg.document(48, 48, [sheriff_badge(24, 24)], title=badge), badge
        if is_replaced(self.is_arrest, Referee.is_arrest):
            return  # The meanings of the cards describe the standard rule.
        for card, meaning in _GUIDE_KEY.items():
            face = card_face(card, translator(self.language, "pictures"))
            yield svg.document(CARD_WIDTH, CARD_HEIGHT, [face], title=_(meaning)), _(meaning)

    def _when_to_slap(self) -> str:
        _ = translator(self.language)
        if is_replaced(self.is_arrest, Referee.is_arrest):
            return _("Slap the badge when the top cards of two piles match by the house rules.")
        return _("Slap the badge when the top cards of two piles are a bounty and its outlaw.")


def _accused_cards(_: Translator, event: Arrested | ArrestFailed, names: Sequence[str]) -> Iterator[str]:
    for seat, card in zip(event.suspects, event.cards, strict=True):
        yield PlayerLine(_("{name}'s card is {card}.", name=names[seat], card=describe_card(_, card)))


def describe_card(_: Translator, card: Card) -> str:
    if isinstance(card, Outlaw):
        hat, scarf = _(COLOR_NAMES[card.hat]), _(COLOR_NAMES[card.scarf])
        if card.armed:
            return _("an armed outlaw in a {hat} hat and a {scarf} scarf", hat=hat, scarf=scarf)
        return _("an outlaw in a {hat} hat and a {scarf} scarf", hat=hat, scarf=scarf)
    reward = f"{card.reward:,}"
    if card.color is None:
        return _("a bounty of ${reward} on a gun", reward=reward)
    if card.shows == "hat":
        return _("a bounty of ${reward} on a {color} hat", reward=reward, color=_(COLOR_NAMES[card.color]))
    return _("a bounty of ${reward} on a {color} scarf", reward=reward, color=_(COLOR_NAMES[card.color]))


def _describe_cards(_: Translator, cards: Cards) -> str:
    return _("; ").join(describe_card(_, card) for card in cards)
