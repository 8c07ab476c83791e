"""Running tests on mutants, each in a fresh fork of a process that has not run the mutated code.

Loading a game and its tests costs far more than most kills do. So a mutant of a function that loading never
calls is swapped into a process that has loaded them. Any other is imported from its source.
"""

import contextlib
import gc
import importlib
import inspect
import os
import pickle
import resource
import signal
import sys
import time
import traceback
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from multiprocessing import RawArray, RawValue
from pathlib import Path
from types import CodeType, FunctionType
from typing import NamedTuple, NoReturn

import attrs
import coverage
import hypothesis
import pytest
from hypothesis.statistics import collector

from .making import Mutant
from .parts import Part

_SLACK = 4  # Seconds, for the caches that an earlier test had filled when this one was timed.
_MEMORY = 2 << 30
_PYTEST = ["-qq", "--capture=no", "--assert=plain", "-p", "no:cacheprovider", "-p", "no:faulthandler"]
_PASSED, _FAILED, _BROKEN, _NOT_TRIED = 0, 1, 2, 3
_VERDICTS = {_PASSED: "alive", _FAILED: "killed", -signal.SIGPROF: "hung", -signal.SIGVTALRM: "cut short"}


class Baseline(NamedTuple):
    """What a suite does on the code as it is."""

    seconds: dict[str, float]
    """By test, in the order in which to run them."""
    lines: dict[tuple[str, int], set[str]]
    """The tests that run each line. The name of loading is empty."""

    def reaching(self, mutant: Mutant) -> set[str]:
        return set().union(*(self.lines.get((mutant.path, line), ()) for line in mutant.lines))


def with_runner(part: Part, workers: int, job: Callable[["Runner"], None]) -> None:
    """Do a job inside a pytest session that has collected nothing, so that no fork has to start pytest."""

    class Plugin:
        def pytest_collection(self, session):
            job(Runner(part, session, workers))
            return True

    # Naming a folder with no tests keeps pytest from importing tests/conftest.py, and with it the maze.
    if pytest.main([*_PYTEST, "specs"], [Plugin()]) != pytest.ExitCode.NO_TESTS_COLLECTED:
        raise SystemExit(f"The run of {part.name} did not finish.")


