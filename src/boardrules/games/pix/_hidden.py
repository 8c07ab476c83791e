"""Working back from events: finding the action that caused each, and cards and boards that fit a record.

A record is the list of events that one viewer saw, so it lacks the other teams' cards and boards. The
follower replays it with the real rules. Before each event, it puts what that event reveals into the state.
"""

from collections.abc import Sequence
from functools import reduce
from typing import Any, ClassVar, assert_never, cast

import attrs

from ...core import Entry, Follower, KeepsRecords, impossible
from ...core._codec.typed import MAX_ITEMS
from ...core._game.built_in import copy_of_game
from ...core._hidden.wording import player, seat_numbers
from ._dealt_cards import CardFacts, OpenDeck, SecretDeck
from ._folding import why_unguessable
from ._record_words import ADVICE, team_name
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
    _on_turn: Sequence[int] = ()  # For messages: the seats of the team whose hint or turn was seen last.

    def first_state(self, setup: Setup) -> State:
        rules, is_secret = setup.rules, setup.rules.deck == ()  # A custom deck is redacted to ().
        if is_secret:
            size = min(rounds_of(rules, setup.players) * (setup.players // 2), MAX_ITEMS)
            rules = attrs.evolve(rules, deck=(Card(_PLACEHOLDER, _PLACEHOLDER),) * size)
            # A house rule cannot judge a guess against an unknown card, so it is turned off.
            self.game = copy_of_game(self.game, is_close_enough=lambda text, side: False)
        state: State = self.game.from_events([attrs.evolve(setup, rules=rules, seed="", deal=None)])
        self._deck = (
            SecretDeck(setup.rules_version) if is_secret else OpenDeck(deck_of(rules), self.game, state)
        )
        self._facts: list[CardFacts] = []  # For each team's card in this round.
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

    def standard_form(self, event: Event) -> Event:
        match event:
            case Drafted(picture=[*rows]) | Built(picture=[*rows]) | PictureShown(picture=[*rows]):
                return attrs.evolve(event, picture=filled(rows))
            case TurnEnded(pictures=[*pictures]):
                return attrs.evolve(event, pictures=tuple(each and filled(each) for each in pictures))
            case Setup(rules=rules):
                rules = attrs.evolve(rules, deck=deck_of(rules), rounds=rounds_of(rules, event.players))
                return attrs.evolve(event, rules=rules)
            case _:
                return event

    def place_of(self, entry: Entry[Event], path: Sequence[Any]) -> str:
        match entry.event, path:
            case Drafted(seat=int(seat)) | Built(seat=int(seat)) | PictureShown(artist=int(seat)), [
                "picture",
                *rows,
            ]:
                pass
            case TurnEnded(), ["pictures", number, *rows] if number <= len(self._on_turn):
                seat = self._on_turn[number - 1]
            case TurnEnded() | HintGiven(), ["subject" | "hint" | "pictures" as name] if self._on_turn:
                return f"The {name} of {team_name(self.player_names, self._on_turn)}"
            case RoundEnded(), ["scores", number]:
                return f"{player(self.player_names, number - 1)}'s score"
            case _:
                return super().place_of(entry, path)
        picture = f"{player(self.player_names, seat)}'s picture"
        return f"{picture}, row {rows[0]}" if rows else picture

    def advice_on(self, state: State, entry: Entry[Event], topic: str) -> str:
        return ADVICE.get(topic, "")

    def learn(self, state: State, told: Sequence[Event], entry: Entry[Event]) -> State:
        event = entry.event = self.standard_form(entry.event)
        current = reduce(self.game.evolve, told, state)  # The state after this move's earlier events.
        if hasattr(event, "at") and "at" not in entry.missing:
            entry.need("at")  # Report a null time as such, and not as a breach of the event's rule.
        match event:
            case RoundStarted() if type(state.phase) is Ready:
                return self._round_started(state, event.side, entry)
            case Drafted() | Built():
                if event.picture is not None or (self.seat is not None and event.seat == self.seat):
                    entry.need("seat")
                    entry.need("picture")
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
        self._facts = [CardFacts(side, team_name(self.player_names, seats)) for seats in teams]
        self._boards, self._spare_drafts = {}, 0
        for team, facts in enumerate(self._facts):
            if self.seat in teams[team]:
                subjects, hints = entry.need("subjects"), entry.need("hints")
                if (
                    len(subjects) != len(teams)
                    or len(hints) != len(teams)
                    or None in (subjects[team], hints[team])
                ):
                    message = (
                        f'"subjects" and "hints" each need {len(teams)} entries, one for each team. '
                        f"The viewer is in {facts.team}, so give entry {team + 1}, and null for the others."
                    )
                    raise impossible("PIX-4.4", message)
                facts.subject, facts.hint = subjects[team], hints[team]
            self._deck.check(facts)
        # Put the matched cards where the rules will deal this round's cards from.
        cards, top = list(state.context.cards), state.round.number * len(teams)
        cards[top : top + len(teams)] = [Card(task, task) for task in map(self._deck.side_for, self._facts)]
        return attrs.evolve(state, context=attrs.evolve(state.context, cards=tuple(cards)))

    def _picture_shown(self, round: Round, event: PictureShown, entry: Entry[Event]) -> None:
        team = _next_team(round)
        if event.artist not in round.teams[team]:
            artist, seats = player(self.player_names, event.artist), seat_numbers(self.player_names)
            message = (
                f"It is the turn of {self._facts[team].team}, and {artist} is not in it. "
                f'Check the "artist", and the order of the "built" lines. {seats}'
            )
            raise impossible("PIX-6.2" if round.ended else "PIX-6.1", message)
        if event.artist in self._hidden_seats(round, team):
            self._see_board(round, event.artist, entry.need("picture"))
        self._check_order(round, team, event.artist)

    def _hint_given(self, round: Round, entry: Entry[Event]) -> None:
        team = _next_team(round)
        self._on_turn = round.teams[team]
        for seat in self._hidden_seats(round, team):
            if seat not in round.finished:  # PIX-6.6: a draft that was not shown must be empty.
                self._boards[seat] = EMPTY
        self._read_texts(self._facts[team], entry, "hint")

    def _turn_ended(self, round: Round, event: TurnEnded, entry: Entry[Event]) -> None:
        team = _next_team(round)
        seats, hidden = round.teams[team], self._hidden_seats(round, team)
        self._on_turn = seats
        pictures = entry.need("pictures") if hidden else ()
        self._read_texts(self._facts[team], entry, "subject", "hint")
        if hidden and len(pictures) != len(seats):
            message = f"The list needs {len(seats)} entries. {ADVICE['turn_ended.pictures']}"
            raise impossible("PIX-7.5", f"{self.place_of(entry, ['pictures'])}: {message}")
        for seat in hidden:
            self._see_board(round, seat, pictures[seats.index(seat)] or EMPTY)
        self._check_order(round, team)

    def _read_texts(self, facts: CardFacts, entry: Entry[Event], *names: str) -> None:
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
        name = player(self.player_names, seat)
        for kind, count in magnets(picture).items():
            if count > SUPPLY[kind]:
                message = (
                    f"{name}'s picture has {count} {kind} magnets, but a player has only {SUPPLY[kind]}."
                )
                raise impossible("PIX-5.3", message)
        if seat in round.finished and picture == EMPTY:
            message = f"{name} was done, so that picture cannot be empty. Check whose picture is whose."
            raise impossible("PIX-5.6", message)
        if seat not in round.finished and picture != EMPTY:
            if not self._spare_drafts:
                message = (
                    f'{name} has a picture, but no "built" line in this round. Add one. If {name} was not '
                    'done in time, add a "drafted" line instead.'
                )
                raise impossible("PIX-5.5", message)
            self._spare_drafts -= 1

    def _with_boards(self, round: Round) -> Round:
        """The round, with the boards that the viewer has seen in place of their placeholders."""
        boards = tuple(self._boards.get(seat, board) for seat, board in enumerate(round.boards))
        return attrs.evolve(round, boards=boards)

    def _check_order(self, round: Round, team: int, *next_up: int) -> None:
        """Check that the team's pictures so far, and then `next_up`, are in the order that the rules give."""
        shown = [*(seat for seat in round.shown if seat in round.teams[team]), *next_up]
        if picture_order(self._with_boards(round), team)[: len(shown)] != shown:
            order = ", then ".join(player(self.player_names, seat) for seat in shown)
            message = (
                f"The pictures of {self._facts[team].team} cannot go up in this order: {order}. The cheapest "
                'comes first, so check the magnets in each picture, and the order of the "built" lines.'
            )
            raise impossible("PIX-6.3", message)


def _next_team(round: Round) -> int:
    """The team whose turn it is, or is about to be."""
    return next(team for team in team_order(round) if team not in round.ended)
