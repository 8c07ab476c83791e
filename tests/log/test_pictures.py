"""What the table explains, what `reveal` adds to it, and which parts of it can be tapped."""

import json
from random import Random
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules import LANGUAGES, FormatError, Match, game_names, get_game, to_data
from boardrules.games import motley_west as west
from boardrules.games import paper_safari as safari
from boardrules.games import pix
from boardrules.log import Record, tell
from boardrules.maze import Maze, svg_fragment
from boardrules.render import plain, visible, width
from boardrules.render._fitting import prose, short_names
from tests.games.labyrinth.tables import STAIRS, hunt, start
from tests.games.motley_west.table import ARMED, BANDIT, GUN, HAT, NOBODY, arrest, table
from tests.games.pix.table import START, play
from tests.log.pages import played, whispers
from tests.support import error_of


def drawn(match, seat=None, *, reveal=False, language="en"):
    """The last move's table, as SVG and as text."""
    (scene,) = tell(match, seat, since=len(match.moves), reveal=reveal)
    shot = scene.snapshot(match.players, language)
    return shot.svg(match.game), plain(shot.text(match.game))


def words(picture):
    return " ".join(ElementTree.fromstring(picture).itertext())


def says(match, *sentences, **options):
    """Whether both tables have these words, wherever their lines break."""
    picture, text = drawn(match, **options)
    found = {sentence in " ".join(each.split()) for each in (words(picture), text) for sentence in sentences}
    assert len(found) == 1, text
    return found.pop()


def test_a_wrong_call_lights_the_callers_own_keys_and_rings_the_missed_chest():
    match = hunt(start(names=("Ana", "Bo"), handicaps=["green_key", "none"]), (0, 1))
    picture, text = drawn(match)
    assert says(match, "Ana called 1, but the answer was 2.", "Ana reaches 2 of 8 chests with the green key.")
    assert says(match, "behind a door that Ana can open", "Bo, the last one left, takes maze 1")
    assert svg_fragment(Maze(STAIRS), 0, 0, 336, keys=["green"], routes=True, rings=[(0, 3)]) in picture
    assert "T*E G T!R T T B" in text


def test_a_call_that_counts_behind_a_locked_door_has_those_chests_ringed():
    match = hunt(start(names=("Ana", "Bo"), handicaps=["green_key", "none"]), (0, 4))
    assert says(match, "behind a door that Ana cannot open")
    assert "T*E G T*R T!T!B T" in drawn(match)[1]


@pytest.mark.parametrize("call", [0, 3, 99])
def test_a_call_that_fits_no_keys_has_no_chest_ringed(call):
    table = start(handicaps=["green_key", "none", "none"])
    at_once, later = drawn(hunt(table, (0, call)), 0), drawn(hunt(table, (0, call), (1, 1)))
    for picture, text in (at_once, later):
        assert "Ana reaches 2 of 8 chests" in text
        assert "T!" not in text
        assert "Ringed" not in picture


def test_the_cards_of_a_good_arrest_are_shown_as_taken_and_not_on_their_piles():
    before = table([GUN, HAT, GUN], [BANDIT, GUN, GUN], [NOBODY] * 3, flips=4)
    picture, text = drawn(arrest(before, 2, 0, 1), 2)
    shown = [part.text for part in ElementTree.fromstring(picture).iterfind(".//{*}text")]
    # Ana's gun bounty is covered, and so is the third pile. Bo's pile is empty.
    assert [shown.count(word) for word in ("top card taken", "?", "WANTED", "red hat")] == [2, 2, 0, 0]
    assert "Taken from Ana:\n  [WANTED | red hat | $3,000]" in text
    assert "$5,000" in words(drawn(arrest(before, 2, 0, 1), reveal=True)[0])
    assert "WANTED" in words(drawn(arrest(before, 2, 0, 2))[0])  # After a false arrest the cards stay.


@pytest.mark.parametrize(
    ("names", "language", "font"),
    [
        (["Ana", "Bo"], "ko", "Noto Sans CJK KR"),
        (["Ana", "Bo"], "zh-Hant", "Noto Sans CJK TC"),
        (["Ana", "민지"], "en", "Noto Sans CJK KR"),
        (["Ana", "小明"], "en", "Noto Sans CJK TC"),
        (["Ana", "Zoë"], "en", "system-ui"),
    ],
)
def test_the_first_font_has_the_pictures_characters_since_cairosvg_uses_no_other(names, language, font):
    picture = ElementTree.fromstring(Match.start("labyrinth", names).svg(0, language=language))
    assert picture.get("font-family").split(",")[0] == font


def test_the_others_learn_why_a_call_was_wrong_only_after_the_hunt():
    table = start(handicaps=["green_key", "none", "none"])
    during, after = hunt(table, (0, 7)), hunt(table, (0, 7), (1, 1))
    assert [says(during, "the answer was 2", seat=seat) for seat in (0, 1, None)] == [True, False, False]
    assert says(during, "the answer was 2", reveal=True)
    assert "[hidden] Ana called 7" in drawn(during, reveal=True)[1]
    assert says(
        after, "Bo reaches 1 of 8 chests with no key.", "Ana reaches 2 of 8 chests with the green key."
    )


