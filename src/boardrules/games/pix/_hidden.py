"""Working back from events: finding the action that caused each, and cards and boards that fit a record.

A record is the list of events that one viewer saw, so it lacks the other teams' cards and boards. The
follower replays it with the real rules. Before each event, it puts what that event reveals into the state.
"""

from collections import deque
from collections.abc import Sequence
from functools import reduce
from typing import ClassVar, assert_never, cast

import attrs
from attrs import define, field

from ...core import Entry, Follower, KeepsRecords, impossible, quote
from ...core._codec.typed import MAX_ITEMS
from ...core._game.built_in import copy_of_game, is_replaced
from ._folding import fold, folded_names, why_unguessable
from ._rules import SUPPLY, Referee, magnets, picture_order, rounds_of, team_order, teams_in
from ._state import Building, Guessing, Ready, Round, State
from ._values import (
    EMPTY,
    Accept,
    Accepted,
    Action,
    Build,
    Built,
    Card,
    Drafted,
    Event,
    GameEnded,
    Guess,
    Guessed,
    HintGiven,
    Picture,
    PictureShown,
    RoundEnded,
    RoundStarted,
    Scored,
    Setup,
    Shuffled,
    Side,
    SideName,
    StartRound,
    TimedOut,
    Timeout,
    TurnEnded,
    deck_of,
    filled,
)

# The placeholder for a finished picture that is not yet seen. It has the highest cost, so it is shown last.
_COSTLIEST = filled(["#########", "#########", "##R^"])
_PLACEHOLDER = Side("?0", "")  # For the cards of a secret deck.


class HiddenCards(Referee, KeepsRecords[State, Action, Event]):
    def action_of(self, state: State, event: Event) -> Action | None:
        def sent_time(at: int, default: int | None = state.now) -> int | None:
            """An action's `at`, which is left out if it is the default (PIX-2.5)."""
            return None if at == default else at

        match event:
            case Guessed():
                return Guess(event.seat, event.text, at=sent_time(event.at))
            case Drafted() | Built():
                seat, picture = cast(int, event.seat), cast(Picture, event.picture)  # None if redacted.
                return Build(seat, picture, done=type(event) is Built, at=sent_time(event.at))
            case TimedOut():
                return Timeout(sent_time(event.at, self.deadline(state)))
            case Accepted():
                return Accept(event.guesser, at=sent_time(event.at))
            case RoundStarted():
                return StartRound(event.seat, event.side, sent_time(event.at))
            case Setup() | Shuffled() | PictureShown() | HintGiven() | Scored():
                return None
            case TurnEnded() | RoundEnded() | GameEnded():
                return None
            case _:
                assert_never(event)

    def is_shuffle_of(self, state: State, event: Event, due: Event) -> bool:
        if not (type(event) is Shuffled and type(due) is Shuffled):
            return False
        in_deck = set(event.cards).intersection(range(len(deck_of(state.rules))))
        return len(in_deck) == len(event.cards) == len(due.cards)

    def follower(self, seat: int | None) -> Follower[State, Event]:
        return _Follower(self, seat)


@define(eq=False)
class _CardFacts:
    """What the viewer knows of one dealt card."""

    side: SideName
    subject: str | None = None
    hint: str | None = None
    right: str | None = None  # The right guess, if there was one.
    wrong: set[str] = field(factory=set)  # The wrong guesses, folded.
    wrong_as_typed: set[str] = field(factory=set)  # Kept only if a variant has its own `is_close_enough`.


class _SecretDeck:
    """A deck that may hold any cards. Verdicts on guesses are trusted, unless they contradict each other."""

    def __init__(self, rules_version: int) -> None:
        self._version = rules_version

    def side_for(self, facts: _CardFacts) -> Side:
        return Side(facts.subject or "", facts.hint or "", () if facts.right is None else (facts.right,))

    def add_wrong_guess(self, facts: _CardFacts, text: str) -> None:
        facts.wrong.add(fold(text, self._version))

    def check(self, facts: _CardFacts) -> None:
        if facts.subject is not None and (reason := why_unguessable(facts.subject, self._version)):
            raise impossible("PIX-1.6", f"{reason}.")
        for text in (facts.subject, facts.right):
            if text is not None and fold(text, self._version) in facts.wrong:
                raise impossible(
                    "PIX-8.1", f"{quote(text)} was guessed before in this turn, and judged wrong."
                )


