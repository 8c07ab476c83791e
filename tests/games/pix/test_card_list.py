import codecs
import csv
import io
import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardrules.cli import main
from boardrules.core import BoardRulesError, FormatError, to_data
from boardrules.games.pix._card_list import read_cards
from boardrules.games.pix._folding import fold
from boardrules.games.pix._values import DECK_NAMES, Card, Side, built_in_deck

CARD = Card(Side("cat", "a pet", ("kitten", "kitty")), Side("crêpe", "thin"))
HEAD = "subject,hint,aliases\n"
BODY = "cat,a pet,kitten|kitty\ncrêpe,thin,\n"
WIDE_HEAD = "upper_subject,upper_hint,upper_aliases,lower_subject,lower_hint,lower_aliases\n"
WIDE_BODY = "cat,a pet,kitten|kitty,crêpe,thin,\n"
KOREAN = "subject,hint\n곰,겨울잠\n똠방각하,별명\n"
CHINESE = "subject,hint\n貓,寵物\n功夫,許願\n"  # In Big5, 功 and 許 end in the byte of a backslash.
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)


def read(content, **options):
    return read_cards(io.BytesIO(content.encode() if isinstance(content, str) else content), **options)


def refusal(content, **options):
    with pytest.raises(FormatError) as caught:
        read(content, **options)
    return caught.value


def test_the_example_reads_from_a_path():
    path = Path(__file__).parents[3] / "examples" / "pix-cards.csv"
    cards = read_cards(path)
    assert len(cards) == 12
    assert cards[3].lower == Side("comet", "it has a tail in space", ("shooting star", "meteor"))
    assert read_cards(str(path)) == cards