def test_a_wrong_call_that_is_explained_later_keeps_its_number_and_its_rings():
    table = start(names=("Ana", "Bo", "Cy", "Di"), handicaps=["green_key", "none", "none", "none"])
    match = hunt(table, (0, 1), (2, 7), (1, 1))
    for seat in (0, 3, None):
        assert says(match, "Ana called 1, but the answer was 2.", "Cy called 7, but the answer", seat=seat)
        picture, text = drawn(match, seat)
        assert "T*E G T!R T T B" in text
        assert match.svg(seat) == picture
        record = Record.from_events(match.game, match.events_for(seat), seat=seat, players=match.players)
        *_, scene = tell(record)
        assert scene.snapshot(match.players).svg(match.game) == picture
    (next_hunt,) = tell(hunt(match, (0, 9)), since=len(match.moves) + 2)
    assert next_hunt.recalled == ()


def test_an_arrest_gives_its_reason_and_the_end_the_parts_of_each_score():
    match = table([HAT], [ARMED], [BANDIT], flips=3, last_call=True)
    match = arrest(match, 1, 0, 1)
    assert says(match, "False arrest by Bo", "Only a gun bounty catches an armed outlaw.")
    match = arrest(match, 0, 0, 2)
    assert says(match, "Good arrest by Ana", "match: red hat.", "3 + 1 = 4.", "The pool adds 1 fame.")
    match = match.play(west.Pass(0)).play(west.Pass(1)).play(west.Pass(2))
    assert says(match, "Ana wins the game.", "4 for cards + 8 for fame", "0 for cards + 4 for fame")


def test_a_variants_arrest_is_not_explained_by_the_built_in_rule():
    class Outlaws(west.MotleyWest):
        name = "outlaws"

        def is_arrest(self, one, other):
            return one == other

        def worth(self, card):
            return 7

    deck = [NOBODY, NOBODY, HAT, BANDIT]
    match = Match.start(Outlaws(), 4, rules={"deck": deck, "last_call": True}, deal={"deck": deck})
    for seat in range(4):
        match = match.play(west.Flip(seat))
    assert says(arrest(match, 0, 2, 3), "False arrest", "house rules")
    match = arrest(match, 0, 0, 1)
    assert says(match, "match by house rules", "7 + 7 = 14")
    for seat in range(4):
        match = match.play(west.Pass(seat))
    assert says(match, "Cards score by house rules")
    assert not says(match, "$1,000")


def scored(game, edition="full"):
    deck = [5, "wild" if edition == "full" else 1, 9, 5, 9, 2, 1, 2, 3, 4, 5, -2, 0, 0]
    rules = {"edition": edition, "deck": deck, "turn_limit": 1}
    match = Match.start(game, ["Ana", "Bo"], rules=rules, deal={"round-1": deck})
    for action in (safari.Flip(0, 0), safari.Flip(1, 0), safari.Draw(0, "deck"), safari.Discard(0)):
        match = match.play(action)
    return match


def test_pairs_and_wilds_are_marked_with_what_they_count():
    match = scored(safari.GAME)
    picture, text = drawn(match)
    assert says(match, "0 + 0 + 11 = 11", "5 + 7 + 1 = 13", "are a pair, and count 0", "A wild copies")
    assert [words(picture).split().count(word) for word in ("pair", "=9")] == [2, 1]
    assert "[  5][ W9][  9]" in text
    assert " pair pair" in text


def test_the_basic_edition_has_no_pairs_and_a_variants_sum_no_parts():
    class Flat(safari.PaperSafari):
        name = "flat"

        def sum_of(self, cards, rules):
            return 99

    assert says(scored(safari.GAME, "basic"), "10 + 10 + 11 = 31")
    assert not says(scored(safari.GAME, "basic"), "pair")
    assert says(scored(Flat()), "99", "house rules")
    assert not says(scored(Flat()), "pair", "=", "A wild copies")


def test_the_end_of_a_pix_turn_says_who_scored_for_what():
    up = play(START, pix.Build(0, ("#",)), pix.Timeout())
    assert says(
        up.play(pix.Guess(1, "kitten")), 'was "cat"', "Bo scores 1 for the guess, and Ana scores 1 for"
    )
    assert says(up.play(pix.Guess(1, "cats")).play(pix.Accept(1)), "The players accept Bo's guess.")
    hint = up.play(pix.Timeout())
    assert says(hint.play(pix.Guess(1, "cat")), "Only Bo scores 1")
    assert says(hint.play(pix.Timeout()), "Nobody guessed it")


def test_a_long_guess_is_shown_whole_and_no_clock_is_drawn():
    guess = " ".join(["hippopotamus"] * 15)
    match = play(START, pix.Build(0, ("#",)), pix.Timeout(), pix.Guess(1, guess))
    assert says(match, guess)
    assert "s left" not in match.svg(None)


