"""Every public function answers a wrong argument with one of our errors, or a `TypeError` that names it.

The functions and methods are found through `__all__`. Each is called with right arguments, and then with
each argument in turn replaced by each value in `WRONG`. A new function needs no new test, but may need a
right value for a new parameter name.
"""

import inspect
from collections.abc import Iterator
from importlib import import_module
from itertools import islice
from random import Random

import pytest

from boardrules import (
    BoardRulesError,
    Game,
    Match,
    bots,
    conformance,
    core,
    fair,
    game_names,
    get_game,
    log,
    to_data,
)
from boardrules.games import paper_safari as safari
from boardrules.hosting import Table, TableError
from boardrules.maze import Maze
from tests.support import error_of
from tests.test_public import PUBLIC

pytestmark = pytest.mark.heavy

SECRETS = [fair.new_secret(), fair.new_secret()]
START = Match.start(safari.GAME, 2, seed=fair.seed_from(SECRETS))
MATCH = START.play(safari.Flip(0, 0))
RECORD = log.Record.from_events(safari.GAME, MATCH.events_for(0), seat=0)
TABLE = Table.open(MATCH, now=0)
MAZE = Maze(["E.T"])
CASE = conformance.case_from(MATCH, id="case")
FLIP = safari.Flip(1, 0)
LINE = [("text", "")]

WRONG = {
    "None": None,
    "a negative number": -1,
    "a fraction": 0.5,
    "text": "text",
    "bytes": b"bytes",
    "an empty list": [],
    "a list of None": [None],
    "a list of numbers": [1, 2],
    "a list of text": ["a", "b"],
    "an empty object": {},
    "an object": {"type": "flip"},
    "a function": len,
    "a game": safari.GAME,
    "a game's class": safari.PaperSafari,
    "a game's module": safari,
    "a match": MATCH,
    "a record": RECORD,
    "a table": TABLE,
    "a state": MATCH.state,
    "a view": MATCH.view(0),
    "an action": FLIP,
    "an event": MATCH.events[-1],
    "events as JSON": to_data(MATCH.events_for(0)),
    "another game's events": Match.start("labyrinth", 2, seed=0).events_for(0),
}

# A game's other methods, and those of these classes, pass only between the library and a game or a bot.
GAME_METHODS = {"check_version", "from_events", "guide", "read_deck", "reduce", "schema", "setup"}
GAME_METHODS |= {"parse_action", "parse_event", "parse_view"}
IMPLEMENTED_BY_AUTHORS = (core.BaseSetup, core.Entry, core.Follower, core.Snapshot, bots.RandomBot)
NO_CONSTRUCTOR = (core.Host, Match, log.Record, Table)

INSTANCES = {
    "Match": lambda: MATCH,
    "Record": lambda: RECORD,
    "Table": lambda: TABLE,
    "Maze": lambda: MAZE,
    "Scene": lambda: next(log.tell(MATCH)),
    "Plan": lambda: bots.Plan(FLIP, 1, 0),
    "Scheduler": lambda: bots.Scheduler([None, None]),
    "Chance": lambda: MATCH.events[0].chance(),
    "BoardRulesError": lambda: BoardRulesError("code", "Message."),
    "IllegalAction": lambda: MATCH.check(safari.Discard(0)),
    "TableError": lambda: error_of(
        TableError, TABLE.receive, core.HOST, FLIP, now=0, id=None, moves_seen=None
    ),
    "CommandPort": lambda: conformance.CommandPort(["unused"]),
}

