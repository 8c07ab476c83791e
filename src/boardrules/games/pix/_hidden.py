"""Working back from events: to the actions behind them, and to cards and boards that suit a viewer's."""

from collections import deque
from collections.abc import Sequence
from functools import reduce
from typing import ClassVar, assert_never, cast

import attrs
from attrs import define, field

from ...core import Entry, Follower, KeepsRecords, impossible, quote
from ...core._codec.typed import MAX_ITEMS
from ...core._game.built_in import copy_of_game, is_replaced
from ._folding import fold, why_unguessable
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

_DEAREST = filled(["#########", "#########", "##R^"])  # Stands in for a finished picture, and goes up last.
_BLANK = Side("?0", "")


class HiddenCards(Referee, KeepsRecords[State, Action, Event]):
    def action_of(self, state: State, event: Event) -> Action | None:
        def unless(at: int, usual: int | None = state.now) -> int | None:
            return None if at == usual else at  # PIX-2.5

        match event:
            case Guessed():
                return Guess(event.seat, event.text, at=unless(event.at))
            case Drafted() | Built():
                seat, picture = cast(int, event.seat), cast(Picture, event.picture)  # Else it is redacted.
                return Build(seat, picture, done=type(event) is Built, at=unless(event.at))
            case TimedOut():
                return Timeout(unless(event.at, self.deadline(state)))
            case Accepted():
                return Accept(event.guesser, at=unless(event.at))
            case RoundStarted():
                return StartRound(event.seat, event.side, unless(event.at))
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
class _Clues:
    """What the viewer knows of one dealt card."""

    side: SideName
    subject: str | None = None
    hint: str | None = None
    right: str | None = None
    wrong: set[str] = field(factory=set)  # Folded.
    far_off: set[str] = field(factory=set)  # The same as they were sent, if a house rule must see them.


class _SecretDeck:
    """A deck in which any cards may lie, so that verdicts are trusted as long as they agree."""

    def __init__(self, rules_version: int) -> None:
        self._version = rules_version

    def side_for(self, clues: _Clues) -> Side:
        return Side(clues.subject or "", clues.hint or "", () if clues.right is None else (clues.right,))

    def miss(self, clues: _Clues, text: str) -> None:
        clues.wrong.add(fold(text, self._version))

    def settle(self, clues: _Clues) -> None:
        if clues.subject is not None and (reason := why_unguessable(clues.subject, self._version)):
            raise impossible("PIX-1.6", f"{reason}.")
        for text in (clues.subject, clues.right):
            if text is not None and fold(text, self._version) in clues.wrong:
                raise impossible(
                    "PIX-8.1", f"{quote(text)} was guessed before in this turn, and judged wrong."
                )


class _OpenDeck:
    """A deck whose cards are known. Each dealt card is matched with one of its own that suits its clues."""

    def __init__(self, deck: Sequence[Card], game: Referee, state: State) -> None:
        self._deck, self._game, self._state = deck, game, state
        self._version = state.context.rules_version
        self._is_lenient = is_replaced(game.is_close_enough, Referee.is_close_enough)
        self._place: dict[_Clues, int] = {}
        self._holder: dict[int, _Clues] = {}
        self._free = deque(range(len(deck)))

    def side_for(self, clues: _Clues, place: int | None = None) -> Side:
        card = self._deck[self._place[clues] if place is None else place]
        return card.upper if clues.side == "upper" else card.lower

    def miss(self, clues: _Clues, text: str) -> None:
        clues.wrong.add(fold(text, self._version))
        if self._is_lenient:
            clues.far_off.add(text)
        if self._game._is_right(self._state, text, self.side_for(clues)):
            self.settle(clues)

    def _suits(self, clues: _Clues, place: int) -> bool:
        side = self.side_for(clues, place)
        return (
            clues.subject in (None, side.subject)
            and clues.hint in (None, side.hint)
            and (clues.right is None or self._game._is_right(self._state, clues.right, side))
            and not any(fold(name, self._version) in clues.wrong for name in (side.subject, *side.aliases))
            and not any(self._game.is_close_enough(text, side) for text in clues.far_off)
        )

    def _take_free(self, clues: _Clues) -> int | None:
        """A free card that suits. Those that do not go to the back, or each guess would try them again."""
        for _ in range(len(self._free)):
            if self._suits(clues, self._free[0]):
                return self._free.popleft()
            self._free.rotate(-1)
        return None

    def settle(self, clues: _Clues) -> None:
        """Find a card for these clues, moving others on if need be: a search for an augmenting path."""
        if (place := self._place.pop(clues, None)) is not None:
            del self._holder[place]
            self._free.appendleft(place)
        queue, wanted_by = [clues], dict[int, _Clues]()
        for seeker in queue:
            if (place := self._take_free(seeker)) is not None:
                while place is not None:
                    self._holder[place], left = seeker, self._place.get(seeker)
                    self._place[seeker] = place
                    place, seeker = left, seeker if left is None else wanted_by[left]
                return
            for place, holder in self._holder.items():
                if place not in wanted_by and holder is not seeker and self._suits(seeker, place):
                    wanted_by[place] = seeker
                    queue.append(holder)
        rule = "PIX-8.1" if clues.right or clues.wrong else "PIX-4.3"
        raise impossible(
            rule, "No card that is left in the deck has this subject, this hint and these verdicts."
        )


