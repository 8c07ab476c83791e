"""The variants in docs/house-rules.md, and what every tool makes of them."""

import copy
import dataclasses
import pickle
import sys
from importlib import import_module
from random import Random

import attrs
import pytest

from boardrules import FormatError, Match, ReplayError, SetupError, get_game, read_log, write_log
from boardrules.bots import make_bot, play_out, simulate
from boardrules.core import HasSpecs, SamplesActions
from boardrules.games import labyrinth, pix
from boardrules.games import motley_west as west
from boardrules.games import paper_safari as safari
from boardrules.games.paper_safari._search import RoundSimulator, worth_of
from boardrules.log import Record, tell
from boardrules.testing import check_laws
from tests.docs import run_page
from tests.support import ROOT, bot_game

NAMES = ["LuckySevens", "RiskyEnd", "Gangs", "Sprint", "Plurals", "Artists"]


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    folder = tmp_path_factory.mktemp("house")
    run_page(ROOT / "docs/house-rules.md", folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield import_module("house_rules")
    del sys.modules["house_rules"]


def play(match, *actions):
    for action in actions:
        match = match.play(action)
    return match


@pytest.mark.parametrize("name", NAMES)
def test_the_laws_hold(house, name):
    game = getattr(house, name)()
    exempt = {"encoding_fits", "samples_agree"} if isinstance(game, SamplesActions) else set()
    assert set(check_laws(game, games=1 if name == "Artists" else 4).not_checked) == exempt


@pytest.mark.parametrize("name", NAMES)
def test_a_variant_has_its_own_logs_and_no_specs(house, name, tmp_path):
    game = getattr(house, name)()
    original = get_game(type(game).__base__.name)
    match = bot_game(game, original.min_players, max_actions=30)
    write_log(match, tmp_path / "log.jsonl")
    assert read_log(tmp_path / "log.jsonl", game=game) == match
    with pytest.raises(FormatError, match="not of"):
        read_log(tmp_path / "log.jsonl", game=original)
    assert (isinstance(game, HasSpecs), isinstance(original, HasSpecs)) == (False, True)


class LargerSafari(safari.PaperSafari):
    name = "larger-safari"
    max_players = safari.GAME.max_players + 1


class LargerWest(west.MotleyWest):
    name = "larger-west"
    max_players = west.GAME.max_players + 1


class LargerLabyrinth(labyrinth.Labyrinth):
    name = "larger-labyrinth"
    max_players = labyrinth.GAME.max_players + 1


@pytest.mark.parametrize("variant", [LargerSafari, LargerWest, LargerLabyrinth])
def test_a_variant_may_have_one_more_seat(variant):
    game, players, rng = variant(), variant.max_players, Random(0)
    assert {game.sample_setup(rng)[0] for _ in range(100)} == set(range(game.min_players, players + 1))

    game.min_players = players  # So that the laws are checked at the largest table only.
    assert {game.sample_setup(rng)[0] for _ in range(10)} == {players}
    assert not check_laws(game, games=2).not_checked

    match = bot_game(game, players, max_actions=30)
    view, last = match.view(players - 1), match.players[-1]
    assert last in game.draw_svg(view, match.players)
    assert last in str(game.draw_text(view, match.players))
    assert sum(simulate(game, ["heuristic"] * players, games=1).wins) >= 1


def test_a_variant_may_bring_specs(house):
    class Documented(house.Sprint):
        def specs(self):
            return ROOT

    class Further(Documented):
        name = "further"

    assert Further().specs() == ROOT


def test_sevens_count_nothing(house):
    deal = {"round-1": [7, 7, 7, 7, 1, 1, 2, 2, 2, 2, 0, 0]}
    match = Match.start(house.LuckySevens(), 2, deal=deal, rules={"turn_limit": 1, "tokens_to_win": 1})
    match = play(match, safari.Flip(0, 0), safari.Flip(1, 0), safari.Draw(0, "deck"), safari.Discard(0))
    assert (match.view(None).last_round.sums, match.winners) == ((2, 8), (0,))


def one_turn(game, cards, *last, **rules):
    """A round of one turn, which seat 0 plays. `cards` has both grids, the discard and the deck's top."""
    rules = {"turn_limit": 1, "tokens_to_win": 1, "deck": cards, **rules}
    match = Match.start(game, ["Ana", "Bo"], deal={"round-1": cards}, rules=rules)
    return play(match, safari.Flip(0, 0), safari.Flip(1, 0), safari.Draw(0, "deck"), *last)


def everything_shown(source, language="en"):
    """The last move's sentences and both of its pictures."""
    scene = list(tell(source, language=language))[-1]
    game, shot = source.game.in_language(language), scene.snapshot(source.players, language)
    text = ["".join(text for text, _ in line) for line in shot.text(game)]
    return " ".join([*scene.sentences, *text, shot.svg(game)])


@pytest.mark.parametrize(("corner", "sums", "winners"), [(0, (17, 6), (1,)), (6, (12, 12), (0, 1))])
def test_a_closer_without_the_lowest_sum_adds_five(house, corner, sums, winners):
    match = one_turn(house.RiskyEnd(), [2, 3, 2, 1, 4, 0, 1, 1, 1, 1, 2, corner, 9, 9], safari.Discard(0))
    assert (match.view(None).last_round.sums, match.winners) == (sums, winners)
    record = Record.from_events(match.game, match.events_for(1), seat=1, players=match.players)
    assert record.view == match.view(1)
    for shown in everything_shown(match), everything_shown(record):
        assert f"Ana: {sums[0]}." in shown
        assert "The cards are summed by the house rules." in shown
        assert " + " not in shown
        assert "columns" not in shown
    assert not any("column" in line for line in match.game.guide({"edition": "full"}).lines)


def test_a_notebook_shows_no_wrong_arithmetic_for_a_variants_view(house):
    match = one_turn(house.RiskyEnd(), [2, 3, 2, 1, 4, 0, *[1] * 8], safari.Discard(0))
    assert " = " not in match.view(None)._repr_svg_()


class CloserLoses(safari.PaperSafari):
    name = "closer-loses"

    def round_sums(self, grids, closer, rules):
        return tuple(100 if seat == closer else 0 for seat in range(len(grids)))


@pytest.mark.parametrize("drawn", [1, "tarzan"])
def test_the_closer_is_whoever_made_the_last_move(drawn):
    match = one_turn(CloserLoses(), [*[1] * 13, drawn], safari.Swap(0, 1), edition="full")
    assert match.view(None).last_round.sums == (100, 0)


class HighestCards(safari.PaperSafari):
    name = "highest-cards"

    def sum_of(self, cards, rules):
        return -super().sum_of(cards, rules)


class HighestRound(safari.PaperSafari):
    name = "highest-round"

    def round_sums(self, grids, closer, rules):
        return tuple(-each for each in super().round_sums(grids, closer, rules))


@pytest.mark.parametrize("variant", [HighestCards, HighestRound])
def test_the_safari_bot_plays_by_the_house_rule(variant):
    assert simulate(variant(), ["heuristic", "random"], games=10, rules={"tokens_to_win": 1}).wins[0] >= 9


def far_ahead(game, **rules):
    """Seat 0 has five 0s face up and holds another, after eight turns. Seat 1 has six 10s."""
    cards = [*[0] * 6, *[10] * 6, 10, *[0] * 20]
    match = Match.start(game, 2, deal={"round-1": cards}, rules={"deck": cards, "tokens_to_win": 1, **rules})
    match = play(match, safari.Flip(0, 0), safari.Flip(1, 0))
    for slot in range(1, 5):
        match = play(match, safari.Draw(0, "deck"), safari.Swap(0, slot))
        match = play(match, safari.Draw(1, "deck"), safari.Discard(1))
    return match.play(safari.Draw(0, "deck"))


def test_the_search_knows_who_ends_each_simulated_round():
    state = far_ahead(CloserLoses(), turn_limit=10).state  # After a discard, seat 1 must play the last turn.
    simulator = RoundSimulator(CloserLoses(), worth_of, has_pairs=False)
    assert simulator.best([safari.Swap(0, 5), safari.Discard(0)], lambda: state, 20) == safari.Discard(0)


@pytest.mark.parametrize("bot", ["heuristic", "search:samples=20"])
@pytest.mark.parametrize(("game", "closes"), [(safari.GAME, True), (CloserLoses(), False)])
def test_a_safari_bot_that_is_far_ahead_ends_the_round_unless_that_loses_it(bot, game, closes):
    match = far_ahead(game)
    bots = [make_bot(game, bot, "seed"), make_bot(game, "random", "seed")]
    after = play_out(match, bots, max_actions=20)
    assert (len(after.actions) - len(match.actions), after.is_over) == (1, closes)


@pytest.mark.parametrize(
    ("language", "said"),
    [
        ("en", "Bo scores 2 for the guess, and Ana scores 3 for the picture."),
        ("ko", "맞힌 Bo 님은 2점, 그림을 만든 Ana 님은 3점을 얻습니다."),
        ("zh-Hant", "猜對的 Bo 得 2 分，拼圖的 Ana 得 3 分。"),
    ],
)
def test_a_right_guess_gives_the_variants_points(house, language, said):
    game, cat = house.Artists(artist_points=3), pix.Side("cat", "pet")
    game.guesser_points = 2
    match = Match.start(
        game, ["Ana", "Bo", "Cy", "Di"], rules={"deck": [pix.Card(cat, cat)] * 2, "rounds": 1}
    )
    match = play(match, pix.StartRound(0, "upper"), *(pix.Build(seat, ("#",)) for seat in range(4)))
    guessed = match.play(pix.Guess(1, "cat"))
    assert guessed.scores == Record.from_events(game, guessed.events_for(None)).scores == (3, 2, 0, 0)
    assert everything_shown(guessed, language).count(said) >= 2  # In the story, and in a picture.
    assert "A right guess scores 2 for the guesser, and 3 for the artist." in game.guide().lines

    while match.view(None).artist is not None:
        match = match.play(pix.Timeout(), at=match.deadline)
    after_hint = match.play(pix.Guess(1, "cat"))
    assert after_hint.scores == (0, 2, 0, 0)
    assert "Only Bo scores 2" in everything_shown(after_hint)


@dataclasses.dataclass
class DataclassGoal(labyrinth.Labyrinth):
    name = "goal"
    cards_to_win: int = 5


@dataclasses.dataclass(frozen=True, slots=True)
class FrozenDataclassGoal(labyrinth.Labyrinth):
    name = "goal"
    cards_to_win: int = 5


@attrs.define
class AttrsGoal(labyrinth.Labyrinth):
    name = "goal"
    cards_to_win: int = 5


@attrs.frozen
class FrozenAttrsGoal(labyrinth.Labyrinth):
    cards_to_win: int = 5
    name: str = "goal"


@pytest.mark.parametrize("variant", [DataclassGoal, FrozenDataclassGoal, AttrsGoal, FrozenAttrsGoal])
def test_a_variant_keeps_its_settings(variant, tmp_path):
    game = variant(cards_to_win=2)
    korean = game.in_language("ko")
    for other in pickle.loads(pickle.dumps(korean)), copy.copy(korean), copy.deepcopy(korean):
        assert (type(other), other.cards_to_win, other.language) == (variant, 2, "ko")
    match = bot_game(game, 2)
    assert max(match.scores) == 2
    write_log(match, tmp_path / "log.jsonl")
    assert read_log(tmp_path / "log.jsonl", game=game) == match
    with pytest.raises(ReplayError):  # What was cached for one game must not be trusted for another.
        read_log(tmp_path / "log.jsonl", game=variant(cards_to_win=3))


@pytest.fixture
def own_code(house, monkeypatch):
    """The command line adds the current folder to `sys.path`, and this undoes it."""
    monkeypatch.setattr(sys, "path", [*sys.path])


def test_every_command_takes_a_variant_by_its_module(run, own_code):
    game = f"{__name__}:SPRINT"
    assert run("simulate", game, "--games", 2, "--jobs", 2, "--logs", "logs").status == 0
    assert max(read_log("logs/goal-1.jsonl", game=SPRINT).scores) == 2
    assert run("verify", "logs", "--game", game).out == "2 logs: 2 good, 0 bad.\n"
    assert run("replay", "logs/goal-1.jsonl", "--game", game, "--record", "seen.jsonl").status == 0
    assert run("verify", "logs/goal-1.jsonl", "--game", game, "--against", "seen.jsonl").status == 0
    assert 'not of "pix"' in run("verify", "logs", "--game", "pix").out
    assert "--game module:Name" in run("verify", "logs").out
    assert '"title": "Paper Safari, where a 7' in run("schema", "house_rules:LuckySevens").out
    assert "has no specification" in run("rules", game).err
    assert f"To go on: boardrules play {game} --log goal-1.jsonl" in run("play", game).out
    assert f"logs/goal-1.jsonl --game {game} --html" in run("play", game, "--log", "logs/goal-1.jsonl").out


SPRINT = AttrsGoal(cards_to_win=2)


def test_a_name_in_a_log_imports_nothing(run, own_code, tmp_path):
    (tmp_path / "trap.py").write_text("open('imported', 'w')")
    header = '{"format": "boardrules", "version": 1, "game": "trap:Game", "players": 2, "seed": 1}'
    for command in "verify", "replay":
        assert run(command, "-", stdin=header).status == 2
    assert not (tmp_path / "imported").exists()


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("nowhere:Game", "No module named 'nowhere'"),
        ("house_rules:Nothing", "has no attribute 'Nothing'"),
        ("house_rules:dataclass", "It is not a Game"),
        ("house_rules.Sprint", "It needs a colon"),
        ("house_rules.py:Sprint", "no .py"),
        ("house_rules:", "and then a name"),
        ("boardrules:Game", "abstract"),
        ("exits:Game", "SystemExit: one two"),
        ("needs:Game", "required positional argument: 'goal'"),
        ("needs:Nameless", 'The game has no "name"'),
    ],
)
def test_a_game_that_does_not_load_gets_one_line_that_says_why(run, own_code, tmp_path, name, why):
    (tmp_path / "exits.py").write_text("raise SystemExit('one\\ntwo')")
    (tmp_path / "needs.py").write_text(
        "from boardrules.games import pix\n"
        "class Game(pix.Pix):\n    def __init__(self, goal): ...\n"
        "from boardrules.games.pix._rules import Referee\n"
        "class Nameless(Referee):\n    view = redact = _guide = None\n"
    )
    status, out, err = run("simulate", name)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert why in err