class _OpenDeck:
    """A deck whose cards are known, but not their order.

    Each dealt card is matched to a different position in the deck, whose card fits the facts about it.
    """

    def __init__(self, deck: Sequence[Card], game: Referee, state: State) -> None:
        self._deck, self._game, self._state = deck, game, state
        self._version = state.context.rules_version
        self._has_house_rule = is_replaced(game.is_close_enough, Referee.is_close_enough)
        self._position_of: dict[_CardFacts, int] = {}
        self._matched_to: dict[int, _CardFacts] = {}
        self._free = deque(range(len(deck)))

    def side_for(self, facts: _CardFacts, position: int | None = None) -> Side:
        card = self._deck[self._position_of[facts] if position is None else position]
        return card.upper if facts.side == "upper" else card.lower

    def add_wrong_guess(self, facts: _CardFacts, text: str) -> None:
        facts.wrong.add(fold(text, self._version))
        if self._has_house_rule:
            facts.wrong_as_typed.add(text)
        if self._game._is_right(self._state, text, self.side_for(facts)):
            self.check(facts)

    def _fits(self, facts: _CardFacts, position: int) -> bool:
        side = self.side_for(facts, position)
        return (
            facts.subject in (None, side.subject)
            and facts.hint in (None, side.hint)
            and (facts.right is None or self._game._is_right(self._state, facts.right, side))
            and folded_names(side, self._version).isdisjoint(facts.wrong)
            and not any(self._game.is_close_enough(text, side) for text in facts.wrong_as_typed)
        )

    def _take_free(self, facts: _CardFacts) -> int | None:
        """Take a free position whose card fits the facts, if there is one.

        A position that does not fit goes to the back of the queue, so the next search does not start with it.
        """
        for _ in range(len(self._free)):
            if self._fits(facts, self._free[0]):
                return self._free.popleft()
            self._free.rotate(-1)
        return None

    def check(self, facts: _CardFacts) -> None:
        """Match a dealt card again after its facts have changed, or raise an error if no position fits.

        If no free position fits, it may take the position of another dealt card, which must then find a new
        one. This is the breadth-first search for an augmenting path in bipartite matching.
        """
        if (position := self._position_of.pop(facts, None)) is not None:
            del self._matched_to[position]
            self._free.appendleft(position)
        queue = [facts]
        wanted_by: dict[int, _CardFacts] = {}  # For a position that is taken: the card that would take it.
        for seeker in queue:
            if (position := self._take_free(seeker)) is not None:
                self._move(seeker, position, wanted_by)
                return
            for position, holder in self._matched_to.items():
                if position not in wanted_by and holder is not seeker and self._fits(seeker, position):
                    wanted_by[position] = seeker
                    queue.append(holder)
        rule = "PIX-8.1" if facts.right or facts.wrong else "PIX-4.3"
        raise impossible(
            rule, "No card that is left in the deck has this subject, this hint and these verdicts."
        )

    def _move(self, facts: _CardFacts, position: int, wanted_by: dict[int, _CardFacts]) -> None:
        """Match a card to a position. The card that wanted its old position takes that one, and so on."""
        while True:
            old_position = self._position_of.get(facts)
            self._matched_to[position], self._position_of[facts] = facts, position
            if old_position is None:
                return
            facts, position = wanted_by[old_position], old_position


