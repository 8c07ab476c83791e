"""The replay page in Chromium."""

from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from boardrules import Match, game_names, get_game
from boardrules.log import replay_page, tell
from boardrules.maze import generate_deck, print_page
from tests.log.pages import ATTACK, HOSTILE, NAMES, hostile_pix, played, replayed, whispers

pytestmark = pytest.mark.heavy
every_game = pytest.mark.parametrize("name", game_names())

PHONE = {"viewport": {"width": 320, "height": 568}, "is_mobile": True, "has_touch": True}
SIZES = [(320, 568), (740, 360), (768, 1024), (1280, 720)]


@pytest.fixture
def watch(browser, tmp_path):
    """Opens a match's page, offline. The test fails on any error, blocked resource, dialog or request."""
    contexts, trouble = [], []

    def open_page(match, seat=None, *, reveal=False, fragment="", **options):
        path = tmp_path / f"{len(contexts)}.html"
        path.write_text(replay_page(match, seat, reveal=reveal), encoding="utf-8")
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        for event in ("pageerror", "console", "dialog"):
            page.on(event, lambda what: trouble.append(what))
        page.on("request", lambda sent: sent.url.startswith((path.as_uri(), "data:")) or trouble.append(sent))
        page.goto(path.as_uri() + fragment)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert trouble == []


def move_of(page):
    return int(page.locator("#slider").input_value())


def picture_of(page):
    """The SVG on show, once the browser has found that it can draw it. It may be folded."""
    source = page.locator("#picture").evaluate("image => image.decode().then(() => image.src)")
    return unquote(source.partition(",")[2])


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()
    return move_of(page)