@pytest.mark.parametrize(
    ("name", "code", "ending"),
    [
        ("nowhere.mine:Game", "", "write house_rules:Sprint."),
        ("boardrules:Nothing", "", "write house_rules:Sprint."),
        ("mine:Game", "x = 1\nx / 0", "division by zero (mine.py, line 2)."),
        ("mine:Game", "import absent", "No module named 'absent' (mine.py, line 1)."),
        ("mine:Game", "import os\nos.absent", "has no attribute 'absent' (mine.py, line 2)."),
        ("mine:Game", "\ndef (", "invalid syntax (mine.py, line 2)."),
    ],
)
def test_a_fault_in_a_games_module_names_its_line_and_not_how_to_write_the_name(
    run, own_code, tmp_path, name, code, ending
):
    (tmp_path / "mine.py").write_text(code)
    assert run("simulate", name).err.endswith(f"{ending}\n")


def test_equal_outlaws_match_and_the_table_says_so(house):
    game, deck = house.Gangs(), [west.Outlaw("red", "red", False)] * 6
    match = Match.start(game, 3, rules={"deck": deck})
    match = play(match, west.Flip(0), west.Flip(1), west.Slap(2), west.Accuse(2, (0, 1)))
    assert match.scores == (6, 6, 10)
    assert "False arrest" not in game.draw_svg(match.view(None), match.players)


