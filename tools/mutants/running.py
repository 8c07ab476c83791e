"""Running tests on mutants, each in a fresh fork of a process that has imported none of the mutated code."""

import gc
import importlib
import os
import pickle
import resource
import signal
import sys
import time
import traceback
from collections.abc import Callable, Container, Iterable
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from multiprocessing import RawValue
from pathlib import Path
from typing import NamedTuple, NoReturn

import coverage
import hypothesis
import pytest
from hypothesis.statistics import collector

from .making import Mutant
from .parts import Part

WORKERS = 2
_MEMORY = 2 << 30
_PYTEST = ["-qq", "--capture=no", "--assert=plain", "-p", "no:cacheprovider", "-p", "no:faulthandler"]
_PASSED, _FAILED, _BROKEN = 0, 1, 2
_VERDICTS = {_PASSED: "alive", _FAILED: "killed", -signal.SIGPROF: "hung"}


class Baseline(NamedTuple):
    """What a suite does on the code as it is."""

    seconds: dict[str, float]
    """By test, in the order in which to run them."""
    lines: set[tuple[str, int]] | None
    """Those that it runs, if it was traced."""

    def reaches(self, mutant: Mutant) -> bool:
        return self.lines is None or any((mutant.path, line) in self.lines for line in mutant.lines)


def with_runner(part: Part, job: Callable[["Runner"], None]) -> None:
    """Do a job inside a pytest session that has collected nothing, so that no fork has to start pytest."""

    class Plugin:
        def pytest_collection(self, session):
            job(Runner(part, session))
            return True

    # Naming a folder with no tests keeps pytest from importing tests/conftest.py, and with it the maze.
    if pytest.main([*_PYTEST, "specs"], [Plugin()]) != pytest.ExitCode.NO_TESTS_COLLECTED:
        raise SystemExit(f"The run of {part.name} did not finish.")


class Runner:
    """Runs one part's suites. The current folder is the snapshot."""

    def __init__(self, part: Part, session: pytest.Session) -> None:
        self.part, self.session, self.baselines = part, session, {}
        self.cases = _warm_up(part)
        for suite in part.suites:
            status = os.waitpid(_fork(partial(self._measure, suite)), 0)[1]
            if status:
                pytest.exit(f"The suite {suite} fails with no mutant.")
            self.baselines[suite] = pickle.loads(Path("baseline.pickle").read_bytes())

    def run(self, suite: str, mutants: Iterable[Mutant]) -> None:
        """Give each mutant this suite's verdict."""
        running: dict[int, Mutant] = {}
        plugin = _FailFast(self.baselines[suite].seconds)

        def wait() -> None:
            pid, status = os.wait()
            mutant, code = running.pop(pid), os.waitstatus_to_exitcode(status)
            if code not in _VERDICTS:
                for other in running:
                    os.kill(other, signal.SIGKILL)
                pytest.exit(f"No verdict on {mutant.name}: its process ended with {code}.")
            mutant.verdicts[suite] = _VERDICTS[code]

        # The unchanged code goes the same way, to show that the kills are not the runner's own doing.
        path = Path(f"src/boardrules/{self.part.package}/{self.part.files[0]}.py").resolve()
        control = Mutant("the control", str(path), range(0), path.read_text("utf-8"), "control", False)
        for mutant in (control, *mutants):
            if mutant is not control and not self.baselines[suite].reaches(mutant):
                mutant.verdicts[suite] = "untested"
                continue
            if len(running) == WORKERS:
                wait()
            running[_fork(partial(self._try, suite, mutant, plugin))] = mutant
        while running:
            wait()
        if control.killed_by():
            pytest.exit(f"The suite {suite} kills the unchanged code.")

    def _measure(self, suite: str) -> int:
        timer, lines = (
            _Timer(self.baselines["hypothesis"].seconds if "hypothesis" in self.baselines else ()),
            None,
        )
        if suite == "rest":  # Few mutants get this far, so tracing would cost more than it saves.
            status = self._pytest(suite, timer)
            seconds = dict(sorted(timer.seconds.items(), key=lambda item: item[1]))
        else:
            folder = Path("src/boardrules", self.part.package).resolve()
            tracer = coverage.Coverage(data_file=None, config_file=False, include=f"{folder}/*")
            with tracer.collect():
                status = self._run_cases() if suite == "cases" else self._pytest(suite, timer)
            seconds = {test: spent for test, spent in timer.seconds.items() if test in timer.used_hypothesis}
            data = tracer.get_data()
            lines = {(path, line) for path in data.measured_files() for line in data.lines(path)}
        Path("baseline.pickle").write_bytes(pickle.dumps(Baseline(seconds, lines)))
        return status

    def _try(self, suite: str, mutant: Mutant, plugin: object) -> int:
        silence = os.open(os.devnull, os.O_WRONLY)
        os.dup2(silence, 1)
        os.dup2(silence, 2)
        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
        loader = _Loader(mutant)
        sys.meta_path.insert(0, loader)
        _allow(5)
        try:
            importlib.import_module(loader.name)
        except Exception:
            return _FAILED
        if sys.modules[loader.name].__loader__ is not loader:
            return _BROKEN
        return self._run_cases() if suite == "cases" else self._pytest(suite, plugin)

    def _run_cases(self) -> int:
        """What tests/conformance/test_cases.py does, without reading the files again."""
        from boardrules.conformance import check_case

        return _PASSED if all(map(check_case, self.cases)) else _FAILED

    def _pytest(self, suite: str, plugin: object) -> int:
        session = self.session
        session.config.pluginmanager.register(plugin)
        items = session.perform_collect(self.part.test_paths(suite))
        session.config.hook.pytest_runtestloop(session=session)
        return _BROKEN if session.testsfailed or not items else _PASSED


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
    """A pytest plugin that notes each test's CPU time, and whether it ran Hypothesis."""

    def __init__(self, left_out: Container[str]) -> None:
        self.left_out = left_out
        self.seconds: dict[str, float] = {}
        self.used_hypothesis: set[str] = set()

    def pytest_collection_modifyitems(self, items):
        items[:] = [item for item in items if item.nodeid not in self.left_out]

    def pytest_report_teststatus(self, report):
        return report.outcome, "", ""

    def pytest_runtest_logreport(self, report):
        if report.failed:
            print(report.longreprtext)

    pytest_collectreport = pytest_runtest_logreport

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item):
        start = time.process_time()
        with collector.with_value(lambda _: self.used_hypothesis.add(item.nodeid)):
            result = yield
        self.seconds[item.nodeid] = time.process_time() - start
        return result


