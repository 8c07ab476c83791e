"""The replay page as a file, and the pictures in a notebook. tests/heavy/test_browser.py opens the page."""

import json
import re
from base64 import b64decode, b64encode
from hashlib import sha256
from html import unescape
from html.parser import HTMLParser
from random import Random
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules import LANGUAGES, BoardRulesError, Match, game_names, get_game, write_log
from boardrules.cli import main
from boardrules.games import paper_safari as safari
from boardrules.log import replay_page, tell, to_lines
from boardrules.render import plain
from tests.games.labyrinth.tables import hunt, start
from tests.log.pages import ATTACK, HOSTILE, NAMES, Whispers, hostile_pix, played, replayed, whispers

every_game = pytest.mark.parametrize("name", game_names())


class Page(HTMLParser):
    """The elements of a page, and the text that a reader without JavaScript gets."""

    def __init__(self, html):
        super().__init__()
        self.html, self.elements, self.text, self.code = html, [], "", {"script": [], "style": []}
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))

    def handle_data(self, data):
        if self.cdata_elem in self.code:
            self.code[self.cdata_elem].append(data)
        else:
            self.text += data

    def tags(self):
        return [tag for tag, _ in self.elements]

    def moves(self):
        return [unescape(re.sub("<.*?>", "", item)) for item in re.findall("<li[ >].*</li>", self.html)]

    def frames(self):
        """For each move: the picture, the table as text, and the scores."""
        data, whole = json.loads(self.code["script"][0]), []
        for part in data["parts"]:
            whole.append(part if isinstance(part, str) else "".join(whole[number] for number in part))
        return [tuple(whole[number] for number in frame) for frame in data["frames"]]


def stacked(*cards, **rules):
    """Two seats have flipped slot 0, and Ana has drawn the 9. Her other cards are 1s, and Bo's are 2s."""
    deck = [1] * 6 + [2] * 6 + [3, *(cards or [9]), 4]
    rules = {"deck": deck, **rules}
    match = Match.start(
        safari.GAME, NAMES[:2], seed="s3cret", rules=rules, deal={"round-1": deck}, meta="m3ta"
    )
    return match.play(safari.Flip(0, 0)).play(safari.Flip(1, 0)).play(safari.Draw(0, "deck"), meta="m3ta")


@every_game
def test_every_move_is_drawn_told_and_scored(name):
    match = played(name)
    game, page = match.game, Page(replay_page(match, 1))
    for number, (picture, text, scores) in enumerate(page.frames()):
        then = match.after(number)
        assert picture == replayed(match, 1, number)
        assert text.split()[:3] == plain(game.draw_text(then.view(1), NAMES)).split()[:3]
        assert tuple(map(int, scores.split())) == then.scores
    assert number == len(match.actions)
    for told, scene in zip(page.moves(), tell(match, 1), strict=True):
        assert all(sentence in told for sentence in scene.sentences)


@every_game
@pytest.mark.parametrize(("seat", "language"), list(zip([None, 0, 3], LANGUAGES, strict=False)))
def test_a_match_and_its_twin_give_the_same_page(name, seat, language):
    game, rng = get_game(name), Random(f"{name}{seat}")
    for moves, rules in [
        (0, None),
        (7, None),
        (45, None),
        (25, {"edition": "full"} if game is safari.GAME else {}),
    ]:
        match = played(name, moves=moves, seed=f"seed {moves}", rules=rules)
        twin = game.twin(match, seat, rng)
        assert replay_page(twin, seat, language=language) == replay_page(match, seat, language=language)
        assert replay_page(twin, seat, reveal=True) != replay_page(match, seat, reveal=True)


def test_a_drawn_card_is_told_only_to_its_holder_and_the_seed_and_meta_to_nobody():
    pages = {seat: replay_page(stacked(), seat) for seat in (None, 0, 1)}
    assert [seat for seat, page in pages.items() if "draws a 9" in page] == [0]
    for page in pages.values():
        assert not re.search("s3cret|m3ta|<mark|Secrets are revealed", page)
    assert "as a spectator saw it" in Page(pages[None]).text
    assert "as Bo saw it" in Page(pages[1]).text


