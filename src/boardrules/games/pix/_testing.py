"""Set-ups, actions and twins for `check_laws`. They do not depend on `legal_actions`, `view` or `redact`.

A twin is a match with other cards, drafts and boards, which one viewer cannot tell from the real match.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count, pairwise
from random import Random
from string import ascii_lowercase

import attrs
from attrs import define, field

from ...core import HasCandidates, HasTwins, Match, SamplesActions, SamplesSetups, play_again
from ...core._codec.typed import MAX_ITEMS
from ._folding import MAX_GUESS, NEWEST, fold
from ._rules import SUPPLY, TIME_LIMIT, Referee, picture_order, rounds_of
from ._state import Building, Guessing, State
from ._values import (
    DECK_NAMES,
    EMPTY,
    SIZE,
    Accept,
    Action,
    Build,
    Card,
    Guess,
    Guessed,
    HintGiven,
    Picture,
    PictureShown,
    RoundStarted,
    Rules,
    Shuffled,
    Side,
    StartRound,
    Timeout,
    TurnEnded,
    View,
    built_in_deck,
    deck_of,
    filled,
)

# Some of these have the same cost, so that ties are common.
_PICTURES = (("#",), (".#",), ("##",), ("^",), ("R",), ("", "<##"), ("#########", "#########", "##Rv"))
# An empty picture, and for each kind of magnet a picture that has one too many.
_BAD_PICTURES = ((), ("#########", "#########", "###"), ("RR",), (">v",))


class LawInputs(
    Referee, SamplesSetups[Rules], HasCandidates[State, Action], SamplesActions[Action, View], HasTwins
):
    def sample_setup(self, rng: Random) -> tuple[int, Rules]:
        players, name = rng.randint(self.min_players, self.max_players), rng.choice(DECK_NAMES)
        rules = Rules(
            deck=name, rounds=rng.choice((1, 1, 1, 2, 2, None)), timer_ms=rng.choice((1, 2, 5000, 30_000))
        )
        if rng.random() < 0.4:
            return players, rules
        sides = [side for card in built_in_deck(name) for side in (card.upper, card.lower)]
        size = players // 2 * rounds_of(rules, players) + rng.randint(0, 2)
        return players, attrs.evolve(rules, deck=tuple(Card(*rng.sample(sides, 2)) for _ in range(size)))

    def candidate_actions(self, state: State, rng: Random) -> Iterator[Action]:
        for seat in range(-1, state.players + 1):
            yield from (
                StartRound(seat, "upper"),
                StartRound(seat, "lower"),
                Accept(seat),
                Guess(seat, "xyzzy"),
            )
            yield from (Build(seat, rng.choice(_PICTURES)), Build(seat, _random_picture(rng), done=False))
        yield Timeout()
        for seat in rng.sample(range(state.players), 2):
            yield from (Build(seat, picture, done) for picture in _BAD_PICTURES for done in (True, False))
            yield from (Guess(seat, text) for text in (" ?!", "x" * MAX_GUESS, "x" * (MAX_GUESS + 1)))
            for window in range(state.window - 1, state.window + 2):
                yield from (Guess(seat, "plugh", window), Accept(seat, window))
            yield from (Guess(seat, text) for text in _informed_guesses(state, rng))
        times = [state.now - 1, state.now + 1, TIME_LIMIT]
        if isinstance(state.phase, Building | Guessing) and (deadline := state.phase.deadline) is not None:
            times += [deadline - 1, deadline, deadline + 7]
        for at in times:
            seat = rng.randrange(state.players)
            yield from (Timeout(at), StartRound(seat, "upper", at), Accept(seat, at=at))
            yield from (Build(seat, _random_picture(rng), at=at), Guess(seat, "plover", at=at))

    def listed_form(self, state: State, action: Action) -> Action | None:
        if isinstance(action, Build | Guess):
            return None
        return Accept(action.guesser) if isinstance(action, Accept) else attrs.evolve(action, at=None)

    def sample_actions(self, view: View, seat: int, rng: Random) -> tuple[Action, ...]:
        """A draft and a finished picture, or a word and some nonsense, if the seat may send them now."""
        if view.phase == "build" and seat not in view.finished:
            return Build(seat, _random_picture(rng), done=False), Build(seat, _random_picture(rng))
        if view.team is not None and seat not in view.teams[view.team]:
            card = rng.choice(built_in_deck(view.deck or "en"))
            word = (card.upper if view.side == "upper" else card.lower).subject
            nonsense = "".join(rng.choices(ascii_lowercase, k=rng.randint(2, 5)))
            return Guess(seat, word, view.window), Guess(seat, nonsense, view.window)
        return ()

    def twin(self, match: Match, seat: int | None, rng: Random) -> Match:
        """A match that differs from this one only in what the seat may not know."""
        rules: Rules = match.rules
        seen_cards = _seen_cards(match, seat)
        if isinstance(rules.deck, str):
            positions = _other_positions(
                partial(self._is_right, match.state), deck_of(rules), seen_cards, rng
            )
        else:  # A custom deck is secret, so the twin gets another deck, with another size if possible.
            size = min(len(rules.deck) + 1, MAX_ITEMS)
            positions = rng.sample(range(size), len(seen_cards))
            rules = attrs.evolve(
                rules, deck=_other_deck(size, dict(zip(positions, seen_cards, strict=True)), rng)
            )
        actions = _other_builds(list(match.actions), match.state, seat, rng)
        return play_again(
            match.game,
            match.players,
            rules,
            {"deck": positions},
            actions,
            rng,
            rules_version=match.events[0].rules_version,
        )


def _informed_guesses(state: State, rng: Random) -> list[str]:
    """A right guess, one that is right only once folded, and a near miss."""
    if not isinstance(state.phase, Guessing):
        return []
    task = state.round.tasks[state.phase.team]
    word = rng.choice((task.subject, *task.aliases))
    full_width = "".join(chr(ord(char) + 0xFEE0) if "a" <= char <= "z" else char for char in word)
    return [task.subject, rng.choice((f" {word.upper()}!", full_width, "\u200b".join(word))), f"{word}s"]


def _random_picture(rng: Random) -> Picture:
    """A picture that a player could build: magnets dropped along a random walk."""
    hand = ["#"] * rng.randint(1, SUPPLY["black"]) + rng.sample(["R", rng.choice("^>v<")], rng.randint(0, 2))
    rows = [["."] * SIZE for _ in range(SIZE)]
    x = y = SIZE // 2
    for magnet in hand:
        rows[y][x] = magnet
        step_x, step_y = rng.choice(((0, 1), (1, 0), (0, -1), (-1, 0)))
        x, y = (x + step_x) % SIZE, (y + step_y) % SIZE
    return tuple("".join(row) for row in rows)


# Twins: first the cards, and then the drafts and boards.


@define
class _SeenCard:
    """What the viewer has learnt of one dealt card."""

    position: int  # Its position in the deck.
    is_upper: bool
    subject: str | None
    hint: str | None
    aliases: tuple[str, ...] = ()  # Set after a right guess, which may have matched one of them.
    wrong: set[str] = field(factory=set)  # The wrong guesses at its subject.


def _seen_cards(match: Match, seat: int | None) -> list[_SeenCard]:
    """What the viewer has learnt of each card that has been dealt so far, in order (PIX-4.4)."""
    seen_cards: list[_SeenCard] = []
    first = team = 0  # The index of this round's first card, and the team whose turn it is.
    for event in match.events:
        match event:
            case Shuffled():
                positions = event.cards
            case RoundStarted():
                first = len(seen_cards)
                for seats, subject, hint in zip(event.teams, event.subjects, event.hints, strict=True):
                    known = (subject, hint) if seat in seats else (None, None)
                    seen_cards.append(_SeenCard(positions[len(seen_cards)], event.side == "upper", *known))
            case PictureShown():
                team = event.team
            case HintGiven():
                team = event.team
                seen_cards[first + team].hint = event.hint
            case Guessed(right=True):
                seen = seen_cards[first + team]
                card = deck_of(match.rules)[seen.position]
                seen.aliases = (card.upper if seen.is_upper else card.lower).aliases
            case Guessed():
                seen_cards[first + team].wrong.add(event.text)
            case TurnEnded():
                seen = seen_cards[first + team]
                seen.subject, seen.hint = event.subject, event.hint
    return seen_cards


def _other_positions(
    is_right: Callable[[str, Side], bool], deck: Sequence[Card], seen_cards: Sequence[_SeenCard], rng: Random
) -> list[int]:
    """Other cards from a built-in deck. The deck is public, so a card whose hint was seen cannot change."""
    positions = [seen.position for seen in seen_cards]
    for index, seen in enumerate(seen_cards):
        if seen.hint is None:
            spare = [position for position in range(len(deck)) if position not in positions]
            rng.shuffle(spare)
            sides = ((at, deck[at].upper if seen.is_upper else deck[at].lower) for at in spare)
            positions[index] = next(
                (at for at, side in sides if not any(is_right(text, side) for text in seen.wrong)),
                seen.position,
            )
    return positions


def _other_deck(size: int, dealt: dict[int, _SeenCard], rng: Random) -> tuple[Card, ...]:
    """Cards in which every text that the viewer has not seen is a new word."""
    # A new word must not match a wrong guess. The newest folding finds the most matches.
    missed = {fold(text, NEWEST) for seen in dealt.values() for text in seen.wrong}
    words = (word for number in count(rng.getrandbits(32)) if (word := f"word{number}") not in missed)
    deck = [Card(_other_side(None, words), _other_side(None, words)) for _ in range(size)]
    for position, seen in dealt.items():
        sides = _other_side(seen, words), _other_side(None, words)
        deck[position] = Card(*sides) if seen.is_upper else Card(*reversed(sides))
    return tuple(deck)


def _other_side(seen: _SeenCard | None, words: Iterator[str]) -> Side:
    subject, hint, alias = next(words), next(words), next(words)
    if seen is None:
        return Side(subject, hint, (alias,))
    aliases = (alias, *seen.aliases)
    return Side(seen.subject or subject, hint if seen.hint is None else seen.hint, aliases)


def _other_builds(actions: list[Action], state: State, viewer: int | None, rng: Random) -> list[Action]:
    """The actions, with other seats and pictures in builds that the viewer never saw (PIX-5.4, PIX-5.5)."""
    starts = [index for index, action in enumerate(actions) if type(action) is StartRound]
    everyone = set(range(state.players))
    for start, end in pairwise([*starts, len(actions)]):
        real = actions[start:end]
        if end < len(actions):
            actions[start:end] = _vary_round(real, everyone, viewer, state.players, rng)
        else:
            actions[start:] = _vary_last_round(real, state, viewer, rng)
    return actions


def _vary_last_round(real: list[Action], state: State, viewer: int | None, rng: Random) -> list[Action]:
    """`_vary_round` for the current or most recent round, in which some boards may still be hidden.

    A team shows its cheapest picture first, so its hidden boards cannot change freely during its turn. We try
    random boards until they give the same order. If none do, we keep that team's real boards.
    """
    round, up = state.round, state.phase
    seen = {*round.shown, *[seat for team in round.ended for seat in round.teams[team]]}
    if type(up) is not Guessing:
        return _vary_round(real, seen, viewer, state.players, rng)
    shown = [seat for seat in round.shown if seat in round.teams[up.team]]
    attempts = 0 if up.artist is None else 20  # At the hint, the hidden boards are known to be empty.
    for _ in range(attempts):
        other = _vary_round(real, seen, viewer, state.players, rng)
        last = {action.seat: filled(action.picture) for action in other if type(action) is Build}
        boards = tuple(last.get(seat, EMPTY) for seat in range(state.players))
        if picture_order(attrs.evolve(round, boards=boards), up.team)[: len(shown)] == shown:
            return other
    return _vary_round(real, seen.union(round.teams[up.team]), viewer, state.players, rng)


def _vary_round(
    real: list[Action], seen: set[int], viewer: int | None, players: int, rng: Random
) -> list[Action]:
    """One round's actions, with random builds in place of those that the viewer never saw.

    The viewer's own builds are kept. So is the last build of each seat in `seen`, whose board is public.
    """
    builds = [(index, action) for index, action in enumerate(real) if type(action) is Build]
    last = {action.seat: index for index, action in builds}
    other = list(real)
    building = [seat for seat in range(players) if seat != viewer]
    for index, action in builds:
        is_kept = action.seat == viewer or (action.seat in seen and index == last[action.seat])
        if not is_kept:
            # A draft can be anyone's, unless it would replace a board that is known.
            possible = [seat for seat in building if seat not in seen or index < last.get(seat, 0)]
            seat = action.seat if action.done else rng.choice(possible)
            other[index] = Build(seat, _random_picture(rng), action.done, action.at)
        if action.done and action.seat != viewer:
            building.remove(action.seat)
    return other
