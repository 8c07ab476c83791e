"""A bot that builds ready-made pictures, and guesses by comparing what is up with the cards that it knows."""

import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import pairwise, product
from math import dist, exp, hypot, log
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
from ._folding import NEWEST, fold, folded_names
from ._rules import Referee, rounds_of
from ._stock_pictures import built_in_sides, stock, stock_deck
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

_MAX_GUESSES = 3  # The bot guesses this many times at most at each picture or hint.
_QUESTION_MARK = (".##.", "#..#", "...#", "..#.", "....", "..#.")

# The shortest and the longest delay before each kind of move, as multiples of the reaction time.
_START_DELAY = (0.3, 0.5)
_BUILD_DELAY = (2, 3)  # It is long, since the first player to be done starts the hourglass for the others.
_HURRIED_BUILD_DELAY = (0.1, 0.3)  # For when the hourglass is running.
_FIRST_GUESS_DELAY = (0.6, 1.4)
_NEXT_GUESS_DELAY = (0.3, 0.6)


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
    """A bot that guesses after about `reaction_ms`, or sooner if the hourglass is shorter than usual.

    `error_rate` is the probability, at each guess, that it skips the most likely subject. It guesses in the
    language of its own card. If it has no stock picture of its subject, it leaves its board empty, so that
    its team goes on to the hint. If nobody else will start the hourglass, it builds a question mark instead.
    """

    def __init__(self, rng: Random, *, reaction_ms: int = 15_000, error_rate: float = 0.3) -> None:
        check_range("reaction_ms", reaction_ms, 0)
        if not 0 <= error_rate <= 1:
            raise bad_option("error_rate", f"be from 0 to 1, not {error_rate}")
        self._rng, self._reaction_ms, self._error_rate = rng, reaction_ms, error_rate
        self._version = NEWEST
        self._wrong: set[str] = set()  # Everyone's guesses in this team's turn, folded.
        self._guesses = 0  # How often it has guessed at the picture or hint that is up.
        self._pending: object = None  # A key for the move that it is waiting to make.
        self._ready_at = 0  # When it will make that move.

    def act(self, sight: Sight[Action, Event, View]) -> Decision[Action] | None:
        self._follow(sight.events, sight.seat)
        view = sight.view
        action: Action | None
        if view.phase == "ready":
            action, delay = self._rng.choice(sight.legal_actions), _START_DELAY
        elif view.phase == "build":
            action = self._build(view, sight.seat, sight.must_act)
            delay = _HURRIED_BUILD_DELAY if view.finished else _BUILD_DELAY
        else:
            action = self._guess(view, sight.seat)
            delay = _NEXT_GUESS_DELAY if self._guesses else _FIRST_GUESS_DELAY
        if action is None:
            return None
        move = view.round, view.window, self._guesses, delay
        if move != self._pending:  # Another player's wrong guess does not restart the delay.
            pace = self._reaction_ms * min(view.timer_ms / Rules().timer_ms, 1)
            self._pending, self._ready_at = move, sight.now + round(pace * self._rng.uniform(*delay))
        return Decision(action, max(self._ready_at - sight.now, 0))

    def _follow(self, events: Iterable[Event], seat: int) -> None:
        for event in events:
            if isinstance(event, Guessed):
                self._wrong.add(fold(event.text, self._version))
                if event.seat == seat:
                    self._guesses += 1
            elif isinstance(event, PictureShown | HintGiven):
                self._guesses = 0
            elif isinstance(event, TurnEnded):
                self._wrong.clear()
            elif isinstance(event, Setup):
                self._version = event.rules_version

    def _build(self, view: View, seat: int, must_act: bool) -> Build | None:
        team, subject = _own_card(view, seat)
        pictures = _pictures_of(subject) or ([_QUESTION_MARK] if must_act else [])
        if not pictures:
            return None
        picture = pictures[view.teams[team].index(seat) % len(pictures)]  # Team-mates build different ones.
        if picture != _QUESTION_MARK and self._rng.random() < 0.5:
            picture = _mirrored(picture)
        top, left = (SIZE - len(picture)) // 2, (SIZE - len(picture[0])) // 2
        return Build(seat, filled([""] * top + ["." * left + row for row in picture]))

    def _guess(self, view: View, seat: int) -> Guess | None:
        if self._guesses >= _MAX_GUESSES:
            return None
        ruled_out = self._wrong | {fold(subject, self._version) for subject in view.subjects if subject}
        scores = _subject_scores(view, _language_of(_own_card(view, seat)[1]))
        best_first = sorted(scores, key=lambda side: -scores[side])
        ranked = (side for side in best_first if not folded_names(side, rules_version=1) & ruled_out)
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
    if "HANGUL" in scripts:
        return "ko"
    return "zh-Hant" if "CJK" in scripts else "en"


