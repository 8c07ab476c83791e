import codecs
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules import FormatError
from boardrules.core import read_lines
from boardrules.core._codec import files as _text
from tests.support import error_of

LINES = ["plain", "", "민지 \u2028 \x85 \x0c 🌱", "last"]


def lines_of(data, **options):
    return list(read_lines(io.BytesIO(data), **options))


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_every_way_of_saving_reads_the_same(encoding, ending):
    for last in ("", ending):
        for lines in (LINES, LINES * 2000):
            assert lines_of((ending.join(lines) + last).encode(encoding)) == lines


def test_a_legacy_encoding_must_be_named_and_a_mark_overrules_the_name():
    assert error_of(FormatError, lines_of, "고양이".encode("cp949")).code == "bad_encoding"
    assert lines_of("고양이".encode("cp949"), encoding="cp949") == ["고양이"]
    assert lines_of("고양이".encode("utf-16"), encoding="cp949") == ["고양이"]


@pytest.mark.parametrize("name", ["klingon", "hex", "", "a\0"])
def test_an_unknown_encoding(name):
    assert error_of(FormatError, lines_of, b"a", encoding=name).code == "bad_encoding"


def test_joined_files_may_each_have_a_mark():
    assert lines_of(codecs.BOM_UTF8 + b"a\n" + codecs.BOM_UTF8 + b"b") == ["a", "b"]


@pytest.mark.parametrize("ending", [b"\n", b"\r"])
@pytest.mark.parametrize(
    ("tail", "code"), [(b"x\0\0", "binary"), (b"\xff\xfex", "bad_encoding"), (b"\xeb\xaf", "torn")]
)
def test_the_lines_before_a_fault_are_given_first(tail, code, ending):
    lines = read_lines(io.BytesIO(b"one" + ending + b"two" + ending + tail))
    assert [next(lines), next(lines)] == ["one", "two"]
    error = error_of(FormatError, next, lines)
    assert (error.code, error.line) == (code, 3)


@pytest.mark.parametrize(
    ("tail", "code"), [(b"x\0y", "torn"), (b"\x3c\xd8", "torn"), (b"\0\xdcx\0", "bad_encoding")]
)
def test_a_fault_in_utf_16_names_its_line_too(tail, code):
    error = error_of(FormatError, lines_of, "\ufeffone\ntwo\n".encode("utf-16-le") + tail)
    assert (error.code, error.line) == (code, 3)


def test_a_named_byte_order_is_believed():
    assert lines_of("一二".encode("utf-16-be"), encoding="utf-16-be") == ["一二"]


def test_the_callers_file_is_left_open():
    file = io.BytesIO(b"a")
    assert list(read_lines(file)) == ["a"]
    assert not file.closed


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with open(tmp_path / "huge", "wb") as file:
        file.truncate(_text.MAX_FILE_BYTES + 1)
    assert error_of(FormatError, list, read_lines(tmp_path / "huge")).code == "too_large"


def test_an_endless_line_is_refused_at_the_limit():
    class Endless:
        size = 0

        def read(self, size):
            self.size += size
            return b"x" * size

    stream = Endless()
    assert error_of(FormatError, list, read_lines(stream)).code == "too_large"
    assert stream.size < 1.1 * _text.MAX_LINE_CHARS


def test_a_stream_has_a_limit_too():
    assert lines_of(b"a\nb\n", max_bytes=4) == ["a", "b"]
    assert error_of(FormatError, lines_of, b"a\nb\nc", max_bytes=4).code == "too_large"


@given(st.sampled_from([b"", codecs.BOM_UTF16_LE, codecs.BOM_UTF32_BE, b"a\0b\0"]), st.binary())
def test_any_bytes_give_lines_or_a_format_error(mark, data):
    try:
        lines = lines_of(mark + data)
    except FormatError as error:
        lines = [error.message]
    assert not any(char in line for line in lines for char in "\0\r\n")
