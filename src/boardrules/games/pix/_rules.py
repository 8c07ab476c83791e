"""The rules of Pix, in the order of specs/pix/RULES.md.

A method that is named after an action, such as `_guess`, checks that action and returns its events. A method
that is named after an event, such as `_guessed`, applies that event to the state.

A picture or a hint is "up" while the other teams may guess at it.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, assert_never

import attrs

from ...core import (
    HOST,
    Dealing,
    Host,
    Over,
    SetupError,
    check_actor,
    check_deal,
    check_deck_size,
    check_range,
    replaced,
    seats_with,
)
from ...core._codec.typed import MAX_ITEMS
from ...core._game.built_in import BuiltInGame
from ...core._game.frozen import copier
from ._folding import MAX_GUESS, NEWEST, fold_unchecked, folded_names, why_unguessable
from ._refusals import REFUSALS
from ._state import Building, Context, Guessing, Ready, Round, State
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
    Rules,
    Scored,
    Setup,
    Shuffled,
    Side,
    SideName,
    StartRound,
    TimedOut,
    Timeout,
    TurnEnded,
    View,
    deck_of,
    filled,
)

if TYPE_CHECKING:  # `copier` makes a faster `attrs.evolve`. mypy sees the original, and checks the keywords.
    from attrs import evolve as changed
    from attrs import evolve as changed_round
else:
    changed, changed_round = copier(State), copier(Round)

MAX_ROUNDS = MAX_ITEMS  # Each round needs cards, and no list of cards is longer than this.
TIME_LIMIT = 2**52  # PIX-2.2: below this, JSON can hold the sum of a time and `timer_ms` exactly.
SUPPLY = {"black": 20, "red": 1, "L": 1}  # PIX-5.3: each player's magnets.


class Referee(BuiltInGame[State, Action, Event, View, Rules]):
    min_players, max_players = 4, 9  # PIX-1.1
    guesser_points = 1  # PIX-7.2, PIX-7.4
    """What a right guess gives the guesser. A variant may override it."""
    artist_points = 1  # PIX-7.2
    """What a right guess gives the artist. A variant may override it."""
    rules_version = NEWEST
    refuse = REFUSALS

    def decide(self, state: State, action: Action) -> tuple[Event, ...]:
        """The events that an action causes, or an `IllegalAction`."""
        match action:
            case StartRound():
                return self._start_round(state, action, self._time_of_action(state, action.seat, action.at))
            case Build():
                return self._build(state, action, self._time_of_action(state, action.seat, action.at))
            case Guess():
                return self._guess(state, action, self._time_of_action(state, action.seat, action.at))
            case Accept():
                return self._accept(state, action, self._time_of_action(state, action.guesser, action.at))
            case Timeout():
                return self._timeout(state, action)
            case _:
                assert_never(action)

    def evolve(self, state: State, event: Event) -> State:
        """The state after an event."""
        match event:
            case Drafted():
                return self._drafted(state, event)
            case Guessed():
                return self._guessed(state, event)
            case Built():
                return self._built(state, event)
            case TimedOut() | Accepted():
                return changed(state, now=event.at)
            case PictureShown() | HintGiven():
                return self._was_put_up(state, event)
            case Scored():
                return self._scored(state, event)
            case TurnEnded():
                return changed(
                    state, round=changed_round(state.round, ended=(*state.round.ended, event.team))
                )
            case RoundStarted():
                return self._round_started(state, event)
            case RoundEnded():
                return changed(state, phase=Ready())
            case Shuffled():
                return self._shuffled(state, event)
            case GameEnded():
                return changed(state, phase=Over(event.winners))
            case Setup():
                return self.first_state(event)
            case _:
                assert_never(event)

    # 1. The table

    def first_state(self, setup: Setup) -> State:
        """The state after the set-up event alone, or a `SetupError`."""
        rules, players, deck = setup.rules, setup.players, deck_of(setup.rules)
        check_range("rounds", rules.rounds, 1, MAX_ROUNDS)  # PIX-1.5
        check_range("timer_ms", rules.timer_ms, 1, TIME_LIMIT - 1)
        rounds, teams = rounds_of(rules, players), teams_in(1, players)
        check_deck_size(len(deck), rounds * len(teams))
        if type(rules.deck) is not str:  # The tests check the built-in decks.
            _check_cards(deck, setup.rules_version)
        check_deal(setup.deal, ["deck"], range(len(deck)))
        context = Context(rules, setup.chance(), players, setup.rules_version, rounds, scores=(0,) * players)
        return State(context, Round(number=0, teams=teams, boards=(EMPTY,) * players), Dealing())

    # 2. Time

    def deadline(self, state: State) -> int | None:
        """When the hourglass runs out, if it is running."""
        return state.phase.deadline if isinstance(state.phase, (Building, Guessing)) else None

    def _check_time(self, state: State, at: int) -> None:
        if at < state.now:
            raise self.refuse("time_backwards", "PIX-2.1", at=at, now=state.now)
        if at >= TIME_LIMIT:
            raise self.refuse("time_too_large", "PIX-2.2", at=at, limit=TIME_LIMIT)

    def _time_of_action(self, state: State, seat: int, sent: int | None) -> int:
        """Check the seat and the time of any action but `timeout`, and return that time."""
        check_actor(state.phase, seat, state.players)
        at = state.now if sent is None else sent  # PIX-2.5
        self._check_time(state, at)
        deadline = self.deadline(state)
        if deadline is not None and at >= deadline:
            raise self.refuse("time_up", "PIX-2.3", at=at, deadline=deadline)
        return at

    def _timeout(self, state: State, timeout: Timeout) -> tuple[Event, ...]:
        check_actor(state.phase, None, state.players)
        deadline = self.deadline(state)
        earliest = state.now if deadline is None else deadline
        at = earliest if timeout.at is None else timeout.at  # PIX-2.5
        self._check_time(state, at)
        if deadline is None:
            raise self.refuse("no_deadline", "PIX-2.4")
        if at < deadline:
            raise self.refuse("time_not_up", "PIX-2.4", at=at, deadline=deadline)
        event = TimedOut(at)
        state = self.evolve(state, event)
        if type(state.phase) is not Guessing:  # PIX-5.8: building ends.
            return event, *self._next_turn(state)
        if state.phase.artist is None:  # PIX-7.5: nobody guessed the hint.
            return event, *self._end_turn(state, state.phase.team)
        return event, self._put_up(state, state.phase.team)  # PIX-7.1, PIX-7.4: nobody guessed the picture.

    # 3. Teams: see `teams_in`, below this class.

    # 4. The start of a round

    def first_events(self, state: State) -> tuple[Event, ...]:
        """The shuffle (PIX-4.3)."""
        positions = state.context.chance.shuffle("deck", range(len(deck_of(state.rules))))
        return (Shuffled(positions[: state.context.rounds * len(state.round.teams)]),)

    def _shuffled(self, state: State, event: Shuffled) -> State:
        deck = deck_of(state.rules)
        cards = tuple(deck[position] for position in event.cards)
        return changed(state, context=attrs.evolve(state.context, cards=cards), phase=Ready())

    def _start_round(self, state: State, start: StartRound, at: int) -> tuple[Event, ...]:
        if type(state.phase) is not Ready:
            raise self.refuse("round_in_progress", "PIX-4.2", seat=start.seat)
        number = state.round.number + 1
        tasks = tasks_in(number, state.context, start.side)
        subjects, hints = tuple(task.subject for task in tasks), tuple(task.hint for task in tasks)
        teams = teams_in(number, state.players)
        return (RoundStarted(start.seat, at, number, start.side, teams, subjects, hints),)

    def _round_started(self, state: State, event: RoundStarted) -> State:
        tasks = tasks_in(event.round, state.context, event.side)
        boards = (EMPTY,) * state.players  # PIX-5.5
        round = Round(event.round, event.teams, boards, event.side, tasks)
        return changed(state, round=round, phase=Building(deadline=None), now=event.at)

    # 5. Building

    def _build(self, state: State, build: Build, at: int) -> tuple[Event, ...]:
        seat, picture = build.seat, filled(build.picture)
        if type(state.phase) is not Building:
            raise self.refuse("not_building", "PIX-5.8", seat=seat)
        if seat in state.round.finished:
            raise self.refuse("already_done", "PIX-5.6", seat=seat)
        for kind, count in magnets(picture).items():
            if count > SUPPLY[kind]:
                raise self.refuse(
                    "too_many_magnets", "PIX-5.3", seat=seat, magnet=kind, count=count, limit=SUPPLY[kind]
                )
        if not build.done:
            return (Drafted(seat, at, picture),)
        if picture == EMPTY:
            raise self.refuse("empty_picture", "PIX-5.6", seat=seat)
        deadline = state.phase.deadline
        if deadline is None:  # PIX-5.7: the first player to be done starts the hourglass.
            deadline = at + state.rules.timer_ms
        event = Built(seat, at, picture, deadline)
        if len(state.round.finished) + 1 < state.players:
            return (event,)
        return event, *self._next_turn(self.evolve(state, event))  # PIX-5.8

    def _drafted(self, state: State, event: Drafted) -> State:
        assert event.seat is not None
        assert event.picture is not None
        boards = replaced(state.round.boards, event.seat, event.picture)
        return changed(state, round=changed_round(state.round, boards=boards), now=event.at)

    def _built(self, state: State, event: Built) -> State:
        assert event.picture is not None
        boards = replaced(state.round.boards, event.seat, event.picture)
        round = changed_round(state.round, boards=boards, finished=(*state.round.finished, event.seat))
        return changed(state, round=round, phase=Building(event.deadline), now=event.at)

    # 6. The order of showing

    def _next_turn(self, state: State) -> tuple[Event, ...]:
        """The start of the next team's turn, or else the end of the round."""
        for team in team_order(state.round):
            if team not in state.round.ended:
                return (self._put_up(state, team),)
        return self._end_round(state)

    def _put_up(self, state: State, team: int) -> Event:
        """The team's next picture, or else its hint."""
        round = state.round
        window = state.window + 1  # PIX-7.7
        deadline = state.now + state.rules.timer_ms  # PIX-2.4
        for seat in picture_order(round, team):
            if seat not in round.shown:
                picture = round.boards[seat]
                return PictureShown(window, team, seat, picture, cost(picture), deadline)
        return HintGiven(window, team, round.tasks[team].hint, deadline)  # PIX-7.4

    def _was_put_up(self, state: State, event: PictureShown | HintGiven) -> State:
        round, artist = state.round, None
        if isinstance(event, PictureShown):
            artist = event.artist
            round = changed_round(round, shown=(*round.shown, artist))
        phase = Guessing(event.team, artist, event.deadline, guesses=(None,) * state.players)
        return changed(state, round=round, phase=phase, window=event.window)

    # 7. Guessing

    def _guessing_phase(self, state: State, window: int | None) -> Guessing:
        """The current phase, if a `guess` or an `accept` for this window is possible in it."""
        if type(state.phase) is not Guessing:
            raise self.refuse("not_guessing", "PIX-7.1")
        if window is not None and window != state.window:
            raise self.refuse("stale_window", "CORE-5.1", window=window, current=state.window)
        return state.phase

    def _guess(self, state: State, guess: Guess, at: int) -> tuple[Event, ...]:
        up = self._guessing_phase(state, guess.window)
        seat, text = guess.seat, guess.text
        if seat in state.round.teams[up.team]:
            raise self.refuse("own_team", "PIX-7.1", seat=seat)
        if len(text) > MAX_GUESS:
            raise self.refuse("guess_too_long", "PIX-8.5", seat=seat, length=len(text), limit=MAX_GUESS)
        if not fold_unchecked(text, state.context.rules_version):
            raise self.refuse("empty_guess", "PIX-8.5", seat=seat)
        event = Guessed(seat, at, text, right=self._is_right(state, text, state.round.tasks[up.team]))
        return self._score(state, up, event, seat) if event.right else (event,)  # PIX-7.3

    def _guessed(self, state: State, event: Guessed) -> State:
        up = state.phase
        assert type(up) is Guessing
        if not event.right:
            up = Guessing(up.team, up.artist, up.deadline, replaced(up.guesses, event.seat, event.text))
        return changed(state, phase=up, now=event.at)

    def _accept(self, state: State, accept: Accept, at: int) -> tuple[Event, ...]:
        up = self._guessing_phase(state, accept.window)
        if up.guesses[accept.guesser] is None:
            raise self.refuse("no_wrong_guess", "PIX-7.6", guesser=accept.guesser)
        return self._score(state, up, Accepted(accept.guesser, at), accept.guesser)

    def _score(self, state: State, up: Guessing, cause: Event, guesser: int) -> tuple[Event, ...]:
        scored = Scored(guesser, up.artist)  # PIX-7.2, PIX-7.4
        state = self.evolve(self.evolve(state, cause), scored)
        return cause, scored, *self._end_turn(state, up.team)

    def _scored(self, state: State, event: Scored) -> State:
        scores = state.context.scores
        scores = replaced(scores, event.guesser, scores[event.guesser] + self.guesser_points)
        if event.artist is not None:  # PIX-7.2, PIX-7.4
            scores = replaced(scores, event.artist, scores[event.artist] + self.artist_points)
        return changed(state, context=attrs.evolve(state.context, scores=scores))

    def _end_turn(self, state: State, team: int) -> tuple[Event, ...]:
        seats, task, boards = state.round.teams[team], state.round.tasks[team], state.round.boards
        pictures = tuple(None if boards[seat] == EMPTY else boards[seat] for seat in seats)
        event = TurnEnded(team, seats, task.subject, task.hint, pictures)  # PIX-7.5
        return event, *self._next_turn(self.evolve(state, event))

    # 8. Right and wrong guesses

    def _is_right(self, state: State, text: str, side: Side) -> bool:
        version = state.context.rules_version
        is_exact = fold_unchecked(text, version) in folded_names(side, version)  # PIX-8.1
        return is_exact or self.is_close_enough(text, side)

    def is_close_enough(self, text: str, side: Side) -> bool:
        """Whether a guess counts although it is wrong after folding. It never does, except in a variant."""
        return False

    # 9. The end

    def _end_round(self, state: State) -> tuple[Event, ...]:
        scores = state.context.scores
        ended = RoundEnded(state.round.number, scores)  # PIX-9.1
        if state.round.number < state.context.rounds:
            return (ended,)
        return ended, GameEnded(seats_with(scores, max(scores)))  # PIX-9.2

    def scores(self, state: State) -> tuple[int, ...]:
        """Each seat's points."""
        return state.context.scores

    def winners(self, state: State) -> tuple[int, ...]:
        """The winning seats, ascending; empty until the end."""
        return state.phase.winners if type(state.phase) is Over else ()

    # 10. Who may act, and how

    def active_seats(self, state: State) -> tuple[int, ...]:
        """The seats that may act now, ascending."""
        match state.phase:
            case Ready():  # PIX-4.2
                idle: tuple[int, ...] = ()
            case Building():  # PIX-5.6
                idle = state.round.finished
            case Guessing():  # PIX-7.1
                idle = state.round.teams[state.phase.team]
            case Dealing() | Over():
                return ()
            case _:
                assert_never(state.phase)
        return tuple([seat for seat in range(state.players) if seat not in idle])

    def legal_actions(self, state: State, seat: int | Host) -> tuple[Action, ...]:
        """What a seat may do now, in the order of PIX-10.1. Pictures and guesses cannot be listed."""
        if seat is HOST:
            return tuple(self._host_actions(state))
        if type(state.phase) is Ready and seat in self.active_seats(state):
            return StartRound(seat, "upper"), StartRound(seat, "lower")
        return ()

    def _host_actions(self, state: State) -> Iterator[Action]:
        deadline = self.deadline(state)
        if deadline is not None and deadline < TIME_LIMIT:  # PIX-2.2, PIX-2.4
            yield Timeout()
        if type(state.phase) is Guessing:
            for guesser, wrong_guess in enumerate(state.phase.guesses):
                if wrong_guess is not None:  # PIX-7.6
                    yield Accept(guesser)

    def action_types(self, state: State, seat: int | Host) -> tuple[str, ...]:
        """The `type` names that a seat may send now, `build` and `guess` included."""
        if isinstance(state.phase, (Building, Guessing)) and seat in self.active_seats(state):
            return (Build.type if type(state.phase) is Building else Guess.type,)
        return super().action_types(state, seat)