class Runner:
    """Runs one part's suites. The current folder is the snapshot."""

    def __init__(self, part: Part, session: pytest.Session, workers: int) -> None:
        self.part, self.session, self.workers, self.baselines = part, session, workers, {}
        self.cases = _warm_up(part)

    def _baseline(self, suite: str) -> Baseline:
        if suite not in self.baselines:
            if os.waitpid(_fork(partial(self._measure, suite)), 0)[1]:
                pytest.exit(f"The suite {suite} fails with no mutant.")
            self.baselines[suite] = pickle.loads(Path("baseline.pickle").read_bytes())
        return self.baselines[suite]

    def run(self, suite: str, mutants: Iterable[Mutant], patience: float = 0) -> None:
        """Give this suite's verdict to each mutant that lacks it, within so many seconds of CPU unless 0."""
        waiting = [mutant for mutant in mutants if suite not in mutant.verdicts]
        for mutant in waiting:
            if mutant.function and not self._baseline(suite).reaching(mutant):
                mutant.verdicts[suite] = "untested"
        waiting = [mutant for mutant in waiting if suite not in mutant.verdicts]
        if not waiting:
            return
        # The unchanged code goes both ways, to show that the kills are not the runner's own doing.
        path = waiting[0].path
        control = Mutant("the control", path, range(0), Path(path).read_text("utf-8"), "control")
        waiting = [control, *waiting]
        codes = RawArray("b", [_NOT_TRIED] * len(waiting))  # Shared with the fork that loads.
        plugin = _FailFast(self._baseline(suite).seconds, patience)
        status = os.waitpid(_fork(partial(self._swap_each, suite, waiting, codes, plugin)), 0)[1]
        swapped, codes[0] = codes[0], _NOT_TRIED
        if self.part.is_loaded_first:
            codes[0] = swapped
        else:
            _run_each(waiting, codes, self.workers, partial(self._import, suite, plugin))
        if status or not {swapped, codes[0]} <= {_PASSED, -signal.SIGVTALRM}:
            pytest.exit(
                f"The suite {suite} fails on the unchanged code: {swapped} loaded, {codes[0]} imported."
            )
        for mutant, code in zip(waiting, codes, strict=True):
            if code not in _VERDICTS:
                pytest.exit(f"No verdict on {mutant.name}: its process ended with {code}.")
            mutant.verdicts[suite] = _VERDICTS[code]

    def _tracer(self) -> coverage.Coverage:
        folder = Path("src/boardrules", self.part.package).resolve()
        files = [str(folder / f"{file.partition(':')[0]}.py") for file in self.part.files]
        return coverage.Coverage(data_file=None, config_file=False, include=files)

    def _measure(self, suite: str) -> int:
        tracer = self._tracer()
        timer = _Timer(
            self.part.test_paths("hypothesis") if suite == "rest" and self.part.is_game else (), tracer
        )
        with tracer.collect():
            if suite == "cases":
                status = self._run_cases(self.cases, timer.timing)
            else:
                status = self._run_tests(self._collect(suite, timer))
        if suite == "hypothesis":  # The model comes first, as it kills the most.
            seconds = {test: spent for test, spent in timer.seconds.items() if test in timer.used_hypothesis}
        else:
            seconds = dict(sorted(timer.seconds.items(), key=lambda item: item[1]))
        data, lines = tracer.get_data(), defaultdict(set)
        for path in data.measured_files():
            for line, tests in data.contexts_by_lineno(path).items():
                lines[path, line] = {test for test in tests if test in seconds or not test}
        Path("baseline.pickle").write_bytes(pickle.dumps(Baseline(seconds, lines)))
        return status

    def _swap_each(self, suite: str, mutants: list[Mutant], codes, plugin: "_FailFast") -> int:
        """Load the part and its tests, and try the mutants of every function that this did not call."""
        called = set()
        sys.setprofile(lambda frame, *_: called.add(frame.f_code))
        module = importlib.import_module(self.part.module)
        if self.part.is_game:
            _make_codecs(module)
        tests = self._collect(suite, plugin)
        sys.setprofile(None)
        _run_hypothesis()
        gc.unfreeze()
        paths = {mutant.path for mutant in mutants}
        functions = {
            (each.__code__.co_filename, each.__code__.co_qualname): each
            for each in gc.get_objects()
            if type(each) is FunctionType and each.__code__.co_filename in paths
            if each.__code__ not in called
        }
        gc.freeze()

        def swap(mutant: Mutant) -> int:
            chosen = self.baselines[suite].reaching(mutant)
            if mutant.origin == "control":
                chosen = plugin.seconds
            else:
                function, code = functions[mutant.path, mutant.function], _code_of(mutant)
                if code.co_freevars != function.__code__.co_freevars:
                    return _NOT_TRIED
                function.__code__ = code
            return self._test(suite, plugin, tests, chosen)

        def can_swap(mutant: Mutant) -> bool:
            return mutant.origin == "control" or (mutant.path, mutant.function) in functions

        _run_each(mutants, codes, self.workers, swap, can_swap)
        return _PASSED

    def _import(self, suite: str, plugin: "_FailFast", mutant: Mutant) -> int:
        loader = _Loader(mutant)
        sys.meta_path.insert(0, loader)
        try:
            importlib.import_module(loader.name)
        except Exception:
            return _FAILED
        if sys.modules[loader.name].__loader__ is not loader:
            return _BROKEN
        return self._test(suite, plugin, self._collect(suite, plugin), plugin.seconds)

    def _collect(self, suite: str, plugin: object) -> list:
        if suite == "cases":
            return self.cases
        self.session.config.pluginmanager.register(plugin)
        return list(self.session.perform_collect(self.part.test_paths(suite)))

    def _test(self, suite: str, plugin: "_FailFast", tests: list, chosen: Container[str]) -> int:
        signal.setitimer(signal.ITIMER_VIRTUAL, plugin.patience)
        if suite == "cases":
            # All of them, since a case may be answered from a cache that another case has filled.
            cases = sorted(tests, key=lambda case: (case.id not in chosen, plugin.rank(case.id)))
            return self._run_cases(cases, plugin.watching)
        items = [item for item in tests if item.nodeid in plugin.seconds]
        if plugin.patience and "" not in chosen:
            items = [item for item in items if item.nodeid in chosen]
        return self._run_tests(sorted(items, key=lambda item: plugin.rank(item.nodeid)))

    def _run_cases(self, cases: list, around: Callable) -> int:
        """What tests/conformance/test_cases.py does, without reading the files again."""
        from boardrules.conformance import run_case

        for case in cases:
            with around(case.id):
                assert run_case(case)
        return _PASSED

    def _run_tests(self, items: list) -> int:
        self.session.items = items
        self.session.config.hook.pytest_runtestloop(session=self.session)
        return _BROKEN if self.session.testsfailed or not items else _PASSED