def test_reveal_warns_and_marks_what_was_hidden():
    page = Page(replay_page(stacked(), 1, reveal=True))
    assert "Secrets are revealed." in page.text
    assert re.fullmatch(r"Ana draws a card from the deck\. .* hidden It is a 9\.", page.moves()[3])
    assert not re.search("s3cret|draws a 9", re.sub("<mark>.*?</mark>", "", page.html))


@pytest.mark.parametrize("seat", [-1, 2, True])
def test_a_seat_that_the_match_lacks_is_refused(seat):
    with pytest.raises(BoardRulesError):
        replay_page(stacked(), seat)


def test_without_a_script_the_page_has_the_last_picture_and_the_result():
    match = played("labyrinth", moves=1000)
    page = Page(replay_page(match))
    [image] = [attributes for tag, attributes in page.elements if attributes.get("id") == "picture"]
    assert b64decode(image["src"].partition(",")[2]).decode() == match._repr_svg_()
    assert image["alt"].startswith("Labyrinth")
    assert re.findall(r"(\w+) ★ winner", page.html.replace('</bdi> <b class="at-end">', " ")) == [
        NAMES[seat] for seat in match.winners
    ]
    assert re.findall(r"<td>(\d+)", page.html) == list(map(str, match.scores))
    unfinished = Page(replay_page(match.after(3))).text
    assert "before the end of the game" in unfinished
    assert "winner" not in unfinished


def test_the_policy_allows_only_the_pages_own_script_and_style():
    page = Page(replay_page(stacked()))
    [policy] = [attributes["content"] for _, attributes in page.elements if "http-equiv" in attributes]
    style, script = (
        f"'sha256-{b64encode(sha256(page.code[kind][-1].encode()).digest()).decode()}'"
        for kind in ("style", "script")
    )
    assert dict(rule.split(maxsplit=1) for rule in policy.split("; ")) == {
        "default-src": "'none'",
        "img-src": "data:",
        "style-src": style,
        "script-src": script,
        "base-uri": "'none'",
        "form-action": "'none'",
    }
    addresses = [each[key] for _, each in page.elements for key in ("src", "href") if key in each]
    assert {address[:5] for address in addresses} == {"data:"}


@every_game
def test_names_stay_text(name):
    page = Page(replay_page(played(name, list(HOSTILE), moves=12), 0, reveal=True))
    assert page.tags() == Page(replay_page(played(name, moves=12), 0, reveal=True)).tags()
    assert all(shown in page.text for shown in HOSTILE.values())
    assert not re.search("[\x1b\u2028\u202e]|<!--", page.html)
    for picture, _, _ in page.frames():
        assert not {"script", "img"} & {tag_of(element) for element in ElementTree.fromstring(picture).iter()}


def test_guesses_and_cards_stay_text():
    page = Page(replay_page(hostile_pix()))
    assert page.tags().count("script") == 2
    assert all(text in page.text for text in (ATTACK[:17], "</text><b>x", "]]></title><!--"))
    assert any("</text><b>x" in words(picture) for picture, _, _ in page.frames())


def test_a_game_that_does_not_draw_itself_shows_its_view_and_its_events():
    page = Page(replay_page(whispers(), 0))
    assert "img" not in page.tags()
    assert "<Whispers> as Ana saw it" in page.text
    assert [text for _, text, _ in page.frames()][::2] == ["said: 0\nmine: []", 'said: 2\nmine: ["<b>apple"]']
    assert "<b>apple" in page.moves()[1]
    assert page.moves()[2] == "Nobody wins the game."
    assert Page(replay_page(whispers(), 1)).moves()[1] == "Nothing new happens in this move."
    assert page.html == replay_page(whispers(second="medlar"), 0)


@given(
    st.lists(st.sampled_from(["<g>", '<g a="b">', "<g />", "</g>", "<p/>", "<!--", "</script>", "\\", "x"]))
)
def test_any_picture_is_kept_exactly(pieces):
    class Painted(Whispers):
        draw_svg = staticmethod(lambda view, names: "".join(pieces))
        draw_text = staticmethod(lambda view, names: [])
        is_milestone = staticmethod(lambda event: False)

    assert Page(replay_page(Match.start(Painted(), 2))).frames() == [("".join(pieces), "", "0 0")]


