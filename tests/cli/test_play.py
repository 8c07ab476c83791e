import contextlib
import json
import os
import pty
import select
import signal
import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardrules import FormatError, Match, read_log, write_log
from boardrules.cli._keyboard import has_seat, parse_typed, split_speaker
from boardrules.games import paper_safari as safari
from boardrules.log import from_lines, to_lines
from tests.support import ROOT, bot_game, error_of

# Whatever the position, one of these is a legal move.
TRIES = {
    "paper-safari": ["flip 0", "draw deck", *(f"draw deck\nswap {slot}" for slot in range(6))],
    "labyrinth": ["draw", "call 4", ""],
    "motley-west": ["flip", ""],
    "pix": ["start upper", "build .#. ###", "guess cat", ""],
}


@pytest.mark.parametrize("name", TRIES)
def test_each_game_can_be_played_to_the_end_against_bots(run, name):
    ran = run("play", name, "--seed", 1, stdin="\n".join(TRIES[name] * 400))
    assert (ran.status, ran.err) == (0, "")
    assert "Final scores" in ran.out
    match = read_log(f"{name}-1.jsonl")
    assert match.is_over
    assert any(getattr(action, "seat", None) == 0 for action in match.actions)


def test_a_closed_input_loses_nothing_and_the_same_command_resumes(run):
    words = ("play", "paper-safari", "--players", "Ana", "--log", "my game.jsonl")
    assert "boardrules play paper-safari --log 'my game.jsonl'" in run(*words, stdin="flip 4\n\n").out
    assert safari.Flip(0, 4) in read_log("my game.jsonl").actions
    run(*words, stdin="draw discard\nswap 1\n")
    actions = read_log("my game.jsonl").actions
    assert actions[2:4] == (safari.Draw(0, "discard"), safari.Swap(0, 1))
    assert actions[4].seat == 1


def test_a_new_game_never_overwrites_an_old_one(run):
    run("play", "labyrinth")
    run("play", "labyrinth")
    assert sorted(os.listdir()) == ["labyrinth-1.jsonl", "labyrinth-2.jsonl"]


def test_a_refused_move_is_explained_and_asked_again(run):
    ran = run(
        "play",
        "paper-safari",
        "--players",
        "Ana,Bo",
        stdin="flip 0\nana: flip 9\nBo discard\nAna flip\n@1 3\n",
    )
    for words in (
        "Say who moves",
        "no slot 9",
        "Bo must wait until",
        "(rule PS-3.2)",
        "Type it as: flip SLOT",
    ):
        assert words in ran.out
    assert read_log("paper-safari-1.jsonl").actions == [safari.Flip(1, 3)]


def private_and_public(screen):
    """The output in two parts: what one person is shown in private, and everything else."""
    pages = [page.partition("may look now") for page in screen.split("\f")]
    return [private for _, _, private in pages if private], "".join(public for public, _, _ in pages)


def test_a_drawn_card_is_shown_in_private_and_then_wiped(run):
    cards = [1] * 13 + [777]
    write_log(
        Match.start(safari.GAME, ["Ana", "Bo"], rules={"deck": cards}, deal={"round-1": cards}), "g.jsonl"
    )
    ran = run("play", "paper-safari", "--log", "g.jsonl", stdin="Ana 0\n0\ndeck\n\n\nlook\nAna\n\n")
    private, public = private_and_public(ran.out)
    assert [("777" in page) for page in private] == [True, True]
    assert "777" not in public


def test_pix_subjects_and_boards_are_private_at_one_keyboard(run):
    script = "A start upper\n" + "\nbuild R#\n" * 4
    ran = run(
        "play",
        "pix",
        "--players",
        "A,B,C,D",
        "--deck",
        ROOT / "examples/pix-cards.csv",
        "-o",
        "rounds=1",
        stdin=script,
    )
    match = read_log("pix-1.jsonl")
    private, public = private_and_public(ran.out)
    assert match.view(None).phase == "guess"
    for seat, page in enumerate(private):
        (subject,) = filter(None, match.view(seat).subjects)
        assert subject in page
        assert subject not in public
    assert len(private) == 4


@pytest.mark.parametrize(
    ("name", "typed", "action"),
    [
        ("motley-west", "accuse bo, 2", {"type": "accuse", "suspects": [1, 2]}),
        ("motley-west", "ＳＬＡＰ", {"type": "slap"}),
        ("motley-west", "acc @0 and an", {"type": "accuse", "suspects": [0, 0]}),
        ("labyrinth", "call ５", {"type": "call", "count": 5}),
        ("pix", "guess  Ice cream = 1", {"type": "guess", "text": "Ice cream = 1"}),
        ("pix", "build .#./R#^ done=false", {"type": "build", "picture": [".#.", "R#^"], "done": False}),
        ("pix", "low", {"type": "start_round", "side": "lower"}),
    ],
)
def test_moves_as_people_type_them(name, typed, action):
    assert parse_typed(typed, Match.start(name, ["Ana", "Bo", "Cy", "Di"]), 0) == action


def guessing():
    """A Pix match in which a guess is legal, saved as g.jsonl. Return the guesser's seat and the match."""
    match = bot_game("pix", 4, max_actions=30)
    at = next(at for at, action in enumerate(match.actions) if action.type == "guess")
    seat = match.actions[at].seat
    header, *moves = to_lines(match.after(at))
    meta = {"terminal_bots": [None if each == seat else "random" for each in range(4)]}
    match = from_lines([json.dumps({**json.loads(header), "meta": meta}), *moves])
    write_log(match, "g.jsonl")
    return seat, match