class _Follower(Follower[State, Event]):
    """Follows a record. Cards and boards that the viewer has not seen are placeholders in the state."""

    rules: ClassVar = {
        "round_started": "PIX-4.4",
        "round_started.teams": "PIX-3.3",
        "drafted": "PIX-5.5",
        "built": "PIX-5.4",
        "built.deadline": "PIX-5.7",
        "picture_shown": "PIX-7.1",
        "picture_shown.cost": "PIX-6.3",
        "picture_shown.window": "PIX-7.7",
        "hint_given": "PIX-7.4",
        "hint_given.window": "PIX-7.7",
        "guessed": "PIX-8.1",
        "scored": "PIX-7.2",
        "turn_ended": "PIX-7.5",
        "round_ended": "PIX-9.1",
        "game_ended": "PIX-9.2",
    }
    required: ClassVar = {
        "round_started": ("seat", "side"),
        "built": ("seat",),
        "picture_shown": ("artist",),
        "guessed": ("seat", "text", "right"),
        "accepted": ("guesser",),
    }
    rivals = ("picture_shown", "hint_given")

    def first_state(self, setup: Setup) -> State:
        rules, is_secret = setup.rules, setup.rules.deck == ()  # A custom deck is redacted to ().
        if is_secret:
            size = min(rounds_of(rules, setup.players) * (setup.players // 2), MAX_ITEMS)
            rules = attrs.evolve(rules, deck=(Card(_PLACEHOLDER, _PLACEHOLDER),) * size)
            # A house rule cannot judge a guess against an unknown card, so it is turned off.
            self.game = copy_of_game(self.game, is_close_enough=lambda text, side: False)
        state: State = self.game.from_events([attrs.evolve(setup, rules=rules, seed="", deal=None)])
        self._deck = (
            _SecretDeck(setup.rules_version) if is_secret else _OpenDeck(deck_of(rules), self.game, state)
        )
        self._facts: list[_CardFacts] = []  # For each team's card in this round.
        self._boards: dict[int, Picture] = {}  # The other seats' boards that have been seen in this round.
        # The viewer is told of each draft, but not whose it is. Each unfinished board with magnets on it
        # needs one draft. This counts the round's drafts that are not yet matched to such a board.
        self._spare_drafts = 0
        return state

    def decide(self, state: State, event: Event) -> Sequence[Event]:
        """Fill in the redacted fields of a build with placeholders, so that the rules can judge it."""
        if type(event) is Built and event.seat != self.seat:
            event = attrs.evolve(event, picture=self._boards.get(event.seat, _COSTLIEST))
        elif type(event) is Drafted and (event.seat is None or event.seat != self.seat):
            others = [seat for seat in self.game.active_seats(state) if seat != self.seat]
            if type(state.phase) is not Building or not others:
                raise impossible("PIX-5.5", "No other seat is building, so none can save a draft.")
            event = attrs.evolve(event, seat=others[0], picture=EMPTY)
        elif isinstance(event, Built | Drafted) and event.picture is None:
            # If this build were allowed now, `learn` would have required its picture. The rules refuse it.
            event = attrs.evolve(event, picture=EMPTY)
        return super().decide(state, event)

    def name_of(self, state: State, due: Event) -> str:
        # If a hidden board may hold a draft, the viewer cannot know whether a picture or the hint is next.
        if type(due) is HintGiven and self._spare_drafts and self._hidden_seats(state.round, due.team):
            return " or ".join(self.rivals)
        return due.type

    def learn(self, state: State, told: Sequence[Event], entry: Entry[Event]) -> State:
        event = entry.event
        current = reduce(self.game.evolve, told, state)  # The state after this move's earlier events.
        if hasattr(event, "at") and "at" not in entry.missing:
            entry.need("at")  # Report a null time as such, and not as a breach of the event's rule.
        match event:
            case RoundStarted() if type(state.phase) is Ready:
                return self._round_started(state, event.side, entry)
            case Drafted() | Built():
                if event.picture is not None or (self.seat is not None and event.seat == self.seat):
                    entry.event = attrs.evolve(
                        event, seat=entry.need("seat"), picture=filled(entry.need("picture"))
                    )
                if event.seat is None:
                    self._spare_drafts += 1
                return state
            case Guessed() if type(state.phase) is Guessing:
                if why_unguessable(event.text, state.context.rules_version):
                    return state  # The rules will refuse this guess.
                facts = self._facts[state.phase.team]
                if event.right:
                    facts.right = event.text
                    self._deck.check(facts)
                else:
                    self._deck.add_wrong_guess(facts, event.text)
            case PictureShown():
                self._picture_shown(current.round, event, entry)
            case HintGiven():
                self._hint_given(current.round, entry)
            case TurnEnded():
                self._turn_ended(current.round, event, entry)
            case _:
                return state
        tasks = tuple(map(self._deck.side_for, self._facts))
        return attrs.evolve(state, round=attrs.evolve(self._with_boards(state.round), tasks=tasks))

    def _round_started(self, state: State, side: SideName, entry: Entry[Event]) -> State:
        teams = teams_in(state.round.number + 1, state.players)
        self._facts, self._boards, self._spare_drafts = [_CardFacts(side) for _ in teams], {}, 0
        for team, facts in enumerate(self._facts):
            if self.seat in teams[team]:
                subjects, hints = entry.need("subjects"), entry.need("hints")
                if (
                    len(subjects) != len(teams)
                    or len(hints) != len(teams)
                    or None in (subjects[team], hints[team])
                ):
                    raise impossible(
                        "PIX-4.4", f"The viewer is in team {team}, and knows its subject and its hint."
                    )
                facts.subject, facts.hint = subjects[team], hints[team]
            self._deck.check(facts)
        # Put the matched cards where the rules will deal this round's cards from.
        cards, top = list(state.context.cards), state.round.number * len(teams)
        cards[top : top + len(teams)] = [Card(task, task) for task in map(self._deck.side_for, self._facts)]
        return attrs.evolve(state, context=attrs.evolve(state.context, cards=tuple(cards)))

    def _picture_shown(self, round: Round, event: PictureShown, entry: Entry[Event]) -> None:
        team = _next_team(round)
        if event.artist not in round.teams[team]:
            message = f"It is the turn of team {team}, and seat {event.artist} is not in it."
            raise impossible("PIX-6.2" if round.ended else "PIX-6.1", message)
        if event.artist in self._hidden_seats(round, team):
            self._see_board(round, event.artist, entry.need("picture"))
        self._check_order(round, team, event.artist)
        entry.event = attrs.evolve(event, picture=event.picture and filled(event.picture))

    def _hint_given(self, round: Round, entry: Entry[Event]) -> None:
        team = _next_team(round)
        for seat in self._hidden_seats(round, team):
            if seat not in round.finished:  # PIX-6.6: a draft that was not shown must be empty.
                self._boards[seat] = EMPTY
        self._read_texts(self._facts[team], entry, "hint")

    def _turn_ended(self, round: Round, event: TurnEnded, entry: Entry[Event]) -> None:
        team = _next_team(round)
        seats, hidden = round.teams[team], self._hidden_seats(round, team)
        pictures = entry.need("pictures") if hidden else ()
        self._read_texts(self._facts[team], entry, "subject", "hint")
        if hidden and len(pictures) != len(seats):
            raise impossible("PIX-7.5", f"The team has {len(seats)} boards, not {len(pictures)}.")
        for seat in hidden:
            self._see_board(round, seat, pictures[seats.index(seat)] or EMPTY)
        self._check_order(round, team)
        if event.pictures:
            entry.event = attrs.evolve(
                event, pictures=tuple(each and filled(each) for each in event.pictures)
            )

    def _read_texts(self, facts: _CardFacts, entry: Entry[Event], *names: str) -> None:
        """Learn a card's subject or hint from these fields of a line, unless they are known already."""
        if texts := {name: entry.need(name) for name in names if getattr(facts, name) is None}:
            facts.subject, facts.hint = texts.get("subject", facts.subject), texts.get("hint", facts.hint)
            self._deck.check(facts)

    def _hidden_seats(self, round: Round, team: int) -> list[int]:
        """The seats of a team whose boards the viewer has not seen."""
        return [seat for seat in round.teams[team] if seat != self.seat and seat not in self._boards]

    def _see_board(self, round: Round, seat: int, rows: Picture) -> None:
        """Learn a board that was hidden, and check that its owner could have built it."""
        picture = self._boards[seat] = filled(rows)
        if any(count > SUPPLY[kind] for kind, count in magnets(picture).items()):
            raise impossible("PIX-5.3", "This picture has more magnets than a player has.")
        if seat in round.finished and picture == EMPTY:
            raise impossible("PIX-5.6", "A picture that is done cannot be empty.")
        if seat not in round.finished and picture != EMPTY:
            if not self._spare_drafts:
                raise impossible(
                    "PIX-5.5", "This board is unfinished, and no draft is left that could be it."
                )
            self._spare_drafts -= 1

    def _with_boards(self, round: Round) -> Round:
        """The round, with the boards that the viewer has seen in place of their placeholders."""
        boards = tuple(self._boards.get(seat, board) for seat, board in enumerate(round.boards))
        return attrs.evolve(round, boards=boards)

    def _check_order(self, round: Round, team: int, *next_up: int) -> None:
        """Check that the team's pictures so far, and then `next_up`, are in the order that the rules give."""
        shown = [*(seat for seat in round.shown if seat in round.teams[team]), *next_up]
        if picture_order(self._with_boards(round), team)[: len(shown)] != shown:
            raise impossible(
                "PIX-6.3", f"The pictures of team {team} cannot go up in the order of the seats {shown}."
            )


def _next_team(round: Round) -> int:
    """The team whose turn it is, or is about to be."""
    return next(team for team in team_order(round) if team not in round.ended)