def test_size_and_work_grow_in_line_with_the_moves(monkeypatch):
    match = played("paper-safari", moves=1500, rules={"tokens_to_win": 100})
    matches, evolved, evolve = [match.after(n) for n in (0, 150, 1500)], [], safari.GAME.evolve
    monkeypatch.setattr(type(safari.GAME), "evolve", lambda _, *both: evolved.append(1) or evolve(*both))
    empty, short, long = (len(replay_page(each, 0).encode()) for each in matches)
    assert long - empty < 10 * (short - empty)
    assert long / 1500 < len(match._repr_svg_()) / 20
    assert len(evolved) < 3 * len(match.events)


def test_the_command_writes_the_page(tmp_path):
    log, out = tmp_path / "game.jsonl", tmp_path / "game.html"
    match = played("paper-safari", ["Zoë", "민준"], moves=9)
    write_log(match, log)
    assert main(["replay", str(log), "--html", str(out), "--seat", "1", "--to", "5", "--reveal"]) == 0
    assert out.read_text(encoding="utf-8").strip() == replay_page(match.after(5), 1, reveal=True).strip()


def test_the_page_of_a_bad_log_names_the_line_and_its_rule(tmp_path):
    log, out = tmp_path / "private-folder.jsonl", tmp_path / "game.html"

    def page_after(line, *options):
        log.write_text(
            "".join(f"{each.rstrip()}\n" for each in [*to_lines(stacked()), line]), encoding="utf-8"
        )
        assert main(["replay", str(log), "--html", str(out), *options]) > 0
        html = out.read_text(encoding="utf-8")
        assert "private-folder" not in html
        return Page(html).text

    illegal = '{"type": "discard", "seat": 1}'
    assert "before line 5, which breaks rule PS-4.1. Bo must wait: it is Ana's turn." in page_after(illegal)
    assert "5번 줄이 PS-4.1 규칙에" in page_after(illegal, "--language", "ko")
    assert "line 5" not in page_after(illegal, "--to", "2")
    assert "before line 5, which cannot be read." in page_after('{"type": "sneeze"}')
    diverging = page_after(
        '{"type": "discard", "seat": 0, "events": [{"type": "discarded", "seat": 0, "card": 77}]}'
    )
    assert "rule CORE-6.2" in diverging
    assert "77" not in diverging


@pytest.mark.parametrize(
    ("name", "label", "is_target"),
    [
        ("motley-west", "Next false arrest", lambda event: event.type == "arrest_failed"),
        ("paper-safari", "Next sums", lambda event: event.type == "round_ended"),
        ("pix", "Next round", lambda event: event.type == "round_started"),
    ],
)
def test_the_jump_of_each_game(name, label, is_target):
    match = played(name, moves=150, bot="random")
    page = Page(replay_page(match))
    targets = [number for number, move in enumerate(match.moves, 1) if any(map(is_target, move.events))]
    assert json.loads(page.code["script"][0])["jumps"] == [targets]
    assert f'<button id="jump-0">{label}</button>' in page.html


@pytest.mark.parametrize(
    ("seat", "reveal", "targets"), [(None, False, [3, 8]), (0, False, [2, 7, 8]), (None, True, [2, 7, 8])]
)
def test_the_jump_to_a_wrong_call_leads_to_the_move_that_gives_its_reason(seat, reveal, targets):
    # Ana is wrong at moves 2 and 7, and the third player at move 8. The hunts end at moves 3, 5 and 8.
    match = hunt(hunt(hunt(start(), (0, 3), (1, 1)), (1, 1)), (0, 0), (2, 0))
    page = Page(replay_page(match, seat, reveal=reveal))
    assert json.loads(page.code["script"][0])["jumps"] == [targets]
    assert all("'s answer was 1." in page.moves()[target] for target in targets)
    assert '<button id="jump-0">Next wrong call</button>' in page.html


def test_a_variant_of_labyrinth_keeps_its_own_jump():
    class Draws(type(get_game("labyrinth"))):
        def landmark(self, event):
            return "Next maze" if event.type == "drew" else ""

    page = Page(replay_page(hunt(Match.start(Draws(), 3), (0, 99))))
    assert json.loads(page.code["script"][0])["jumps"] == [[1]]


