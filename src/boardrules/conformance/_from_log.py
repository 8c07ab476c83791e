"""Running a log as a case.

The log may come from a faulty engine, so only its header and its actions are used. Every expected result
comes from this library.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import PurePath
from typing import Any

import attrs
from attrs import frozen

from ..core import FormatError, Game, Match, SetupError, Source, as_game, quote, read_lines, to_data
from ..core._codec.difference import first_difference
from ..core._codec.json_text import json_document
from ..log._log_file import Lines, check_format, check_not_header, read_header, start_match
from ..log._record_lines import is_record_header
from ._answers import LibraryAnswers, seats_of
from ._blame import likeliest_rule
from ._cases import Case, LogCase, Seat, Step, line_of, setup_fields
from ._compare import shrink
from ._from_match import record_error
from ._runner import CaseRunner, Result

_HEADER_START = re.compile(r'\s*\{\s*"format"\s*:\s*"boardrules(-record)?"')


def is_log_or_record(source: Source) -> bool:
    """Whether a file is meant as a log or a record. A damaged one counts, so that its error fits it."""
    lines = enumerate(read_lines(source), 1)
    with suppress(FormatError):
        for number, line in lines:
            if _HEADER_START.match(line):
                return True
            if line.strip():
                first = json_document(line, number, lines)
                header = first[0] if isinstance(first, list) and first else first
                return isinstance(header, dict) and "game" in header and "cases" not in header
    return False


def read_log_case(
    source: Source, id: str, game: Game | str | None, *, strict: bool, warn: Callable[[str], None]
) -> LogCase:
    """A case with a step for each action in a log. It expects this library's refusals, and nothing else.

    `warn` is called for the first line that breaks the rules, and for a last line that is cut off.
    """
    lines = enumerate(read_lines(source), 1)
    number, header = read_header(lines)
    if is_record_header(header):
        raise record_error()
    try:
        check_format(header)
        found = start_match(header, game).game
    except FormatError as error:
        raise error.at_line(number) from None
    except SetupError as error:
        if error.code in ("unknown_game", "broken_game"):
            raise error.at_line(number) from None
        warn(f"line {number}: The rules refuse the set-up, so a port must refuse it too. {error.message}")
        refusal = LibraryAnswers(as_game(game or header["game"]), strict).start(setup_fields(header))
        return LogCase(id=id, rules=(), header=setup_fields(header), error=refusal, lines=(number,))
    library = LibraryAnswers(found, strict)
    library.start(setup_fields(header))
    steps, numbers = [], []
    is_faulty = False
    for line, action, events in chain([(number, None, header.get("events"))], _actions(lines, warn)):
        step = library.play(Step(action=action))
        if not is_faulty and (fault := _fault(step, events, library.match)):
            is_faulty = True  # Later faults usually follow from the first one.
            warn(f"line {line}: {fault}")
        steps.append(step)
        numbers.append(line)
    return LogCase(id=id, rules=(), header=setup_fields(header), steps=tuple(steps), lines=tuple(numbers))


def _actions(lines: Lines, warn: Callable[[str], None]) -> Iterator[tuple[int, dict[str, Any], object]]:
    """For each line after the header: its number, its action and its recorded events."""
    try:
        for number, line in lines:
            if line.strip():
                yield number, *_split(json_document(line, number, lines), number)
    except FormatError as error:
        # A power cut can leave zeros at the end of a file. Anywhere else, they are damage.
        ends_in_zeros = error.code == "binary" and "last_line" in error.details
        if error.code != "torn" and not ends_in_zeros:
            raise
        warn(f"{error.message} The log is run up to that line.")


def _split(data: object, number: int) -> tuple[dict[str, Any], object]:
    try:
        if not isinstance(data, dict):
            raise FormatError("wrong_type", f"Expected an object, not {quote(data)}.")
        check_not_header(data)
    except FormatError as error:
        raise error.at_line(number) from None
    return {key: value for key, value in data.items() if key not in ("events", "meta")}, data.get("events")


def _fault(step: Step, recorded: object, match: Match) -> str | None:
    """What is wrong with a line of the log, after this library has played it."""
    if step.error:
        cause = f"{step.error.code}, rule {step.error.rule}" if step.error.rule else step.error.code
        return f"This library refuses the action ({cause}), so a port must refuse it too."
    events = match.events if step.action is None else match.moves[-1].events
    if recorded is not None and (difference := first_difference(recorded, to_data(events), ["events"])):
        told = difference.describe("the log has", "the rules give")
        return f"The log's events break the rules, and are not used: {told}"
    return None


@frozen
class LogRunner(CaseRunner):
    """Runs cases as usual. After each step of a log, it compares every viewer's answers with this library's.

    It computes those answers as it goes, so that a log of any length can be run.
    """

    def check(self, case: Case) -> Result:
        if not isinstance(case, LogCase):
            return super().check(case)
        library = LibraryAnswers(self.game, self.strict)
        library.start(case.header)
        viewer: Seat = "host"

        def for_every_viewer(step: Step) -> Iterator[Step]:
            nonlocal viewer
            library.play(step)
            # The host comes first. Nothing is hidden from it, so its events show the cause of a difference.
            for each in library.ask_each(step, step, reversed(seats_of(library.match))):
                viewer = each.seat
                yield each

        result = self.run(case, for_every_viewer)
        if result:
            return result
        if steps := case.steps[: result.step or 1]:
            case = attrs.evolve(case, steps=(*steps[:-1], attrs.evolve(steps[-1], seat=viewer)))
        failure = attrs.evolve(result, case=case)
        return attrs.evolve(failure, case=attrs.evolve(case, rules=likeliest_rule(failure, self)))

    def short_case(self, failure: Result) -> Case:
        """A short, ordinary case that ends with the difference that a log has shown."""
        log, library = failure.case, LibraryAnswers(self.game, self.strict)
        line = line_of(log, failure.step)
        case = Case(
            id=f"{log.game}/{PurePath(log.id).name.partition('.')[0]}-line-{line}",
            about=f"This library and a port differed at line {line} of a log.",
            rules=(),
            header=log.header,
            error=log.error,
            steps=log.steps,
        )
        return shrink(
            attrs.evolve(failure, case=library.answered(case, every_step=False)), library, self
        ).case