@every_game
def test_the_table_the_words_and_the_scores_follow_the_slider(watch, name):
    match = played(name, moves=1000)
    page, scenes, last = watch(match, 1), list(tell(match, 1)), len(match.actions)
    assert match.is_over
    for number in (0, 1, last, last // 2, 7):
        page.get_by_role("slider", name="Move").fill(str(number))
        assert replayed(match, 1, number) in picture_of(page)
        assert all(line in page.get_by_role("status").text_content() for line in scenes[number].sentences)
        assert page.locator("td").all_inner_texts() == list(map(str, match.after(number).scores))
        winners = [NAMES[seat] for seat in match.winners] if number == last else []
        assert page.locator("th:has(b:visible) bdi").all_inner_texts() == winners
        expect(page.locator("[aria-current]")).to_have_attribute("href", f"#{number}")
        expect(page.locator("[aria-current]")).to_be_in_viewport()


def test_buttons_and_keys_step_jump_and_stop_at_the_ends(watch):
    match = played("paper-safari", NAMES[:2], moves=1000)
    ends = [
        number for number, move in enumerate(match.moves, 1) if "round_ended" in [e.type for e in move.events]
    ]
    page, last = watch(match), len(match.actions)
    steps = [
        ("Next move", "ArrowRight", 1),
        ("Next milestone", "Shift+ArrowRight", ends[0]),
        ("Next milestone", "Shift+ArrowRight", ends[1]),
        ("Previous move", "ArrowLeft", ends[1] - 1),
        ("Previous milestone", "Shift+ArrowLeft", ends[0]),
        ("Previous milestone", "Shift+ArrowLeft", 0),
        ("Last move", "End", last),
        ("First move", "Home", 0),
    ]
    assert [press(page, label) for label, _, _ in steps] == [number for _, _, number in steps]
    expect(page.get_by_role("button", name="Previous move")).to_be_disabled()
    page.locator("#slider").focus()  # Which would take a second step of its own, if it got the key.
    for _, key, number in [*steps, ("", "ArrowLeft", 0), ("", "End", last), ("", "ArrowRight", last)]:
        page.keyboard.press(key)
        assert move_of(page) == number


def test_play_runs_pauses_ends_and_starts_again(watch):
    page = watch(played("paper-safari", moves=12))
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.keyboard.press("Space")
    page.clock.run_for(5000)
    page.keyboard.press("Space")
    paused = move_of(page)
    page.clock.run_for(60_000)
    assert 1 < paused == move_of(page) < 12
    press(page, "Play")
    page.clock.run_for(60_000)
    assert move_of(page) == 12
    page.get_by_label("Speed").select_option("4")
    assert press(page, "Play") == 0
    page.clock.run_for(5000)
    assert move_of(page) > 2 * paused


def test_the_address_names_the_move(watch):
    page = watch(played("paper-safari", moves=30), fragment="#17")
    assert move_of(page) == 17
    page.locator("#moves a").nth(15).click()
    page.wait_for_url("**#15")
    page.reload()
    assert move_of(page) == 15
    for fragment, number in [("4", "4"), ("9" * 400, "30"), ("-1", "0"), ("5", "5"), ("<b>", "0")]:
        page.evaluate("fragment => { location.hash = fragment; }", fragment)
        expect(page.locator("#slider")).to_have_value(number)


@every_game
def test_it_fits_every_screen_with_the_controls_in_reach(watch, name):
    page = watch(played(name, ["W" * 100, *NAMES[1:]], moves=120), 0, reveal=True, **PHONE)
    page.get_by_text("The table as text").click()
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        for key, scroll in [("Home", 0), ("End", 9999)]:
            page.keyboard.press(key)
            page.evaluate("y => scrollTo(0, y)", scroll)
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            boxes = page.locator(":is(button, input, select):visible").evaluate_all(
                "all => all.map(each => each.getBoundingClientRect().toJSON())"
            )
            assert len(boxes) >= 7
            for box in boxes:
                assert min(box["width"], box["height"]) >= 44
                assert 0 <= box["left"] < box["right"] <= width
                assert 0 <= box["top"] < box["bottom"] <= height + 1


# The size of the smallest text on the page, and the texts that stick out of the picture.
MEASURE = """async () => {
    const image = document.getElementById("picture");
    await image.decode();
    const source = decodeURIComponent(image.src.slice(image.src.indexOf(",") + 1));
    const drawn = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
    drawn.setAttribute("width", image.width);
    drawn.setAttribute("height", image.height);
    document.body.append(drawn);
    const size = (element) => parseFloat(getComputedStyle(element).fontSize);
    const texts = [...drawn.querySelectorAll("text")];
    const sizes = texts.map((text) => size(text) * text.getScreenCTM().a);
    const cut = texts.filter((text) => {
        // A folded picture shows a part of the whole in each column.
        const frame = text.ownerSVGElement.querySelector("rect").getBoundingClientRect();
        const box = text.getBoundingClientRect();
        return box.width && (box.left < frame.left || box.right > frame.right || box.bottom > frame.bottom);
    }).map((text) => text.textContent);
    drawn.remove();
    return [Math.min(...sizes, ...[...document.querySelectorAll("body :not(script)")].map(size)), cut];
}"""


@every_game
def test_the_fullest_table_can_be_read_on_a_small_screen(watch, name):
    names = [f"Christopher {letter}." for letter in "ABCDEFGHI"[: get_game(name).max_players]]
    match = played(name, names, moves=150, bot="random" if name == "labyrinth" else None)
    page = watch(match, 1, reveal=True, **PHONE)
    page.get_by_text("The table as text").click()
    for width, height in [(360, 640), (640, 360), (1280, 650)]:
        page.set_viewport_size({"width": width, "height": height})
        for key in ["Home", "ArrowRight", "n", "Shift+ArrowRight", "End"]:
            page.keyboard.press(key)
            smallest, cut = page.evaluate(MEASURE)
            assert (smallest >= 11, cut) == (True, [])
            # No line of the table as text is too long, so none is wrapped or scrolled.
            lines = "pre => (pre.clientHeight - 16) / parseFloat(getComputedStyle(pre).lineHeight)"
            assert (
                round(page.locator("pre").evaluate(lines))
                == page.locator("pre").text_content().count("\n") + 1
            )
        if width > height:
            page.keyboard.press("Home")
            assert page.locator("#moves").bounding_box()["height"] > height / 3
            expect(page.locator("#moves")).to_be_in_viewport(ratio=0.99)


def fullest(name):
    """A game at the largest table. Labyrinth's random bots call wrong, which adds a maze for each of them."""
    rules = {"edition": "full", "tokens_to_win": 2, "turn_limit": 5} if name == "paper-safari" else None
    bot = "random" if name == "labyrinth" else None
    return played(name, get_game(name).max_players, moves=2000, rules=rules, bot=bot)


# Steps through every move, and gives the boxes of the picture and of the controls. To save time, it waits
# only for a picture whose opening tag, which has its size, is new.
BOXES = """async () => {
    const { slider, picture, controls } = window;
    const boxes = [], tags = new Set();
    for (let move = 0; move <= slider.max; move++) {
        slider.value = move;
        slider.dispatchEvent(new Event("input"));
        const [tag] = picture.src.split("%3E", 1);
        if (!tags.has(tag)) await picture.decode();
        tags.add(tag);
        boxes.push([picture, controls].map((element) => element.getBoundingClientRect().toJSON()));
    }
    return boxes;
}"""


@every_game
def test_the_largest_table_fits_a_desktop_at_every_move_and_stays_in_its_place(watch, name):
    page = watch(fullest(name), 0, viewport={"width": 1280, "height": 800})
    pictures = [picture for picture, _ in page.evaluate(BOXES)]
    assert max(picture["bottom"] for picture in pictures) <= 800
    assert len({(picture["left"], picture["width"]) for picture in pictures[:-1]}) == 1
    assert page.evaluate(MEASURE)[0] >= 12
    page.set_viewport_size({"width": 1920, "height": 1080})
    page.wait_for_function(f"() => document.getElementById('picture').width > {pictures[-1]['width'] + 1}")
    expect(page.locator("#picture")).to_be_in_viewport(ratio=0.999)
    # The result is shown once: in the list, and not also in the caption.
    expect(page.locator("[aria-current] strong")).to_be_in_viewport()
    assert page.locator("#telling").bounding_box()["height"] <= 1


def test_on_a_phone_the_caption_covers_the_table_only_when_asked_to(watch):
    page = watch(fullest("labyrinth"), 0, **PHONE | {"viewport": {"width": 375, "height": 667}})
    tops = {controls["top"] for _, controls in page.evaluate(BOXES)}
    assert (len(tops), min(tops) > 667 * 0.75) == (1, True)
    last_line = page.locator("#caption span").last
    expect(page.locator("#caption strong")).to_be_in_viewport(ratio=0.9)
    expect(last_line).not_to_be_in_viewport()
    page.get_by_role("button", name="Show all of the text").tap()
    page.locator("#caption").evaluate("caption => caption.scrollTo(0, 9999)")
    expect(last_line).to_be_in_viewport()
    press(page, "Previous move")
    assert page.locator("#controls").bounding_box()["y"] in tops


def test_every_screen_shows_that_a_record_is_unfinished(watch):
    page = watch(played("paper-safari", moves=30), **PHONE)
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        expect(page.get_by_text("Unfinished")).to_be_in_viewport(ratio=0.99)


def test_the_guide_is_offered_on_the_empty_table_and_leaves_it_at_the_first_move(watch):
    page = watch(played("labyrinth", moves=9), **PHONE)
    offer, rule = page.get_by_text("How to play"), page.get_by_text("On your turn, draw a card.")
    expect(offer).to_be_in_viewport(ratio=1)
    expect(rule).to_be_hidden()
    offer.tap()
    expect(rule).to_be_in_viewport(ratio=1)
    press(page, "Next move")
    assert offer.bounding_box()["y"] >= page.locator("#picture").bounding_box()["height"]


@pytest.mark.parametrize(
    ("key", "code", "jumps"),
    [
        ("N", "KeyN", True),
        ("ㅜ", "KeyN", True),
        ("Process", "KeyN", True),  # An input method, such as Zhuyin, is on.
        ("n", "KeyL", True),  # On the Dvorak layout, n has moved, and b is in its place.
        ("b", "KeyN", False),
    ],
)
def test_n_jumps_in_any_case_and_keyboard_layout(watch, key, code, jumps):
    page = watch(played("pix", moves=3))
    page.locator("body").dispatch_event("keydown", {"key": key, "code": code})
    assert move_of(page) == int(jumps)


def test_space_plays_after_a_click_and_presses_a_button_reached_by_keys(watch):
    page = watch(played("paper-safari", moves=30))
    assert press(page, "Last move") == 30
    assert press(page, "Previous move") == 29
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.keyboard.press("Home")
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    page.get_by_role("button", name="Last move").focus()
    page.keyboard.press("Space")
    assert move_of(page) == 30


def test_a_jump_visits_every_false_arrest_and_goes_round(watch):
    match = played("motley-west", moves=40, bot="random")
    failed = [number for number, move in enumerate(match.moves, 1) if move.events[0].type == "arrest_failed"]
    page = watch(match)
    assert len(failed) > 1
    assert [press(page, "Next false arrest") for _ in range(len(failed) + 1)] == [*failed, failed[0]]


def test_drafts_are_not_listed_and_only_their_builder_steps_through_them(watch):
    match = Match.start("pix", NAMES, seed="page").play({"type": "start_round", "seat": 0, "side": "upper"})
    for size in range(1, 7):
        match = match.play({"type": "build", "seat": 0, "picture": ["#" * size], "done": size == 6})
    for seat, step in [(None, 7), (0, 2)]:
        page = watch(match, seat, fragment="#1")
        assert page.locator("#moves a:visible").count() == 3
        assert press(page, "Next move") == step


def test_the_cards_to_print_fit_a_phone_and_keep_their_size_on_paper(browser):
    with browser.new_page(viewport={"width": 320, "height": 568}) as page:
        page.set_content(print_page(generate_deck("print", 3)))
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        page.emulate_media(media="print")
        assert round(page.locator("svg").first.bounding_box()["width"] / 96 * 25.4) == 82


def test_tapping_a_move_on_a_phone_brings_the_table_back(watch):
    page = watch(played("labyrinth", moves=20), **PHONE)
    page.evaluate("scrollTo(0, 9999)")
    page.locator("#moves a").nth(2).tap()
    assert move_of(page) == 2
    expect(page.locator("#picture")).to_be_in_viewport(ratio=0.5)


@every_game
def test_names_are_shown_and_never_obeyed(watch, name):
    match = played(name, list(HOSTILE), moves=12)
    page = watch(match, 0, reveal=True)
    for _ in range(12):
        page.keyboard.press("ArrowRight")
        assert "<script" not in picture_of(page)
    assert page.locator("th bdi").all_inner_texts() == list(HOSTILE.values())
    assert page.locator("h1 bdi").inner_text() == ATTACK
    assert page.title().startswith(f"{match.game.title}: {ATTACK}")
    assert (move_of(page), page.locator("script").count(), page.locator("img:not(#guide *)").count()) == (
        12,
        2,
        1,
    )


def test_guesses_and_cards_are_shown_and_never_obeyed(watch):
    page = watch(hostile_pix(), fragment="#6")
    assert "</script><script>" in page.get_by_role("status").inner_text()
    page.keyboard.press("End")
    assert "&lt;/text&gt;" in picture_of(page)
    assert "]]></title><!--" in page.locator("#moves").text_content()


def test_the_policy_stops_a_script_that_is_not_the_pages_own(browser):
    html = replay_page(whispers()).replace("</body>", "<script>document.title = 'ran'</script></body>")
    with browser.new_page() as page:
        page.set_content(html)
        assert page.title() == "<Whispers>: Ana and Bo"
        expect(page.locator("#controls")).to_be_visible()


def test_a_screen_reader_gets_names_for_everything_and_one_stop_in_the_list(watch):
    page = watch(played("paper-safari", NAMES[:2], moves=30), 1, reveal=True, fragment="#3")
    expect(page.get_by_role("note")).to_contain_text("Secrets are revealed.")
    expect(page.get_by_role("img", name="Paper Safari. Round 1: Ana to place")).to_be_visible()
    expect(page.get_by_role("slider")).to_have_attribute("aria-valuetext", "Move 3 of 30")
    page.get_by_role("button", name="Last move").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    expect(page.locator(":focus")).to_have_attribute("href", "#4")
    assert page.locator("#moves a[tabindex='0']").count() == 1
    page.keyboard.press("Home")
    expect(page.get_by_role("status").locator("mark").first).to_have_text('hidden The seed is "page".')


def luminance(colour):
    channels = [int(part) / 255 for part in colour.removeprefix("rgb(").removesuffix(")").split(",")]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_stands_out_by_brightness_alone(watch, scheme):
    page = watch(played("labyrinth", moves=1000), reveal=True, fragment="#999", color_scheme=scheme)
    pairs = page.locator("body *:visible").evaluate_all(
        """all => all.map(element => {
            const paper = each => {
                const colour = getComputedStyle(each).backgroundColor;
                return colour === "rgba(0, 0, 0, 0)" ? paper(each.parentNode) : colour;
            };
            return [getComputedStyle(element).color, paper(element), element.localName];
        })"""
    )
    for ink, paper, tag in pairs:
        dim, bright = sorted(map(luminance, (ink, paper)))
        assert tag == "input" or (bright + 0.05) / (dim + 0.05) >= 4.5, (tag, ink, paper)
    assert (luminance(pairs[0][1]) < 0.1) == (scheme == "dark")


def test_without_javascript_the_result_and_the_story_are_there(watch):
    match = played("labyrinth", moves=1000)
    page = watch(match, java_script_enabled=False)
    assert page.locator("#picture").bounding_box()["height"] > 300
    assert page.locator("#moves strong").last.inner_text() == f"{NAMES[match.winners[0]]} wins the game."
    assert page.locator("li:visible").count() == len(match.actions) + 1
    assert page.locator("button:visible").count() == 0


def test_a_game_that_does_not_draw_itself_can_be_stepped_through(watch):
    page = watch(whispers(), 0)
    assert page.locator("pre").inner_text() == "said: 0\nmine: []"
    assert press(page, "Last move") == 2
    assert page.locator("pre").inner_text() == 'said: 2\nmine: ["<b>apple"]'
    expect(page.get_by_role("status")).to_contain_text("Nobody wins the game.")
    expect(page.get_by_role("button", name="milestone")).to_have_count(0)


def test_ten_thousand_moves_open_and_seek(watch):
    match = played("paper-safari", NAMES[:2], moves=10_000, rules={"tokens_to_win": 1000})
    page = watch(match, fragment="#7777")
    for number in (7777, 10_000, 3, 5000):
        if number != 7777:
            page.locator("#slider").fill(str(number))
        assert match.after(number).svg(None) in picture_of(page)
        expect(page.locator("[aria-current]")).to_be_in_viewport()
    # What keeps it quick: the browser skips the moves that are far out of sight.
    drawn = "[...document.links].filter(link => link.checkVisibility({contentVisibilityAuto: true})).length"
    assert page.evaluate(drawn) < 1000
