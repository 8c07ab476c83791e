"""The classes of conformance cases, and reading and writing their files."""

import io
import os
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal, TypeAlias

import attrs
from attrs import frozen

from ..core import (
    Form,
    FormatError,
    Game,
    HasSpecs,
    Source,
    as_game,
    dump_json,
    game_names,
    get_game,
    parse_data,
    parse_field,
    parse_json,
    quote,
    read_text,
    to_data,
)
from ..core._arguments import names_wrong_arguments
from ..core._game.game import check_version
from ..log._saving import write_output
from ._rules import CORE, specs_of

FORMAT = "boardrules-cases"
VERSION = 1

Seat: TypeAlias = int | Literal["host", "spectator"]
Kind: TypeAlias = Literal["play", "setup", "form", "sender"]
KINDS: tuple[Kind, ...] = ("play", "setup", "form", "sender")


def _check_object(value: object) -> None:
    if not isinstance(value, dict):
        raise FormatError("wrong_type", f"Expected an object, not {quote(value)}.")


def _check_header(header: dict[str, Any]) -> None:
    for key in ("game", "players", "seed"):
        if key not in header:
            raise FormatError("missing_field", f'The field "{key}" is missing.', {"field": key})
    if not isinstance(header["game"], str):
        raise FormatError("wrong_type", f"Expected text, not {quote(header['game'])}.", {"path": ["game"]})


_OBJECT = Form(_check_object, {"type": "object"})
_Object: TypeAlias = Annotated[Any, _OBJECT]
_Header: TypeAlias = Annotated[Any, _OBJECT, Form(_check_header, {"required": ["game", "players", "seed"]})]


@frozen(kw_only=True)
class ExpectedError:
    """How a set-up or an action must be refused."""

    code: str
    type: Literal["illegal_action", "format_error", "setup_error"] = "illegal_action"
    rule: str | None = None
    details: _Object | None = None


def kind_of(error: ExpectedError | None, by: Seat = "host") -> Kind:
    """The kind of a step or a set-up, given the error that it expects and its sender."""
    if by != "host":
        return "sender"
    if error is None or error.type == "illegal_action":
        return "play"
    return "form" if error.type == "format_error" else "setup"


@frozen(kw_only=True)
class Step:
    """An optional action, and what must be true after it. A field that is left out is not checked."""

    action: Any = None
    by: Seat = "host"
    at: int | None = None
    error: ExpectedError | None = None
    """How the action must be refused. Without this field, the action must be accepted."""
    over: bool | None = None
    scores: tuple[int, ...] | None = None
    winners: tuple[int, ...] | None = None
    active: tuple[int, ...] | None = None
    seat: Seat = "spectator"
    """The viewer for whom `view`, `events`, `legal` and `types` are checked."""
    view: _Object | None = None
    """Fields that the view must have."""
    events: tuple[_Object, ...] | None = None
    """The events of the last accepted action (or of the set-up), with the fields that each must have."""
    legal: tuple[_Object, ...] | None = None
    types: tuple[str, ...] | None = None

    def __attrs_post_init__(self) -> None:
        if self.error is not None and self.action is None:
            raise FormatError("missing_field", 'An "error" needs an "action".', {"field": "action"})
        if self.view is not None and self.seat == "host":
            raise FormatError("wrong_type", "The host has no view.", {"path": ["seat"]})


@frozen(kw_only=True)
class Twin:
    """A second match that differs from the case's only in what is hidden from the last step's `seat`."""

    header: _Header
    actions: tuple[_Object, ...] = ()


@frozen(kw_only=True, repr=False)
class Case:
    """One conformance case."""

    id: str
    about: str = ""
    rules: tuple[str, ...]
    """The ids of the rules that it tests."""
    header: _Header
    """As in a log, but `format` and `version` may be left out."""
    error: ExpectedError | None = None
    """How the set-up must be refused. Without this field, the set-up must be accepted."""
    steps: tuple[Step, ...] = ()
    twin: Twin | None = None
    """A match that must look the same to the last step's seat, even in the port's extra fields."""

    def __attrs_post_init__(self) -> None:
        if (self.error is None) == (not self.steps):
            message = 'A case has either "steps", or an "error" for its set-up.'
            raise FormatError("missing_field", message, {"field": "steps"})
        if self.twin is not None and (not self.steps or self.steps[-1].seat == "host"):
            message = 'A "twin" needs a last step that names a seat or the spectator.'
            raise FormatError("missing_field", message, {"field": "steps"})

    @property
    def game(self) -> str:
        """The name of the game that it plays."""
        return str(self.header["game"])

    @property
    def kind(self) -> Kind:
        """The kind of case: `sender`, `form`, `setup` or `play`, whichever applies first.

        A `sender` case has a step that is not sent by the host. A `form` case expects a format error, and a
        `setup` case expects a set-up error. Every other case is `play`.
        """
        found = {kind_of(self.error), *(kind_of(step.error, step.by) for step in self.steps)}
        return max(found, key=KINDS.index)

    @property
    def rules_version(self) -> int:
        """The rules version that a port needs for this case, or 1 if the version must be refused."""
        version = self.header.get("rules_version")
        is_refused = self.error is not None and self.error.code in ("newer_version", "huge_number")
        return version if type(version) is int and version > 1 and not is_refused else 1

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"<Case {self.id}>"

    def __str__(self) -> str:
        return self.id