# A right value for each name of a parameter. An optional parameter that is not listed keeps its default.
RIGHT = {
    **dict.fromkeys(["seat", "now", "n", "index", "x", "y", "lowest", "needed", "line", "at", "fame"], 0),
    **dict.fromkeys(["games", "count", "max_actions", "per_row", "sender"], 1),
    **dict.fromkeys(["players", "width", "height", "size", "cells"], 2),
    **dict.fromkeys(
        ["text", "title", "id", "option", "demand", "rule", "message", "word", "noun", "tag"], "a"
    ),
    **dict.fromkeys(["fill", "content", "place", "label", "seed", "item", "value"], "a"),
    **dict.fromkeys(
        ["names", "known", "choices", "values", "items", "children", "labels", "seen"], ("a", "b")
    ),
    **dict.fromkeys(["numbers", "winners"], (0, 1)),
    **dict.fromkeys(["game", "name"], "paper-safari"),
    **dict.fromkeys(["match", "source"], MATCH),
    "language": "en",
    "events": MATCH.events,
    "action": FLIP,
    "bot": "random",
    "bots": ["random", "random"],
    "policy": lambda observation, legal_ids: legal_ids[0],
    "rng": Random(0),
    "case": CASE,
    "found": [CASE],
    "port": conformance.LibraryPort(),
    "path": "output",
    "lines": log.to_lines(MATCH),
    "seating": TABLE.seating,
    "moves_seen": None,
    "secret": SECRETS[0],
    "secrets": SECRETS,
    "pledges": [*map(fair.pledge, SECRETS)],
    "maze": MAZE,
    "mazes": [MAZE],
    "shape": int,
    "data": 1,
}
# The right values that differ for one function.
RIGHT_FOR = {
    "testing.check_laws": {"laws": ("no_leaks",)},  # One of the others starts processes at each call.
    "boardrules.read_log": {"path": "log"},
    **{name: {"source": "maze"} for name in ("core.read_lines", "core.read_text", "Maze.read")},
    "log.read_record": {"path": "record"},
    "conformance.read_cases": {"path": "cases"},
    "Record.from_events": {"events": MATCH.events_for(None)},
    "conformance.compare": {"games": 0},  # It shares its runner with `check_case`, which is quicker.
    "Deal.__init__": {"tops": {"a": [1]}},
    "Refusals.__init__": {"messages": {"a": "b"}},
    "Maze.__init__": {"rows": ["E.T"]},
    "Scheduler.__init__": {"bots": [None]},
    "CommandPort.__init__": {"command": ["unused"]},
    "log.review": {"seat": 0},
    "Maze.from_rows": {"rows": ["E.T"]},
    "Maze.parse": {"text": "E.T"},
    "Maze.route": {"to": (0, 2)},
    "core.check_actor": {"phase": None},
    "core.check_deal": {"deal": {"a": [1]}, "deck": [1]},
    "core.check_range": {"value": 1},
    "core.fill_unseen": {"cards": ["a", "b"]},
    "core.parse_json": {"text": "1"},
    "core.play_again": {"rules": None, "deal": {}, "actions": [FLIP]},
    "motley-west.score": {"cards": []},
    "paper-safari.score": {"grid": [1] * 6},
    "render.beside": {"blocks": [[LINE]]},
    "render.plain": {"lines": [LINE]},
    "render.table": {"rows": [["a"]]},
    "cli.main": {"argv": ["games"]},
}

# These have the right type, so the error is a called function's own, or the arguments contradict each other.
NOT_WRONG_ALONE = {
    *((name, kind) for name in ("bot", "progress", "on_game") for kind in ("a function", "a game's class")),
    *((name, "an empty list") for name in ("items", "names", "numbers")),
    ("winners", "a list of numbers"),
    ("state", "a state"),
}


def right_for_game(game, function):
    match = Match.start(game, 4, seed=0)
    action = match.legal_actions(match.active_seats[0])[0]
    return {
        "players": 4,
        "state": match.state,
        "action": action,
        "event": match.play(action).moves[0].events[0],
        "events": match.events,
        "name": game.name,
        "rules_version": 1,
        "source": game.name,
        "data": {"parse_action": action, "parse_event": match.events[0]}.get(function, match.view(0)),
    }