SAVED_AS = {
    "clean": lambda text: text,
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs": lambda text: text.replace(",", "\t"),
    "sep line": lambda text: "sep=;\n" + text.replace(",", ";"),
    "odd sep line": lambda text: '"SEP=^"\n' + text.replace(",", "^"),
    "stale sep line": lambda text: "sep=;,,\n" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "no last newline": str.rstrip,
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace(",", "\t").encode("utf-16"),
    "UTF-16 BE": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 unmarked": lambda text: text.encode("utf-16-le"),
    "empty rows": lambda text: "\n,,\n" + text.replace("\n", "\n\n , ,,,,,,,\n"),
    "empty columns": lambda text: "".join(f",{line.replace(',', ',,')},,\n" for line in text.splitlines()),
    "title": lambda text: "Our cards; autumn,,\n\n" + text,
    "title like a heading": lambda text: "Subject,Animals\n" + text,
    "title in brackets": lambda text: "[Draft] Animals\n" + text,
    "title with quotes": lambda text: '"Best" cards\n"two\nlines"\n' + text,
    "spaces": lambda text: text.replace(",", " , ").replace("\n", "  \n"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").replace(",", "\xa0,"),
    "all quoted": lambda text: "".join('"' + line.replace(",", '","') + '"\n' for line in text.splitlines()),
    "padded quotes": lambda text: text.replace("a pet", ' "a pet"  ').replace("thin,", '"thin" '),
    "extra column": lambda text: "notes," + text.rstrip().replace("\n", "\nsee me,"),
    "numbered to the end": lambda text: "," + text.replace("\n", "\n7,"),
    "short rows": lambda text: text.replace(",\n", "\n"),
    "repeated header": lambda text: text + text.splitlines()[0],
    "Markdown fence": lambda text: f"```csv\n{text}```\n",
}


@pytest.mark.filterwarnings("ignore:Column 1.* is skipped")
@pytest.mark.parametrize("text", [HEAD + BODY, WIDE_HEAD + WIDE_BODY], ids=["subjects", "cards"])
@pytest.mark.parametrize("way", SAVED_AS)
def test_a_file_reads_like_the_clean_one(text, way):
    assert read(SAVED_AS[way](text)) == (CARD,)


@pytest.mark.filterwarnings("ignore:Column 1.* is skipped")
@pytest.mark.parametrize(
    "text",
    [
        "SUBJECT, Hint ,Aliases (optional)\n" + BODY,
        "Word,Clue,Other names\n" + BODY,
        "Upper subject,Upper-Hint,UpperAliases,LOWER SUBJECT,lower.hint,Lower alias\n" + WIDE_BODY,
        "upper,hint (upper),aliases (upper),lower,hint (lower),aliases (lower)\n" + WIDE_BODY,
        'Top,"Top\nhint",Top aliases,Bottom,Bottom hint,Bottom aliases\n' + WIDE_BODY,
        "hint,alias 1,subject,alias 2\na pet,kitten,cat,kitty\nthin,,crêpe,-\n",
        "subject," + WIDE_HEAD + "biology," + WIDE_BODY,
    ],
)
def test_headings_are_forgiving(text):
    assert read(text) == (CARD,)


@pytest.mark.parametrize("between", ["|", ";", ", ", "/", "\n", "、", "，", " | | "])
def test_aliases_are_parted_in_many_ways(between):
    assert read(f'{HEAD}cat,a pet,"kitten{between}kitty"\ncrêpe,thin,N/A') == (CARD,)


WORDS = "top\nword\nbottom\nhint\nice cream\n"  # Four of them could be headings.
BARE = [Side("top", "_ _ _"), Side("word", "_ _ _ _"), Side("bottom", "_ _ _ _ _ _"), Side("hint", "_ _ _ _")]
ICE = Side("ice cream", "_ _ _ / _ _ _ _ _")
WORD_CARDS = (Card(*BARE[:2]), Card(*BARE[2:]), Card(ICE, ICE))
TYPED_AS = {
    **{way: SAVED_AS[way] for way in ("clean", "CRLF", "CR", "BOM", "UTF-16", "no-break spaces", "sep line")},
    **{
        way: SAVED_AS[way]
        for way in ("spaces", "all quoted", "empty rows", "empty columns", "Markdown fence")
    },
    "heading": lambda text: "Words\n" + text,
    "title and heading": lambda text: "Autumn\n\nWord\n" + text,
    "heading and semicolons": lambda text: ("Word\n" + text).replace("\n", ";\n"),
    "empty hints": lambda text: HEAD + text.replace("\n", ", ,\n"),
    "groups": lambda text: "Short:\n" + text.replace("ice", "\nLong:\nice"),
    "comment": lambda text: "# Autumn\n" + text,
    "commas at the ends": lambda text: text.replace("\n", ",\n"),
    "bullets": lambda text: "".join(f"- {word}\n" for word in text.splitlines()),
    "numbered": lambda text: "".join(f"{n}. {word}\n" for n, word in enumerate(text.splitlines(), 8)),
    "JSON": lambda text: json.dumps(text.splitlines(), indent=1),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("way", TYPED_AS)
def test_a_word_list_needs_no_header_and_no_hints(way):
    assert read(TYPED_AS[way](WORDS)) == WORD_CARDS


def test_a_heading_far_down_a_list_is_a_word():
    cards = read("cat\n" * 500 + "bottom\nsubject\n")
    assert (len(cards), cards[-1].upper.subject, cards[-1].lower.subject) == (251, "bottom", "subject")


@pytest.mark.parametrize(
    ("subject", "hint"),
    [("눈사람", "_ _ _"), ("cafe\u0301", "_ _ _ _"), ("\u1100\u1169\u11b7", "_"), ("x" * 200, "_" * 200)],
)
def test_blanks_count_what_a_reader_sees(subject, hint):
    assert read(subject) == (Card(Side(subject, hint), Side(subject, hint)),)


CAT, DOG = Side("cat", "_ _ _"), Side("dog", "_ _ _")


@pytest.mark.parametrize(
    ("text", "cards", "notes"),
    [
        (
            "subject,also accept,by\ncat,kitten\ndog",
            [Card(CAT, DOG)],
            ['2, "also accept", is skip', '3, "by"'],
        ),
        ("11111\tcat\n11112\tdog\n", [Card(CAT, DOG)], ["Column 1 is skipped"]),
        ("cat,5120\ndog,4007\n", [Card(CAT, DOG)], ["Column 2 is skipped"]),
        ("Pets\n\ncat\ndog\n", [Card(CAT, DOG)], ['Row 1, "Pets", is skipped']),
        (BODY, [CARD], ["row 1 and the rest are read as: subject, hint, aliases"]),
        ("cat\nx, y\ndog\ncat", [Card(CAT, Side("x, y", "_ _ / _")), Card(DOG, CAT)], ['Row 2, "x, y"']),
        ("cat, dog, top", [Card(CAT, DOG), Card(BARE[0], BARE[0])], []),
        ("cat\nx - y", [Card(CAT, Side("x - y", "_ / _ / _"))], ['Row 2, "x - y"']),
        ("upper,lower\ncat,dog\n", [Card(CAT, DOG)], []),
    ],
)
def test_whatever_is_skipped_or_supposed_is_told(text, cards, notes, recwarn):
    assert read(text) == tuple(cards)
    assert len(recwarn) == len(notes)
    assert all(note in str(warning.message) for note, warning in zip(notes, recwarn, strict=True))


def test_the_command_line_tells_it_in_one_line(tmp_path, capsys):
    (tmp_path / "cards.csv").write_text("subject,also accept\n" + "cat,kitten\n" * 20)
    assert main(["simulate", "pix", "--games", "1", "--deck", str(tmp_path / "cards.csv")]) == 0
    assert capsys.readouterr().err.startswith('boardrules: Column 2, "also accept", is skipped')


@pytest.mark.parametrize("value", ["#N/A", "#REF!", "#DIV/0!", "#NAME?", "#¡VALOR!", "Err:502"])
def test_among_aliases_an_error_value_means_none(value):
    assert read(f"{HEAD}cat,a pet,kitten|{value}|kitty\ncrêpe,thin,{value}") == (CARD,)


def test_a_hashtag_is_no_error_value():
    assert read(HEAD + "#YOLO!,#1,#NVIDIA")[0].upper == Side("#YOLO!", "#1", ("#NVIDIA",))


def test_texts_are_kept_as_typed():
    (card,) = read(HEAD + '007,"say ""hi"",\r\n\r\nthen; go","1,000|1/2"\n=1+1,5" [b]\u2028\x1b[0m,')
    assert card.upper == Side("007", 'say "hi",\n\nthen; go', ("1,000", "1/2"))
    assert card.lower == Side("=1+1", '5" [b]\u2028\x1b[0m')


@pytest.mark.parametrize(
    ("text", "encoding", "row"),
    [
        (KOREAN, "cp949", 2),
        (CHINESE, "big5", 2),
        (HEAD + BODY, "cp1252", 3),
        ("카드\n" + KOREAN, "cp949", 1),
        (HEAD + 'a,"b\nb"\nc,café', "cp1252", 3),
    ],
)
def test_a_legacy_encoding_must_be_named(text, encoding, row):
    assert read(text.encode(encoding), encoding=encoding) == read(text)
    error = refusal(text.encode(encoding))
    assert (error.code, error.details) == ("bad_encoding", {"encoding": "utf-8", "row": row})
    assert error.message.startswith(f"row {row}: This is not UTF-8")


def test_iso_2022_is_not_taken_for_ascii():
    text = "subject,hint\n猫,動物\n犬,動物\n"
    assert refusal(text.encode("iso2022_jp")).code == "damaged_text"
    assert read(text.encode("iso2022_jp"), encoding="iso2022_jp") == read(text)


@pytest.mark.parametrize("encoding", ["cp1252", "cp949", "latin-1"])
def test_a_named_encoding_is_believed_unless_the_file_has_a_mark(encoding):
    assert read(HEAD + "a,b\nc,é", encoding=encoding)[0].lower.hint == b"\xc3\xa9".decode(encoding)
    assert read((HEAD + BODY).encode("utf-8-sig"), encoding=encoding) == (CARD,)
    assert read(HEAD + "a,b\nc,d", encoding=encoding) == (Card(Side("a", "b"), Side("c", "d")),)


@pytest.mark.parametrize("encoding", ["UTF8", "utf-8-sig"])
def test_utf8_may_be_named(encoding):
    assert read(HEAD + BODY, encoding=encoding) == (CARD,)


@pytest.mark.parametrize("encoding", ["klingon", "hex", "", "a\0", "undefined"])
def test_an_unknown_encoding_is_refused(encoding):
    assert "no text encoding" in refusal(HEAD + BODY, encoding=encoding).message


BROKEN = [
    (HEAD + "cat,a pet\n,thin\n", "missing_text", 3, {"column": "subject"}),
    (WIDE_HEAD + "cat,a pet,,,shines\n", "missing_text", 2, {"column": "lower_subject"}),
    ("Title\n\n" + HEAD + 'cat,"a\npet"\n\n ,shines\n', "missing_text", 6, {"column": "subject"}),
    ("sep=,\n" + HEAD + ",a pet\n", "missing_text", 2, {"column": "subject"}),
    (HEAD + "???,lost\n", "unguessable", 2, {"column": "subject", "text": "???"}),
    (HEAD + "cat,a pet,kitten|\u3164\n", "unguessable", 2, {"column": "aliases", "text": "\u3164"}),
    (HEAD + "cr\ufffdpe,thin\n", "damaged_text", 2, {"column": "subject"}),
    (HEAD + "x" * 201 + ",long\n", "too_long", 2, {"column": "subject", "limit": 200}),
    (HEAD + "x," + "y" * 201, "too_long", 2, {"column": "hint", "limit": 200}),
    (HEAD + "x,y," + "z|" * 21, "too_many_aliases", 2, {"column": "aliases", "limit": 20}),
    (HEAD + BODY + "#REF!,it barks\n", "spreadsheet_error", 4, {"column": "subject", "text": "#REF!"}),
    (WIDE_HEAD + "a,b,,c,#DIV/0!", "spreadsheet_error", 2, {"column": "lower_hint", "text": "#DIV/0!"}),
    ("cat\n#N/A\n", "spreadsheet_error", 2, {"column": "subject", "text": "#N/A"}),
    ("cat\nErr:502\n", "spreadsheet_error", 2, {"column": "subject", "text": "Err:502"}),
    ("cat\ndog\n\n---\n", "unguessable", 4, {"column": "subject", "text": "---"}),
    ("a\n" * 20_001, "too_many_cards", 20_001, {"limit": 10_000}),
    (HEAD + 'cat,"a pet\nsun,shines\n', "bad_quote", 2, {}),
    (HEAD + 'a,b\ncat,"a pet\nsun,"shines"\nc,d\n', "bad_quote", 3, {}),
    (HEAD + 'cat,"a pet\n' + "sun,shines\n" * 20_000, "bad_quote", 2, {}),
    (HEAD + "x," + "y" * 200_000, "too_large", 2, {"limit": 131_072}),
    ("subject,hint\ncat,small, furry\n", "extra_cell", 2, {"text": "furry"}),
    ("subject,hint,aliases,\ncat,a pet,kitten,kitty\n", "extra_cell", 2, {"text": "kitty"}),
    (WIDE_BODY * 2, "no_header", 1, {}),
    ('{\n"words": 1\n}', "no_header", 1, {}),
    ("term,hint\ncat,a pet\n", "missing_column", 1, {"column": "subject"}),
    ("Title\nsubject;hnit\n", "missing_column", 2, {"column": "hint"}),
    ("upper,upper hint\n", "missing_column", 1, {"column": "lower_subject"}),
    ("subject,hint,subject,hint\n", "duplicate_column", 1, {"column": "subject"}),
    ("subject,hint,alaises\n", "bad_heading", 1, {"heading": "alaises"}),
    ("upper,upper hint,lower,lower hint,aliases\n", "bad_heading", 1, {"heading": "aliases"}),
    (HEAD + "cat,a\0pet\n", "binary", 2, {}),
    ((HEAD + BODY).encode("utf-16")[:-3], "torn", 3, {}),
]


@pytest.mark.parametrize(("text", "code", "row", "details"), BROKEN, ids=[case[1] for case in BROKEN])
def test_a_broken_list_names_its_row(text, code, row, details):
    error = refusal(text)
    assert (error.code, error.details) == (code, {**details, "row": row})
    assert error.message.startswith(f"row {row}: ")


def test_the_line_is_that_of_a_text_editor():
    error = refusal("sep=,\n" + HEAD + 'cat,"a\npet"\n???\n')
    assert (error.details["row"], error.line) == (3, 5)


@pytest.mark.parametrize("text", ["", "\ufeff", " \n\n", ",,\n,,\n", HEAD, "[]"])
def test_an_empty_list_says_so(text):
    error = refusal(text)
    assert error.code == "empty"
    assert "empty" in error.message


def test_a_workbook_is_told_from_csv():
    assert refusal(b"PK\3\4\x14\0\6\0").code == refusal(b"\xd0\xcf\x11\xe0\xa1\0").code == "binary"


def test_a_file_open_for_text_is_the_callers_mistake():
    with pytest.raises(TypeError, match="rb"):
        read_cards(io.StringIO(HEAD + BODY))


@pytest.mark.parametrize(
    ("head", "row", "count"), [(HEAD, "a,b\n", 20_000), (WIDE_HEAD, "a,b,,c,d\n", 10_000)]
)
def test_the_limit_on_cards(head, row, count):
    assert len(read(head + row * count)) == 10_000
    error = refusal(head + row * (count + 1))
    assert (error.code, error.details) == ("too_many_cards", {"limit": 10_000, "row": count + 2})


def test_the_limits_on_a_side_are_inclusive():
    (card,) = read(f"{HEAD}{'🐱' * 200},{'y' * 200},{'z|' * 20}\na,b")
    assert card.upper == Side("🐱" * 200, "y" * 200, ("z",) * 20)


def test_an_endless_file_is_refused():
    class Endless:
        def read(self, size):
            return b"a" * size

    with pytest.raises(FormatError) as caught:
        read_cards(Endless())
    assert (caught.value.code, caught.value.details) == ("too_large", {"limit": 16 * 2**20})


def test_the_csv_module_is_left_as_it_was():
    before = csv.field_size_limit(), csv.list_dialects()
    refusal(HEAD + "x," + "y" * 200_000)
    assert (csv.field_size_limit(), csv.list_dialects()) == before


@pytest.mark.parametrize("name", DECK_NAMES)
@pytest.mark.parametrize(("indent", "encoding"), [(None, "utf-8"), (2, "utf-16")])
def test_json_is_read_too(name, indent, encoding):
    cards = built_in_deck(name)
    text = json.dumps([to_data(card) for card in cards], indent=indent, ensure_ascii=False)
    assert read(f"\n {text}".encode(encoding)) == cards


def test_json_is_checked_like_csv():
    error = refusal(json.dumps([to_data(CARD), to_data(Card(CARD.upper, Side("!", "loud")))]))
    assert (error.code, error.details) == ("unguessable", {"card": 2, "column": "lower_subject", "text": "!"})
    assert refusal(json.dumps([to_data(CARD)] * 10_001)).code == "too_many_cards"
    assert refusal('[{"upper": 1, "lower": 1}]').code == "wrong_type"
    assert refusal(json.dumps([{}] * 10_001)).code == "too_many_cards"
    assert refusal("[\n{,}]").line == 2
    assert refusal(b'[\n{"\xb0\xf5": 1}]').message.startswith("line 2: This is not UTF-8")
    assert refusal("[" * 1000).code == "too_deep"


words = st.text('ab곰+ ,;\t|"\n', min_size=1, max_size=8).map(str.strip).filter(fold)


@seeded
@given(
    st.lists(st.tuples(words, words, words, words), min_size=1, max_size=4),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_what_a_spreadsheet_writes_comes_back(rows, delimiter, quoting, encoding):
    file = io.StringIO()
    writer = csv.writer(file, delimiter=delimiter, quoting=quoting)
    writer.writerows([("upper", "upper hint", "lower", "lower hint"), *rows])
    assert read(file.getvalue().encode(encoding)) == tuple(
        Card(Side(a, b), Side(c, d)) for a, b, c, d in rows
    )


pieces = st.sampled_from(
    [
        HEAD,
        WIDE_HEAD,
        BODY,
        WIDE_BODY,
        "sep=",
        "subject",
        "hint",
        "upper",
        json.dumps(to_data(CARD)),
        "\\ud800",
        "+2AA-",
        *',;\t|"\n\r \0[]{}\\\ufeff',
    ]
)


@settings(seeded, max_examples=600)
@given(
    st.sampled_from(["", HEAD, WIDE_HEAD, "[", "sep="]),
    st.lists(
        pieces.map(str.encode) | st.text(max_size=3).map(str.encode) | st.binary(max_size=3), max_size=15
    ),
    st.none()
    | st.sampled_from(["cp949", "big5", "utf-16", "utf-32", "utf-7", "unicode_escape", "idna", "punycode"]),
)
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.filterwarnings("ignore:.*invalid .*escape sequence:DeprecationWarning")
def test_nothing_but_our_errors_come_out(start, parts, encoding):
    with suppress(BoardRulesError):
        for card in read(start.encode() + b"".join(parts), encoding=encoding):
            assert fold(card.upper.subject)
            assert fold(card.lower.subject)
