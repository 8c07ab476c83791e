"""What one viewer knows of the cards that were dealt, and whether the deck can hold such cards."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterator, Sequence

from attrs import define, field

from ...core import ReplayError, impossible, quote
from ...core._game.built_in import is_replaced
from ...core._hidden.wording import OWN_DECK
from ._folding import fold, folded_names, why_unguessable
from ._rules import Referee
from ._state import State
from ._values import Card, Side, SideName

_NEAR_GUESS = 'If the players let a near guess count, write it as wrong, and add an "accepted" line.'


@define(eq=False)
class CardFacts:
    """What the viewer knows of one dealt card."""

    side: SideName
    team: str  # The team that has the card, in words.
    subject: str | None = None
    hint: str | None = None
    right: str | None = None  # The right guess, if there was one.
    wrong: set[str] = field(factory=set)  # The wrong guesses, folded.
    wrong_as_typed: set[str] = field(factory=set)  # Kept only if a variant has its own `is_close_enough`.
    was_guessed_wrong: bool = False


class SecretDeck:
    """A deck that may hold any cards. Verdicts on guesses are trusted, unless they contradict each other."""

    def __init__(self, rules_version: int) -> None:
        self._version = rules_version

    def side_for(self, facts: CardFacts) -> Side:
        return Side(facts.subject or "", facts.hint or "", () if facts.right is None else (facts.right,))

    def add_wrong_guess(self, facts: CardFacts, text: str) -> None:
        facts.wrong.add(fold(text, self._version))

    def check(self, facts: CardFacts) -> None:
        if facts.subject is not None and (reason := why_unguessable(facts.subject, self._version)):
            raise impossible("PIX-1.6", f"The card of {facts.team}: {reason}.")
        for text in (facts.subject, facts.right):
            if text is not None and fold(text, self._version) in facts.wrong:
                reason = (
                    f'{quote(text)} was guessed before in this turn, and judged wrong. Check its "right".'
                )
                raise impossible("PIX-8.1", f"The card of {facts.team}: {reason}")


class _Candidates:
    """The positions in the deck whose cards have a certain subject, hint and right guess.

    A search moves each position that it tries to the back of its queue, so the next one starts elsewhere.
    """

    def __init__(self, positions: Sequence[int]) -> None:
        self.all = deque(positions)
        self.free = deque(positions)  # It may also hold taken positions, which a search drops.


class OpenDeck:
    """A deck whose cards are known, but not their order.

    Each dealt card is matched to a different position in the deck, whose card fits the facts about it.
    """

    def __init__(self, deck: Sequence[Card], game: Referee, state: State) -> None:
        self._deck, self._game, self._state = deck, game, state
        self._version = state.context.rules_version
        self._has_house_rule = is_replaced(game.is_close_enough, Referee.is_close_enough)
        self._position_of: dict[CardFacts, int] = {}
        self._matched_to: dict[int, CardFacts] = {}
        # The positions of the cards that have a text, by the side, the kind of text and the text itself.
        self._index: defaultdict[tuple[str, str, str], set[int]] = defaultdict(set)
        for position, card in enumerate(deck):
            for side_name, side in (("upper", card.upper), ("lower", card.lower)):
                self._index[side_name, "subject", side.subject].add(position)
                self._index[side_name, "hint", side.hint].add(position)
                for name in folded_names(side, self._version):
                    self._index[side_name, "name", name].add(position)
        self._candidates: dict[Hashable, _Candidates] = {}
        # For a position that is taken: the queues that have dropped it, and must get it back when it is free.
        self._dropped_from: defaultdict[int, list[deque[int]]] = defaultdict(list)

    def side_for(self, facts: CardFacts, position: int | None = None) -> Side:
        card = self._deck[self._position_of[facts] if position is None else position]
        return card.upper if facts.side == "upper" else card.lower

    def add_wrong_guess(self, facts: CardFacts, text: str) -> None:
        # A guess that is no card's name excludes no card, so it is not stored. More dealt cards then have
        # equal facts, which makes the search shorter.
        if (facts.side, "name", name := fold(text, self._version)) in self._index:
            facts.wrong.add(name)
        if self._has_house_rule:
            facts.wrong_as_typed.add(text)
        facts.was_guessed_wrong = True
        if self._game._is_right(self._state, text, self.side_for(facts)):
            self.check(facts)

    def check(self, facts: CardFacts) -> None:
        """Match a dealt card again after its facts have changed, or raise an error if no position fits."""
        if (position := self._position_of.pop(facts, None)) is not None:
            del self._matched_to[position]
            for queue in self._dropped_from.pop(position, ()):
                queue.appendleft(position)
        wanted_by: dict[int, CardFacts] = {}  # For a position that is taken: the card that would take it.
        for seeker in self._cards_that_may_move(facts, wanted_by):
            if (position := self._take_free(seeker)) is not None:
                self._move(seeker, position, wanted_by)
                return
        raise self._no_card_error(facts, is_used_up=bool(wanted_by))

    def _cards_that_may_move(self, facts: CardFacts, wanted_by: dict[int, CardFacts]) -> Iterator[CardFacts]:
        """This card, then each dealt card whose position it could take, and so on from those cards.

        This is the breadth-first search for an augmenting path in bipartite matching. Cards with equal facts
        fit the same positions, so only the first of them is tried.
        """
        yield facts
        queue, tried = [facts], {self._all_facts(facts)}
        for seeker in queue:
            positions = self._candidates_for(seeker).all
            for _ in range(len(positions)):
                position = positions[0]
                positions.rotate(-1)
                holder = self._matched_to.get(position)
                if holder and position not in wanted_by and self._fits(seeker, position):
                    wanted_by[position] = seeker
                    if (known := self._all_facts(holder)) not in tried:
                        tried.add(known)
                        queue.append(holder)
                        yield holder

    def _all_facts(self, facts: CardFacts) -> Hashable:
        if self._has_house_rule:
            return facts
        return self._candidates_for(facts), frozenset(facts.wrong)

    def _candidates_for(self, facts: CardFacts) -> _Candidates:
        # Under a house rule, a right guess need not be one of the card's names.
        name = None if facts.right is None or self._has_house_rule else fold(facts.right, self._version)
        key = facts.side, facts.subject, facts.hint, name
        if key not in self._candidates:
            texts = {"subject": facts.subject, "hint": facts.hint, "name": name}
            sets = [
                self._index.get((facts.side, kind, text), set())
                for kind, text in texts.items()
                if text is not None
            ]
            positions = set.intersection(*sorted(sets, key=len)) if sets else range(len(self._deck))
            self._candidates[key] = _Candidates(sorted(positions))
        return self._candidates[key]

    def _fits(self, facts: CardFacts, position: int) -> bool:
        """Whether one of the candidates also agrees with the verdicts on the guesses."""
        side = self.side_for(facts, position)
        return (
            (facts.right is None or self._game._is_right(self._state, facts.right, side))
            and folded_names(side, self._version).isdisjoint(facts.wrong)
            and not any(self._game.is_close_enough(text, side) for text in facts.wrong_as_typed)
        )

    def _take_free(self, facts: CardFacts) -> int | None:
        """A free position whose card fits the facts, if there is one."""
        free = self._candidates_for(facts).free
        for _ in range(len(free)):
            if free[0] in self._matched_to:
                self._dropped_from[free.popleft()].append(free)
            elif self._fits(facts, free[0]):
                return free[0]
            else:
                free.rotate(-1)
        return None

    def _move(self, facts: CardFacts, position: int, wanted_by: dict[int, CardFacts]) -> None:
        """Match a card to a position. The card that wanted its old position takes that one, and so on."""
        while True:
            old_position = self._position_of.get(facts)
            self._matched_to[position], self._position_of[facts] = facts, position
            if old_position is None:
                return
            facts, position = wanted_by[old_position], old_position

    def _no_card_error(self, facts: CardFacts, is_used_up: bool) -> ReplayError:
        texts = {"the subject": facts.subject, "the hint": facts.hint, "the right guess": facts.right}
        clues = " and ".join(f"{kind} {quote(text)}" for kind, text in texts.items() if text is not None)
        if is_used_up:
            reason = "Each card that fits was dealt in another turn. Check the subjects of the earlier turns."
        elif self._candidates_for(facts).all:
            reason = 'Each card that fits would make a wrong guess right. Check the "right" of each guess.'
        else:
            reason = (
                f"No card of the deck has {clues} on its {facts.side} side. Check the spelling and the side. "
                f"{f'{_NEAR_GUESS} ' if facts.right else ''}{OWN_DECK}"
            )
        rule = "PIX-8.1" if facts.right or facts.was_guessed_wrong else "PIX-4.3"
        return impossible(rule, f"The card of {facts.team}: {reason}")