class _Follower(Follower[State, Event]):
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
        rules, is_secret = setup.rules, setup.rules.deck == ()
        if is_secret:
            size = min(rounds_of(rules, setup.players) * (setup.players // 2), MAX_ITEMS)
            rules = attrs.evolve(rules, deck=(Card(_BLANK, _BLANK),) * size)
            # No house rule can judge a card that nobody knows.
            self.game = copy_of_game(self.game, is_close_enough=lambda text, side: False)
        state: State = self.game.from_events([attrs.evolve(setup, rules=rules, seed="", deal=None)])
        self._deck = (
            _SecretDeck(setup.rules_version) if is_secret else _OpenDeck(deck_of(rules), self.game, state)
        )
        self._clues: list[_Clues] = []  # For each team, in this round.
        self._boards: dict[int, Picture] = {}  # Those of other seats that have been seen in it.
        self._drafts = 0  # Its anonymous drafts that no board has needed yet.
        return state

    def decide(self, state: State, event: Event) -> Sequence[Event]:
        if type(event) is Built and event.seat != self.seat:
            event = attrs.evolve(event, picture=self._boards.get(event.seat, _DEAREST))
        elif type(event) is Drafted and (event.seat is None or event.seat != self.seat):
            others = [seat for seat in self.game.active_seats(state) if seat != self.seat]
            if type(state.phase) is not Building or not others:
                raise impossible("PIX-5.5", "No other seat is building, so none can save a draft.")
            event = attrs.evolve(event, seat=others[0], picture=EMPTY)
        elif isinstance(event, Built | Drafted) and event.picture is None:
            event = attrs.evolve(event, picture=EMPTY)  # It is out of turn, or `learn` would have asked.
        return super().decide(state, event)

    def name_of(self, state: State, due: Event) -> str:
        if type(due) is HintGiven and self._drafts and self._hidden(state.round, due.team):
            return " or ".join(self.rivals)
        return due.type

    def learn(self, state: State, told: Sequence[Event], entry: Entry[Event]) -> State:
        event, now = entry.event, reduce(self.game.evolve, told, state)
        if hasattr(event, "at") and "at" not in entry.missing:
            entry.need("at")  # Or a null would be blamed on the rule for the rest of the line.
        match event:
            case RoundStarted() if type(state.phase) is Ready:
                return self._round_started(state, event.side, entry)
            case Drafted() | Built():
                if event.picture is not None or (self.seat is not None and event.seat == self.seat):
                    entry.event = attrs.evolve(
                        event, seat=entry.need("seat"), picture=filled(entry.need("picture"))
                    )
                self._drafts += event.seat is None
                return state
            case Guessed() if type(state.phase) is Guessing:
                if why_unguessable(event.text, state.context.rules_version):
                    return state
                clues = self._clues[state.phase.team]
                if event.right:
                    clues.right = event.text
                    self._deck.settle(clues)
                else:
                    self._deck.miss(clues, event.text)
            case PictureShown():
                self._picture_shown(now.round, event, entry)
            case HintGiven():
                team = _next_team(now.round)
                for seat in self._hidden(now.round, team):  # PIX-6.6: they would have gone up.
                    if seat not in now.round.finished:
                        self._boards[seat] = EMPTY
                self._read(self._clues[team], entry, "hint")
            case TurnEnded():
                self._turn_ended(now.round, event, entry)
            case _:
                return state
        tasks = tuple(map(self._deck.side_for, self._clues))
        return attrs.evolve(state, round=attrs.evolve(self._with_boards(state.round), tasks=tasks))

    def _round_started(self, state: State, side: SideName, entry: Entry[Event]) -> State:
        teams = teams_in(state.round.number + 1, state.players)
        self._clues, self._boards, self._drafts = [_Clues(side) for _ in teams], {}, 0
        for team, clues in enumerate(self._clues):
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
                clues.subject, clues.hint = subjects[team], hints[team]
            self._deck.settle(clues)
        cards, top = state.context.cards, state.round.number * len(teams)
        dealt = tuple(Card(task, task) for task in map(self._deck.side_for, self._clues))
        return attrs.evolve(
            state, context=attrs.evolve(state.context, cards=cards[:top] + dealt + cards[top + len(teams) :])
        )

    def _picture_shown(self, round: Round, event: PictureShown, entry: Entry[Event]) -> None:
        team = _next_team(round)
        if event.artist not in round.teams[team]:
            message = f"It is the turn of team {team}, and seat {event.artist} is not in it."
            raise impossible("PIX-6.2" if round.ended else "PIX-6.1", message)
        if event.artist in self._hidden(round, team):
            self._see_board(round, event.artist, entry.need("picture"))
        self._check_order(round, team, event.artist)
        entry.event = attrs.evolve(event, picture=event.picture and filled(event.picture))

    def _turn_ended(self, round: Round, event: TurnEnded, entry: Entry[Event]) -> None:
        team = _next_team(round)
        seats, hidden = round.teams[team], self._hidden(round, team)
        pictures = entry.need("pictures") if hidden else ()
        self._read(self._clues[team], entry, "subject", "hint")
        if hidden and len(pictures) != len(seats):
            raise impossible("PIX-7.5", f"The team has {len(seats)} boards, not {len(pictures)}.")
        for seat in hidden:
            self._see_board(round, seat, pictures[seats.index(seat)] or EMPTY)
        self._check_order(round, team)
        if event.pictures:
            entry.event = attrs.evolve(
                event, pictures=tuple(each and filled(each) for each in event.pictures)
            )

    def _read(self, clues: _Clues, entry: Entry[Event], *names: str) -> None:
        if news := {name: entry.need(name) for name in names if getattr(clues, name) is None}:
            clues.subject, clues.hint = news.get("subject", clues.subject), news.get("hint", clues.hint)
            self._deck.settle(clues)

    def _hidden(self, round: Round, team: int) -> list[int]:
        return [seat for seat in round.teams[team] if seat != self.seat and seat not in self._boards]

    def _see_board(self, round: Round, seat: int, rows: Picture) -> None:
        picture = self._boards[seat] = filled(rows)
        if any(count > SUPPLY[kind] for kind, count in magnets(picture).items()):
            raise impossible("PIX-5.3", "This picture has more magnets than a player has.")
        if seat in round.finished and picture == EMPTY:
            raise impossible("PIX-5.6", "A picture that is done cannot be empty.")
        if seat not in round.finished and picture != EMPTY:
            if not self._drafts:
                raise impossible(
                    "PIX-5.5", "This board is unfinished, and no draft is left that could be it."
                )
            self._drafts -= 1

    def _with_boards(self, round: Round) -> Round:
        boards = tuple(self._boards.get(seat, board) for seat, board in enumerate(round.boards))
        return attrs.evolve(round, boards=boards)

    def _check_order(self, round: Round, team: int, *next_up: int) -> None:
        shown = [*(seat for seat in round.shown if seat in round.teams[team]), *next_up]
        if picture_order(self._with_boards(round), team)[: len(shown)] != shown:
            raise impossible(
                "PIX-6.3", f"The pictures of team {team} cannot go up in the order of the seats {shown}."
            )


def _next_team(round: Round) -> int:
    """The team whose turn it is, or is about to be."""
    return next(team for team in team_order(round) if team not in round.ended)