class _FailFast:
    """A pytest plugin that runs the given tests, and ends the process at the first failure."""

    def __init__(self, seconds: dict[str, float]) -> None:
        self.seconds = seconds
        # Shared by the forks. Neighbouring mutants tend to fail the same test, so late killers go first.
        self.killed_at = {test: RawValue("d") for test in seconds}

    def pytest_collection_modifyitems(self, items):
        by_id = {item.nodeid: item for item in items}
        order = sorted(self.seconds, key=lambda test: -self.killed_at[test].value)
        items[:] = [by_id[test] for test in order if test in by_id]

    def pytest_collectreport(self, report):
        if report.failed:
            os._exit(_FAILED)

    def pytest_runtest_setup(self, item):
        _allow(3 * self.seconds[item.nodeid] + 1)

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


def _warm_up(part: Part) -> list:
    """Load, once, all that is slow to load and is not mutated. Returns the part's cases."""
    # The tests' own profile inherits these. They change nothing until a test has failed.
    phases = [hypothesis.Phase.explicit, hypothesis.Phase.generate]
    hypothesis.settings.register_profile("quick", phases=phases, report_multiple_bugs=False, database=None)
    hypothesis.settings.load_profile("quick")
    if part.is_game:
        for name in ("conftest", "support", "models.machine", f"models.{Path(part.package).name}"):
            importlib.import_module(f"tests.{name}")
    hypothesis.given(hypothesis.strategies.integers())(lambda number: None)()

    from boardrules import conformance, game_names, get_game

    assert Path(conformance.__file__).is_relative_to(Path.cwd()), "The snapshot was not imported."
    # `typing` caches equal literals in the first order that it meets, and the schemas show that order.
    for name in game_names() if part.is_game else ():
        if name < part.name:
            get_game(name)
    files = sorted(Path("specs").glob("*/cases/*.json"))
    cases = [case for file in files for case in conformance.read_cases(file) if case.game == part.name]
    assert f"boardrules.{part.package.replace('/', '.')}" not in sys.modules
    gc.freeze()
    return cases
