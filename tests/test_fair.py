import json
import re
from hashlib import sha256

import pytest

from boardrules import FormatError, Match, ReplayError, game_names, write_log
from boardrules.fair import check_pledges, new_secret, pledge, seed_from
from tests.support import error_of

SECRETS = ["bo", "민지", "Zed"]
SEED = "Zed\nbo\n민지"
PLEDGES = [sha256(secret.encode()).hexdigest() for secret in SECRETS]


def start(seed=SEED, **options):
    return Match.start("paper-safari", ["Ana", "Bo"], seed=seed, **options)


def test_secrets_pledges_and_seeds():
    assert re.fullmatch("[0-9a-f]{32}", new_secret())
    assert new_secret() != new_secret()
    assert pledge("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"  # FIPS 180-2
    assert seed_from(SECRETS) == seed_from(reversed(SECRETS)) == SEED
    assert seed_from(["🌱", "\uff21"]) == "\uff21\n🌱"  # Sorting by UTF-16 code units would reverse these.


@pytest.mark.parametrize("name", game_names())
def test_an_honest_deal_passes_in_any_order_and_case(name):
    match = Match.start(name, 4, seed=SEED)
    check_pledges(match, (f" {each.upper()}\n" for each in reversed(PLEDGES)))
    assert error_of(ReplayError, check_pledges, match, PLEDGES[1:]).code == "unfair_deal"


@pytest.mark.parametrize(
    ("match", "reason"),
    [
        (start(deal={"round-2": [-2]}), "stacked"),
        (start(rules={"deck": [1] * 40}), "custom_deck"),
        (start("Zed\nbo"), "missing_secret"),
        (start(SEED + " "), "missing_secret"),
        (start("A\n" + SEED), "extra_secret"),
        (start("Zed\n" + SEED), "extra_secret"),
        (start(SEED + "\n"), "extra_secret"),
        (start("bo\nZed\n민지"), "bad_seed"),
    ],
)
def test_each_way_to_steer_the_deal_is_caught(match, reason):
    error = error_of(ReplayError, check_pledges, match, PLEDGES)
    assert (error.code, error.details) == ("unfair_deal", {"reason": reason})


def test_a_copied_pledge_cannot_be_dropped():
    error_of(ReplayError, check_pledges, start(), [*PLEDGES, PLEDGES[0]])


@pytest.mark.parametrize("secret", ["", "a\nb", "a\r", "\ud800", 7, None, b"a"])
def test_an_invalid_secret_is_refused(secret):
    error_of(FormatError, pledge, secret)
    error_of(FormatError, seed_from, ["a", secret])


@pytest.mark.parametrize("given", [[], "abc", None, PLEDGES[0]])
def test_an_invalid_list_is_refused(given):
    error_of(FormatError, seed_from, given)
    error_of(FormatError, check_pledges, start(), given)


def test_verify_shows_what_to_compare_with_the_announcement(run):
    write_log(start(rules={"first": 1}), "fair.jsonl")
    write_log(start(deal={"round-1": [-2] * 4}), "stacked.jsonl")
    ran = run("verify", "fair.jsonl", "--pledges", ", ".join(PLEDGES))
    assert (ran.status, "Seat 1: Bo" in ran.out, '"first": 1' in ran.out) == (0, True, True)
    ran = run("verify", ".", "--json", "--pledges", ",".join(PLEDGES))
    fair, stacked = json.loads(ran.out)["logs"]
    assert (ran.status, fair["players"], stacked["error"]["code"]) == (1, ["Ana", "Bo"], "unfair_deal")
    assert [run("verify", "fair.jsonl", "--pledges", bad).status for bad in ("", ",", "abc")] == [2, 2, 2]


@pytest.mark.parametrize("flags", [[], ["--json"], ["--html", "page.html"]])
def test_replay_says_when_the_deck_was_stacked(run, flags):
    for deal in (None, {"round-1": [-2]}):
        write_log(start(deal=deal), "game.jsonl")
        ran = run("replay", "game.jsonl", *flags)
        assert ("The deck was stacked" in (ran.err if flags else ran.out)) == bool(deal)
