"""The game in words: narration, labels for actions, and the guide for newcomers."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from ...core import Guide, Labels
from ...core._game.capabilities import HasResults
from ...core._game.narration import Headline, NarratesBySentence, PlayerLine
from ...core._language import N_, Translator, listed_in, paragraph, translator
from ...render import announce_winners
from ._pictures import Sum, card_back, card_face, sums_of, symbol, token
from ._rules import Referee, has_house_sums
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
    Event,
    Flip,
    Flipped,
    GameEnded,
    Peek,
    Peeked,
    Reshuffled,
    RoundEnded,
    Rules,
    Setup,
    Swap,
    Swapped,
    Swung,
    View,
)

PLACES = (
    N_("top left"),
    N_("top middle"),
    N_("top right"),
    N_("bottom left"),
    N_("bottom middle"),
    N_("bottom right"),
)
NAMES_IN_A_SENTENCE = {"elephant": N_("an elephant"), "tarzan": N_("Tarzan"), "wild": N_("a wild")}
_NAMES_IN_A_LIST = {"elephant": N_("elephant"), "tarzan": N_("tarzan"), "wild": N_("wild")}
_EDITIONS = {"basic": N_("{names} play the basic edition."), "full": N_("{names} play the full edition.")}
_PAIRS = (
    N_("The left column is a pair of {value}s."),
    N_("The middle column is a pair of {value}s."),
    N_("The right column is a pair of {value}s."),
)
_THREE_WILDS = ("wild", "wild", "wild")
_SUMMARY = N_("Swap your six cards for lower ones, and end with the lowest sum.")
_PROMPTS = {
    "flip": N_("Tap one of your cards to flip it."),
    "draw": N_("Tap the deck or the discard pile."),
    "swap": N_("Tap one of your cards to swap it."),
    "peek": N_("You may peek at a face-down card first."),
    "discard": N_("To keep your cards, tap the discard pile."),
}
_OPTIONS = {
    "edition": N_("Edition"),
    "edition.basic": N_("Basic: numbers only"),
    "edition.full": N_("Full: pairs and special cards"),
    "deck": N_("Cards"),
    "deck.standard": N_("The standard deck"),
    "first": N_("Who starts"),
    "tokens_to_win": N_("Tokens to win"),
    "turn_limit": N_("Most turns in a round"),
}


class Words(Referee, NarratesBySentence[Event, View], Labels[Action, View], HasResults[Event]):
    def _sentences(self, event: Event, view: View, names: Sequence[str]) -> Iterator[str]:
        _ = translator(self.language)
        match event:
            case Setup(rules=rules):
                yield _(_EDITIONS[rules.edition], names=listed_in(self.language, names))
                yield _("The lowest sum takes a token.")
                yield _.plural(
                    "The first to {count} token wins.",
                    "The first to {count} tokens wins.",
                    rules.tokens_to_win,
                )
            case Dealt(grids=None):
                yield _(
                    "Round {round} is dealt, with {card} on the discard pile.",
                    round=event.round,
                    card=card_name(_, event.discard),
                )
                yield _("{name} will start.", name=names[event.starter])
            case Dealt():
                for name, cards in zip(names, event.grids or (), strict=True):
                    yield _(
                        "{name} has {top} above {bottom}.",
                        name=name,
                        top=_card_list(_, cards[:3]),
                        bottom=_card_list(_, cards[3:]),
                    )
                yield _("The deck, from the top: {cards}.", cards=_card_list(_, event.deck or ()))
            case Flipped(seat=seat):
                yield _(
                    "{name} flips {card} at the {place}.",
                    name=names[seat],
                    card=card_name(_, event.card),
                    place=place_name(_, event.slot),
                )
            case Reshuffled(deck=None):
                yield _.plural(
                    "The discards are shuffled into a new deck of {count} card.",
                    "The discards are shuffled into a new deck of {count} cards.",
                    event.deck_size,
                )
            case Reshuffled():
                yield _("The new deck, from the top: {cards}.", cards=_card_list(_, event.deck or ()))
            case Drew(seat=seat, source="discard", card=card) if card is not None:
                yield _(
                    "{name} takes {card} from the discard pile.", name=names[seat], card=card_name(_, card)
                )
            case Drew(seat=seat, card=card) if card is not None and seat == view.seat:
                yield _("{name} draws {card} from the deck.", name=names[seat], card=card_name(_, card))
            case Drew():
                yield _("{name} draws a card from the deck.", name=names[event.seat])
                yield from _secret_card(_, event.card)
            case Peeked(seat=seat):
                yield _(
                    "{name} uses an elephant to peek at the {place}.",
                    name=names[seat],
                    place=place_name(_, event.slot),
                )
                yield from _secret_card(_, event.card)
            case Swapped():
                yield _(
                    "{name} puts {card} at the {place}, and discards {old}.",
                    name=names[event.seat],
                    card=card_name(_, event.card),
                    place=place_name(_, event.slot),
                    old=card_name(_, event.discarded),
                )
            case Swung():
                yield from _swing_sentences(_, event, names)
            case Discarded():
                yield _("{name} discards {card}.", name=names[event.seat], card=card_name(_, event.card))
            case RoundEnded():
                yield from self._result_lines(event, view, names)
            case GameEnded():
                yield Headline(announce_winners(names, event.winners, language=self.language))
            case _:
                assert_never(event)

    def _result_lines(self, result: RoundEnded, view: View, names: Sequence[str]) -> Iterator[str]:
        """Who won a round, and then each player's sum, from the lowest."""
        _, sums = translator(self.language), sums_of(self, result, view.edition)
        takers = listed_in(self.language, (names[seat] for seat in result.winners))
        if len(result.winners) == 1:
            yield Headline(
                _("{name} wins round {round}, and takes a token.", name=takers, round=result.round)
            )
        else:
            tie = _("{names} win round {round}, and each take a token.", names=takers, round=result.round)
            yield Headline(tie)
        if sums[0].values is None:
            yield _("The lowest sum wins. The cards are summed by the house rules.")
        else:
            yield _("The lowest sum wins. Each sum adds three columns.")
            if any(each.pairs for each in sums):
                yield _("A pair counts 0.")
            if any(card in ("elephant", "tarzan") for cards in result.grids for card in cards):
                yield _("An elephant or Tarzan is worth 10.")
        for seat in sorted(range(len(sums)), key=result.sums.__getitem__):
            total = _("{name}: {sum}.", name=names[seat], sum=sums[seat])
            yield PlayerLine(paragraph(self.language, [total, *_reasons_for_sum(_, sums[seat])]))

    def is_result(self, event: Event) -> bool:
        return isinstance(event, RoundEnded)

    def label_action(self, action: Action, view: View, names: Sequence[str]) -> str:
        _ = translator(self.language)
        match action:
            case Flip():
                return _("Flip the {place}", place=place_name(_, action.slot))
            case Draw():
                return _("Draw from the deck") if action.source == "deck" else _("Take the discard")
            case Peek():
                return _("Peek at the {place}", place=place_name(_, action.slot))
            case Swap():
                return _("Swap with the {place}", place=place_name(_, action.slot))
            case Discard():
                return _("Discard it")
            case _:
                assert_never(action)

    def _guide(self, rules: Rules) -> Guide:
        _ = translator(self.language)
        options = {name: _(label) for name, label in _OPTIONS.items()}
        symbols = tuple((symbol(shape, meaning), meaning) for shape, meaning in self._guide_symbols(rules))
        prompts = {name: _(prompt) for name, prompt in _PROMPTS.items()}
        return Guide(
            _.template(self.title),
            tuple(self._guide_lines(rules)),
            symbols,
            options,
            summary=_(_SUMMARY),
            prompts=prompts,
        )

    def _guide_lines(self, rules: Rules) -> Iterator[str]:
        _ = translator(self.language)
        yield _("You want the lowest sum in your six cards. To begin, everyone flips one of their cards.")
        yield _("On your turn, take a card from the deck or from the discard pile.")
        if rules.edition == "full":
            yield _(
                "Then swap it with one of your cards. If it came from the deck, you may discard it instead."
            )
        else:
            yield _("Then swap it with one of your cards, or discard it.")
        yield _("When someone's six cards are all face up, the round ends, and the lowest sum takes a token.")
        if has_house_sums(self):
            yield _("The cards are summed by the house rules.")
        elif rules.edition == "full":
            yield _("Two equal values in a column count 0. An elephant is worth 10, and so is Tarzan.")
            yield _("Two wilds side by side both copy the third card of their row. Three wilds count as 0s.")
        yield _.plural(
            "The first to {count} token wins.", "The first to {count} tokens wins.", rules.tokens_to_win
        )

    def _guide_symbols(self, rules: Rules) -> Iterator[tuple[str, str]]:
        """Each shape that a newcomer will see on the table, and what it means."""
        _, picture_words = translator(self.language), translator(self.language, "pictures")
        yield card_back(), _("A face-down card. Not even its owner knows it.")
        yield token(26, 31, 20), _("A token, for winning a round.")
        if rules.edition == "full":
            elephant, tarzan, wild = (
                card_face(card, picture_words) for card in ("elephant", "tarzan", "wild")
            )
            yield elephant, _("With an elephant in hand, you may peek at one of your cards.")
            yield (
                tarzan,
                _("You must swap Tarzan in. Each player's card in that place moves to the next player."),
            )
            if not has_house_sums(self):
                yield wild, _("A wild copies the card to its left or right, whichever is better for you.")