@frozen(kw_only=True, repr=False, eq=False)
class LogCase(Case):
    """A case that was read from a log. Its first step is the set-up, and each later one is an action."""

    lines: tuple[int, ...]
    """The number of each step's line in the log."""


def line_of(case: Case, step: int | None) -> int | None:
    """The line from which a step comes, if the case was read from a log. Step 0 is the set-up."""
    return case.lines[max(step - 1, 0)] if isinstance(case, LogCase) and step is not None else None


def setup_fields(header: dict[str, Any]) -> dict[str, Any]:
    """The fields of a log's header that decide the game. In particular, it leaves out `meta` and `events`."""
    names = ("game", "players", "seed", "rules_version", "rules", "deal")
    return {name: header[name] for name in names if name in header}


@frozen(kw_only=True)
class CaseFile:
    """A file of conformance cases."""

    format: Literal["boardrules-cases"]
    version: int
    cases: tuple[Case, ...]


def cases(
    game: Game | str | None = None, *, kind: str | None = None, rules_version: int | None = 1
) -> list[Case]:
    """The built-in cases that play a game, or those of every game.

    `"core"` gives the cases for the common rules, which play Paper Safari. `kind` selects the cases with that
    `Case.kind`. `rules_version` is the newest version that the port supports, or `None` for every version.

    >>> {case.kind for case in cases("labyrinth", kind="play")}
    {'play'}
    """
    parse_field("kind", kind, Kind | None)
    newest = parse_field("rules_version", rules_version, int | None)
    if newest is not None:
        check_version("rules_version", newest, max(newest, 1))
    return [
        case
        for case in _all_cases(game)
        if kind in (None, case.kind) and (newest is None or case.rules_version <= newest)
    ]


def _all_cases(game: Game | str | None) -> list[Case]:
    if game == CORE:
        return _built_in(CORE)
    games = [get_game(name) for name in game_names()] if game is None else [as_game(game)]
    common = [case for case in _built_in(CORE) if game is None or case.game == games[0].name]
    return common + [case for each in games if isinstance(each, HasSpecs) for case in _built_in(each)]


def _built_in(game: Game | str) -> list[Case]:
    folder = specs_of(game) / "cases"
    found: list[Case] = []
    for file in sorted(folder.iterdir(), key=lambda file: file.name) if folder.is_dir() else ():
        if file.name.endswith(".json"):
            with file.open("rb") as stream:
                found += _read(stream, str(file))
    return found


@names_wrong_arguments
def read_cases(path: str | os.PathLike[str]) -> list[Case]:
    """The cases in a file. A malformed one is a `FormatError` that names the file and the field."""
    return _read(path, os.fspath(path))


def _read(source: Source, name: str) -> list[Case]:
    try:
        return parse_cases(read_text(source))
    except FormatError as error:
        raise error.within(name) from None


def parse_cases(text: str) -> list[Case]:
    data = parse_json(text, any_text=True)  # A case may hold invalid text, to test that it is refused.
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise FormatError("not_cases", f'This is not a file of cases: it lacks "format": "{FORMAT}".')
    check_version("version", parse_field("version", data.get("version"), int), VERSION)
    data.pop("$schema", None)
    found = list(parse_data(data, CaseFile).cases)
    check_unique(found)
    return found


def check_unique(found: Iterable[Case]) -> None:
    seen = set()
    for case in found:
        if case.id in seen:
            raise FormatError("duplicate_id", f"Two cases have the id {quote(case.id)}.", {"id": case.id})
        seen.add(case.id)


@names_wrong_arguments
def write_cases(found: Iterable[Case], path: str | os.PathLike[str]) -> None:
    """Write cases to a file, with each step on its own line."""
    write_output(path, [_file_text(found)])


def fits_in_a_file(case: Case) -> bool:
    """Whether a file with this one case is within the limits of `read_cases`."""
    try:
        parse_cases(read_text(io.BytesIO(f"{_file_text([case])}\n".encode())))
    except FormatError as error:
        return error.code != "too_large"
    return True


def _file_text(found: Iterable[Case]) -> str:
    body = ",\n".join("\n".join(_case_lines(case)) for case in found)
    return f'{{"format": "{FORMAT}", "version": {VERSION}, "cases": [\n{body}\n]}}'


def _case_lines(case: Case) -> Iterator[str]:
    data = without_defaults(case)
    steps = data.pop("steps", ())
    fields = [f"    {dump_json(key)}: {dump_json(value)}" for key, value in data.items()]
    if steps:
        fields.append(
            '    "steps": [\n' + ",\n".join(f"      {dump_json(step)}" for step in steps) + "\n    ]"
        )
    yield from ("  {", ",\n".join(fields), "  }")


def without_defaults(value: Any) -> Any:
    """The JSON form of a case or a part of one, without the fields that have their default values."""
    if isinstance(value, tuple):
        return [without_defaults(item) for item in value]
    if not isinstance(value, Case | Step | Twin | ExpectedError):
        return to_data(value)
    fields = ((each, getattr(value, each.name)) for each in attrs.fields(type(value)))
    return {each.name: without_defaults(item) for each, item in fields if item != each.default}
