"""Ports in other processes, through the command line."""

import json
import os
import select
import shlex
import signal
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import attrs
import pytest

from boardrules.conformance import CommandPort, cases, check_case, write_cases

CASE = {case.id: case for case in cases("paper-safari")}


def fake(fault):
    return [sys.executable, str(Path(__file__).with_name("fake_port.py")), fault]


@pytest.fixture
def conform(run):
    return lambda fault, *words: run("conform", "--command", shlex.join(fake(fault)), *words)


def test_a_good_port_passes_the_games_that_it_plays_and_random_ones(conform):
    ran = conform("none", "--random", 1)
    assert (ran.status, ran.out.splitlines()[-1]) == (0, f"{len(CASE)} passed, 0 failed")
    assert "Left out: labyrinth, motley-west and pix" in ran.err
    assert conform("none", "--game", "pix").status == 1
    assert conform("none", "--only", "PIX-*").status == 1


def test_output_that_is_not_a_reply_is_ignored(conform):
    assert conform("noisy", "--only", "PS-9.*").status == 0


@pytest.mark.parametrize("fault", ["accepts", "refuses"])
def test_a_port_that_does_not_judge_fails_by_rule(conform, fault):
    ran = conform(fault, "--checks", "outcomes")
    assert ran.status == 1
    assert any(line.startswith("PS-4.1 ") and "FAIL" in line for line in ran.out.splitlines())


@pytest.mark.parametrize("command", [shlex.join(fake("silent")), "true", "cat", "yes"])
def test_a_port_with_no_usable_reply_fails_every_case_at_once(run, command):
    ran = run("conform", "--command", command, "--timeout", 0.3, "--json")
    assert (ran.status, json.loads(ran.out)["passed"]) == (1, 0)


@pytest.mark.parametrize(
    ("fault", "status"), [("crashes", "crashed"), ("hangs", "timed_out"), ("floods", "timed_out")]
)
def test_a_port_is_started_again_after_a_crash_or_a_timeout(fault, status):
    with CommandPort(fake(fault), timeout=4) as port:
        result = check_case(CASE["paper-safari/elephant"], port)
        assert (result.status, result.step) == (status, 4)
        assert fault != "crashes" or "the elephant stepped on it" in result.message
        assert check_case(CASE["paper-safari/swap"], port)


def test_a_port_that_stops_reading_cannot_block_the_runner():
    case = CASE["core/long-list"]
    with CommandPort(fake("deaf"), timeout=3) as port:
        huge = attrs.evolve(case, header={**case.header, "meta": "x" * 10**6})
        assert check_case(huge, port).status == "timed_out"


def test_known_failures_and_junit(conform):
    words = ("--only", "PS-9.[35]", "--junit", "out.xml")
    report = json.loads(conform("crashes", *words, "--json").out)
    failed = [case["id"] for case in report["cases"] if case["status"] == "crashed"]
    suite = ElementTree.parse("out.xml").find("testsuite")
    assert [case.get("name") for case in suite if case.find("error") is not None] == failed
    assert report["rules"]["PS-9.3"]["failed"] > 0
    Path("known.txt").write_text(
        "\n".join(["# Elephants", *failed, "core/shuffle  # Not run"]), encoding="utf-8-sig"
    )
    assert conform("crashes", *words, "--known-failures", "known.txt").status == 0
    assert ElementTree.parse("out.xml").find("testsuite").get("skipped") == str(len(failed))
    assert f"{failed[0]} now passes" in conform("none", *words, "--known-failures", "known.txt").out


def test_a_random_difference_is_saved_and_can_be_run_again(conform, run):
    assert conform("accepts", "--only", "core/shuffle", "--random", 3).status == 1
    assert run("conform", ".").status == 0
    assert conform("accepts", "difference.json").status == 1


def test_a_run_that_is_not_strict_says_so(conform):
    assert "Without --strict" in conform("none", "--only", "core/shuffle").out
    assert "Without --strict" not in conform("none", "--only", "core/shuffle", "--strict").out


def test_a_port_gets_no_case_of_a_newer_version(conform):
    case = CASE["core/shuffle"]
    write_cases([case, attrs.evolve(case, id="new", header={**case.header, "rules_version": 2})], "mine.json")
    ran = conform("none", "mine.json")
    assert (ran.status, ran.out.splitlines()[-1]) == (0, "1 passed, 0 failed")
    assert "up to rules_version 1. Left out: 1 newer case." in ran.err


def test_a_junit_failure_has_a_body_and_a_time(conform):
    report = json.loads(
        conform("accepts", "--only", "*/slots-do-not-wrap", "--junit", "out.xml", "--json").out
    )
    case = ElementTree.parse("out.xml").find("testsuite/testcase")
    assert float(case.get("time")) > 0
    assert 'Step 1: {"action": {"type": "flip"' in case.find("failure").text
    assert "PS-2.4: Slots 0, 1 and 2" in case.find("failure").text
    assert report["suspects"] == ["PS-2.4"]


@pytest.mark.parametrize(("name", "status"), [("SIGTERM", 143), ("SIGINT", 130), ("SIGHUP", 129)])
def test_a_signal_leaves_no_port_running(tmp_path, name, status):
    # The port is a grandchild that never answers. It holds a pipe open for as long as it lives.
    os.mkfifo(pipe := tmp_path / "alive")
    command = f"sleep 60 > {shlex.quote(str(pipe))} & wait"
    with (
        subprocess.Popen(
            [sys.executable, "-m", "boardrules", "conform", "--game", "pix", "--command", command],
            preexec_fn=lambda: signal.signal(getattr(signal, name), signal.SIG_DFL),
        ) as runner,
        pipe.open() as alive,
    ):
        runner.send_signal(getattr(signal, name))
        assert runner.wait(20) == status
        assert select.select([alive], [], [], 20)[0] == [alive]