def _reasons_for_sum(_: Translator, scored: Sum) -> Iterator[str]:
    """What each wild counts as, and which columns are pairs."""
    if scored.values is None:
        return
    rows = tuple(scored.cards[:3]), tuple(scored.cards[3:])
    for slot in SLOTS:
        if (value := scored.wild_value(slot)) is not None and rows[slot // 3] != _THREE_WILDS:
            yield _("The wild at the {place} counts as {value}.", place=place_name(_, slot), value=value)
    if _THREE_WILDS in rows:
        yield _("In a row of three wilds, each counts as 0.")
    for column in scored.pairs:
        yield _(_PAIRS[column], value=scored.values[column])


def _swing_sentences(_: Translator, event: Swung, names: Sequence[str]) -> Iterator[str]:
    in_order = [*names[event.seat :], *names[: event.seat]]
    yield _("{name} puts Tarzan at the {place}.", name=in_order[0], place=place_name(_, event.slot))
    for name, card, neighbour in zip(in_order, event.moved, in_order[1:], strict=False):
        yield _("{name} passes {card} on to {next}.", name=name, card=card_name(_, card), next=neighbour)
    yield _(
        "{name} puts {card} under the discard pile.", name=in_order[-1], card=card_name(_, event.moved[-1])
    )


def _secret_card(_: Translator, card: Card | None) -> Iterator[str]:
    """A separate sentence that names a card, unless the card is hidden from the viewer."""
    if card is not None:
        yield _("It is {card}.", card=card_name(_, card))


def card_name(_: Translator, card: Card) -> str:
    if isinstance(card, str):
        return _(NAMES_IN_A_SENTENCE[card])
    if str(card).startswith("8") or card in (11, 18):
        # Translators: a card, by its number. English has "an 8" but "a 7".
        return _("an {number}", number=card)
    return _("a {number}", number=card)


def _card_list(_: Translator, cards: Cards) -> str:
    return " ".join(_(_NAMES_IN_A_LIST[card]) if isinstance(card, str) else str(card) for card in cards)


def place_name(_: Translator, slot: int) -> str:
    return _(PLACES[slot]) if slot in SLOTS else _("slot {slot}", slot=slot)
