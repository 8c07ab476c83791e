"""The review on the replay page, in Chromium."""

import pytest
from playwright.sync_api import expect

from boardrules.log import Record, replay_page, review
from tests.support import bot_game

pytestmark = pytest.mark.heavy

PHONE = {"viewport": {"width": 390, "height": 664}, "is_mobile": True, "has_touch": True}
MATCH = bot_game("paper-safari", ["Ana", "Bo"], rules={"tokens_to_win": 2})
RECORD = Record.from_events(MATCH.game, MATCH.events_for(1), seat=1, players=MATCH.players)


@pytest.fixture
def watch(browser, tmp_path):
    """Opens the review of Bo's record. The test fails on any error, or on anything that the policy blocks."""
    path, contexts, trouble = tmp_path / "review.html", [], []
    path.write_text(replay_page(RECORD, review=True), encoding="utf-8")

    def open_page(**options):
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        for event in ("pageerror", "console"):
            page.on(event, lambda what: trouble.append(what))
        page.goto(path.as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert trouble == []


def test_a_phone_opens_on_the_three_worst_moves_and_a_tap_shows_one(watch):
    page, worst = watch(**PHONE), sorted(review(RECORD), key=lambda note: note.cost, reverse=True)[:3]
    links = page.locator("#worst a")
    expect(links).to_have_text([f"Move {note.move} {note.sentence}" for note in worst])
    last = links.last.bounding_box()
    assert last["y"] + last["height"] <= page.locator("#controls").bounding_box()["y"]
    links.nth(1).tap()
    expect(page.locator("#slider")).to_have_value(str(worst[1].move))
    expect(page.locator("#caption .note")).to_contain_text(worst[1].sentence)
    for part in ("#caption .note", "#picture"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_phones_caption_cuts_a_long_note_only_between_lines(watch):
    page = watch(**PHONE | {"viewport": {"width": 240, "height": 664}})
    page.locator("#worst a").first.tap()
    expect(page.locator("#caption .note")).to_be_visible()
    expect(page.locator("#more")).to_be_visible()
    line = page.locator("#caption").evaluate("caption => parseFloat(getComputedStyle(caption).lineHeight)")
    caption, note = (page.locator(part).bounding_box() for part in ("#caption", "#caption .note"))
    assert (note["y"], caption["height"]) == pytest.approx((caption["y"], 5 * line), abs=0.5)


def test_the_button_and_the_key_n_jump_between_the_notes(watch):
    page, moves = watch(), [note.move for note in review(RECORD)]
    page.get_by_role("button", name="Next note").click()
    expect(page.locator("#slider")).to_have_value(str(moves[0]))
    page.keyboard.press("n")
    expect(page.locator("#slider")).to_have_value(str(moves[1]))
    expect(page.locator("[aria-current] .note")).to_be_in_viewport()


def test_each_round_has_a_graph_that_leads_to_its_moves(watch):
    page = watch()
    expect(page.locator("#graphs figure")).to_have_count(MATCH.view(None).round)
    dots, mistakes = page.locator("#graphs .mistake"), [n.move for n in review(RECORD) if n.kind == "mistake"]
    expect(dots).to_have_count(len(mistakes))
    dots.last.click(force=True)
    expect(page.locator("#slider")).to_have_value(str(mistakes[-1]))
    cursor, dot = page.locator("#graphs .cursor[visibility=visible]").bounding_box(), dots.last.bounding_box()
    assert cursor["x"] + cursor["width"] / 2 == pytest.approx(dot["x"] + dot["width"] / 2, abs=1)


def test_on_its_side_a_phone_shows_the_review_and_then_the_moves(watch):
    page = watch(**PHONE | {"viewport": {"width": 740, "height": 360}})
    page.locator("#worst a").first.tap()
    expect(page.locator("[aria-current] .note")).to_be_in_viewport()
