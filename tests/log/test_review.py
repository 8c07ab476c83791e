"""What holds for the review of any game, in Python and in `boardrules replay`."""

import json
import re
from functools import cache
from pathlib import Path
from random import Random

import pytest

from boardrules import FormatError, IllegalAction, Match, SetupError, to_data, write_log
from boardrules.log import Record, replay_page, review, write_record
from tests.log.pages import ATTACK, HOSTILE
from tests.support import bot_game, error_of

LABELS = ("[Mistake]", "[Lucky]", "[Unlucky]")
every_table = pytest.mark.parametrize("table", ["basic", "full", "west"])


@cache
def game_at(table):
    if table == "west":
        return bot_game("motley-west", ["Ana", "Bo", "민지", "Zoë"], max_actions=300)
    return bot_game("paper-safari", ["Ana", "민지"], seed="a", rules={"edition": table}, max_actions=50)


def record_of(match, seat):
    return Record.from_events(match.game, match.events_for(seat), seat=seat, players=match.players)


@every_table
def test_a_log_and_a_record_give_the_same_notes_and_each_better_action_was_legal(table):
    match = game_at(table)
    notes = review(match, 1)
    assert review(record_of(match, 1)) == notes
    assert [note.move for note in notes] == sorted({note.move for note in notes})
    mistakes = [note for note in notes if note.kind == "mistake"]
    assert len(mistakes) > 3
    for note in mistakes:
        assert note.better in match.after(note.move - 1).legal_actions(1)
        assert note.better != match.actions[note.move - 1]


@every_table
def test_a_note_depends_only_on_what_the_seat_had_seen_by_that_move(table):
    """A twin differs in all that the seat does not know yet, including every later card."""
    match, notes = game_at(table), review(game_at(table), 1)
    for count, note in enumerate(notes[:4], 1):
        so_far = match.after(note.move)
        twin = match.game.twin(so_far, 1, Random(count))
        assert twin.events[1] != so_far.events[1]
        assert review(twin, 1) == notes[:count]


@every_table
@pytest.mark.parametrize("language", ["ko", "zh-Hant"])
def test_another_language_changes_only_the_sentences(table, language):
    match = game_at(table).after(50 if table == "west" else 15)
    english, translated = review(match, 1), review(match, 1, language=language)
    assert (
        [(note.move, note.cost) for note in english] == [(note.move, note.cost) for note in translated] != []
    )
    assert not any("You" in note.sentence or "had" in note.sentence for note in translated)


@pytest.mark.parametrize("name", ["labyrinth", "pix"])
def test_a_game_without_a_review_is_unsupported(name):
    error = error_of(SetupError, review, Match.start(name, 4), 0)
    assert (error.code, error.details) == ("unsupported", {"game": name})


def test_a_review_needs_a_seat_that_the_source_knows():
    match = game_at("basic")
    assert error_of(FormatError, review, match).code == "missing_field"
    assert error_of(FormatError, review, record_of(match, None)).code == "not_in_record"
    assert error_of(FormatError, review, record_of(match, 1), 0).code == "not_in_record"
    assert [error_of(IllegalAction, review, match, seat).code for seat in (2, -1)] == ["no_such_seat"] * 2
    assert error_of(FormatError, review, match, 0, language="fr").code == "unknown_word"


def test_the_story_has_each_note_after_its_move_and_ends_with_the_three_worst(run):
    match, notes = game_at("basic"), review(game_at("basic"), 1)
    write_record(match, "bo.jsonl", seat=1)
    plain, ran = run("replay", "bo.jsonl").out.splitlines(), run("replay", "bo.jsonl", "--review")
    story, _, summary = ran.out.partition("\nYour worst moves\n")
    assert [line for line in story.splitlines() if not line.strip().startswith(LABELS)] == plain
    moves = re.split(r"^ *\d+\. ", story, flags=re.MULTILINE)
    assert all(note.sentence in moves[note.move] for note in notes)
    worst = sorted(notes, key=lambda note: note.cost, reverse=True)[:3]
    assert [line.strip() for line in summary.splitlines()] == [f"{n.move}. {n.sentence}" for n in worst]


def test_json_has_the_notes_up_to_the_move_asked_for(run):
    write_log(game_at("basic"), "game.jsonl")
    ran = run("replay", "game.jsonl", "--review", "--seat", 1, "--json", "--to", 40)
    notes = json.loads(ran.out)["review"]
    assert notes == to_data(review(game_at("basic").after(40), 1))
    assert list(notes[0]) == ["move", "kind", "sentence", "better", "cost"]


def test_the_command_says_when_it_found_nothing_and_when_it_needs_a_seat(run):
    write_log(game_at("basic").after(3), "game.jsonl")
    assert run("replay", "game.jsonl", "--review", "--seat", 0).out.endswith("found no clear mistake.\n")
    ran = run("replay", "game.jsonl", "--review")
    assert (ran.status, ran.out) == (2, "")
    assert "--review needs --seat N" in ran.err


@pytest.mark.parametrize(
    ("name", "rules", "line"),
    [
        ("labyrinth", {}, "Labyrinth: Treasure Hunt has no review.\n"),
        ("paper-safari", {"turn_limit": 2}, "A game with a turn limit cannot be reviewed.\n"),
    ],
)
def test_a_game_with_no_review_replays_as_usual_and_says_so(run, name, rules, line):
    write_log(bot_game(name, rules=rules, max_actions=8), "game.jsonl")
    plain, ran = (run("replay", "game.jsonl", "--seat", 0, *flags) for flags in ([], ["--review"]))
    assert (ran.status, ran.out) == (0, f"{plain.out}\n{line}")
    ran = run("replay", "game.jsonl", "--seat", 0, "--review", "--json")
    assert (json.loads(ran.out)["review"], ran.err) == (None, line)


def test_the_page_marks_each_note_and_names_stay_text():
    match = bot_game("motley-west", list(HOSTILE), max_actions=150)
    notes, page = review(match, 1), replay_page(match, 1, review=True)
    marked = re.findall(r'data-n=(\d+)>.*<em class="note (\w+)">', page)
    assert marked == [(str(note.move), note.kind) for note in notes] != []
    assert any(ATTACK in note.sentence for note in notes)
    assert page.count("<script") == replay_page(match, 1).count("<script")
    assert "\u202e" not in page


def test_the_page_has_no_review_unless_asked_and_says_when_there_is_none(run):
    assert 'id="review"' not in replay_page(game_at("west"), 1)
    write_log(Match.start("labyrinth", 2), "game.jsonl")
    assert run("replay", "game.jsonl", "--review", "--html", "game.html").status == 0
    assert '<p id="review" role="note">Labyrinth: Treasure Hunt has no review.</p>' in Path(
        "game.html"
    ).read_text("utf-8")


def test_the_page_of_a_twin_is_the_same():
    match = game_at("full").after(40)
    twin = match.game.twin(match, 1, Random(0))
    assert twin.events != match.events
    assert replay_page(twin, 1, review=True) == replay_page(match, 1, review=True)
