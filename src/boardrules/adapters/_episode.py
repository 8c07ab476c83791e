"""A match played one action id at a time, races included. Both adapters are thin covers for this."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any, Self

import attrs
from attrs import evolve, frozen

from ..core import (
    BoardRulesError,
    Draws,
    Encodes,
    FormatError,
    Game,
    Match,
    SamplesActions,
    SamplesHistories,
    SetupError,
    as_game,
    check_range,
    dump_json,
    game_over,
    parse_field,
    quote,
    replaced,
    to_data,
)
from ..render import plain

MAX_STEPS = 2_000
_HIGHEST_CAP = 1_000_000  # OpenSpiel keeps the length of a game, waits included, in 32 bits.


class Table:
    """A game, checked and numbered for one player count and one set of options."""

    def __init__(self, game: Game | str, players: int, rules: object, max_steps: int) -> None:
        self.game = game = as_game(game)
        if isinstance(game, SamplesActions):
            raise unsupported(game, "has open-ended actions, which cannot be given fixed ids")
        if not isinstance(game, Encodes):
            raise unsupported(game, "has no encoder, and so no action ids or observations")
        self.players, self.max_steps = whole("players", players), whole("max_steps", max_steps)
        check_range("max_steps", self.max_steps, 1, _HIGHEST_CAP)
        self._setup = self.game.setup(self.players, seed="", rules=rules)[0]
        self.rules = self._setup.rules
        self.names = tuple(f"player_{seat}" for seat in range(self.players))
        self.encoder = game.encoder(self.players, self.rules)
        # The last id, with None for its action, is to wait.
        self.actions = tuple((*self.encoder.actions(seat), None) for seat in range(self.players))
        self.wait = len(self.actions[0]) - 1
        self.ids = {action: index for actions in self.actions for index, action in enumerate(actions)}

    def deal(self, seed: str | int) -> Match:
        return Match.start(self.game, self.names, seed=seed, rules=self.rules)

    def check_id(self, action: object) -> int:
        """An action id as an `int`, if it is one of this table's."""
        index = whole("action", action)
        if not 0 <= index <= self.wait:
            message = f"action: Expected an id from 0 to {self.wait}, not {index}."
            raise FormatError("out_of_range", message, {"path": ["action"]})
        return index

    def check_match(self, match: object) -> Match:
        """A match from elsewhere, if it can go on here. Its secrets, such as a deck, may differ."""
        if not isinstance(match, Match):
            raise FormatError(
                "wrong_type", f"match: Expected a Match, not {quote(match)}.", {"path": ["match"]}
            )
        game: Any = self.game
        if match.game.name == game.name and match.events_for(None)[0] == game.redact(self._setup, None):
            needed = game.encoder(self.players, match.rules)
            if needed.size <= self.encoder.size and all(each in self.ids for each in needed.actions(0)):
                return match
        message = (
            f"The match must be of {game.title}, for {self.players} players, with the adapter's options."
        )
        raise SetupError("wrong_match", message, {"game": game.name, "players": self.players})

    def __reduce__(self) -> tuple[Any, ...]:
        return Table, (self.game, self.players, self.rules, self.max_steps)


def whole(name: str, value: Any) -> int:
    """A whole number, which may be NumPy's."""
    if not isinstance(value, bool):
        with suppress(TypeError):  # parse_field words the error.
            value = operator.index(value)
    return int(parse_field(name, value, int))


def unsupported(game: Game, reason: str) -> SetupError:
    return SetupError("unsupported", f"{game.title} {reason}.", {"game": game.name})


