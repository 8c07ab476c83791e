"""The recipe in the docs, against the same questions asked of the matches in Python."""

import re
from collections import Counter
from itertools import pairwise

import duckdb
import pytest

from boardrules import HOST, Match, game_names, write_log
from tests.support import ROOT, bot_game

NAMES = ["Ana", "민지", "O'Neil", "Di"]


def pix_with_guesses(seed):
    """In turn, a subject is guessed, accepted as a near miss, or never found."""
    match, turn = Match.start("pix", NAMES, seed=seed), 0
    while not match.is_over:
        view, seat = match.view(None), match.active_seats[0]
        if view.phase == "build":
            match = match.play({"type": "build", "seat": seat, "picture": ["#"]})
        elif view.phase != "guess":
            match = match.play(match.legal_actions(seat)[0])
        else:
            shown = next(event for event in reversed(match.events) if event.type == "picture_shown")
            subject = match.view(shown.artist).subjects[shown.team]
            match = match.play({"type": "guess", "seat": seat, "text": "zzz" if turn % 3 else subject})
            if turn % 3 == 1:
                match = match.play({"type": "accept", "guesser": seat})
            while turn % 3 == 2 and "turn_ended" not in [event.type for event in match.moves[-1].events]:
                match = match.play(next(each for each in match.legal_actions(HOST) if each.type == "timeout"))
            turn += 1
    return match


@pytest.mark.heavy
def test_the_recipe_answers_its_three_questions(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "logs").mkdir()
    matches = [bot_game(name, NAMES[n:] + NAMES[:n], seed=n) for name in game_names() for n in range(3)]
    matches += [*map(pix_with_guesses, range(6)), bot_game("motley-west", NAMES, max_actions=30)]
    for number, match in enumerate(matches):
        write_log(match, f"logs/{number}.jsonl{'.gz' * (number % 2)}")
    (recipe,) = re.findall(r"```sql \S+\n(.*?)```", (ROOT / "docs/logs.md").read_text("utf-8"), re.DOTALL)
    with duckdb.connect() as database:
        *_, wins, arrests, subjects = (database.execute(each).fetchall() for each in recipe.split(";")[:-1])

    won = Counter((match.game.name, seat) for match in matches for seat in match.winners)
    assert {(game, seat): count for game, seat, count in wins} == won
    events = [(match, *pair) for match in matches for pair in pairwise(match.events)]
    failed = Counter(match.players[event.seat] for match, _, event in events if event.type == "arrest_failed")
    assert dict(arrests) == failed
    turns = [(event.subject, before.type) for _, before, event in events if event.type == "turn_ended"]
    guessed = {subject for subject, before in turns if before == "scored"}
    missed = {subject for subject, before in turns if before != "scored"}
    assert subjects == [(subject,) for subject in sorted(missed - guessed)]
    assert all([won, failed, subjects, missed & guessed])
