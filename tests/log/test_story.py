"""The story gives the reason for each verdict, as far as the viewer may know it."""

import re
from xml.etree import ElementTree

import pytest

from boardrules import LANGUAGES, Match, game_names
from boardrules.games import labyrinth, pix
from boardrules.games import motley_west as west
from boardrules.games import paper_safari as safari
from boardrules.log import tell
from boardrules.render import announce_winners, plain
from tests.games.labyrinth.tables import hunt, start
from tests.log.pages import played


def last(match, seat=None, **options):
    (scene,) = tell(match, seat, since=len(match.moves), **options)
    return scene


def told(match, seat=None, **options):
    return " ".join(last(match, seat, **options).sentences)


def test_while_a_hunt_goes_on_only_the_wrong_caller_learns_why():
    match = hunt(start(handicaps=["green_key", "none", "none"]), (0, 1))
    verdict = "Ana calls 1, which is wrong, and is out for this card."
    secret = "Ana holds the green key, so Ana's answer was 2. "
    secret += "The answers with 0, 1, 2 and 3 keys are 1, 2, 4, 7."
    assert (told(match, 0), last(match, 0).is_result) == (f"{verdict} {secret}", True)
    assert (told(match, 1), last(match, 1).is_result) == (verdict, False)
    assert last(match, 1, reveal=True).hidden == (secret,)
    assert "Ana holds the green key, so Ana's answer was 2." in told(match.play(labyrinth.Call(1, 1)))


def arrest(one, other, game=west.GAME):
    deck = [one, one, other, other, one, one]
    match = Match.start(game, ["Ana", "Bo", "Cy"], rules={"deck": deck}, deal={"deck": deck})
    for action in (west.Flip(0), west.Flip(1), west.Slap(2), west.Accuse(2, (0, 1))):
        match = match.play(action)
    return match


HAT, SCARF = west.Bounty("hat", "red", 3000), west.Bounty("scarf", "red", 2000)
GUN = west.Bounty("gun", None, 5000)
BANDIT, ARMED = west.Outlaw("red", "blue", False), west.Outlaw("red", "blue", True)


@pytest.mark.parametrize(
    ("one", "other", "reason"),
    [
        (HAT, ARMED, "Only a gun bounty catches an armed outlaw."),
        (GUN, BANDIT, "A gun bounty catches only an armed outlaw."),
        (SCARF, BANDIT, "The bounty is for a red scarf, but the outlaw's is blue."),
        (HAT, west.Outlaw("green", "red", False), "The bounty is for a red hat, but the outlaw's is green."),
        (HAT, GUN, "Both are bounties, and an arrest needs an outlaw."),
        (BANDIT, ARMED, "Both are outlaws, and an arrest needs a bounty."),
        (GUN, ARMED, "catches any armed outlaw. Cy takes 6 points: 5 for the bounty, and 1 for the outlaw."),
    ],
)
def test_an_arrest_has_its_reason(one, other, reason):
    for match in (arrest(one, other), arrest(other, one)):
        assert reason in told(match)
        assert last(match).is_result


class OnlyTwins(west.MotleyWest):
    name = title = "only-twins"

    def is_arrest(self, one, other):
        return one == other


def test_a_variants_arrest_is_not_explained_by_the_rule_that_it_replaced():
    game = OnlyTwins()
    assert "By the house rules, these two cards do not match." in told(arrest(HAT, ARMED, game))
    assert told(arrest(HAT, HAT, game)).endswith("these two cards match. Cy takes both cards for 6 points.")
    assert "outlaw" not in " ".join(next(tell(Match.start(game, 3))).sentences)
    assert not any("gun" in meaning for _, meaning in game.guide().key)


def scored(grid, game=safari.GAME):
    deck = [*grid, 1, 2, 3, 4, 5, 6, 0, 0]
    rules = {"edition": "full", "deck": deck, "turn_limit": 1, "tokens_to_win": 1}
    match = Match.start(game, ["Ana", "Bo"], rules=rules, deal={"round-1": deck})
    for action in (safari.Flip(0, 0), safari.Flip(1, 0), safari.Draw(0, "deck"), safari.Discard(0)):
        match = match.play(action)
    return told(match)


@pytest.mark.parametrize(
    ("grid", "reason"),
    [
        (
            [1, "wild", 9, 3, 9, -2],  # The 9 beats the 1, since it makes a pair.
            "Ana: 4 + 0 + 7 = 11. The wild at the top middle counts as 9. "
            "The middle column is a pair of 9s. Bo:",
        ),
        (
            ["elephant", 1, 2, "tarzan", 3, 4],
            "A pair counts 0. An elephant or Tarzan is worth 10. "
            "Ana: 0 + 4 + 6 = 10. The left column is a pair of 10s.",
        ),
        ([5, 6, 7, "wild", "wild", "wild"], "5 + 6 + 7 = 18. In a row of three wilds, each counts as 0."),
        (
            ["wild", "wild", 3, 1, 2, 4],
            "4 + 5 + 7 = 16. The wild at the top left counts as 3. The wild at the top middle counts as 3.",
        ),
    ],
)
def test_a_sum_has_its_parts(grid, reason):
    assert reason in scored(grid)