@pytest.mark.parametrize("goal", [1, 3, 9])
def test_a_labyrinth_of_any_length_needs_its_own_deck_and_keeps_its_keys(goal):
    game = type("Other", (labyrinth.Labyrinth,), {"name": "other", "cards_to_win": goal})()
    with pytest.raises(SetupError, match=f"at least {2 * goal - 1} cards"):
        Match.start(game, 2, rules={"deck": [["ET"]] * (2 * goal - 2)})
    match = Match.start(game, 2, rules={"deck": [["ET"]] * (2 * goal - 1)})
    assert f"{goal} card" in " ".join(next(tell(match)).sentences)
    match = play(match, *[labyrinth.Draw(0), labyrinth.Call(0, 1)] * goal)
    keys = [event.key for event in match.events if event.type == "took"]
    assert (match.winners, keys) == ((0,), [None, "green", "red", "blue", *[None] * 5][:goal])
    assert "gives you a key until you have all three" in " ".join(game.guide().lines)


@pytest.mark.parametrize(("text", "right"), [("Cats!", True), ("cat", True), ("catss", False)])
def test_a_plural_counts(house, text, right):
    cat = pix.Side("cat", "pet")
    match = Match.start(house.Plurals(), 4, rules={"deck": [pix.Card(cat, cat)] * 2, "rounds": 1})
    match = play(match, pix.StartRound(0, "upper"), *(pix.Build(seat, ("#",)) for seat in range(4)))
    assert match.play(pix.Guess(1, text)).moves[-1].events[0].right is right


@pytest.mark.parametrize(
    ("cls", "field", "items"),
    [
        (safari.Rules, "deck", [1, 2]),
        (west.Rules, "deck", [west.Bounty("gun", None, 1000)]),
        (labyrinth.Rules, "deck", [("ET",)]),
        (pix.Rules, "deck", [pix.Card(pix.Side("a", "b"), pix.Side("c", "d"))]),
        (lambda **more: pix.Side("a", "b", **more), "aliases", ["c"]),
        (lambda **more: pix.Build(0, **more), "picture", ["#"]),
        (lambda **more: west.Accuse(0, **more), "suspects", [1, 2]),
    ],
)
def test_a_value_owns_its_list(cls, field, items):
    given = list(items)
    value = cls(**{field: given})
    given.clear()
    assert getattr(value, field) == tuple(items)
    assert hash(value) == hash(attrs.evolve(value))