def _run_each(
    mutants: list[Mutant],
    codes,
    workers: int,
    job: Callable[[Mutant], int],
    wanted: Callable[[Mutant], bool] = bool,
) -> None:
    """Try each mutant that is still to be tried in a fork of its own, and note how the fork ended."""
    running: dict[int, int] = {}

    def wait() -> None:
        pid, status = os.wait()
        codes[running.pop(pid)] = os.waitstatus_to_exitcode(status)

    def confined(mutant: Mutant) -> int:
        silence = os.open(os.devnull, os.O_WRONLY)
        os.dup2(silence, 1)
        os.dup2(silence, 2)
        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
        _allow(10)
        return job(mutant)

    for index, mutant in enumerate(mutants):
        if codes[index] == _NOT_TRIED and wanted(mutant):
            if len(running) == workers:
                wait()
            running[_fork(partial(confined, mutant))] = index
    while running:
        wait()


def _code_of(mutant: Mutant) -> CodeType:
    """That of the mutated function."""
    code = compile(mutant.source, mutant.path, "exec")
    for name in mutant.function.split("."):
        code = next(each for each in code.co_consts if isinstance(each, CodeType) and each.co_name == name)
    return code


def _make_codecs(game: object) -> None:
    """The library writes a type's ways to and from JSON at their first use, even one that fails."""
    from boardrules.core import parse_data, to_data

    for shape in (game.Action, game.Event, *filter(attrs.has, filter(inspect.isclass, vars(game).values()))):
        with contextlib.suppress(Exception):
            parse_data({}, shape)
        with contextlib.suppress(Exception):
            to_data(object.__new__(shape))


class _Loader(SourceFileLoader):
    """Imports one module from its mutant, so tables and caches are all built by the mutated code."""

    def __init__(self, mutant: Mutant) -> None:
        parts = Path(mutant.path).relative_to(Path("src").resolve()).with_suffix("").parts
        super().__init__(".".join(parts), mutant.path)
        self.source = mutant.source

    def find_spec(self, name: str, path: list[str] | None, target: object = None) -> ModuleSpec | None:
        if name != self.name:
            return None
        spec = PathFinder.find_spec(name, path)
        spec.loader = self
        return spec

    def get_code(self, name: str) -> object:
        return compile(self.source, self.path, "exec")


class _Timer:
    """A pytest plugin that notes each test's CPU time and lines, and whether it ran Hypothesis."""

    def __init__(self, left_out: Container[str], tracer: coverage.Coverage) -> None:
        self.left_out, self.tracer = left_out, tracer
        self.seconds: dict[str, float] = {}
        self.used_hypothesis: set[str] = set()

    def pytest_collection_modifyitems(self, items):
        """Leave out what the Hypothesis suite runs from these files."""
        items[:] = [
            item
            for item in items
            if item.location[0] not in self.left_out
            or not (hypothesis.is_hypothesis_test(item.obj) or "plays_like_the_model" in item.name)
        ]

    def pytest_report_teststatus(self, report):
        return report.outcome, "", ""

    def pytest_runtest_logreport(self, report):
        if report.failed:
            print(report.longreprtext)

    pytest_collectreport = pytest_runtest_logreport

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item):
        with self.timing(item.nodeid), collector.with_value(lambda _: self.used_hypothesis.add(item.nodeid)):
            return (yield)

    @contextlib.contextmanager
    def timing(self, test: str) -> Iterator[None]:
        self.tracer.switch_context(test)
        start = time.process_time()
        yield
        self.seconds[test] = time.process_time() - start


