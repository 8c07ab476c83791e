import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardrules import FormatError
from boardrules.core import dump_json, parse_json
from boardrules.core._codec.difference import first_difference
from tests.support import error_of, json_values


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (" \n", "empty"),
        ('{"a": 1, "a": 1}', "duplicate_key"),
        ('[{"a": {"b": 1, "\\u0062": 2}}]', "duplicate_key"),
        ("NaN", "wrong_type"),
        ("[-Infinity]", "wrong_type"),
        ("1e999", "huge_number"),
        ("9" * 101, "huge_number"),
        ("9" * 100_000, "huge_number"),
        ('"\\ud800"', "bad_text"),
        ('{"\\uDC00": 1}', "bad_text"),
        ('"\ud800"', "bad_text"),
        ('["\\u0000"]', "bad_text"),
        ("[" * 101 + "]" * 101, "too_deep"),
        ('{"a":' * 100_000, "too_deep"),
        ('["\\\\",' + "[" * 200, "too_deep"),
        ("[" + "0," * 2_500_001 + "0]", "too_large"),
        ("{'a': 1}", "bad_json"),
        ("[1,]", "bad_json"),
        ("1 2", "bad_json"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_what_json_loads_would_let_through_or_crash_on(text, code):
    assert error_of(FormatError, parse_json, text).code == code


def test_what_is_just_inside_the_limits():
    deepest = "[" * 100 + "]" * 100
    assert parse_json(deepest) == json.loads(deepest)
    assert parse_json('["\\"' + "[" * 500 + '", "\\ud83c\\udf31", "\\\\u0000"]') == [
        '"' + "[" * 500,
        "🌱",
        "\\u0000",
    ]
    assert parse_json("-" + "9" * 100) == 1 - 10**100


def test_a_syntax_error_has_its_line_and_column():
    error = error_of(FormatError, parse_json, '{\n  "a": 1,\n  "b": oops\n}')
    assert (error.line, error.details) == (3, {"line": 3, "column": 8})
    assert "oops" in error.message


@given(st.text('{}[]",:\\ \n0123456789-.eEudtrfalsn'))
def test_any_text_gives_what_json_gives_or_a_format_error(text):
    try:
        value = parse_json(text)
    except FormatError:
        return
    assert value == json.loads(text)


@given(st.text())
def test_dumped_text_is_one_line_for_any_reader(text):
    dumped = dump_json([text])
    assert len(dumped.splitlines()) == 1
    assert json.loads(dumped.encode()) == [text]


@pytest.mark.parametrize(
    ("expected", "actual", "path"),
    [
        ({"a": [1, {"b": None}]}, {"a": [1.0, {"b": None, "c": 1}], "d": 2}, None),
        ({"a": [1, 2]}, {"a": [1, 3]}, ["a", 2]),
        ({"a": None}, {}, ["a"]),
        ([1], [1, 2], [2]),
        ([1, 2], [1], [2]),
        ([True], [1], [1]),
        ([0], [False], [1]),
        ({}, [], []),
    ],
)
def test_differences(expected, actual, path):
    difference = first_difference(expected, actual)
    assert (difference and difference.path) == path


def test_an_exact_comparison_sees_an_added_field():
    assert first_difference({}, {"a": 1}, exact=True).describe() == "at a, expected nothing but got 1."


@given(json_values, json_values)
def test_any_difference_can_be_described(one, other):
    difference = first_difference(one, other)
    assert difference is None or difference.describe().endswith(".")