def test_a_variants_sum_is_not_explained_by_the_rule_that_it_replaced():
    class Flat(safari.PaperSafari):
        name = title = "flat"

        def sum_of(self, cards, rules):
            return len(set(cards))

    story = scored(["elephant", "wild", 2, "elephant", 3, 2], Flat())
    assert story.endswith("The cards are summed by the house rules. Ana: 4. Bo: 6.")
    assert not any("column" in line for line in Flat().guide({"edition": "full"}).lines)


@pytest.mark.parametrize("name", game_names())
def test_the_end_of_a_game_leads_with_who_won_and_gives_each_player_a_line(name):
    match = played(name, 4, moves=1000, rules={"tokens_to_win": 1} if name == "paper-safari" else None)
    for language in LANGUAGES:
        scene = last(match, language=language)
        shot = scene.snapshot(match.players, language)
        winners = announce_winners(shot.names, match.winners, language=language)
        assert scene.sentences[0] == scene.headline == winners
        assert plain(shot.text(match.game)).startswith(f"★ {winners}")
        drawn = [
            part.text or "" for part in ElementTree.fromstring(shot.svg(match.game)).iterfind(".//{*}text")
        ]
        assert "".join(drawn).replace(" ", "").startswith(winners.replace(" ", ""))
        # A colon ends the name, so that the number in "Player 1" never runs into a score.
        seats = [int(re.match(r"\D+(\d)( 님)?[:：]", line)[1]) - 1 for line in scene.player_lines[-4:]]
        assert sorted(seats) == [0, 1, 2, 3]
        assert seats[0] in match.winners


def test_a_variants_own_narration_stays_one_line_for_each_event():
    class Loud(safari.PaperSafari):
        def narrate(self, event, view, names):
            return super().narrate(event, view, names).upper()

    assert scored([1, 1, 1, 2, 2, 2], Loud()).startswith("ANA DISCARDS A 0. ANA WINS ROUND 1")


def test_a_hidden_line_adds_only_the_secret():
    deck = [1] * 13 + [9]
    match = Match.start(safari.GAME, ["Ana", "Bo"], rules={"deck": deck}, deal={"round-1": deck})
    match = match.play(safari.Flip(0, 0)).play(safari.Flip(1, 0)).play(safari.Draw(0, "deck"))
    assert last(match, 1, reveal=True).hidden == ("It is a 9.",)
    assert last(match, 1, reveal=True, language="zh-Hant").hidden == ("那張牌是「9」。",)
    assert last(match, 0, reveal=True).hidden == ()


def test_pix_tells_no_drafts_and_no_rows_and_a_seat_learns_only_the_other_subjects():
    cards = [pix.Card(side, side) for side in (pix.Side("cat", "purrs"), pix.Side("moon", "night"))]
    rules = pix.Rules(deck=tuple(cards), rounds=1)
    match = Match.start(pix.GAME, ["Ana", "Bo", "Cy", "Di"], rules=rules, deal={"deck": [0, 1]})
    match = match.play(pix.StartRound(0, "upper"))
    assert last(match, 1, reveal=True).hidden == ('Ana and Di have "cat" (hint: "purrs").',)
    match = match.play(pix.Build(0, ("##",), done=False))
    assert {(scene.sentences, scene.hidden) for scene in (last(match, 0), last(match, reveal=True))} == {
        ((), ())
    }
    match = match.play(pix.Build(0, ("###",)))
    assert last(match, 1, reveal=True).hidden == ("The picture has 3 black magnets.",)
    match = match.play(pix.Timeout()).play(pix.Guess(1, "kye"))
    assert match.label(pix.Accept(1)) == 'Accept Bo\'s "kye"'
    assert not last(match).is_result
    match = match.play(pix.Accept(1))
    assert "Bo and Cy have no picture to show." in told(match)
    assert last(match).is_result


def test_a_secret_sentence_is_found_wherever_it_stands_in_its_line():
    class SecretFirst(type(safari.GAME)):
        def _sentences(self, event, view, names):
            if event.type == "dealt":
                yield from [] if event.deck is None else ["The deck is known."]
                yield "The cards are dealt."

    (scene,) = tell(Match.start(SecretFirst(), 2, seed="s"), 0, reveal=True)
    assert scene.sentences == ("The cards are dealt.",)
    assert scene.hidden == ('The seed is "s".', "The deck is known.")
