"""Reading and writing JSON text. Unlike `json.loads`, the reader is strict and has size limits."""

import json
import math
import re
import unicodedata
from array import array
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from .._arguments import blame_argument
from .._errors import FormatError, quote
from .files import BAD_TEXT, MAX_LINE_CHARS, line_too_long

MAX_DEPTH = 100
MAX_DIGITS = 100
MAX_VALUES = 2_500_000  # A line can hold enough tiny values to take seconds to parse.

_SUSPECT_TEXT = re.compile(r"\\u(?:0000|[dD][89a-fA-F])|[\ud800-\udfff]")
_MANY_DIGITS = re.compile(f"(?<![0-9])[0-9]{{{MAX_DIGITS}}}")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_DEPTH_CHANGES = bytes.maketrans(b"[{]}", b"\1\1\xff\xff")
_SPACE = " \t\r\n"

# Phones, word processors and East Asian keyboards type these in place of JSON's own punctuation.
_QUOTES = "'`\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb\u300c\u300d\u300e\u300f\uff02\uff07"
_LOOKALIKES = {"\u2212": "-", "\u2013": "-", "\u2014": "-", "\u3001": ",", "\u3010": "[", "\u3011": "]"}
_STRAIGHT_QUOTES = (
    ' JSON needs straight double quotes ("). If your editor curls them, turn off its smart quotes.'
)


def parse_json(text: str, *, any_text: bool = False) -> Any:
    """Parse one JSON value. Duplicate keys, NaN, deep nesting and huge numbers are refused.

    U+0000 and lone surrogates are refused too, unless `any_text` is set because the caller checks them.
    """
    try:
        if not text or text.isspace():
            raise FormatError("empty", "It is empty.")
        try:
            return _parse(text, any_text)
        except json.JSONDecodeError as error:
            raise _syntax_error(error, 1).at_line(error.lineno) from None
    except Exception as error:
        blame_argument(error, parse_json, text, any_text=any_text)
        raise


def json_document(line: str, number: int, rest: Iterator[tuple[int, str]]) -> Any:
    """Parse the value that starts on a line. While its brackets are open, take more lines from `rest`."""
    text = line
    try:
        try:
            return _parse(text)
        except json.JSONDecodeError as error:
            if error.pos < len(text.rstrip(_SPACE)) and not _has_open_bracket(text):
                raise
        text, ended = _join_lines(line, rest)
        try:
            return _parse(text)
        except json.JSONDecodeError as error:
            if ended and _is_truncated(text, error):
                advice = _STRAIGHT_QUOTES if _likely_cause(error) == _STRAIGHT_QUOTES else ""
                raise FormatError(
                    "torn", f"The file is cut off before this JSON is complete.{advice}"
                ) from None
            raise
    except json.JSONDecodeError as error:
        raise _syntax_error(error, number).at_line(number) from None
    except FormatError as error:
        if error.code in ("torn", "binary"):  # Report the line on which this value starts.
            error.message, error.line = error.message.removeprefix(f"line {error.line}: "), None
        raise error.at_line(number) from None


def check_json(value: object, depth: int = MAX_DEPTH) -> None:
    """Refuse a Python value that would not come back the same from `json.dumps` and `parse_json`."""
    stack = [(value, 0)]
    budget = MAX_LINE_CHARS // 2  # A small structure with shared branches can take very long to walk.
    while stack:
        item, level = stack.pop()
        if isinstance(item, str):
            if BAD_TEXT.search(item):
                raise FormatError("bad_text", f"The text {quote(item)} holds U+0000 or a lone surrogate.")
        elif isinstance(item, dict | list | tuple):
            if level >= depth:
                raise _too_deep(depth)
            if (budget := budget - len(item)) < 0:
                raise line_too_long()
            if isinstance(item, dict):
                if not all(isinstance(key, str) for key in item):
                    raise FormatError("wrong_type", "The keys of a JSON object must be text.")
                item = [*item, *item.values()]
            stack.extend((child, level + 1) for child in item)
        elif isinstance(item, int):
            if abs(item) >= 10**MAX_DIGITS:
                raise _huge_number()
        elif not (item is None or (isinstance(item, float) and math.isfinite(item))):
            raise FormatError("wrong_type", f"{quote(item)} is not a JSON value.")


def dump_json(value: object) -> str:
    """One line of JSON. Characters that some readers take for line breaks are escaped."""
    try:
        text = _ENCODER.encode(value)
    except TypeError as error:
        message = f'The argument "value" of dump_json must be JSON data, as to_data gives it. {error}.'
        raise TypeError(message) from None
    return text if text.isascii() else _NEEDS_ESCAPE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


_ENCODER = json.JSONEncoder(ensure_ascii=False, allow_nan=False)
_NEEDS_ESCAPE = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ud800-\udfff]")


def check_size(text: str) -> None:
    """Refuse JSON that is too long, or holds too many values."""
    if len(text) > MAX_LINE_CHARS:
        raise line_too_long()
    if (
        len(text) > MAX_VALUES
        and text.count(",") > MAX_VALUES
        and _outside_strings(text).count(",") > MAX_VALUES
    ):
        raise FormatError(
            "too_large",
            f"The JSON holds more than the limit of {MAX_VALUES:,} values.",
            {"limit": MAX_VALUES},
        )