def _pictures_of(subject: str) -> list[Picture]:
    """The stock pictures of a subject. If there are none, as for "black cat", those of its last word."""
    known = _pictures_by_name()
    return known.get(fold(subject)) or known.get(fold(subject.rpartition(" ")[2]), [])


@cache
def _pictures_by_name() -> dict[str, list[Picture]]:
    entries = [entry for language in DECK_NAMES for entry in stock(language).items()]
    return {name: pictures for side, pictures in entries for name in folded_names(side, rules_version=1)}


def _subject_scores(view: View, language: DeckName) -> dict[Side, float]:
    """How well each subject that the bot knows fits what the team has put up."""
    assert view.team is not None
    boards = [view.pictures[seat] for seat in view.shown if seat in view.teams[view.team]]
    scores = {
        side: max((_picture_similarity(board, pictures) for board in boards if board), default=0)
        for side, pictures in stock(language).items()
    }
    hint = view.hints[view.team]
    if hint is None:
        return scores
    sides = built_in_sides(language)
    if "_" in hint and not fold(hint):  # A card from a word list has a hint that shows only the length.
        sides = [side for side in sides if len(fold(side.subject)) == hint.count("_")]
    return {side: 2 * _hint_similarity(hint, side.hint) + scores.get(side, 0) for side in sides}


# How similar two pictures are, and how similar two hints are.

_SAMPLES = 7  # Pictures are compared on a grid of this many sample points across and down.
_BLUR = 0.18  # The radius of the blur, as a fraction of the picture's width.
_SHAPE_WEIGHT = 0.3  # How much a difference in aspect ratio counts.
_MIRROR_L = str.maketrans("<>", "><")


def _mirrored(picture: Picture) -> Picture:
    return tuple(row[::-1].translate(_MIRROR_L) for row in picture)


def _picture_similarity(picture: Picture, known: Sequence[Picture]) -> float:
    """How much a picture looks like the nearest known one, even if moved, scaled or mirrored. At most 1."""
    both_ways = _features(picture), _features(_mirrored(picture))
    return 1 - min(dist(features, _features(other)) for features in both_ways for other in known)


@lru_cache(512)  # This is large enough for the stock pictures and those of the current game.
def _features(picture: Picture) -> tuple[float, ...]:
    """A feature vector for a picture, which is cropped, stretched to a square and blurred.

    The vector has the darkness at each sample point, and then a measure of the aspect ratio.
    """
    magnets = [(x, y) for y, row in enumerate(picture) for x, square in enumerate(row) if square != "."]
    xs, ys = zip(*magnets, strict=True)
    left, top = min(xs), min(ys)
    width, height = max(xs) - left + 1, max(ys) - top + 1
    blurs = [(_blur(x - left, width), _blur(y - top, height)) for x, y in magnets]
    points = product(range(_SAMPLES), repeat=2)
    darkness = [sum(across[x] * down[y] for across, down in blurs) for x, y in points]
    norm = hypot(*darkness)
    return *(value / norm for value in darkness), _SHAPE_WEIGHT * log(width / height)


@cache
def _blur(at: int, size: int) -> tuple[float, ...]:
    """How much a magnet on square `at` darkens each sample point, along a line of `size` squares."""
    centre = (at + 0.5) / size
    distances = [centre - (sample + 0.5) / _SAMPLES for sample in range(_SAMPLES)]
    return tuple(exp(-((distance / _BLUR) ** 2)) for distance in distances)


def _hint_similarity(hint: str, other: str) -> float:
    """The fraction of letter pairs (bigrams) that two hints have in common, from 0 to 1."""
    ours, theirs = _letter_pairs(hint), _letter_pairs(other)
    return len(ours & theirs) / (len(ours | theirs) or 1)


@lru_cache(1024)
def _letter_pairs(text: str) -> frozenset[tuple[str, str]]:
    return frozenset(pairwise(fold(text)))
