"""Twin matches: other cards, drafts and boards, which a seat could not tell from the real ones."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count
from random import Random

import attrs
from attrs import define, field

from ...core import HasTwins, Match, play_again
from ...core._codec.typed import MAX_ITEMS
from ._folding import NEWEST, fold
from ._rules import Referee, picture_order
from ._state import Guessing, State
from ._testing import doodle
from ._values import (
    EMPTY,
    Action,
    Build,
    Card,
    Guessed,
    HintGiven,
    PictureShown,
    RoundStarted,
    Rules,
    Shuffled,
    Side,
    StartRound,
    TurnEnded,
    deck_of,
    filled,
)


@define
class _Clues:
    """What the viewer has learnt of one dealt card."""

    position: int
    is_upper: bool
    subject: str | None
    hint: str | None
    aliases: tuple[str, ...] = ()  # Those that a right guess may have matched.
    wrong: set[str] = field(factory=set)


class Twins(Referee, HasTwins):
    def twin(self, match: Match, seat: int | None, rng: Random) -> Match:
        """A match that differs from this one only in what the seat may not know."""
        rules: Rules = match.rules
        clues = _clues(match, seat)
        if isinstance(rules.deck, str):
            positions = _other_positions(partial(self._is_right, match.state), deck_of(rules), clues, rng)
        else:
            size = min(len(rules.deck) + 1, MAX_ITEMS)
            positions = rng.sample(range(size), len(clues))
            rules = attrs.evolve(rules, deck=_other_deck(size, dict(zip(positions, clues, strict=True)), rng))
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


def _clues(match: Match, seat: int | None) -> list[_Clues]:
    """One for each card dealt so far, in order (PIX-4.4)."""
    clues: list[_Clues] = []
    first = team = 0  # This round's first card, and the team being guessed.
    for event in match.events:
        match event:
            case Shuffled():
                positions = event.cards
            case RoundStarted():
                first = len(clues)
                for seats, subject, hint in zip(event.teams, event.subjects, event.hints, strict=True):
                    known = (subject, hint) if seat in seats else (None, None)
                    clues.append(_Clues(positions[len(clues)], event.side == "upper", *known))
            case PictureShown():
                team = event.team
            case HintGiven():
                team = event.team
                clues[first + team].hint = event.hint
            case Guessed(right=True):
                card = deck_of(match.rules)[clues[first + team].position]
                clues[first + team].aliases = (
                    card.upper if clues[first + team].is_upper else card.lower
                ).aliases
            case Guessed():
                clues[first + team].wrong.add(event.text)
            case TurnEnded():
                clues[first + team].subject, clues[first + team].hint = event.subject, event.hint
    return clues


def _other_positions(
    is_right: Callable[[str, Side], bool], deck: Sequence[Card], clues: Sequence[_Clues], rng: Random
) -> list[int]:
    """A built-in deck is public, so a card that was named or hinted at stays where it is."""
    positions = [clue.position for clue in clues]
    for index, clue in enumerate(clues):
        if clue.hint is None:
            spare = [position for position in range(len(deck)) if position not in positions]
            rng.shuffle(spare)
            sides = ((at, deck[at].upper if clue.is_upper else deck[at].lower) for at in spare)
            positions[index] = next(
                (at for at, side in sides if not any(is_right(text, side) for text in clue.wrong)),
                clue.position,
            )
    return positions


def _other_deck(size: int, dealt: dict[int, _Clues], rng: Random) -> tuple[Card, ...]:
    """Cards in which every text that the viewer has not seen is a new word."""
    missed = {fold(text, NEWEST) for clue in dealt.values() for text in clue.wrong}  # It forgives the most.
    words = (word for number in count(rng.getrandbits(32)) if (word := f"word{number}") not in missed)
    deck = [Card(_side(None, words), _side(None, words)) for _ in range(size)]
    for position, clue in dealt.items():
        sides = _side(clue, words), _side(None, words)
        deck[position] = Card(*sides) if clue.is_upper else Card(*reversed(sides))
    return tuple(deck)


def _side(clue: _Clues | None, words: Iterator[str]) -> Side:
    subject, hint, alias = next(words), next(words), next(words)
    if clue is None:
        return Side(subject, hint, (alias,))
    aliases = (alias, *clue.aliases)
    return Side(clue.subject or subject, hint if clue.hint is None else clue.hint, aliases)


def _other_builds(actions: list[Action], state: State, viewer: int | None, rng: Random) -> list[Action]:
    """The actions, with other hands and pictures in builds that the viewer never saw (PIX-5.4, PIX-5.5)."""
    starts = [index for index, action in enumerate(actions) if type(action) is StartRound]
    everyone = set(range(state.players))
    for start, end in zip(starts, [*starts[1:], len(actions)], strict=False):
        real = actions[start:end]
        if end < len(actions):
            actions[start:end] = _rebuild(real, everyone, viewer, state.players, rng)
        else:
            actions[start:] = _rebuild_latest(real, state, viewer, rng)
    return actions


def _rebuild_latest(real: list[Action], state: State, viewer: int | None, rng: Random) -> list[Action]:
    """The order of showing bounds what the unshown boards of the team that is up can cost."""
    round, up = state.round, state.phase
    seen = {*round.shown, *[seat for team in round.ended for seat in round.teams[team]]}
    if type(up) is not Guessing:
        return _rebuild(real, seen, viewer, state.players, rng)
    shown = [seat for seat in round.shown if seat in round.teams[up.team]]
    for _ in range(0 if up.artist is None else 20):  # At the hint, those boards are known to be empty.
        other = _rebuild(real, seen, viewer, state.players, rng)
        last = {action.seat: filled(action.picture) for action in other if type(action) is Build}
        boards = tuple(last.get(seat, EMPTY) for seat in range(state.players))
        if picture_order(attrs.evolve(round, boards=boards), up.team)[: len(shown)] == shown:
            return other
    return _rebuild(real, seen.union(round.teams[up.team]), viewer, state.players, rng)


def _rebuild(
    real: list[Action], seen: set[int], viewer: int | None, players: int, rng: Random
) -> list[Action]:
    """One round's actions, changed at random, but for the viewer's and the last build of each `seen` seat."""
    builds = [(index, action) for index, action in enumerate(real) if type(action) is Build]
    last = {action.seat: index for index, action in builds}
    other, free = list(real), [seat for seat in range(players) if seat != viewer]
    for index, action in builds:
        is_kept = action.seat == viewer or (action.seat in seen and index == last[action.seat])
        if not is_kept:
            # A draft can be anyone's, unless it would replace a board that is known.
            hands = [seat for seat in free if seat not in seen or index < last.get(seat, 0)]
            seat = action.seat if action.done else rng.choice(hands)
            other[index] = Build(seat, doodle(rng), action.done, action.at)
        if action.done and action.seat != viewer:
            free.remove(action.seat)
    return other
