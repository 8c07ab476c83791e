"""The query in the docs, against the same question asked of the matches in Python."""

import re
from collections import Counter
from pathlib import Path

import duckdb
import pytest

from boardrules import game_names, write_log
from boardrules.log import write_record
from tests.support import ROOT, bot_game

NAMES = ["Ana", "민지", "O'Neil", "Di"]


def block_in_the_docs(language):
    page = (ROOT / "docs/logs.md").read_text("utf-8")
    (block,) = re.findall(rf"```{language} \S+\n(.*?)```", page, re.DOTALL)
    return block


@pytest.mark.heavy
def test_the_query_counts_false_arrests_in_logs_and_skips_records(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("logs").mkdir()
    matches = [bot_game(name, NAMES[n:] + NAMES[:n], seed=n) for name in game_names() for n in range(3)]
    for number, match in enumerate(matches):
        write_log(match, f"logs/{number}.jsonl{'.gz' if number % 2 else ''}")
        write_record(match, f"logs/{number}.record.jsonl")
    Path("logs/friday.jsonl").write_text(block_in_the_docs("jsonl"), "utf-8")
    with duckdb.connect() as database:
        found = dict(database.execute(block_in_the_docs("sql")).fetchall())

    expected = Counter(
        match.players[event.seat]
        for match in matches
        for event in match.events
        if event.type == "arrest_failed"
    )
    assert found == expected
    assert set(found) == set(NAMES)
