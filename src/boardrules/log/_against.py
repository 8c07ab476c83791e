"""Checking a record against a log. What the record states is checked, and what it leaves out is not."""

from collections import Counter, deque
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, cast

import attrs

from ..core import (
    BoardRulesError,
    Entry,
    Follower,
    FormatError,
    Game,
    KeepsRecords,
    Match,
    ReplayError,
    Source,
    default_names,
    dump_json,
    impossible,
    read_lines,
    to_data,
)
from ..core._codec.difference import Difference, first_difference
from ..core._hidden.checker import stated_fields
from ..core._language import name_key
from ..core._match.history import redacted
from ._log_file import read_header
from ._record import Record, checked_record
from ._record_lines import parse_entries, parse_header


class StatedRecord:
    """What a record's file states. A `Record` cannot tell that, because it fills in whatever is left out."""

    def __init__(self, path: Source, game: Game | None) -> None:
        lines = enumerate(read_lines(path), 1)
        line, self._header_data = read_header(lines)
        self.header = header = parse_header(line, self._header_data, game)
        self._entries: list[Entry] = []
        self.fault: BoardRulesError | None = None
        """Why the record is invalid by itself. It may still be true, if the game had other options."""
        self._is_read_to_end = False
        entries = self._keep(parse_entries(header, lines))
        try:
            checked_record(header.game, header.setup, header.seat, header.names, entries, line)
        except BoardRulesError as error:
            self.fault = error
            if error.code not in ("unsupported", "player_count", "out_of_range"):  # No option explains these.
                with suppress(FormatError):
                    deque(entries, maxlen=0)
            if not self._is_read_to_end:
                raise

    def _keep(self, entries: Iterator[Entry]) -> Iterator[Entry]:
        for entry in entries:
            self._entries.append(attrs.evolve(entry))  # A copy, because a follower may change the entry.
            yield entry
        self._is_read_to_end = True

    def check_against(self, match: Match) -> Record:
        """The record, completed from the match. It is a `ReplayError` if the viewer saw something else."""
        header, game = self.header, self.header.game
        setup = attrs.evolve(match.events[0], seed=None, deal=None)
        logged = {"game": match.game.name, "rules_version": setup.rules_version, "players": setup.players}
        stated = {
            name: getattr(header.setup, name) for name in logged if self._header_data.get(name) is not None
        }
        if difference := first_difference(stated, logged, ["set-up"]):
            raise _not_the_same(difference)
        follower = cast(KeepsRecords, game).follower(header.seat)
        follower.player_names = match.players
        self._check_options(follower, setup)
        self._check_names(match.players)
        entries = list(self._completed(follower, match))
        # This checks that the record leaves out no line that it needs, such as the line of an action.
        return checked_record(game, setup, header.seat, match.players, entries)

    def _check_options(self, follower: Follower[Any, Any], setup: Any) -> None:
        given: Mapping[str, Any] = self._header_data.get("rules") or {}
        values = {name: getattr(self.header.setup.rules, name) for name in given}
        public = cast(Any, self.header.game.redact(setup, None)).rules
        stated = {
            name: value
            for name, value in values.items()
            # A null states something only if it is a value of the option, as in "no turn limit".
            if given[name] is not None or value is None
            # These state nothing: an empty deck, and a secret option in the form that the seats saw.
            if (name, value) != ("deck", ()) and value != getattr(public, name)
        }
        claimed = attrs.evolve(setup, rules=attrs.evolve(setup.rules, **stated))
        mine, theirs = (to_data(follower.standard_form(each).rules) for each in (claimed, setup))
        for name in sorted(stated, key=lambda name: name == "deck"):  # Another option may change the deck.
            path = ["set-up", "rules", name]
            if name == "deck" and isinstance(mine[name], list) and isinstance(theirs[name], list):
                _check_same_cards(mine[name], theirs[name], path)
            elif difference := first_difference(mine[name], theirs[name], path, exact=True):
                raise _not_the_same(difference)

    def _check_names(self, logged: tuple[str, ...]) -> None:
        names = self.header.names
        if names is None or names == default_names(len(names)):  # Default names stand for unknown ones.
            return
        for number, (mine, theirs) in enumerate(zip(names, logged, strict=True), 1):
            if name_key(mine) != name_key(theirs):
                raise _not_the_same(Difference(["players", number], mine, theirs))

    def _completed(self, follower: Follower[Any, Any], match: Match) -> Iterator[Entry]:
        """For each line, the logged event that it stands for, if the two agree."""
        moves = enumerate(_seen_moves(match, self.header.seat))
        (number, events), done = next(moves), 1
        for entry in self._entries:
            kind = type(entry.event)
            if kind not in map(type, events[done:]):  # The record leaves out the rest of this move.
                (number, events), done = next(moves, (number + 1, ())), 0
            done = next((index for index in range(done, len(events)) if type(events[index]) is kind), 0)
            event = events[done] if events else None
            done += 1
            path = [f"move {number}", done]
            if event is None:
                raise _diverged(
                    f"its line {entry.line} is move {number}, but the log ends before that.", path
                )
            stated = stated_fields(attrs.evolve(entry, event=follower.standard_form(entry.event)))
            if difference := first_difference(stated, to_data(event)):
                place = follower.place_of(entry, difference.path)
                values = difference.values("The record has", "the log has")
                told = f"its line {entry.line} differs from move {number}. {place}: {values}."
                raise _diverged(told, [*path, *difference.path])
            yield Entry(event, (), entry.line)


def _seen_moves(match: Match, seat: int | None) -> Iterator[tuple[Any, ...]]:
    """The viewer's events of the set-up, and then of each move."""
    for events in (match.after(0).events, *(move.events for move in match.moves)):
        yield redacted(match.game, events, seat)


def _check_same_cards(mine: list[Any], theirs: list[Any], path: list[Any]) -> None:
    """Compare two decks. They are shuffled before anybody sees them, so their order does not matter."""
    in_record, in_log = Counter(map(dump_json, mine)), Counter(map(dump_json, theirs))
    for card in (in_record - in_log) | (in_log - in_record):
        shown = card if len(card) <= 120 else f"{card[:117]}..."
        copies = f"the record has {in_record[card]} but the log has {in_log[card]}"
        told = f"the decks differ. Of the card {shown}, {copies}."
        raise _diverged(told, path)


def _not_the_same(difference: Difference) -> ReplayError:
    return _diverged(difference.describe("the record has", "the log has"), difference.path)


def _diverged(told: str, path: list[Any]) -> ReplayError:
    return impossible("CORE-6.2", f"This is not the game in the record: {told}", "diverged", path=path)
