"""The game in words: refusals, in the order in which they are checked, narration, reasons and labels."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import assert_never

from ...core import Labels, Narrates, Refusals
from ...core._errors import own_words
from ...core._game.built_in import is_replaced
from ...core._game.capabilities import HasResults
from ...core._language import N_, Translator, listed_in, paragraph, translator
from ...render import announce_winners
from ._rules import Referee, readings, total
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
    Setup,
    Swap,
    Swapped,
    Swung,
    View,
)

_PLACES = (
    N_("top left"),
    N_("top middle"),
    N_("top right"),
    N_("bottom left"),
    N_("bottom middle"),
    N_("bottom right"),
)
_ANIMALS = {"elephant": N_("an elephant"), "tarzan": N_("Tarzan"), "wild": N_("a wild")}
_IN_A_ROW = {"elephant": N_("elephant"), "tarzan": N_("tarzan"), "wild": N_("wild")}
_EDITIONS = {"basic": N_("{names} play the basic edition."), "full": N_("{names} play the full edition.")}
_PAIRS = (
    N_("{name}'s left column is a pair of {value}s, and counts 0."),
    N_("{name}'s middle column is a pair of {value}s, and counts 0."),
    N_("{name}'s right column is a pair of {value}s, and counts 0."),
)


class Words(Referee, Narrates[Event, View], Labels[Action, View], HasResults[Event]):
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
        return paragraph(self.language, self._sentences(event, view, names))

    def _sentences(self, event: Event, view: View, names: Sequence[str]) -> Iterator[str]:
        """What is secret comes last, where `tell` looks for it."""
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
                    card=_card(_, event.discard),
                )
                yield _("{name} will start.", name=names[event.starter])
            case Dealt():
                for name, cards in zip(names, event.grids or (), strict=True):
                    yield _(
                        "{name} has {top} above {bottom}.",
                        name=name,
                        top=_row(_, cards[:3]),
                        bottom=_row(_, cards[3:]),
                    )
                yield _("The deck, from the top: {cards}.", cards=_row(_, event.deck or ()))
            case Flipped(seat=seat):
                yield _(
                    "{name} flips {card} at the {place}.",
                    name=names[seat],
                    card=_card(_, event.card),
                    place=_place(_, event.slot),
                )
            case Reshuffled(deck=None):
                yield _.plural(
                    "The discards are shuffled into a new deck of {count} card.",
                    "The discards are shuffled into a new deck of {count} cards.",
                    event.deck_size,
                )
            case Reshuffled():
                yield _("The new deck, from the top: {cards}.", cards=_row(_, event.deck or ()))
            case Drew(seat=seat, source="discard", card=card) if card is not None:
                yield _("{name} takes {card} from the discard pile.", name=names[seat], card=_card(_, card))
            case Drew(seat=seat, card=card) if card is not None and seat == view.seat:
                yield _("{name} draws {card} from the deck.", name=names[seat], card=_card(_, card))
            case Drew():
                yield _("{name} draws a card from the deck.", name=names[event.seat])
                yield _sight(_, event.card)
            case Peeked(seat=seat):
                yield _(
                    "{name} uses an elephant to peek at the {place}.",
                    name=names[seat],
                    place=_place(_, event.slot),
                )
                yield _sight(_, event.card)
            case Swapped():
                yield _(
                    "{name} puts {card} at the {place}, and discards {old}.",
                    name=names[event.seat],
                    card=_card(_, event.card),
                    place=_place(_, event.slot),
                    old=_card(_, event.discarded),
                )
            case Swung():
                yield from _swing(_, event, names)
            case Discarded():
                yield _("{name} discards {card}.", name=names[event.seat], card=_card(_, event.card))
            case RoundEnded():
                yield _("Round {round} ends.", round=event.round)
                shown = {card for cards in event.grids for card in cards}
                if shown & {"elephant", "tarzan"} and not is_replaced(self.sum_of, Referee.sum_of):
                    yield _("An elephant or Tarzan is worth 10.")
                for name, cards, worth in zip(names, event.grids, event.sums, strict=True):
                    yield from self._sum(name, cards, worth, view.edition)
                takers = listed_in(self.language, (names[seat] for seat in event.winners))
                if len(event.winners) == 1:
                    yield _("{name} has the lowest sum, and takes a token.", name=takers)
                else:
                    yield _("{names} tie for the lowest sum, and each take a token.", names=takers)
            case GameEnded():
                yield announce_winners(names, event.winners, language=self.language)
            case _:
                assert_never(event)

    def _sum(self, name: str, cards: Cards, worth: int, edition: Edition) -> Iterator[str]:
        _, values = translator(self.language), slot_values(self, cards, edition)
        if values is None:
            yield _("{name}'s sum is {sum}, by the house rules.", name=name, sum=worth)
            return
        pairs = paired_columns(values, edition)
        terms = [0 if slot % 3 in pairs else value for slot, value in enumerate(values)]
        added = " + ".join(f"({term})" if term < 0 else str(term) for term in terms)
        yield _("{name}'s sum is {terms} = {sum}.", name=name, terms=added, sum=worth)
        for slot, card in enumerate(cards):
            if card == "wild" and set(cards[:3] if slot < 3 else cards[3:]) != {"wild"}:
                yield _(
                    "{name}'s wild at the {place} copies the {value} in its row.",
                    name=name,
                    place=_place(_, slot),
                    value=values[slot],
                )
        if ("wild",) * 3 in (cards[:3], cards[3:]):
            yield _("{name} has a row of three wilds, which are three 0s.", name=name)
        for column in pairs:
            yield _(_PAIRS[column], name=name, value=values[column])

    def is_result(self, event: Event) -> bool:
        return isinstance(event, RoundEnded)

    def label_action(self, action: Action, view: View, names: Sequence[str]) -> str:
        _ = translator(self.language)
        match action:
            case Flip():
                return _("Flip the {place}", place=_place(_, action.slot))
            case Draw():
                return _("Draw from the deck") if action.source == "deck" else _("Take the discard")
            case Peek():
                return _("Peek at the {place}", place=_place(_, action.slot))
            case Swap():
                return _("Swap with the {place}", place=_place(_, action.slot))
            case Discard():
                return _("Discard it")
            case _:
                assert_never(action)


def _swing(_: Translator, event: Swung, names: Sequence[str]) -> Iterator[str]:
    circle = [*names[event.seat :], *names[: event.seat]]
    yield _("{name} swings Tarzan in at the {place}.", name=circle[0], place=_place(_, event.slot))
    for name, card, neighbour in zip(circle, event.moved, circle[1:], strict=False):
        yield _("{name} passes {card} on to {next}.", name=name, card=_card(_, card), next=neighbour)
    yield _("{name} puts {card} under the discard pile.", name=circle[-1], card=_card(_, event.moved[-1]))


def _sight(_: Translator, card: Card | None) -> str:
    return "" if card is None else _("It is {card}.", card=_card(_, card))


def _card(_: Translator, card: Card) -> str:
    if isinstance(card, str):
        return _(_ANIMALS[card])
    if str(card).startswith("8") or card in (11, 18):
        # Translators: a card, by its number. English has "an 8" but "a 7".
        return _("an {number}", number=card)
    return _("a {number}", number=card)


def _row(_: Translator, cards: Cards) -> str:
    return " ".join(_(_IN_A_ROW[card]) if isinstance(card, str) else str(card) for card in cards)


def _place(_: Translator, slot: int) -> str:
    return _(_PLACES[slot]) if slot in SLOTS else _("slot {slot}", slot=slot)


def slot_values(game: Referee, cards: Cards, edition: Edition) -> tuple[int, ...] | None:
    """What each of six cards stood for, a wild at the value it took. `None` if a variant sums otherwise."""
    if is_replaced(game.sum_of, Referee.sum_of):
        return None
    choices = (top + bottom for top, bottom in product(readings(cards[:3]), readings(cards[3:])))
    return min(choices, key=lambda values: total(values, edition))  # PS-8.5


def paired_columns(values: Sequence[int], edition: Edition) -> list[int]:
    """The columns, from 0, whose two `slot_values` count 0 (PS-8.1)."""
    return [column for column in range(3) if edition == "full" and values[column] == values[column + 3]]