KEYS = ["mon\x1b[Do", "\x1bOA", "moo\x1b[3~n", "mon\x08on", "mon\x7f", "mon\x9bD", "\x1b[200~moon\x1b[201~"]
UNFINISHED = ["고양ㅇ", "고야ㅣ", "고양\u110b", "고양\uffb7", "月ㄌㄧ"]


def test_a_line_with_a_key_or_an_unfinished_syllable_is_never_played(run):
    seat, match = guessing()
    # Backspace may remove only the last byte of a syllable.
    texts = [*(text.encode() for text in KEYS + UNFINISHED), "고양이".encode()[:-1]]
    lines = [f"@{seat} {verb}".encode() + text for text in texts for verb in ("", "guess ")]
    ran = run("play", "pix", "--log", "g.jsonl", stdin=b"\n".join(lines))
    assert ran.out.count("a key such as an arrow") == 2 * (len(KEYS) + 1)
    assert ran.out.count("is an unfinished syllable") == 2 * len(UNFINISHED)
    assert read_log("g.jsonl") == match


@pytest.mark.parametrize("text", ["고양이", unicodedata.normalize("NFD", "고양이"), '"ㅋㅋ"', "ice\tcream"])
def test_a_whole_guess_is_played_as_it_was_typed(run, text):
    seat, match = guessing()
    run("play", "pix", "--log", "g.jsonl", stdin=f"@{seat} {text}")
    assert read_log("g.jsonl").actions[len(match.actions)].text == text


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        (unicodedata.normalize("NFD", "민지"), "민지"),
        ("민지", unicodedata.normalize("NFD", "민지")),
        ("Zoe\u0308", "ZOË"),
        ("Ｂｏ", "bo"),
        ("Strauß", "STRAUSS"),
        ("İpek", "ipek"),
        ("ㅎㅎ", "ㅎㅎ"),
    ],
)
def test_a_name_matches_in_any_case_and_unicode_form(name, typed):
    match = Match.start("motley-west", ["Ana", name, "Cy"])
    for mark in (" ", ": ", "：", "，"):
        assert split_speaker(f"{typed}{mark}slap", match.players, [0, 1, 2]) == (1, "slap")
    assert parse_typed(f"accuse {typed}、Cy", match, 0)["suspects"] == [1, 2]


def test_the_longest_name_speaks():
    names = ["Ana", "Ana Bo", "Cy:"]
    assert [split_speaker(text, names, [0, 1, 2]) for text in ("ana bo x", "ana bob", "cy: x", "anax")] == [
        (1, "x"),
        (0, "bob"),
        (2, "x"),
        (None, "anax"),
    ]


def test_players_are_listed_with_any_comma_and_need_different_names(run):
    run("play", "motley-west", "--players", "小明，小華、Bo", "--log", "g.jsonl")
    assert read_log("g.jsonl").players == ("小明", "小華", "Bo")
    twice = "민지," + unicodedata.normalize("NFD", "민지")
    assert "a name of their own" in run("play", "labyrinth", "--players", twice).err


WORDS = ["flip", "call", "build", "accuse", "type=x", "seat=9", "at=-1", "0", "#", "@", "=", "/", "Ana", "²"]


@settings(max_examples=60)
@given(
    st.lists(
        st.sampled_from(WORDS) | st.text(max_size=3),
        min_size=1,
        max_size=4,
    )
)
def test_any_line_is_a_move_or_a_format_error(words):
    for name in TRIES:
        match = Match.start(name, ["Ana", "Bo", "Cy", "Di"], seed=1)
        with contextlib.suppress(FormatError):
            action = parse_typed(" ".join(words), match, 0)
            match.check({"seat": 0, **action} if has_seat(match.game, action["type"]) else action)


def test_quit_before_a_private_turn_shows_no_secret(run):
    ran = run("play", "paper-safari", "--players", "Ana,Bo", stdin="Ana 0\n0\ndeck\nquit\n")
    assert "In hand" not in ran.out
    assert "Saved." in ran.out


def test_a_misspelt_move_gets_a_suggestion():
    assert '"flip"' in error_of(FormatError, parse_typed, "filp 2", Match.start(safari.GAME, 2), 0).message


def test_in_a_real_terminal_bots_race_a_late_call_is_dropped_and_ctrl_c_saves(tmp_path):
    ours, theirs = pty.openpty()
    words = ["play", "labyrinth", "--bots", "heuristic:reaction_ms=50:error_rate=0", "--log", "g.jsonl"]
    with subprocess.Popen(
        [sys.executable, "-m", "boardrules", *words],
        cwd=tmp_path,
        stdin=theirs,
        stdout=theirs,
        stderr=subprocess.PIPE,
    ) as process:
        os.write(ours, b"draw\ncall 77")  # The call is still being typed when the next card is drawn.
        shown = b""
        for awaited, typed in ((b"draws maze 2", b"\n"), (b"draws maze 3", b"")):
            while awaited not in shown:
                assert select.select([ours], [], [], 60)[0], shown.decode()
                shown += os.read(ours, 65536)
            os.write(ours, typed)
        process.send_signal(signal.SIGINT)
        while process.poll() is None:
            if select.select([ours], [], [], 0.1)[0]:
                os.read(ours, 65536)
        assert (process.returncode, process.stderr.read()) == (0, b"")
    os.close(ours)
    os.close(theirs)
    match = read_log(tmp_path / "g.jsonl")
    assert match.scores[1] >= 2
    assert [action.type for action in match.actions if action.seat == 0] == ["draw"]
