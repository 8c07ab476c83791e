"""A game in progress, with what a host needs: names, history, senders and checked input."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from os import urandom
from typing import Annotated, Any, Generic, Self, cast, overload

import attrs

from .._arguments import names_wrong_arguments
from .._codec.data import to_data
from .._codec.json_text import dump_json
from .._codec.typed import MAX_INTEGER, Form, check_count, parse_field
from .._errors import FormatError, IllegalAction
from .._game.capabilities import Labels, game_and_names_in
from .._game.checks import check_viewer, refuse
from .._game.game import Game, setup_of
from .._game.registry import as_game
from .._game.rejudging import misplaced_event, rejudge
from .._game.snapshot import Snapshot, recalled_events
from .._game.values import (
    HOST,
    A,
    ActionT,
    BaseEvent,
    E,
    EventT,
    Host,
    R,
    RulesT,
    S,
    StateT,
    V,
    ViewT,
    default_names,
)
from .history import (
    CHUNK_SIZE,
    Bookmark,
    ChunkedHistory,
    LazySequence,
    Move,
    freeze_meta,
    redacted,
    thaw_meta,
)

MAX_NAME = 1_000
_BOOKMARK_EVENTS = 16  # A bookmark keeps this many recent events, in case a viewer asks for them again.


class Match(Generic[StateT, ActionT, EventT, ViewT, RulesT]):
    """An immutable match. `Match.start` begins one, and `play` returns the next.

    >>> match = Match.start("paper-safari", ["Ana", "Bo"], seed="demo", deal={"round-1": [7]})
    >>> later = match.play({"type": "flip", "seat": 0, "slot": 0})
    >>> match.active_seats, later.active_seats
    ((0, 1), (1,))
    """

    __slots__ = ("__weakref__", "_bookmarks", "_history", "_meta", "_players", "_state", "_tail")
    _players: tuple[str, ...]
    _meta: str | None
    _history: ChunkedHistory
    _tail: tuple[Move[ActionT, EventT], ...]
    _state: StateT
    _bookmarks: dict[int | None, Bookmark]  # Caches how far each viewer has read. `play` passes it on.

    def __init__(self) -> None:
        raise TypeError("A match is made by Match.start, Match.from_events or read_log.")

    @overload
    @staticmethod
    def start(
        game: Game[S, A, E, V, R],
        players: int | Sequence[str],
        *,
        seed: str | int | None = None,
        rules: R | Mapping[str, Any] | None = None,
        deal: Mapping[str, Sequence[Any]] | None = None,
        meta: object = None,
        rules_version: int | None = None,
    ) -> Match[S, A, E, V, R]: ...
    @overload
    @staticmethod
    def start(
        game: str,
        players: int | Sequence[str],
        *,
        seed: str | int | None = None,
        rules: object = None,
        deal: Mapping[str, Sequence[Any]] | None = None,
        meta: object = None,
        rules_version: int | None = None,
    ) -> Match: ...
    @staticmethod
    def start(
        game: Game | str,
        players: int | Sequence[str],
        *,
        seed: str | int | None = None,
        rules: object = None,
        deal: Mapping[str, Sequence[Any]] | None = None,
        meta: object = None,
        rules_version: int | None = None,
    ) -> Match:
        """Deal a game for these names, or this many players. Without a `seed`, a secret one is drawn.

        A seed that can be guessed gives the deck away. `deal` maps a shuffle's label to its top cards.

        >>> Match.start("labyrinth", 3, rules={"first": 2}).active_seats
        (2,)
        """
        game = as_game(game)
        count, names = parse_players(players)
        if seed is None:
            seed = urandom(16).hex()  # The same as `secrets.token_hex`, without its slow imports.
        history = ChunkedHistory.begin(
            game, game.setup(count, seed=seed, rules=rules, deal=deal, rules_version=rules_version)
        )
        return _assemble(
            names or default_names(count), freeze_meta(meta), history, (), history.checkpoints[0].state
        )

    @overload
    @staticmethod
    def from_events(
        game: Game[S, A, E, V, R],
        events: Iterable[E | Mapping[str, Any]],
        *,
        players: Sequence[str] | None = None,
    ) -> Match[S, A, E, V, R]: ...
    @overload
    @staticmethod
    def from_events(game: str, events: Iterable[Any], *, players: Sequence[str] | None = None) -> Match: ...
    @staticmethod
    @names_wrong_arguments
    def from_events(
        game: Game | str, events: Iterable[Any], *, players: Sequence[str] | None = None
    ) -> Match:
        """The match that has exactly these events, typed or as JSON, judged again from its seed.

        An impossible history raises the `FormatError` `bad_history`. Its `match` has the moves before it.

        >>> match = Match.start("paper-safari", 2).play({"type": "flip", "seat": 0, "slot": 2})
        >>> Match.from_events(match.game, match.events) == match
        True
        """
        game, history, unreadable = as_game(game), [], None
        try:
            for event in events:
                history.append(event if isinstance(event, BaseEvent) else game.parse_event(event))
        except FormatError as error:
            error.details["event"] = len(history) + 1
            unreadable = error.within(f"event {len(history) + 1}")
            if not history:
                raise
        setup = setup_of(game, history)
        start = Match.start(
            game,
            setup.players if players is None else names_for(players, setup.players),
            seed=setup.seed,
            rules=setup.rules,
            deal=setup.deal,
            rules_version=setup.rules_version,
        )
        if (first := start.events[0]) != setup:
            raise misplaced_event(1)
        recorder = None
        try:
            for action, told, _ in rejudge(game, game.first_state(first), history, by_seed=True):
                if recorder:
                    recorder.add(Move(action, tuple(told), None))
                recorder = recorder or Recorder(start)
            if unreadable:
                raise unreadable
        except FormatError as error:
            fault = unreadable if unreadable and error.details["event"] > len(history) else error
            fault.match = recorder.match() if recorder else None
            raise fault from error.__cause__
        return cast(Recorder, recorder).match()

    def play(
        self,
        action: ActionT | Mapping[str, Any],
        *,
        by: int | Host | None = HOST,
        at: int | None = None,
        meta: object = None,
    ) -> Match[StateT, ActionT, EventT, ViewT, RulesT]:
        """The match after an action. `by` is its sender, and `at` is its time on the host's clock.

        >>> match = Match.start("paper-safari", ["Ana", "Bo"], seed="demo", deal={"round-1": [7]})
        >>> match.play({"type": "flip", "seat": 0, "slot": 0}, by=0).moves[-1].events
        (Flipped(seat=0, slot=0, card=7),)
        """
        frozen_meta = None if meta is None else freeze_meta(meta)
        typed, events = self._judge(action, by, at)
        return with_move(self, typed, events, frozen_meta)

    def check(
        self, action: ActionT | Mapping[str, Any], *, by: int | Host | None = HOST, at: int | None = None
    ) -> IllegalAction | None:
        """`None` if `play` would accept the action, else the refusal that it would raise.

        >>> match = Match.start("paper-safari", ["Ana", "Bo"], seed="demo", deal={"round-1": [7]})
        >>> print(match.check({"type": "flip", "seat": 0, "slot": 0}, by=1))
        Bo cannot act for Ana.
        """
        try:
            self._judge(action, by, at)
        except IllegalAction as refusal:
            return refusal.with_traceback(None)
        return None

    def _judge(
        self, sent: object, by: int | Host | None, at: int | None
    ) -> tuple[ActionT, tuple[EventT, ...]]:
        game = self._history.game
        action = game.parse_action(sent)
        if hasattr(action, "at") and (at is not None or by is not HOST):  # CORE-5.2
            action = attrs.evolve(action, at=parse_field("at", at, int | None))
        try:
            if by is not HOST:
                _check_sender(by, getattr(action, "seat", None))
            return action, game.decide(self._state, action)
        except IllegalAction as refusal:
            raise refusal.with_names(self._players) from None

    def after(self, n: int) -> Match[StateT, ActionT, EventT, ViewT, RulesT]:
        """The match as it was after `n` actions. It keeps the seed.

        >>> match = Match.start("paper-safari", ["Ana", "Bo"], seed="demo", deal={"round-1": [7]})
        >>> match.play({"type": "flip", "seat": 0, "slot": 0}).after(0) == match
        True
        """
        return _assemble(
            self._players, self._meta, *self._history.rewind(self._tail, check_count("n", n, self._length))
        )

    def view(self, seat: int | None) -> ViewT:
        """What a seat may know now. `None` is a spectator.

        >>> match = Match.start("paper-safari", ["Ana", "Bo"], seed="demo", deal={"round-1": [7]})
        >>> match.play({"type": "flip", "seat": 0, "slot": 0}).view(1).grids[0]
        (7, None, None, None, None, None)
        """
        game: Game[StateT, ActionT, EventT, ViewT, RulesT] = self._history.game
        is_plain = type(seat) is int and 0 <= seat < len(self._players)
        return game.view(self._state, seat if is_plain else self._viewer(seat))

    def events_for(self, seat: int | None, since: int = 0) -> tuple[EventT, ...]:
        """The events that a seat has seen, leaving out the first `since` of them.

        >>> match = Match.start("paper-safari", ["Ana", "Bo"], seed="demo", deal={"round-1": [7]})
        >>> setup, dealt = match.events_for(0)
        >>> setup.seed, dealt.deck, dealt.deck_size
        (None, None, 35)
        """
        viewer = seat if type(seat) is int and 0 <= seat < len(self._players) else self._viewer(seat)
        if type(since) is not int or not 0 <= since <= MAX_INTEGER:
            since = check_count("since", since)
        history, tail, bookmark = self._history, self._tail, self._bookmarks.get(viewer)
        closed = len(history.chunks) * CHUNK_SIZE
        if bookmark is None or since < bookmark[1] or bookmark[0] < closed - CHUNK_SIZE:
            bookmark = history.bookmark(viewer, since)
        read, skipped, seen = bookmark
        events, game = [*seen], history.game
        for move in tail[read - closed :] if read >= closed else history.moves(tail, read):
            for event in move.events:
                if (event := game.redact(event, viewer)) is not None:
                    events.append(event)
        answer = tuple(events[since - skipped :])
        kept = answer[-_BOOKMARK_EVENTS:]
        self._bookmarks[viewer] = closed + len(tail), skipped + len(events) - len(kept), kept
        return answer

    def legal_actions(self, seat: int | Host | None) -> Sequence[ActionT]:
        """The actions that a seat may send now. `HOST` lists those that have no seat.

        >>> Match.start("motley-west", 3).legal_actions(0)
        (Flip(seat=0),)
        """
        actor = seat if seat is HOST else self._viewer(seat)
        return () if actor is None else self.game.legal_actions(self._state, actor)

    def action_types(self, seat: int | Host | None) -> tuple[str, ...]:
        """The `type` names that a seat may send now, the open-ended ones included."""
        actor = seat if seat is HOST else self._viewer(seat)
        return () if actor is None else self.game.action_types(self._state, actor)

    def svg(self, seat: int | None, *, language: str = "en") -> str | None:
        """The table as a seat, or a spectator, sees it, or `None` if the game does not draw.

        A part that the seat can tap now has `data-action`: a JSON object with those fields of the action
        that the part stands for.

        >>> match = Match.start("labyrinth", ["Ana", "Bo"], seed=1)
        >>> ["data-action" in match.svg(seat) for seat in (0, 1)]
        [True, False]
        """
        view = self.view(seat)
        game, names = game_and_names_in(self.game, self._players, language)
        latest = self.moves[-1].events if self._length else self._history.opening
        seen = list(redacted(cast(Game, game), latest, seat))
        earlier = (self.moves[index].events for index in reversed(range(self._length - 1)))
        recalled = recalled_events(game, earlier, seat)
        return Snapshot(view, names, seen, language, recalled=recalled).svg(game)

    def label(self, action: ActionT | Mapping[str, Any], *, language: str = "en") -> str:
        """A few words for an action's button. It reveals no secret, and does not judge the action.

        >>> match = Match.start("paper-safari", ["Ana", "Bo"], seed=1)
        >>> match.label({"type": "draw", "seat": 0, "source": "discard"})
        'Take the discard'
        """
        game, names = game_and_names_in(self.game, self._players, language)
        typed = game.parse_action(action)
        if isinstance(game, Labels):
            return game.label_action(typed, self.view(None), names)
        fields = to_data(typed)
        words = [fields.pop("type").replace("_", " ").capitalize()]
        words += [
            each if isinstance(each, str) else dump_json(each)
            for key, each in fields.items()
            if key != "seat"
        ]
        return " ".join(words).strip()

    def _viewer(self, seat: int | None) -> int | None:
        return check_viewer(seat, len(self._players))

    @property
    def game(self) -> Game[StateT, ActionT, EventT, ViewT, RulesT]:
        """The game that is being played."""
        return self._history.game

    @property
    def players(self) -> tuple[str, ...]:
        """The names, by seat."""
        return self._players

    @property
    def active_seats(self) -> tuple[int, ...]:
        """The seats that may send something now, ascending."""
        return self._history.game.active_seats(self._state)

    @property
    def deadline(self) -> int | None:
        """When the host must next send `timeout`, or `None`."""
        return self.game.deadline(self._state)

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self._history.game.is_over(self._state)

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's score."""
        return self.game.scores(self._state)

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seats, ascending; empty until the end."""
        return self.game.winners(self._state)

    @property
    def state(self) -> StateT:
        """The whole state. For the host only."""
        return self._state

    @property
    def rules(self) -> RulesT:
        """Every option, a custom deck included. For the host only."""
        return cast(RulesT, self._history.opening[0].rules)

    @property
    def meta(self) -> Any:
        """A fresh copy of the `meta` given at the start. For the host only."""
        return thaw_meta(self._meta)

    @property
    def moves(self) -> LazySequence[Move[ActionT, EventT]]:
        """Each accepted action with its events and its `meta`. For the host only."""
        return LazySequence(self._length, lambda since: self._history.moves(self._tail, since))

    @property
    def actions(self) -> LazySequence[ActionT]:
        """The accepted actions. For the host only."""
        return LazySequence(
            self._length, lambda since: (move.action for move in self._history.moves(self._tail, since))
        )

    @property
    def events(self) -> LazySequence[EventT]:
        """The whole history, from the set-up on. For the host only."""
        length = self._history.count(HOST) + sum(len(move.events) for move in self._tail)
        return LazySequence(length, lambda since: self._history.events(self._tail, since))

    @property
    def _length(self) -> int:
        return len(self._history.chunks) * CHUNK_SIZE + len(self._tail)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Match):
            return NotImplemented
        mine, theirs = (
            (each._players, each.meta, each._history.opening, each.moves) for each in (self, other)
        )
        return mine == theirs

    def __hash__(self) -> int:
        return hash((self._players, self._length, self._state))

    def __repr__(self) -> str:
        actions = "1 action" if self._length == 1 else f"{self._length} actions"
        progress = f"{actions}, over" if self.is_over else actions
        return f"<Match of {self.game.name} between {list(self._players)}, {progress}>"

    def _repr_svg_(self) -> str | None:
        return self.svg(None)

    def __reduce__(self) -> tuple[Any, ...]:
        return _assemble, (self._players, self._meta, self._history, self._tail, self._state)

    def __deepcopy__(self, memo: object) -> Self:
        return self


class Recorder:
    """Appends moves that are already judged to a match, without building a new `Match` for each move."""

    __slots__ = ("_evolve", "_history", "_start", "_tail", "state")

    def __init__(self, start: Match) -> None:
        self._start, self._evolve = start, start._history.game.evolve
        self._history, self._tail, self.state = start._history, list(start._tail), start._state

    def add(self, move: Move) -> None:
        for event in move.events:
            self.state = self._evolve(self.state, event)
        self._tail.append(move)
        if len(self._tail) == CHUNK_SIZE:
            self._history, self._tail = self._history.with_chunk(tuple(self._tail), self.state), []

    def match(self) -> Match:
        return _assemble(
            self._start._players, self._start._meta, self._history, tuple(self._tail), self.state
        )


def with_move(match: Match, action: Any, events: tuple[Any, ...], meta: str | None = None) -> Match:
    """The match after a typed action, for a caller who has its `events` from `decide`."""
    history, tail, state = match._history, match._tail + (Move(action, events, meta),), match._state
    for event in events:
        state = history.game.evolve(state, event)
    if len(tail) == CHUNK_SIZE:
        history, tail = history.with_chunk(tail, state), ()
    return _assemble(match._players, match._meta, history, tail, state, match._bookmarks)


def new_events(match: Match, seat: int, moves_read: int | None) -> tuple[tuple[Any, ...], int]:
    """A seat's events after the first `moves_read` moves, and the `moves_read` to pass next time.

    `None` gives all of them, from the set-up on. This is several times as fast as `events_for`, because
    the caller keeps the position, and counts it in moves.
    """
    history, tail = match._history, match._tail
    closed, redact, seen = len(history.chunks) * CHUNK_SIZE, history.game.redact, []
    if moves_read is None:
        moves_read, seen = closed, [*redacted(history.game, history.opening, seat)]
        if closed:
            seen += history.seen_in_chunks(seat)
    moves: Iterable[Move]
    if moves_read >= closed:
        moves = tail[moves_read - closed :]
    else:
        moves = history.moves(tail, moves_read)
        history.count(seat)  # Count each chunk as it fills, so that `events_for` can skip it later.
    for move in moves:
        for event in move.events:
            if (event := redact(event, seat)) is not None:
                seen.append(event)
    return tuple(seen), closed + len(tail)


def _assemble(
    players: tuple[str, ...],
    meta: str | None,
    history: ChunkedHistory,
    tail: tuple[Move, ...],
    state: Any,
    bookmarks: dict[int | None, Bookmark] | None = None,
) -> Match:
    match = object.__new__(Match)
    match._players, match._meta, match._history, match._tail, match._state = (
        players,
        meta,
        history,
        tail,
        state,
    )
    match._bookmarks = bookmarks.copy() if bookmarks else {}
    return match


def _check_sender(by: int | None, seat: int | None) -> None:
    if by is None:
        raise refuse("spectator", "CORE-3.1")
    by = parse_field("by", by, int)
    if seat is None:
        raise refuse("host_only", "CORE-3.1")
    if seat != by:
        raise refuse("wrong_sender", "CORE-3.1", by=by, seat=seat)


def parse_players(players: object) -> tuple[int, tuple[str, ...] | None]:
    """How many play, and their names if those were given."""
    seats = parse_field("players", players, int | tuple[_Name, ...])
    return (seats, None) if isinstance(seats, int) else (len(seats), seats)


def names_for(players: object, count: int) -> tuple[str, ...]:
    """The names for a history of this many players."""
    given, names = parse_players(players)
    if given != count:
        raise FormatError(
            "wrong_length", f"players: Expected {count} names, not {given}.", {"path": ["players"]}
        )
    return names or default_names(count)


def _check_name(name: str) -> None:
    if len(name) > MAX_NAME:
        raise FormatError("too_large", f"A name has at most {MAX_NAME:,} characters.", {"limit": MAX_NAME})


_Name = Annotated[str, Form(_check_name)]
