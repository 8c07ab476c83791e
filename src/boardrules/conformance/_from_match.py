"""Turning a match into a case that expects what this library answers."""

from collections.abc import Iterable
from itertools import chain

from ..core import FormatError, Match, parse_field, to_data
from ..core._arguments import names_wrong_arguments
from ..core._codec.files import MAX_LINE_CHARS
from ..core._codec.typed import MAX_ITEMS
from ..core._errors import wrong_type
from ..core._game.frozen import round_from
from ..log import Record
from ..log._log_file import header_of
from ._answers import LibraryAnswers, seats_of
from ._cases import Case, Step, fits_in_a_file, setup_fields


@names_wrong_arguments
def case_from(match: Match, *, id: str, rules: Iterable[str] = (), about: str = "") -> Case:
    """A case with a match's set-up and actions, and with what this library answers after each of them.

    It records what the code does, so check it against the rules. `rules` are the ids of those that it tests.
    Every viewer is checked after every move. If that would not fit in a file of cases, the viewers take
    turns. If one viewer for each move does not fit either, the `FormatError` is `too_large`.

    >>> from boardrules.conformance import run_case
    >>> match = Match.start("paper-safari", 2, seed="demo").play({"type": "flip", "seat": 0, "slot": 2})
    >>> run_case(case_from(match, id="mine/first-flip", rules=["PS-3.1"])).status
    'passed'
    """
    if isinstance(match, Record):
        raise record_error()
    if not isinstance(match, Match):
        raise wrong_type("match", "a Match", match)
    id, about = parse_field("id", id, str), parse_field("about", about, str)
    cited = parse_field("rules", rules if isinstance(rules, str) else list(rules), tuple[str, ...])
    header = setup_fields(header_of(match))
    # If the actions alone fill the case, the set-up gets no step of its own.
    length = len(match.actions) + (len(match.actions) != MAX_ITEMS)
    most_viewers = min(len(seats_of(match)), MAX_ITEMS // length)
    positions = _positions(match, header, most_viewers)[-length:] if most_viewers else []
    for viewers in range(most_viewers, 0, -1):
        steps = tuple(chain.from_iterable(position[:viewers] for position in positions))
        case = Case(id=id, about=about, rules=cited, header=header, steps=steps)
        if fits_in_a_file(case):
            return case
    message = (
        f"This game of {len(match.actions):,} actions is too large for a case. A case has at most "
        f"{MAX_ITEMS:,} steps, and a file of cases at most {MAX_LINE_CHARS:,} bytes. Use fewer actions."
    )
    raise FormatError("too_large", message, {"actions": len(match.actions)})


def _positions(match: Match, header: dict[str, object], viewers: int) -> list[list[Step]]:
    """For the set-up and for each move, a step for each of this many viewers. The first has the action."""
    library, seats = LibraryAnswers(match.game, strict=False), seats_of(match)
    library.start(header)
    positions = []
    for number, action in enumerate([None, *match.actions]):
        # The order changes with each move, so that every viewer is checked even if only the first few are.
        order = [seats[place] for place in round_from(number % len(seats), len(seats))]
        played = library.play(Step(action=to_data(action)))
        positions.append(list(library.ask_each(played, Step(), order[:viewers])))
    return positions


def record_error() -> FormatError:
    message = "This is a record, which has no seed, so its game cannot be played again. Use the game's log."
    return FormatError("not_a_log", message)
