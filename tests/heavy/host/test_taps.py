"""Which taps the example host's page takes, and which it ignores. The tests move the page's clock."""

import pytest
from playwright.sync_api import expect

from tests.heavy.host.pages import Line, cell, drag, drawn, idle, middle, part, played, sit, tap, wait
from tests.heavy.host.support import NAMES, TableClient, until

pytestmark = pytest.mark.heavy


def touch(page, point, after):
    """Tap a point some milliseconds from now, and wait for any move that this makes."""
    wait(page, after)
    page.touchscreen.tap(*point)
    idle(page)


def building(server, phone, **more):
    table = TableClient(server, "pix")
    table.play(0, "start_round", side="upper")
    return table, sit(phone, table, 0, **more)


def test_a_double_tap_plays_one_move(server, phone):
    safari, west, pix = (TableClient(server, game) for game in ("paper-safari", "motley-west", "pix"))
    safari.play(0, "flip", slot=0)
    safari.play(1, "flip", slot=0)
    west.play(0, "flip")
    pix.play(0, "start_round", side="upper")
    for table, seat, find, gap_ms, then in [
        (safari, 0, lambda page: part(page, source="deck"), 400, ["draw"]),
        (safari, 0, lambda page: part(page, type="discard"), 400, ["discard"]),
        (safari, 1, lambda page: part(page, source="discard"), 900, ["draw"]),  # Discarding then lies here.
        (west, 1, lambda page: part(page, type="flip"), 400, ["flip"]),
        (pix, 0, lambda page: cell(page, 0, 0), 400, ["build"]),
    ]:
        page, before = sit(phone, table, seat), played(table)
        place = middle(find(page))
        touch(page, place, 0)
        touch(page, place, gap_ms)
        assert played(table) == before + then
        page.close()


def test_a_button_ignores_a_tap_when_it_has_just_appeared_or_taken_the_place_of_another(server, phone):
    table = TableClient(server, "labyrinth")
    page = sit(phone, table, 1)
    table.play(0, "draw")
    numbers = [middle(page.locator("#buttons button").nth(count)) for count in (0, 6)]
    touch(page, numbers[0], 200)
    assert played(table) == ["draw"]

    for _ in range(4):
        table.win_hunt(0)
    table.play(0, "draw")
    expect(page.locator("#story li")).to_have_count(10)
    wait(page)
    table.win_hunt(0)
    expect(page.locator("#again")).to_be_visible()
    page.locator("#end").evaluate("end => end.addEventListener('click', () => (window.wasTapped = true))")
    for point in numbers:  # "Play again" and "Watch the replay" are now at these points.
        assert page.evaluate("point => !!document.elementFromPoint(...point).closest('#end > *')", point)
        touch(page, point, 450)
    assert not page.evaluate("window.wasTapped")
    with page.expect_navigation():
        tap(page.locator("#again"), after=200)


def test_a_late_tap_does_not_accept_another_guess(server, phone):
    table = TableClient(server, "pix", timer_ms=10**9).guessing()
    page = sit(phone, table, 0)
    buttons = page.locator("#buttons button")
    table.play(2, "guess", text="a near miss")
    point = middle(buttons.first)
    wait(page)
    table.play(2, "guess", text="something else")
    expect(buttons).to_contain_text("something else")
    touch(page, point, 800)
    assert "accept" not in played(table)

    table.play(1, "guess", text="a long and quite different thing")
    expect(buttons).to_have_count(2)
    wait(page)
    table.play(1, "guess", text="yet another long and different thing")  # This leaves Cy's button in place.
    expect(buttons.first).to_contain_text("yet")
    touch(page, middle(buttons.last), 0)
    assert table.stored().actions[-1].guesser == 2


@pytest.mark.parametrize("flips", [2, 3], ids=["the first chance", "a later chance"])
def test_a_slap_counts_at_once_after_a_flip(server, phone, flips):
    table = TableClient(server, "motley-west", NAMES)
    for seat in range(flips - 1):
        table.play(seat, "flip")
    page = sit(phone, table, 0)
    table.play(flips - 1, "flip")
    expect(page.locator("#story li")).to_contain_text(NAMES[flips - 1])
    touch(page, middle(part(page, type="slap")), 0)
    for suspect in range(flips - 1):  # With only two piles, one tap is enough.
        touch(page, middle(part(page, suspects=[suspect])), 0)
    assert played(table)[flips:] == ["slap", "accuse"]


def test_a_slap_counts_before_ones_own_flip_is_on_the_screen(server, phone):
    table, line = TableClient(server, "motley-west"), Line()
    table.play(0, "flip")
    table.play(1, "flip")
    page = sit(phone, table, 2, before=line.attach)
    line.hold()
    for action in ("flip", "slap"):
        tap(part(page, type=action), after=0)
    line.release()
    idle(page)
    assert played(table)[2:] == ["flip", "slap"]


def test_a_mouse_click_counts_though_the_picture_is_drawn_anew_during_it(server, phone):
    table = TableClient(server, "motley-west")
    table.play(0, "flip")
    table.play(1, "flip")
    page = sit(phone, table, 0)
    page.mouse.move(*middle(part(page, type="slap")))
    page.mouse.down()
    until(lambda: played(table)[2:] == ["slap"])
    page.mouse.up()
    page.mouse.click(*middle(part(page, suspects=[0])))
    expect(page.locator(".picked")).to_have_count(1)


def test_the_discard_pile_can_be_tapped_at_once_after_the_deck(server, phone):
    table = TableClient(server, "paper-safari")
    table.play(0, "flip", slot=0)
    table.play(1, "flip", slot=0)
    page = sit(phone, table, 0)
    for point in [middle(part(page, source=source)) for source in ("deck", "discard")]:
        touch(page, point, 0)
    assert played(table)[2:] == ["draw", "discard"]


def test_quick_taps_on_neighbouring_squares_all_count(server, phone):
    table, page = building(server, phone)
    (x, y), (next_x, _) = middle(cell(page, 2, 2)), middle(cell(page, 2, 3))
    for share in (0.4, 0.6):  # These are on either side of the line between the squares.
        touch(page, (x + share * (next_x - x), y), 0)
    assert table.view(0)["pictures"][0][2] == "..##....."


def test_a_finger_drags_to_draw_and_to_erase_and_the_page_does_not_scroll(server, phone):
    line = Line()
    table, page = building(server, phone, before=line.attach)

    def stroke(*squares):
        wait(page)
        drag(page, *[middle(cell(page, *square)) for square in squares])

    stroke((8, 0), (0, 0), (4, 0))  # Going back over a square does not erase it.
    stroke((0, 1), (3, 4))
    stroke((8, 0), (6, 0))
    idle(page)
    picture = ["##.......", "#.#......", "#..#.....", "#...#....", *["#........"] * 2, *["........."] * 3]
    assert drawn(page) == picture
    assert page.evaluate("scrollY") == 0

    line.hold()  # On a slow connection, a stroke is saved in one move. This one is too long for the supply.
    stroke((7, 0), (7, 8), (8, 8), (8, 0))
    line.release()
    idle(page)
    assert table.view(0)["pictures"][0] == [*picture[:7], "#########", "........#"]
    expect(page.get_by_role("alert")).to_contain_text("20")
