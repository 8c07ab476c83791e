from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules.render import beside, clip, listed, plain, svg, table, visible, width


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("Ana", 3),
        ("민지", 4),
        ("\u1106\u1175\u11ab", 2),
        ("小明", 4),
        ("Zoe\u0308", 3),
        ("ｶ", 1),
        ("👨\u200d👩\u200d👧", 2),
    ],
)
def test_widths(text, cells):
    assert width(text) == cells


def test_wide_names_line_up():
    assert plain(table([["민지", "1"], ["Bo", "2"], ["\x1b", "3"]])) == "민지  1\nBo    2\n\\x1b  3"


def test_blocks_wrap_into_rows():
    blocks = [[[("aa", "")], [("a", "")]], [[("b", "")]], [[("c", "")]]]
    assert plain(beside(blocks, 2, gap=1)) == "aa b\na\n\nc"


def test_control_characters_are_escaped():
    assert visible("\x1b[31m\r\n\x9b\u202e[bold]민") == "\\x1b[31m\\r\\n\\x9b\\u202e[bold]민"


@given(st.text(), st.integers(1, 12))
def test_clipped_text_fits(text, cells):
    assert width(clip(text, cells)) <= cells


def test_lists_in_words():
    assert [listed("abc"[:count]) for count in range(4)] == ["", "a", "a and b", "a, b and c"]


@given(st.text(st.characters()) | st.just('</text><script>"&'))
def test_any_text_stays_text_in_svg(text):
    root = ElementTree.fromstring(svg.document(9, 9, [svg.text(0, 0, text, fill=text)], title=text))
    assert [child.tag.partition("}")[2] for child in root] == ["title", "rect", "text"]
    assert (root[2].text or "") == visible(text)
