"""`make prove` can fail in each way that it should, and the docs give its counts."""

import subprocess
import sys
from collections import Counter

import attrs
import pytest

from boardrules import Match
from tests.proofs import counters
from tests.support import ROOT

pytestmark = pytest.mark.heavy

START = """
from concurrent.futures import Executor, Future
from unittest.mock import patch
from tests.proofs.__main__ import *
from tests.proofs.faults import *
from tests.proofs.proving import *

class Here(Executor):
    def submit(self, function, *arguments):
        future = Future()
        future.set_result(function(*arguments))
        return future

def named(word):
    (found,) = (proof for proof in PROOFS if word in str(proof))
    return found

def first_failure(word, fits=lambda start: True):
    verdicts = (ask(named(word).claim, start) for start in named(word).starts if fits(start))
    return next((f"{each.kind}: {each.example}" for each in verdicts if each.kind != "confirmed"), None)
"""


def printed(program):
    """What a program prints. It has a process of its own, since CrossHair changes the interpreter."""
    return subprocess.check_output([sys.executable, "-c", START + program], cwd=ROOT, text=True).splitlines()


def test_only_a_confirmed_claim_whose_mistake_is_found_passes():
    lines = printed("""
OPTIONS.max_iterations = 20
PROOFS[:] = [Proof(claim, (), [None]) for claim in (
    lambda start, wrong, n: n + 1 > n + wrong,
    lambda start, wrong, n: n != 10**20,
    lambda start, wrong, n: 1 // (n != 7) == 1,
    lambda start, wrong, n: n == n or not wrong,
    lambda start, wrong, n: 1 // (not wrong) == 1,
    lambda start, wrong, n: len(format(n, ",")) > wrong,
    lambda start, wrong, n: None,
)]
run_proofs(Here(), range(len(PROOFS)), [], False)
""")
    good, false, crashing, no_mistake, crashing_mistake, endless, silent = (
        line.partition(" s: ")[2] for line in lines[:-1]
    )
    assert good.startswith("Confirmed")
    assert false == f"FAILED. From start 0: false. n={10**20}"
    assert crashing.startswith("FAILED. From start 0: crashed. n=7 (ZeroDivisionError")
    assert no_mistake == crashing_mistake == "FAILED. Its deliberate mistake was not found."
    assert endless.startswith("FAILED. From start 0: undecided.")
    assert silent.startswith("FAILED. From start 0: false.")
    assert lines[-1] == "1 proved, 6 failed."


def test_a_path_that_the_solver_gives_up_on_is_not_confirmed():
    assert printed("""
OPTIONS.max_iterations = 20
for statespace.CROSSHAIR_SMT_RLIMIT in (1_000_000, 1):
    print(ask(lambda start, wrong, a, b: a + 1 > b or a < b, None).kind)
""") == ["confirmed", "undecided"]


def test_faults_in_the_real_code_fail_the_proofs():
    limit, sender, hunt, fame, endless, clock = printed("""
from boardrules import HOST, IllegalAction, Match
from boardrules.games import labyrinth, motley_west, pix

with patch.object(pix._rules, "TIME_LIMIT", 2**52 + 1):
    print(first_failure("pix.the_clock"))

play = Match.play
def trusts_every_seat(match, action, by):
    return play(match, action, by=None if by is None else HOST)

with patch.object(Match, "play", trusts_every_seat):
    print(first_failure("can_send_only_its_own"))

def with_fault(game, method, fault):
    real = getattr(type(game), method)
    faulty = lambda self, state, item: fault(state, item, real(self, state, item))
    return patch.object(type(game), method, faulty)

def refuses_later_hunts(state, action, events):
    if getattr(action, "hunt", None) is not None and state.hunt > 1:
        raise IllegalAction("stale_hunt", "That hunt is over.", rule="LAB-4.7")
    return events

with with_fault(labyrinth.GAME, "decide", refuses_later_hunts):
    print(first_failure("labyrinth_games.each_move", lambda start: "names" in start[3]))

def keeps_the_pool(state, event, after):
    return put(after, winnings__pool=state.winnings.pool) if event.type == "arrested" else after

def stays_in(state, event, after):
    return put(after, out=state.out) if event.type == "passed" else after

with with_fault(motley_west.GAME, "evolve", keeps_the_pool):
    print(first_failure("motley_west_games.each_move", lambda start: start[1] is motley_west.Accuse))
with with_fault(motley_west.GAME, "evolve", stays_in):
    print(first_failure("motley_west_games.each_move", lambda start: start[1] is motley_west.Pass))

def stops_the_clock(state, event, after):
    return put(after, now=state.now) if event.type == "drafted" and state.round.number > 50 else after

with with_fault(pix.GAME, "evolve", stops_the_clock):
    print(first_failure("pix_games.each_move", lambda start: start[1] == "build"))
""")
    assert f"at={2**52}" in limit
    for failure in (limit, sender, hunt, fame, endless, clock):
        assert failure.startswith("false: ")


def test_a_planted_fault_is_missed_unless_a_proof_states_the_rule():
    # The proof of the turn limit reaches the end of the game, but does not check the turns there.
    lines = printed("""
faults = [Fault("paper-safari", "miscounted", event, "turns") for event in ("swapped", "game_ended", "dealt")]
for word in ("last_turn_of_its_limit", "tokens_are_counted"):
    _, examples = run_proofs(Here(), [PROOFS.index(named(word))], faults, False)
    reached = sorted(fault.subject for fault in examples)
    print(reached, [fault.subject for fault in missed_faults(Here(), faults, examples)])
""")
    assert lines[2] == "['game_ended', 'swapped'] ['game_ended', 'dealt']"
    assert lines[5].endswith("] []")


def test_the_missed_faults_must_be_those_that_are_excused_and_four_at_most():
    lines = printed("""
faults = [Fault("pix", "blocked", "guess", field) for field in "abcde"]
for missed, excused in [(0, 0), (4, 4), (1, 0), (0, 1), (5, 5)]:
    print(report(faults, faults[:missed], {str(fault): "A reason." for fault in faults[:excused]}))
""")
    assert [line for line in lines if line in ("True", "False")] == ["True"] * 2 + ["False"] * 3


def test_every_integer_in_a_type_is_found():
    @attrs.frozen
    class Bonus:
        streaks: tuple[int, ...]
        name: str
        is_doubled: bool

    @attrs.frozen
    class State:
        bonus: Bonus | None
        lives: int | None

    assert counters.integer_paths(State) == {"bonus.streaks", "lives"}


def test_a_counter_cannot_be_listed_as_a_seat(monkeypatch):
    state = attrs.evolve(Match.start("labyrinth", 2).state, hunt=7)
    counters.check_seats("labyrinth", state)
    monkeypatch.setitem(counters.SEATS, "labyrinth", ["hunt"])
    with pytest.raises(AssertionError, match="hunt is no seat"):
        counters.check_seats("labyrinth", state)


def test_the_docs_count_the_proofs_and_the_planted_faults():
    proofs, excused, *kinds = printed("""
print(len(PROOFS), len(EXCUSED), *[fault.kind for fault in all_faults()], sep="\\n")
""")
    page = (ROOT / "docs/verification.md").read_text(encoding="utf-8")
    assert f"{proofs} proofs" in page
    assert f"catch {len(kinds) - int(excused)} of {len(kinds)} " in page
    for count in Counter(kinds).values():
        assert f"| {count} |" in page