@frozen(eq=False, repr=False)
class Episode:
    """An immutable match, with the question that is going round the table.

    Each seat that may act is asked in turn, and the match stays as it is until all have answered. So no
    answer can show in what a later seat sees. Lots then put the seats that did not wait in order.
    """

    table: Table
    match: Match
    seen: tuple[tuple[Any, ...], ...]
    """Each seat's events."""
    recalled: tuple[tuple[tuple[int, int], ...], ...]
    """Each seat's own answers: how many events it had seen, and the id. No event tells of a wait."""
    asked: tuple[int, ...]
    """The seats to which the question goes. Empty at the end."""
    may_wait: bool
    answers: tuple[int, ...] = ()
    order: tuple[int, ...] = ()
    """The seats whose lots have been drawn."""

    @classmethod
    def begin(cls, table: Table, match: Match) -> Episode:
        seen = tuple(match.events_for(seat) for seat in range(table.players))
        return cls(table, match, seen, ((),) * table.players, *_question(table, match))

    @property
    def is_done(self) -> bool:
        """Whether the game is over, or was cut short."""
        return not self.asked

    @property
    def seat(self) -> int | None:
        """The seat to answer. `None` when a lot is due, and at the end."""
        return self.asked[len(self.answers)] if len(self.answers) < len(self.asked) else None

    @property
    def lots(self) -> list[int]:
        """When a lot is due, the seats that it may fall on."""
        return [] if self.seat is not None else [seat for seat in self._movers() if seat not in self.order]

    def legal_ids(self, seat: int) -> list[int]:
        """The answers open to a seat now, ascending."""
        return self._choices(seat) if seat == self.seat else []

    def answer(self, action: object) -> Episode:
        """The episode after the seat that is asked gives this id."""
        seat = self.seat
        if seat is None:
            raise game_over()
        index = self.table.check_id(action)
        if index not in self._choices(seat):
            raise self._refusal(seat, index)
        recalled = replaced(self.recalled, seat, (*self.recalled[seat], (len(self.seen[seat]), index)))
        return evolve(self, recalled=recalled, answers=(*self.answers, index))._settle()

    def draw_lot(self, seat: int) -> Episode:
        """The episode after the next place in the race falls to this seat, one of `lots`."""
        return evolve(self, order=(*self.order, seat))._settle()

    def rewards(self) -> list[float]:
        """The winners share 1 and the others share -1. Until the end, or if nobody loses, all get 0."""
        winners, players = self.match.winners, self.table.players
        if len(winners) in (0, players):
            return [0.0] * players
        return [
            1 / len(winners) if seat in winners else -1 / (players - len(winners)) for seat in range(players)
        ]

    def observe(self, seat: int) -> list[float]:
        return self.table.encoder.observe(self.match.view(seat), self.seen[seat])

    def recall(self, seat: int) -> str:
        """All that a seat has seen and done, as JSON."""
        return dump_json({"seat": seat, "events": to_data(self.seen[seat]), "answers": self.recalled[seat]})

    def draw(self) -> str:
        """The table as a spectator sees it."""
        game, view = self.table.game, self.match.view(None)
        return (
            plain(game.draw_text(view, self.match.players))
            if isinstance(game, Draws)
            else dump_json(to_data(view))
        )

    def resample(self, seat: int, rng: Random) -> Episode:
        """An episode that the seat cannot tell from this one, made only from what it knows."""
        game = self.table.game
        if not isinstance(game, SamplesHistories):
            raise unsupported(game, "cannot sample hidden cards")
        match = _match_of(self.table, game.sample_history(self.seen[seat], seat, rng))
        blank = evolve(Episode.begin(self.table, match), asked=self.asked, may_wait=self.may_wait)
        while True:  # What the others have answered is as hidden as their cards.
            answers, recalled = [], replaced(blank.recalled, seat, self.recalled[seat])
            for other, index in zip(self.asked, self.answers, strict=False):
                if other != seat:
                    index = rng.choice(blank._choices(other))
                    recalled = replaced(recalled, other, ((len(blank.seen[other]), index),))
                answers.append(index)
            sample = evolve(blank, recalled=recalled, answers=tuple(answers))
            if not self.lots or len(sample.lots) > 1:
                return sample

    def _choices(self, seat: int) -> list[int]:
        table = self.table
        ids = sorted([table.ids[action] for action in table.game.legal_actions(self.match.state, seat)])
        return [*ids, table.wait] if self.may_wait else ids

    def _movers(self) -> dict[int, Any]:
        """The action of each seat that has answered with one."""
        table, answers = self.table, zip(self.asked, self.answers, strict=False)
        return {seat: table.actions[seat][index] for seat, index in answers if index != table.wait}

    def _settle(self) -> Episode:
        """Play the answers, if all are in and their order is known."""
        lots = self.lots
        if self.seat is not None or len(lots) > 1:
            return self
        movers = self._movers()
        if not movers:
            return evolve(self, asked=self._obliged(), may_wait=False, answers=())
        table, before = self.table, self.match
        first, *others = (*self.order, *lots)
        match = before.play(movers[first])
        for seat in others:
            action = _at_moment(movers[seat], before.view(seat))
            if len(match.actions) < table.max_steps and match.check(action) is None:
                match = match.play(action)
        events = [event for move in match.moves[len(before.actions) :] for event in move.events]
        seen = tuple(
            old + tuple([each for event in events if (each := table.game.redact(event, seat)) is not None])
            for seat, old in enumerate(self.seen)
        )
        return Episode(table, match, seen, self.recalled, *_question(table, match))

    def _obliged(self) -> tuple[int, ...]:
        """Who must act once all have waited.

        A seat with an action that does not race is holding the game up. Were the others obliged too, it could
        wait in order to force them into a race that they would be penalised for.
        """
        match = self.match
        owing = tuple(
            seat
            for seat in self.asked
            if any(not _moment(action, match.view(seat)) for action in match.legal_actions(seat))
        )
        return owing or self.asked

    def _refusal(self, seat: int, index: int) -> BoardRulesError:
        action, legal = self.table.actions[seat][index], self._choices(seat)
        error: BoardRulesError | None = None if action is None else self.match.check(action)
        if error is None:  # The rules accept some actions that they do not list, and know nothing of waiting.
            what = "wait" if action is None else f"play {action}"
            message = f"{self.match.players[seat]} may not {what} now. The legal ids are {legal}."
            error = BoardRulesError("masked_action", message, {"seat": seat, "action": index, "legal": legal})
        return error.within(f"action {index}")

    def __deepcopy__(self, memo: object) -> Self:
        return self


