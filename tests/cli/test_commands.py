"""`games`, `rules`, `maze` and `simulate`."""

import json
from pathlib import Path
from xml.etree import ElementTree

from boardrules import Match, read_log
from boardrules.maze import Maze

# One chest is open, one behind green, one behind green and red, one behind blue, and one behind a skull.
MAZE = "TXE.T\n##.##\nTB.GT\n####R\n####T\n"


def test_games_lists_every_option_with_its_default_and_its_meaning(run):
    listing = {game["name"]: game for game in json.loads(run("games", "--json").out)}
    assert list(listing) == ["labyrinth", "motley-west", "paper-safari", "pix"]
    assert listing["pix"]["options"] == {"deck": "en", "rounds": None, "timer_ms": 30000}
    assert all(game["help"].keys() == game["options"].keys() for game in listing.values())
    assert "tokens_to_win  3" in run("games").out


def test_a_rule_comes_with_its_text_and_its_cases(run):
    shown = run("rules", "paper-safari", "ps-9.5").out
    assert shown.startswith("PS-9.5 (Box)\n  Tarzan must be swapped in.")
    assert "paper-safari/tarzan " in shown
    assert run("rules", "paper-safari", "9.5").out == shown
    assert run("rules", "PS-9.5").out == shown
    assert "PS-10" not in run("rules", "paper-safari", "1").out
    assert run("rules", "pix", "CORE-3.1").out == run("rules", "core", "3.1").out
    assert run("rules", "pix").out.startswith("# Pix")


def test_a_rule_tells_its_shortest_case(run):
    story = run("rules", "labyrinth", "3.3").out.partition("The shortest, labyrinth/no-wrapping-in-a-row:")[2]
    assert '["E#T"]' in story
    assert "Player 1 calls 0" in story
    assert "It is refused as player_count: " in run("rules", "PS-1.1").out
    assert " from the spectator is refused as " in run("rules", "CORE-3.1").out


def test_help_and_version(run):
    assert run("--version").out.startswith("boardrules 0.")
    assert run().status == 2
    for name in ("games", "rules", "play", "replay", "verify", "simulate", "conform", "maze"):
        assert run(name, "--help").out.startswith(f"usage: boardrules {name}")


def test_maze_solve(run):
    assert json.loads(run("maze", "solve", "-", "--json", stdin=MAZE).out) == {"solutions": [1, 2, 3, 4]}
    ran = run("maze", "solve", "-", "--keys", "Blue", "--svg", "why.svg", stdin=MAZE.lower().encode("utf-16"))
    assert ran.out.splitlines()[-1].split() == ["Blue", "2", "chests"]
    assert ElementTree.parse("why.svg").getroot().tag.endswith("svg")
    assert "row 2, column 3" in run("maze", "solve", "-", stdin="E..\n..?").err.lower()


def test_generated_cards_can_be_solved_printed_and_played(run):
    text = run("maze", "generate", "--seed", "a", "--count", 9).out
    rows = json.loads(
        run("maze", "generate", "--seed", "a", "--count", 9, "--json", "--html", "cards.html").out
    )
    assert [Maze.parse(card).rows for card in text.split("\n\n")] == list(map(tuple, rows))
    assert Path("cards.html").read_text(encoding="utf-8").count("<svg") >= 9
    assert run("simulate", "labyrinth", "--games", 1, "--deck", "-", "--logs", ".", stdin=text).status == 0
    assert read_log("labyrinth-1.jsonl").rules == Match.start("labyrinth", 2, rules={"deck": rows}).rules


def test_simulate_gives_the_same_for_any_number_of_jobs(run):
    words = (
        "simulate",
        "motley-west",
        "--bots",
        "heuristic,random,random",
        "--games",
        12,
        "--seed",
        7,
        "--json",
    )
    one, three = run(*words), run(*words, "--jobs", 3, "--logs", "logs")
    assert one.out == three.out
    winners = [seat for path in Path("logs").iterdir() for seat in read_log(path).winners]
    assert json.loads(one.out)["wins"] == [winners.count(seat) for seat in range(3)]


def test_simulate_counts_capped_games(run):
    ran = run("simulate", "paper-safari", "--games", 3, "--max-actions", 5, "-o", "edition=full")
    assert "Stopped at the cap: 3." in ran.out
    assert "mean 5.0" in ran.out