@pytest.mark.parametrize(
    ("match", "secret", "marked"),
    [
        (hunt(start()), "7", "[hidden] The answers with 0, 1, 2 and 3 keys: 1, 2, 4, 7"),
        (table([GUN] * 2, [NOBODY] * 2, [NOBODY] * 2, flips=2), "$5,000", "Ana {WANTED | any gun"),
        (scored(safari.GAME).after(3), "9", "[  5]{  W}{  9}"),
        (play(START, pix.Build(1, ("R",), done=False)), "moon", "|RR· "),
    ],
)
def test_reveal_puts_the_secrets_on_the_table(match, secret, marked):
    (picture, text), (revealed, revealed_text) = drawn(match), drawn(match, reveal=True)
    assert (secret in words(picture).split(), marked in text) == (False, False)
    assert (secret in words(revealed).split(), marked in revealed_text) == (True, True)


@pytest.mark.parametrize("name", game_names())
def test_twins_look_the_same_in_every_language(name):
    match = played(
        name, moves=40, bot="random", rules={"edition": "full"} if name == "paper-safari" else None
    )
    for then in map(match.after, range(1, len(match.moves), 4)):
        for seat in (None, 0, 1):
            twin = get_game(name).twin(then, seat, Random(0))
            for language in LANGUAGES:
                picture, text = drawn(then, seat, language=language)
                assert (picture, text) == drawn(twin, seat, language=language)
                assert picture == twin.svg(seat, language=language)


def taps(match, seat):
    parts = ElementTree.fromstring(match.svg(seat)).iterfind(".//*[@data-action]")
    return [json.loads(part.get("data-action")) for part in parts]


def agrees(tap, action):
    return all(
        set(value) <= set(action.get(key, ())) if isinstance(value, list) else action.get(key) == value
        for key, value in tap.items()
    )


@pytest.mark.parametrize("name", ["labyrinth", "motley-west", "paper-safari"])
def test_the_parts_that_can_be_tapped_are_the_legal_actions(name):
    rules = {"edition": "full", "turn_limit": 20} if name == "paper-safari" else None
    match = played(name, moves=130, bot="random", rules=rules)
    for then in map(match.after, range(len(match.moves) + 1)):
        assert taps(then, None) == []
        for seat in (0, 1):
            legal = [to_data(action) for action in then.legal_actions(seat) if action.type != "call"]
            offered = taps(then, seat)
            assert all(any(agrees(tap, action) for action in legal) for tap in offered)
            assert all(any(agrees(tap, action) for tap in offered) for action in legal)


def test_a_builder_gets_a_board_to_tap_until_done():
    match = play(START, pix.Build(1, ("#R",), done=False))
    (tap,) = taps(match, 1)
    assert match.play({"seat": 1, **tap}).view(1) == match.view(1)
    picture = ElementTree.fromstring(match.svg(1))
    cells = [cell.get("data-cell") for cell in picture.iterfind(".//*[@data-action]/*[@data-cell]")]
    assert cells == [f"{row} {column}" for row in range(9) for column in range(9)]
    assert "".join(part.get("data-mark") for part in picture.iterfind(".//*[@data-mark]")) == "#R^>v<"
    assert taps(match.play(pix.Build(1, ("#",))), 1) == taps(match, None) == []


def test_a_game_that_does_not_draw_and_a_language_that_there_is_not():
    assert whispers().svg(0) is None
    assert error_of(FormatError, whispers().svg, 0, language="tlh").code == "unknown_word"


def test_a_subclass_keeps_its_own_picture():
    class Plain(safari.PaperSafari):
        name = "plain"

        def draw_svg(self, view, names):
            return "<svg/>"

    assert Match.start(Plain(), 2).svg(0, language="ko") == "<svg/>"


@pytest.mark.parametrize("name", game_names())
def test_long_names_that_are_alike_stay_apart(name):
    names = [
        "Christopher Robin A.",
        "Christopher Robin B.",
        "Wilhelmina the 1st of all",
        "Wilhelmina the 2nd of all",
    ]
    shown = ElementTree.fromstring(Match.start(name, names).svg(None)).itertext()
    assert {text.partition("…")[2] for text in shown} >= {"A.", "B.", "1st", "2nd"}


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["Christopher A.", "Christopher B.", "Bo", "Bo"], ["Christ…A.", "Christ…B.", "Bo", "Bo"]),
        (["Christopher Anderson", "Christopher Henderson"], ["Chris…And", "Chris…Hen"]),
        (["Bo", "Christopher", "Christopher"], ["Bo", "玩家 2", "玩家 3"]),
    ],
)
def test_short_names_differ_without_a_number_that_nothing_explains(names, short):
    assert short_names(names, 9, "zh-Hant") == short


@given(st.text(st.sampled_from("ab 貓곰，「」\u3000\n"), max_size=40), st.integers(8, 20))
def test_wrapped_text_fits_and_loses_only_spaces(text, columns):
    lines = plain(prose([text], columns)).split("\n")
    assert max(map(width, lines)) <= columns
    assert "".join("".join(lines).split()) == "".join(visible(text).split())