def public_calls():
    """For each public function and method, by name, a function that gives it, ready to call."""
    calls, seen = {}, set()
    for module in map(import_module, PUBLIC):
        for name in module.__all__:
            value = getattr(module, name)
            if isinstance(value, Game):
                for method in sorted(GAME_METHODS & set(dir(value))):
                    calls[f"{value.name}.GAME.{method}"] = lambda game=value, method=method: getattr(
                        game, method
                    )
            elif not callable(value) or id(value) in seen:
                continue
            elif inspect.isclass(value):
                calls |= methods_of(value)
            elif inspect.isroutine(value):
                prefix = module.GAME.name if hasattr(module, "GAME") else module.__name__.split(".")[-1]
                calls[f"{prefix}.{name}"] = lambda value=value: value
            seen.add(id(value))
    return calls


def methods_of(cls):
    if issubclass(cls, (Game, *IMPLEMENTED_BY_AUTHORS)) or getattr(cls, "_is_protocol", False):
        return {}
    calls = {}
    # A constructor that attrs generates only stores values, which are checked where they are used.
    constructors = [
        inspect.unwrap(getattr(cls, name)) for name in ("__new__", "__init__") if name in vars(cls)
    ]
    is_written = any(not each.__code__.co_filename.startswith("<") for each in constructors)
    if is_written and not issubclass(cls, (Exception, *NO_CONSTRUCTOR)):
        calls[f"{cls.__name__}.__init__"] = lambda: cls
    for name, method in vars(cls).items():
        is_static = isinstance(method, staticmethod | classmethod)
        if not name.startswith("_") and (is_static or inspect.isfunction(method)):
            owner = (lambda: cls) if is_static else INSTANCES[cls.__name__]
            calls[f"{cls.__name__}.{name}"] = lambda owner=owner, name=name: getattr(owner(), name)
    return calls


CALLS = public_calls()


def call(function, arguments):
    """Call a function, and use what it returns, because some results do their work only then."""
    bound = inspect.signature(function).bind_partial()
    bound.arguments.update(arguments)
    bound.apply_defaults()
    result = function(*bound.args, **bound.kwargs)
    if isinstance(result, Iterator):
        list(islice(result, 3))


def faults_of(name, function):
    """A line for each wrong argument that gives a foreign error."""
    (owner, *_, short_name), parameters = name.split("."), inspect.signature(function).parameters.values()
    of_game = right_for_game(get_game(owner), short_name) if owner in game_names() else {}
    known = RIGHT | of_game | RIGHT_FOR.get(name, {})
    named = [each for each in parameters if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    right = {
        each.name: known[each.name]
        for each in named
        if each.default is each.empty or each.name in ("games", "max_actions", *RIGHT_FOR.get(name, ()))
    }
    call(function, right)
    for parameter in named:
        for kind, value in WRONG.items():
            if (parameter.name, kind) in NOT_WRONG_ALONE:
                continue
            try:
                call(function, right | {parameter.name: value})
            except (BoardRulesError, OSError, SystemExit):  # The command line exits with its usage.
                pass
            except Exception as error:
                if not (isinstance(error, TypeError) and f'"{parameter.name}"' in str(error)):
                    yield f"{parameter.name} = {kind}: {error!r}"


@pytest.fixture
def files(tmp_path, monkeypatch):
    """Work in a folder that has a right file for each function that reads one."""
    monkeypatch.chdir(tmp_path)
    log.write_log(MATCH, "log")
    log.write_record(MATCH, "record")
    conformance.write_cases([CASE], "cases")
    for name, text in {"maze": "E.T", "labyrinth": "E.T", "pix": "cat,pet\nmoon,sky"}.items():
        (tmp_path / name).write_text(text)


@pytest.mark.parametrize("name", CALLS)
def test_a_wrong_argument_gives_a_clear_error(name, files):
    faults = "\n".join(faults_of(name, CALLS[name]()))
    assert not faults, faults


def test_the_search_finds_functions_methods_and_constructors():
    found = {"log.review", "Table.receive", "Match.start", "pix.decide", "pix.GAME.setup", "Maze.__init__"}
    assert found < set(CALLS)


def test_a_function_without_a_check_would_be_found():
    def last_move(match):
        return match.moves[-1]

    assert len(list(faults_of("planted.last_move", last_move))) >= len(WRONG) - 2
