"""What is refused before an extra is needed, and the line that says that one is missing."""

import subprocess
import sys

import pytest

from boardrules import BoardRulesError, FormatError, Match, SetupError
from boardrules.adapters import gymnasium, openspiel, pettingzoo
from boardrules.adapters._encoded_game import EncodedGame
from boardrules.games import labyrinth
from tests.support import error_of

every_adapter = pytest.mark.parametrize("make", [gymnasium.env, pettingzoo.env, openspiel.load])


@every_adapter
def test_pix_is_refused_with_the_reason(make):
    with pytest.raises(SetupError, match=r"Pix.* has open-ended actions"):
        make("pix", 4)


@every_adapter
def test_a_game_without_an_encoder_is_refused(make):
    class Unencoded(type(labyrinth.GAME)):
        encoder = None

    with pytest.raises(SetupError, match="has no encoder"):
        make(Unencoded(), 2)


@every_adapter
@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"name": "paper_safari"}, SetupError, 'Did you mean "paper-safari"'),
        ({"players": 6}, SetupError, "2 to 5 players, not 6"),
        ({"players": True}, FormatError, "^players: "),
        ({"rules": {"editon": "full"}}, FormatError, 'Did you mean "edition"'),
        ({"max_steps": 0}, SetupError, '"max_steps" must be from 1 to'),
        ({"max_steps": None}, FormatError, "^max_steps: "),
    ],
)
def test_bad_arguments_are_named(make, arguments, error, words):
    with pytest.raises(error, match=words):
        make(**{"name": "paper-safari", "players": 2, **arguments})


@pytest.mark.parametrize(
    ("extra", "call"), [("gymnasium", "env"), ("pettingzoo", "env"), ("openspiel", "load")]
)
def test_a_missing_extra_gets_one_line(extra, call):
    program = f"""
import sys
sys.modules.update(dict.fromkeys(["pettingzoo", "gymnasium", "pyspiel", "numpy"]))
from boardrules import BoardRulesError
from boardrules.adapters import {extra}
try:
    {extra}.{call}("labyrinth", 2)
except BoardRulesError as error:
    print(error)
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    (line,) = result.stdout.splitlines()
    assert "pip install" in line
    assert f"[{extra}]" in line


@pytest.mark.parametrize(
    ("game", "players", "rules"),
    [
        ("paper-safari", 2, None),
        ("labyrinth", 3, {"deck": [["E.T"]] * 13}),
        ("labyrinth", 2, {"deck": [["E.T"]] * 9, "first": 1}),
        ("labyrinth", 2, {"deck": [["E" + "." * 20 + "T"]] * 9}),
    ],
)
def test_a_match_that_does_not_fit_the_table_is_refused(game, players, rules):
    encoded = EncodedGame("labyrinth", 2, {"deck": [["E.T"]] * 9}, 100)
    with pytest.raises(SetupError, match="The match must be of Labyrinth"):
        encoded.check_match(Match.start(game, players, rules=rules))


@pytest.mark.parametrize(
    ("rules", "ending"),
    [
        ({"deck": [["E.T"]] * 9, "first": 1}, 'The option "first" is 1 in the match, but 0 in the adapter.'),
        ({"deck": [["E" + "." * 20 + "T"]] * 9}, 'The option "deck" differs.'),
    ],
)
def test_the_option_that_does_not_fit_is_named(rules, ending):
    encoded = EncodedGame("labyrinth", 2, {"deck": [["E.T"]] * 9}, 100)
    error = error_of(SetupError, encoded.check_match, Match.start("labyrinth", 2, rules=rules))
    assert error.message.endswith(ending)


@pytest.mark.parametrize(
    ("make", "arguments", "words"),
    [
        (gymnasium.env, {"seat": 2}, "seat"),
        (gymnasium.env, {"seat": True}, "^seat: "),
        (gymnasium.env, {"bot": "clever"}, "clever"),
        (gymnasium.env, {"reward": "margin"}, "^reward: Expected a function"),
        (pettingzoo.env, {"reward": "margin"}, "^reward: Expected a function"),
    ],
)
def test_a_bad_seat_bot_or_reward_is_refused_at_once(make, arguments, words):
    with pytest.raises(BoardRulesError, match=words):
        make("labyrinth", 2, **arguments)
