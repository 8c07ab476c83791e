"""A review of one seat's play: its clear mistakes, its lucky and unlucky draws, and its chances."""

from collections.abc import Iterable, Mapping, Sequence

from ...core import SetupError
from ...core._game.reviewing import Note, Review, Reviews, SeenMove
from ...core._language import N_, Translator, paragraph, translator
from ._chances import Memory, Position, why_no_chances
from ._rules import Referee
from ._values import (
    Action,
    Dealt,
    Discard,
    Discarded,
    Draw,
    Drew,
    Event,
    Peek,
    Peeked,
    RoundEnded,
    Setup,
    Swap,
    Swapped,
    Swung,
    View,
)
from ._words import card_name, place_name

# A move is a mistake if another option's chance is higher by this much. Most moves that really cost 0.10 are
# then marked, and very few that cost almost nothing. `benchmarks/review.py` measures both.
_CLEARLY_BETTER = 0.07
# A draw is lucky or unlucky if it changes the chance by this much. A bad card can usually be discarded, so it
# does less harm than a good card does good.
_GOOD_LUCK, _BAD_LUCK = 0.15, 0.10
DEALS = 1000  # The chance of a move that ends the round then has a standard error of at most 0.016.

# For each kind of action, how a note says that it was played, and how it says that it was better.
_DONE = {
    "take": N_("You took {card} from the pile."),
    "draw": N_("You left {card} on the pile."),
    "peek": N_("You peeked at the {place}."),
    "swap": N_("You put {card} at the {place}."),
    "end": N_("You put {card} at the {place}, and so ended the round."),
    "discard": N_("You discarded {card}."),
}
_ADVICE = {
    "take": N_("Taking it would have raised your chance from about {low}% to {high}%."),
    "draw": N_("Drawing from the deck would have raised your chance from about {low}% to {high}%."),
    "peek": N_("Peeking at the {place} would have raised your chance from about {low}% to {high}%."),
    "swap": N_("Putting it at the {place} would have raised your chance from about {low}% to {high}%."),
    "end": N_(
        "Putting it at the {place} would have ended the round, "
        "and raised your chance from about {low}% to {high}%."
    ),
    "discard": N_("Discarding it would have raised your chance from about {low}% to {high}%."),
}


class Reviewer(Referee, Reviews[Event, View]):
    def review_moves(self, moves: Iterable[SeenMove[Event, View]], seat: int, names: Sequence[str]) -> Review:
        notes: list[Note] = []
        rounds: list[dict[int, float]] = []
        memory, choice = Memory(), None  # `choice` is the one that the seat faces now, if it is its turn.
        for move in moves:
            if move.number == 0:
                self._check_reviewable(move.events[0])
            memory.see(move.events)
            previous, choice = choice, _Choice(move.view, memory) if move.view.turn == seat else None
            if previous:
                action = _action_of(move.events)
                note = previous.mistake(move.number, action, self.language)
                if not note and choice and action == Draw(seat, "deck"):
                    note = choice.luck(move.number, previous.chances[action], self.language)
                if note:
                    notes.append(note)
                rounds[-1][move.number] = previous.chances[action]
            if choice:
                rounds[-1][move.number] = max(choice.chances.values())
            for event in move.events:
                if isinstance(event, RoundEnded):
                    rounds[-1][move.number] = 1.0 if seat in event.winners else 0.0
                elif isinstance(event, Dealt):
                    rounds.append({})
        return Review(tuple(notes), tuple(rounds))

    def _check_reviewable(self, setup: Event) -> None:
        assert isinstance(setup, Setup)
        if reason := why_no_chances(self, setup):
            raise SetupError("unsupported", translator(self.language)(reason), {"game": self.name})


class _Choice:
    """The options of the seat whose turn it is, and what a review says about them."""

    def __init__(self, view: View, memory: Memory) -> None:
        self._view, self._position = view, Position(view, memory, DEALS)
        self.chances = self._position.chances()

    def mistake(self, number: int, action: Action, language: str) -> Note | None:
        better = _clearly_better(action, self.chances)
        if better is None:
            return None
        _, low, high = translator(language), self.chances[action], self.chances[better]
        place = place_name(_, better.slot) if isinstance(better, Peek | Swap) else ""
        advice = _(_ADVICE[self._kind_of(better)], place=place, low=_percent(low), high=_percent(high))
        sentence = paragraph(language, [self._what_was_done(_, action), advice])
        return Note(number, "mistake", sentence, better, round(high - low, 3))

    def luck(self, number: int, before: float, language: str) -> Note | None:
        """A note on the card that was just drawn. `before` was the chance with an unknown card."""
        assert self._view.held is not None
        _, after = translator(language), max(self.chances.values())
        places = {"card": card_name(_, self._view.held), "before": _percent(before), "after": _percent(after)}
        if after - before >= _GOOD_LUCK:
            told = _(
                "You were lucky to draw {card}. Your chance rose from about {before}% to {after}%.", **places
            )
            return Note(number, "good_luck", told)
        if before - after >= _BAD_LUCK:
            told = _(
                "You were unlucky to draw {card}. Your chance fell from about {before}% to {after}%.",
                **places,
            )
            return Note(number, "bad_luck", told)
        return None

    def _kind_of(self, action: Action) -> str:
        match action:
            case Draw():
                return "draw" if action.source == "deck" else "take"
            case Swap():
                return "end" if self._position.ends_round(action.slot) else "swap"
            case _:
                return action.type

    def _what_was_done(self, _: Translator, action: Action) -> str:
        shown = self._view.discard if self._view.held is None else self._view.held
        assert shown is not None
        place = place_name(_, action.slot) if isinstance(action, Peek | Swap) else ""
        return _(_DONE[self._kind_of(action)], card=card_name(_, shown), place=place)


def _clearly_better(action: Action, chances: Mapping[Action, float]) -> Action | None:
    """The best option, if it is clearly better than an action.

    A peek is never worse than placing the card at once, so it is named only if no placing is clearly better.
    """
    better = [option for option, chance in chances.items() if chance - chances[action] >= _CLEARLY_BETTER]
    return max(better, key=lambda option: (not isinstance(option, Peek), chances[option]), default=None)


def _action_of(events: Iterable[Event]) -> Action:
    """The action behind the events of a move in someone's turn."""
    for event in events:
        match event:
            case Drew():
                return Draw(event.seat, event.source)
            case Peeked():
                return Peek(event.seat, event.slot)
            case Swapped() | Swung():
                return Swap(event.seat, event.slot)
            case Discarded():
                return Discard(event.seat)
    raise AssertionError("Every move of a turn has one of these events.")


def _percent(chance: float) -> int:
    """The chances are rough, so they are rounded to a multiple of 5%."""
    return 5 * round(chance * 20)
