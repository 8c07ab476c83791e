"""A word list with Chinese punctuation reads as it would with ASCII punctuation."""

import io
import warnings

import pytest

from boardrules.games.pix import read_cards

FOUR = ["貓", "月亮", "雨傘", "火車"]
HINTS = [("貓", "動物"), ("月亮", "天空")]


def read(text):
    """The sides of a list's cards, and the warnings."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        cards = read_cards(io.BytesIO(text.encode()))
    return [side for card in cards for side in (card.upper, card.lower)], [str(w.message) for w in caught]


def subjects(text):
    return [side.subject for side in read(text)[0]]


def hints(text):
    return [(side.subject, side.hint) for side in read(text)[0]]


@pytest.mark.parametrize("mark", "，﹐、﹑､；﹔｜")
def test_each_mark_is_a_delimiter(mark):
    assert subjects(mark.join(FOUR)) == subjects(f"{mark}\u3000".join(FOUR) + mark) == FOUR
    rows = f"貓{mark}動物\n{mark}\n月亮{mark} 天空\n"
    assert hints(rows) == hints(f"subject{mark}hint\n{rows}") == HINTS
    assert read(rows) == read(rows.replace(mark, ","))
    assert read(f"subject,aliases\n貓,貓咪{mark}小貓")[0][0].aliases == ("貓咪", "小貓")


@pytest.mark.parametrize(
    "text",
    [
        "貓、月亮，雨傘,火車",
        "貓,月亮，雨傘、火車",
        "「貓」、「月亮」、“雨傘”、『火車』",
        "動物：\n貓\n月亮\n＃\u3000註解\n雨傘\n火車",
        "1、貓\n2、月亮\n3、雨傘\n4、火車",
        "１．貓\n２．月亮\n３．雨傘\n４．火車",
        "1.貓\n2.月亮\n3.雨傘\n4.火車",
        "一、貓\n二、月亮\n三、雨傘\n四、火車",
        "（1）貓\n（2）月亮\n（三）\u3000雨傘\n4）火車",
        "・貓\n‧月亮\n－雨傘\n＊ 火車",
        "1，貓\n2，月亮\n3，雨傘\n4，火車",
    ],
)
def test_a_list_of_subjects(text):
    assert subjects(text) == FOUR


@pytest.mark.parametrize(
    "text",
    [
        "貓,動物\n月亮，天空",
        "貓，動物\n月亮,天空",
        "貓，動物\n月亮、天空",
        "subject,hint\n貓，動物\n月亮，天空",
        "subject，hint\n貓,動物\n月亮，天空",
        "1、貓，動物\n2、月亮，天空",
        '“貓”，“動物”\n"月亮"，"天空"',
    ],
)
def test_a_list_with_hints(text):
    assert hints(text) == HINTS


def test_a_mark_of_another_level_stays_in_its_cell():
    cat, moon = read("貓，會叫、會跑，貓咪、小貓\n月亮，「高高的，圓圓的」，－")[0]
    assert (cat.hint, cat.aliases) == ("會叫、會跑", ("貓咪", "小貓"))
    assert (moon.hint, moon.aliases) == ("高高的，圓圓的", ())


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("subject,hint\n貓,會叫，會跑\n狗,會叫，會跑", ("貓", "會叫，會跑")),
        ("貓,會叫，會跑\n狗,會叫，會跑", ("貓", "會叫，會跑")),
        ("你好，世界\t問候\n再見，世界\t道別", ("你好，世界", "問候")),
        ('subject,hint\n貓,"會叫\n會跑，會跳"', ("貓", "會叫\n會跑，會跳")),
        ("subject,hint\n「你好，世界」,問候", ("「你好，世界」", "問候")),
        ("subject\n你好，世界\n再見，世界", ("你好，世界", "_ _ _ _ _")),
        ('"你好，世界"\n"再見，世界"', ("你好，世界", "_ _ _ _ _")),
        ("「好，好」\n「不，不」", ("「好，好」", "_ _ _ _ _")),
        ("一,one\n二,two", ("一", "one")),
        ("１．５\n２．５", ("１．５", "_ _ _")),
    ],
)
def test_a_mark_that_is_part_of_a_text_is_kept(text, first):
    assert hints(text)[0] == first


@pytest.mark.parametrize("mark", ["，", "、", "；", "｜", "：", "＝", "－", "——"])
def test_a_mark_in_only_a_few_lines_is_kept_with_a_warning(mark):
    sides, (warning,) = read(f"月亮\n貓{mark}動物\n雨傘\n火車")
    assert (sides[1].subject, "Row 2" in warning) == (f"貓{mark}動物", True)


def test_a_chinese_comma_among_ascii_ones_gets_a_warning():
    (warning,) = read("subject,hint\n貓,動物\n你好，世界")[1]
    assert warning.startswith('Row 3 is split at "，"')


def test_a_warning_points_at_the_line_that_read_the_list():
    with pytest.warns(UserWarning, match="colour") as caught:
        read_cards(io.BytesIO(b"subject,hint,colour\ncat,pet,black\nmoon,sky,white"))
    assert [warning.filename for warning in caught] == [__file__]
