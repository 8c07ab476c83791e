"""The variants in docs/house-rules.md, and what every tool makes of them."""

import sys
from importlib import import_module
from random import Random

import attrs
import pytest

from boardrules import FormatError, Match, SetupError, get_game, read_log, write_log
from boardrules.bots import simulate
from boardrules.core import HasSpecs, SamplesActions
from boardrules.games import labyrinth, pix
from boardrules.games import motley_west as west
from boardrules.games import paper_safari as safari
from boardrules.log import tell
from boardrules.testing import check_laws
from tests.docs import run_page
from tests.support import ROOT, bot_game

NAMES = ["LuckySevens", "Gangs", "Sprint", "Plurals"]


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
    assert set(check_laws(game, games=4).not_checked) == exempt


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


def test_the_safari_bot_plays_by_the_house_rule():
    class Highest(safari.PaperSafari):
        name = "highest"

        def sum_of(self, cards, rules):
            return -super().sum_of(cards, rules)

    assert simulate(Highest(), ["heuristic", "random"], games=10, rules={"tokens_to_win": 1}).wins[0] >= 9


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