def rounds_of(rules: Rules, players: int) -> int:
    """How many rounds are played. By default, two teams play 4, three play 3, and four play 2 (PIX-1.4)."""
    return 6 - players // 2 if rules.rounds is None else rules.rounds


def _check_cards(deck: tuple[Card, ...], rules_version: int) -> None:
    for number, card in enumerate(deck, 1):  # PIX-1.6
        for name, side in (("upper", card.upper), ("lower", card.lower)):
            for text in (side.subject, *side.aliases):
                if reason := why_unguessable(text, rules_version):
                    message = f"Card {number} of the deck, {name} side: {reason}."
                    raise SetupError("unguessable", message, {"card": number, "side": name})


def teams_in(number: int, players: int) -> tuple[tuple[int, ...], ...]:
    """Each team's seats in the round with this number (PIX-3.3)."""
    teams: list[list[int]] = [[] for _ in range(players // 2)]
    for seat in range(players):
        board = (seat - number + 1) % players
        team = min(board, players - 1 - board, len(teams) - 1)
        teams[team].append(seat)
    return tuple(map(tuple, teams))


def tasks_in(number: int, context: Context, side: SideName) -> tuple[Side, ...]:
    """What each team must picture in the round with this number (PIX-4.1, PIX-4.3)."""
    teams = context.players // 2
    cards = context.cards[(number - 1) * teams : number * teams]
    return tuple(card.upper if side == "upper" else card.lower for card in cards)


def magnets(picture: Picture) -> dict[str, int]:
    """How many magnets of each kind a picture uses."""
    squares = "".join(picture)
    return {"black": squares.count("#"), "red": squares.count("R"), "L": sum(map(squares.count, "^>v<"))}


def cost(picture: Picture) -> int:
    """The cost of a picture, which decides when it is shown (PIX-6.3)."""
    used = magnets(picture)
    return used["black"] + 2 * used["L"] + 4 * used["red"]


def team_order(round: Round) -> list[int]:
    """The teams, in the order of their turns (PIX-6.1, PIX-6.2)."""
    teams = list(enumerate(round.teams))
    team_of_three = [team for team, seats in teams if len(seats) == 3]
    by_finishing = [team for seat in round.finished for team, seats in teams if seat in seats]
    by_number = range(len(teams))
    # A team can be in several of these lists. `dict.fromkeys` keeps only its earliest position.
    return list(dict.fromkeys([*team_of_three, *by_finishing, *by_number]))


def picture_order(round: Round, team: int) -> list[int]:
    """The seats whose pictures a team shows, in order."""
    seats = round.teams[team]
    finished = [seat for seat in round.finished if seat in seats]
    drafts = [seat for seat in seats if seat not in finished and round.boards[seat] != EMPTY]  # PIX-6.6
    first = finished[:1] if len(seats) == 3 else []  # PIX-6.4
    rest = [seat for seat in finished + drafts if seat not in first]  # PIX-6.5: a tie keeps this order.
    return first + sorted(rest, key=lambda seat: cost(round.boards[seat]))  # PIX-6.3