@every_game
def test_a_replay_has_none_of_the_controls_of_live_play(name):
    match = played(name, rules={"turn_limit": 4} if name == "paper-safari" else None)
    controls = re.compile("data-action|data-mark|>(?:Flip one card|Flip|Slap|Draw)<")
    assert any(controls.search(match.after(number).svg(0)) for number in range(3))
    assert not any(controls.search(picture) for picture, _, _ in Page(replay_page(match, 0)).frames())


@pytest.mark.parametrize(
    ("name", "rules", "topics"),
    [
        ("labyrinth", None, ["except your first, gives you a key", "The back of the card"]),
        ("motley-west", None, ["goes to the pool", "you are out", "the cards under them"]),
        ("paper-safari", {"edition": "full"}, ["Two wilds side by side"]),
        ("pix", None, ["upper and a lower", "scores 1 for the guesser", "erase", "nearly right"]),
    ],
)
def test_the_page_has_the_guide_for_the_games_options(name, rules, topics):
    text = Page(replay_page(played(name, moves=0, rules=rules))).text
    assert [topic for topic in ["How to play", *topics] if topic not in text] == []


def test_the_guide_leaves_out_what_the_options_remove():
    assert (
        "pool" not in Page(replay_page(played("motley-west", moves=0, rules={"lost_fame": "discard"}))).text
    )
    assert "How to play" not in replay_page(whispers())


@every_game
@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_whole_page_shows_no_english(name, language):
    rules = {"pix": {"deck": language, "rounds": 1}, "paper-safari": {"edition": "full", "tokens_to_win": 1}}
    match = played(name, ["가", "나", "丙", "丁"], moves=1000, seed="1", rules=rules.get(name))
    page = Page(replay_page(match, 1, reveal=True, language=language))
    shown = [page.text, *json.loads(page.code["script"][0])["words"].values()]
    shown += [each.get(key, "") for _, each in page.elements for key in ("aria-label", "title", "alt")]
    for picture, text, _ in page.frames():
        shown += [*ElementTree.fromstring(picture).itertext(), text]
    assert match.is_over
    # RR and vv are magnets on a board, and the script fills in the number.
    assert re.findall("[A-Za-z]{2,}", re.sub("RR|vv|{number}", "", " ".join(shown))) == []
    assert f'<html lang="{language}">' in page.html


def tag_of(element):
    return element.tag.removeprefix("{http://www.w3.org/2000/svg}")


def words(picture):
    root = ElementTree.fromstring(picture)
    assert root.tag == "{http://www.w3.org/2000/svg}svg"
    return [element.text for element in root.iter() if tag_of(element) == "text"]


@every_game
def test_a_match_and_a_view_draw_themselves_in_a_notebook(name):
    match = played(name, 4, moves=40)
    for then in map(match.after, range(0, len(match.actions) + 1, 3)):
        assert then._repr_svg_() == then.svg(None)
        for seat in (None, 2):
            assert "Player 3" in words(then.view(seat)._repr_svg_())
    assert match.game.twin(match, None, Random(0))._repr_svg_() == match._repr_svg_()
    assert any(
        "</script>" in text for text in words(played(name, list(HOSTILE), moves=5)._repr_svg_()) if text
    )


def test_a_notebook_shows_a_drawn_card_only_in_its_holders_view():
    match = stacked()
    pictures = [each._repr_svg_() for each in (match.view(0), match.view(1), match)]
    assert ["9" in words(picture) for picture in pictures] == [True, False, False]
    assert whispers()._repr_svg_() is None


def test_a_peeked_card_is_drawn_only_for_its_owner():
    match = stacked("elephant", edition="full").play({"type": "peek", "seat": 0, "slot": 4})
    assert [words(match.view(seat)._repr_svg_()).count("1") for seat in (0, 1, None)] == [2, 1, 1]


def test_the_end_of_a_safari_round_is_drawn_with_its_sums_and_its_winner():
    match = stacked(turn_limit=1).play(safari.Discard(0))
    assert {"2 + 2 + 2 = 6", "4 + 4 + 4 = 12", "Ana wins round 1"} <= set(words(match._repr_svg_()))
    match = stacked(turn_limit=1, tokens_to_win=1).play(safari.Discard(0))
    assert {"2 + 2 + 2 = 6", "4 + 4 + 4 = 12", "Ana wins the game."} <= set(words(match._repr_svg_()))
