"""A bot that builds pictures from its stock, and guesses by likeness and by hint."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from random import Random
from typing import Any

from ...core import (
    Bot,
    DealsForBots,
    Decision,
    HasBots,
    Sight,
    bad_option,
    check_range,
    parse_data,
    to_data,
)
from ._folding import NEWEST, fold
from ._likeness import likeness, mirrored, wording_shared
from ._rules import Referee, rounds_of
from ._stock import built_in_sides, stock, stock_deck
from ._values import (
    DECK_NAMES,
    SIZE,
    Action,
    Build,
    DeckName,
    Event,
    Guess,
    Guessed,
    HintGiven,
    Picture,
    PictureShown,
    Rules,
    Setup,
    Side,
    TurnEnded,
    View,
    filled,
)

_GUESSES = 3  # At each picture or hint.
_SHRUG = (".##.", "#..#", "...#", "..#.", "....", "..#.")  # A question mark.

# Delays, as shares of the reaction time. Building is slow, since the first to be done hurries the others.
_START, _BUILD, _HURRY, _FIRST_GUESS, _NEXT_GUESS = (0.3, 0.5), (2, 3), (0.1, 0.3), (0.6, 1.4), (0.3, 0.6)


class Bots(Referee, HasBots, DealsForBots):
    def bots(self) -> Mapping[str, Callable[..., Bot]]:
        return {"heuristic": Heuristic}

    def rules_for_bots(self, rules: Mapping[str, Any], language: str) -> Mapping[str, Any]:
        asked = parse_data({"deck": language if language in DECK_NAMES else "en", **rules}, Rules)
        if isinstance(asked.deck, tuple):
            return rules
        most_cards = rounds_of(asked, self.max_players) * (self.max_players // 2)
        return {**rules, "deck": to_data(stock_deck(asked.deck, most_cards))}


class Heuristic:
    """Guesses after about `reaction_ms`, or sooner if the hourglass is shorter than usual.

    `error_rate` is its chance, at each guess, of overlooking the likeliest subject. It guesses in the
    language of its own card. For a subject that is not in its stock it leaves its board empty, so that its
    team goes on to the hint, and builds a question mark only if nobody else will start the hourglass.
    """

    def __init__(self, rng: Random, *, reaction_ms: int = 15_000, error_rate: float = 0.3) -> None:
        check_range("reaction_ms", reaction_ms, 0)
        if not 0 <= error_rate <= 1:
            raise bad_option("error_rate", f"be from 0 to 1, not {error_rate}")
        self._rng, self._reaction_ms, self._error_rate = rng, reaction_ms, error_rate
        self._version = NEWEST
        self._wrong: set[str] = set()  # Everyone's guesses in this team's turn, folded.
        self._guesses = 0  # Its own, at the picture or hint that is up.
        self._task: object = None
        self._ready_at = 0

    def act(self, sight: Sight[Action, Event, View]) -> Decision[Action] | None:
        self._follow(sight.events, sight.seat)
        view = sight.view
        action: Action | None
        if view.phase == "ready":
            action, shares = self._rng.choice(sight.legal_actions), _START
        elif view.phase == "build":
            action, shares = (
                self._build(view, sight.seat, sight.must_act),
                _HURRY if view.finished else _BUILD,
            )
        else:
            action, shares = self._guess(view, sight.seat), _NEXT_GUESS if self._guesses else _FIRST_GUESS
        if action is None:
            return None
        task = view.round, view.window, self._guesses, shares
        if task != self._task:  # Another player's wrong guess does not make it start again.
            pace = self._reaction_ms * min(view.timer_ms / Rules().timer_ms, 1)
            self._task, self._ready_at = task, sight.now + round(pace * self._rng.uniform(*shares))
        return Decision(action, max(self._ready_at - sight.now, 0))

    def _follow(self, events: Iterable[Event], seat: int) -> None:
        for event in events:
            if isinstance(event, Guessed):
                self._wrong.add(fold(event.text, self._version))
                self._guesses += event.seat == seat
            elif isinstance(event, PictureShown | HintGiven):
                self._guesses = 0
            elif isinstance(event, TurnEnded):
                self._wrong.clear()
            elif isinstance(event, Setup):
                self._version = event.rules_version

    def _build(self, view: View, seat: int, must_act: bool) -> Build | None:
        team, subject = _own_card(view, seat)
        pictures = _pictures_of(subject) or [_SHRUG] * must_act
        if not pictures:
            return None
        picture = pictures[view.teams[team].index(seat) % len(pictures)]  # Team-mates build different ones.
        if picture != _SHRUG and self._rng.random() < 0.5:
            picture = mirrored(picture)
        top, left = (SIZE - len(picture)) // 2, (SIZE - len(picture[0])) // 2
        return Build(seat, filled([""] * top + ["." * left + row for row in picture]))

    def _guess(self, view: View, seat: int) -> Guess | None:
        if self._guesses >= _GUESSES:
            return None
        ruled_out = self._wrong | {fold(subject, self._version) for subject in view.subjects if subject}
        fits = _fits(view, _language_of(_own_card(view, seat)[1]))
        ranked = (side for side in sorted(fits, key=lambda side: -fits[side]) if not _names(side) & ruled_out)
        if self._rng.random() < self._error_rate:
            next(ranked, None)
        side = next(ranked, None)
        return Guess(seat, side.subject, view.window) if side else None


def _own_card(view: View, seat: int) -> tuple[int, str]:
    """The seat's team, and its subject."""
    team = next(team for team, seats in enumerate(view.teams) if seat in seats)
    return team, view.subjects[team] or ""


def _language_of(subject: str) -> DeckName:
    scripts = {unicodedata.name(letter, "").partition(" ")[0] for letter in subject}
    return "ko" if "HANGUL" in scripts else "zh-Hant" if "CJK" in scripts else "en"


def _pictures_of(subject: str) -> list[Picture]:
    """The stock's pictures of a subject or, for one such as "black cat", of its last word."""
    known = _pictures_by_name()
    return known.get(fold(subject)) or known.get(fold(subject.rpartition(" ")[2]), [])


@cache
def _pictures_by_name() -> dict[str, list[Picture]]:
    entries = [entry for language in DECK_NAMES for entry in stock(language).items()]
    return {name: pictures for side, pictures in entries for name in _names(side)}


def _names(side: Side) -> set[str]:
    return {fold(text) for text in (side.subject, *side.aliases)}


def _fits(view: View, language: DeckName) -> dict[Side, float]:
    """How well each subject that the bot knows fits what the team has put up."""
    assert view.team is not None
    boards = [view.pictures[seat] for seat in view.shown if seat in view.teams[view.team]]
    fits = {
        side: max((likeness(board, pictures) for board in boards if board), default=0)
        for side, pictures in stock(language).items()
    }
    hint = view.hints[view.team]
    if hint is None:
        return fits
    sides = built_in_sides(language)
    if blanks := not fold(hint) and hint.count("_"):  # A word list's hint shows only the length.
        sides = [side for side in sides if len(fold(side.subject)) == blanks]
    return {side: 2 * wording_shared(hint, side.hint) + fits.get(side, 0) for side in sides}
