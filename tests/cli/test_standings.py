"""`boardrules standings`. The results are fixed by stacking the deck, or are read from the matches."""

import csv
import json
import unicodedata
from pathlib import Path

import pytest

from boardrules import Match, game_names, write_log
from boardrules.log import write_record
from tests.support import bot_game

ONE_TURN = {"tokens_to_win": 1, "turn_limit": 1}
LOW, HIGH = [0, 0, 1, 1, 2, 2], [7, 7, 8, 8, 9, 9]


def safari(names, first=LOW, second=HIGH, seed="s"):
    """A game of one turn, in which no card is swapped. The lower grid wins, and scores the only token."""
    match = Match.start("paper-safari", names, seed=seed, rules=ONE_TURN, deal={"round-1": [*first, *second]})
    for seat in (0, 1):
        match = match.play({"type": "flip", "seat": seat, "slot": 0})
    return match.play({"type": "draw", "seat": 0, "source": "deck"}).play({"type": "discard", "seat": 0})


@pytest.fixture
def standings(run):
    """Save the matches as logs, and return the JSON for the whole folder."""

    def standings(*matches, status=0):
        for number, match in enumerate(matches):
            write_log(match, f"{number}.jsonl")
        ran = run("standings", ".", "--json")
        assert ran.status == status, ran.err
        return json.loads(ran.out)

    return standings


def counts(result):
    return [(row["player"], row["games"], row["wins"]) for row in result["standings"]]


def test_wins_are_counted_by_name_and_a_shared_win_counts_for_both(standings):
    result = standings(
        safari(["Ana", "Bo"]),
        safari(["Bo", "Ana"], HIGH, LOW),
        safari(["Ana", "Bo"], LOW, LOW),
        safari(["Bo", "Ana"]),
        safari(["Cy", "Bo"], HIGH, LOW),
    )
    assert counts(result) == [("Ana", 4, 3), ("Bo", 5, 3), ("Cy", 1, 0)]
    # Wilson's 95% interval for 3 of 4 is 0.3006 to 0.9544.
    interval = pytest.approx([0.3006, 0.9544], abs=1e-4)
    ana = {"game": "paper-safari", "player": "Ana", "games": 4, "wins": 3, "win_rate": 0.75}
    assert result["standings"][0] == ana | {"interval": interval, "mean_score": 0.75}
    assert (result["unfinished"], result["unnamed"], result["bad"]) == (0, 0, 0)


@pytest.mark.parametrize("name", game_names())
def test_a_log_its_copy_and_every_viewers_record_are_one_game(standings, name):
    match = bot_game(name, ["Ana", "Bo", "Cy", "Di"])
    for seat in (None, 0, 1, 2, 3):
        write_record(match, f"seat-{seat}.jsonl", seat=seat)
    expected = {
        player: (1, int(seat in match.winners), match.scores[seat])
        for seat, player in enumerate(match.players)
    }
    for logs in ([], [match, match]):
        rows = standings(*logs)["standings"]
        assert {row["player"]: (row["games"], row["wins"], row["mean_score"]) for row in rows} == expected


@pytest.mark.parametrize("record", ["!first.jsonl", "last.jsonl"])
def test_logs_with_different_seeds_are_different_games_even_if_they_look_the_same(standings, record):
    cards = [*HIGH, 5, 6]  # This also fixes the discard and the drawn card.
    one, other = (safari(["Ana", "Bo"], LOW, cards, seed) for seed in "ab")
    assert one.events_for(None) == other.events_for(None)
    write_record(one, record)
    assert counts(standings(one, other, one)) == [("Ana", 2, 2), ("Bo", 2, 0)]


def test_the_same_deal_between_other_players_is_another_game(standings):
    assert counts(standings(safari(["Ana", "Bo"]), safari(["Ana", "Cy"])))[0] == ("Ana", 2, 2)


def test_letter_case_and_unicode_form_make_no_difference(standings):
    decomposed = unicodedata.normalize("NFD", "민지")
    result = standings(safari(["José", "민지"]), safari(["JOSE\u0301", decomposed], seed="other"))
    assert counts(result) == [("José", 2, 2), ("민지", 2, 0)]


@pytest.mark.parametrize(
    "names", [2, ["Ana", "Player 2"], ["Player", "Bo"], ["Player1", "Bo"], ["Ana", "ANA"]]
)
def test_a_game_with_default_or_clashing_names_is_left_out(standings, names):
    assert standings(safari(names)) == {"standings": [], "unfinished": 0, "unnamed": 1, "bad": 0}


def test_unfinished_games_and_bad_files_are_counted_apart(standings, run):
    match = safari(["Ana", "Bo"])
    write_record(match.after(2), "half.jsonl")
    assert standings(match, match.after(2))["unfinished"] == 1

    Path("cheat.jsonl").write_text(Path("0.jsonl").read_text().replace('"slot": 0', '"slot": 6'))
    assert standings(status=1)["bad"] == 1
    Path("notes.jsonl").write_text("hello\n")
    result = standings(status=2)
    assert (counts(result), result["bad"]) == ([("Ana", 1, 1), ("Bo", 1, 0)], 2)

    ran = run("standings", ".", "missing.jsonl")
    assert ran.out.endswith("Left out: 1 unfinished game.\nLeft out: 3 bad files.\n")
    assert [line.split(":")[0] for line in ran.err.splitlines()] == [
        "./cheat.jsonl",
        "./notes.jsonl",
        "missing.jsonl",
    ]


def test_names_stay_text_in_a_terminal_and_in_a_spreadsheet(run):
    write_log(safari(["=1+1", "\x1b[2J,[bold]"]), "game.jsonl")
    ran = run("standings", "game.jsonl", "--csv", "out.csv")
    assert [line.split() for line in ran.out.splitlines()[2:4]] == [
        ["=1+1", "1", "1", "100%", "21%", "to", "100%", "1.0"],
        ["\\x1b[2J,[bold]", "1", "0", "0%", "0%", "to", "79%", "0.0"],
    ]
    with open("out.csv", newline="", encoding="utf-8") as file:
        rows = [(row["player"], row["wins"], row["interval_high"][:4]) for row in csv.DictReader(file)]
    assert rows == [("'=1+1", "1", "1.0"), ("\x1b[2J,[bold]", "0", "0.79")]


def test_the_csv_never_replaces_a_log(run):
    write_log(safari(["Ana", "Bo"]), "game.jsonl")
    before = Path("game.jsonl").read_bytes()
    assert run("standings", ".", "--csv", "game.jsonl").status == 2
    assert Path("game.jsonl").read_bytes() == before


def test_the_table_is_translated(run):
    write_log(safari(["Ana", "Bo"]), "game.jsonl")
    assert "승률" in run("standings", ".", "--language", "ko").out