def _parse(text: str, any_text: bool = False) -> Any:
    check_size(text)
    # The depth at which `json` overflows the stack depends on the Python version, so check it before parsing.
    if text.count("[") + text.count("{") > MAX_DEPTH and any(
        map(MAX_DEPTH.__lt__, accumulate(_brackets(text)))
    ):
        raise _too_deep(MAX_DEPTH)
    value = (_DECODER if _MANY_DIGITS.search(text) else _FAST_DECODER).decode(text)
    if not any_text and ("\\u" in text or not text.isascii()) and _SUSPECT_TEXT.search(text):
        check_json(value)
    return value


def _outside_strings(text: str) -> str:
    return "".join(text.replace("\\\\", "").replace('\\"', "").split('"')[::2])


def _brackets(text: str) -> "array[int]":
    """1 for each opening bracket outside the strings, and -1 for each closing one."""
    bare = _outside_strings(text).encode("ascii", "ignore")
    return array("b", bare.translate(_DEPTH_CHANGES, _NOT_BRACKETS))


def _has_open_bracket(text: str) -> bool:
    return sum(_brackets(text)) > 0


def _join_lines(first: str, rest: Iterator[tuple[int, str]]) -> tuple[str, bool]:
    """Join lines until the brackets close, and tell whether the input ended first."""
    lines, size, depth = [first], len(first), sum(_brackets(first))
    last = first.rstrip()
    for _, line in rest:
        lines.append(line)
        size += len(line) + 1
        if size > MAX_LINE_CHARS:
            raise line_too_long()
        depth += sum(_brackets(line))
        # Without the second test, one broken line of JSON Lines would swallow the rest of the file.
        if not 0 < depth <= MAX_DEPTH or (line.startswith('{"') and not last.endswith(("[", ",", ":"))):
            return "\n".join(lines), False
        last = line.rstrip() or last
    return "\n".join(lines).rstrip(_SPACE), True


def _is_truncated(text: str, error: json.JSONDecodeError) -> bool:
    """Whether the text is good JSON up to its last token, which the end of the file may have cut short."""
    tail = text[error.pos :]
    return _has_open_bracket(text) and bool(re.fullmatch(r'[\w.+\\,-]*|"(?:[^"\\\n]++|\\.)*+\\?', tail))


def _syntax_error(error: json.JSONDecodeError, first_line: int) -> FormatError:
    # The messages of `json` differ between Python versions, so ours quotes the text at the error instead.
    line = first_line + error.lineno - 1
    found = error.doc[error.pos : error.pos + 20].partition("\n")[0]
    cause = f"{quote(found)} cannot stand there" if found else "it ends too early"
    details = {"line": line, "column": error.colno}
    place = f"line {line}, column {error.colno}" if error.lineno > 1 else f"column {error.colno}"
    return FormatError("bad_json", f"The JSON breaks at {place}: {cause}.{_likely_cause(error)}", details)


def _likely_cause(error: json.JSONDecodeError) -> str:
    """Advice on a common typing mistake, with a space before it. It is empty if none of them fits."""
    before, rest = error.doc[: error.pos].rstrip(_SPACE), error.doc[error.pos : error.pos + 20]
    char, line = rest[:1], error.doc[error.pos - error.colno + 1 : error.pos + 1]
    plain = _LOOKALIKES.get(char) or unicodedata.normalize("NFKC", char)
    if rest.startswith(("```", "//", "/*", "#")):
        return " JSON has no comments and no Markdown fences: remove this one."
    if char and char in _QUOTES:
        return _STRAIGHT_QUOTES
    if plain != char and plain.isascii():
        return f" Type {quote(plain)} in place of {quote(char)}, which only looks like it."
    # A curly quote does not close a text, so the error comes at a later place.
    if re.search(
        "[\u201c\u201d\uff02]", line if char != '"' else line + error.doc[error.pos :].split("\n")[0]
    ):
        return _STRAIGHT_QUOTES
    if re.match(r",\s*[]}]", rest) or (before.endswith(",") and char in ("]", "}")):
        return " Remove the comma before the closing bracket."
    if char == "{" and error.colno == 1 < error.lineno:
        return " The line before it may lack a closing bracket."
    if char.isalpha() and before.endswith((":", ",", "[", "{")):
        return " Put text in double quotes, and write true, false and null in lower case."
    if error.msg.startswith("Expecting ','") and char:
        return " A comma or a quote may be missing before it."
    return ""


def _too_deep(limit: int) -> FormatError:
    return FormatError("too_deep", f"The JSON is nested more than {limit} levels deep.", {"limit": limit})


def _huge_number() -> FormatError:
    return FormatError("huge_number", f"A number is too large: the limit is {MAX_DIGITS} digits.")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result = dict(pairs)
    if len(result) < len(pairs):
        seen = set()
        for key, _ in pairs:
            if key in seen:
                raise FormatError("duplicate_key", f"The key {quote(key)} is a duplicate.", {"key": key})
            seen.add(key)
    return result


def _integer(digits: str) -> int:
    if len(digits) > MAX_DIGITS and len(digits.lstrip("-")) > MAX_DIGITS:
        raise _huge_number()
    return int(digits)


def _float(digits: str) -> float:
    if math.isinf(number := float(digits)):
        raise _huge_number()
    return number


def _constant(word: str) -> None:
    raise FormatError("wrong_type", f"{word} is not a JSON value.")


_DECODER = json.JSONDecoder(
    object_pairs_hook=_object, parse_int=_integer, parse_float=_float, parse_constant=_constant
)
# For text that cannot hold a huge integer. It saves a call to `_integer` for each number.
_FAST_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_float=_float, parse_constant=_constant)