def _question(table: Table, match: Match) -> tuple[tuple[int, ...], bool]:
    """Who is asked next, and whether they may wait. Only played actions count, so no wait nears the cap."""
    seats = match.active_seats if len(match.actions) < table.max_steps else ()
    return seats, len(seats) > 1


def _moment(action: Any, view: Any) -> dict[str, Any]:
    """A racing action may name the moment that its sender saw, in an optional field that the view has too."""
    optional = (field.name for field in attrs.fields(type(action)) if field.default is None)
    return {name: getattr(view, name) for name in optional if hasattr(view, name)}


def _at_moment(action: Any, view: Any) -> Any:
    return evolve(action, **_moment(action, view))


def _match_of(table: Table, history: Sequence[Any]) -> Match:
    """The match that has these events. Each move is found by trying those that were legal."""
    setup = history[0]
    match = Match.start(table.game, table.names, seed=setup.seed, rules=setup.rules, deal=setup.deal)
    done = len(match.events)
    while done < len(history):
        for action, events in _moves(match):
            if events and events == tuple(history[done : done + len(events)]):
                match, done = match.play(action), done + len(events)
                break
        else:
            raise unsupported(table.game, f"sampled a history whose event {done + 1} no legal action causes")
    return match


def _moves(match: Match) -> Iterator[tuple[Any, tuple[Any, ...]]]:
    game, state = match.game, match.state
    for seat in game.active_seats(state):
        for action in game.legal_actions(state, seat):
            try:
                yield action, game.decide(state, action)
            except SetupError:  # It would reshuffle other cards than the history's deal has stacked.
                continue