class _FailFast:
    """A pytest plugin that ends the process at the first failure."""

    def __init__(self, seconds: dict[str, float], patience: float) -> None:
        self.seconds, self.patience = seconds, patience
        self.places = {test: place for place, test in enumerate(seconds)}
        # Shared by the forks. Neighbouring mutants tend to fail the same test, so late killers go first.
        self.killed_at = {test: RawValue("d") for test in seconds}

    def rank(self, test: str) -> tuple[float, int]:
        return -self.killed_at[test].value, self.places[test]

    @contextlib.contextmanager
    def watching(self, test: str) -> Iterator[None]:
        _allow(3 * self.seconds[test] + _SLACK)
        try:
            yield
        except Exception:
            self.killed_at[test].value = time.monotonic()
            os._exit(_FAILED)

    def pytest_collectreport(self, report):
        if report.failed:
            os._exit(_FAILED)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self, item):
        _allow(3 * max(self.seconds.values()) + _SLACK)  # Another test may have paid for its fixtures.

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_call(self, item):
        _allow(3 * self.seconds[item.nodeid] + _SLACK)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, item, call):
        if call.excinfo:
            self.killed_at[item.nodeid].value = time.monotonic()
            os._exit(_FAILED)


def _allow(seconds: float) -> None:
    """End this process after so much CPU time. A busy machine cannot make a mutant look hung."""
    signal.setitimer(signal.ITIMER_PROF, seconds)


def _fork(job: Callable[[], int]) -> int:
    sys.stdout.flush()
    return os.fork() or _finish(job)


def _finish(job: Callable[[], int]) -> NoReturn:
    status = _BROKEN
    try:
        status = job()
    except Exception:
        traceback.print_exc()
    finally:
        sys.stdout.flush()
        os._exit(status)


# Python frees its stack of frames in chunks of 16 KB, so calls at a chunk's edge each map memory anew: two
# fifths of the time of a model's test. One large frame makes a chunk with room for all that it calls.
_finish.__code__ = _finish.__code__.replace(co_stacksize=1 << 16)


def _run_hypothesis() -> None:
    """At its first run after an import, Hypothesis reads the new module's source for constants."""
    hypothesis.given(hypothesis.strategies.integers())(lambda number: None)()


def _warm_up(part: Part) -> list:
    """Load, once, all that is slow to load and is not mutated. Returns the part's cases."""
    # The tests' own profile inherits these. They change nothing until a test has failed.
    phases = [hypothesis.Phase.explicit, hypothesis.Phase.generate]
    hypothesis.settings.register_profile("quick", phases=phases, report_multiple_bugs=False, database=None)
    hypothesis.settings.load_profile("quick")
    if part.is_game:
        for name in ("conftest", "support", "models.machine", f"models.{Path(part.package).name}"):
            importlib.import_module(f"tests.{name}")
    _run_hypothesis()

    from boardrules import conformance, game_names, get_game

    assert Path(conformance.__file__).is_relative_to(Path.cwd()), "The snapshot was not imported."
    # `typing` caches equal literals in the first order that it meets, and the schemas show that order.
    for name in game_names() if part.is_game else ():
        if name < part.name:
            get_game(name)
    files = sorted(Path("specs").glob("*/cases/*.json"))
    cases = [case for file in files for case in conformance.read_cases(file) if case.game == part.name]
    assert (part.module in sys.modules) == part.is_loaded_first
    gc.freeze()
    return cases
