"""Every call that a release accepted is still accepted: by position, by keyword, and without the options.

Each `calls.txt` has the parameters of one release, in the form that `calls.py` describes.
"""

import inspect
import pkgutil
from pathlib import Path

import pytest

from tests.stored.calls import ATTRIBUTE

FILES = Path(__file__).parent.glob("*/calls.txt")
LINES = sorted({line for path in FILES for line in path.read_text().splitlines()})


@pytest.mark.parametrize("line", LINES)
def test_a_released_call_gives_each_argument_to_the_same_parameter(line):
    name, *words = line.split()
    value = pkgutil.resolve_name(name)
    if words == [ATTRIBUTE]:
        return  # It only has to exist.
    signature = inspect.signature(value)
    before, _, keywords = " ".join(words).replace("=", "").partition("*")
    unnamed, _, either = (part.split() for part in before.rpartition("/"))
    named = {each: each for each in either + keywords.split()}
    required = {each: each for each in named if each in words}

    by_position = signature.bind(*unnamed, *either, **{each: each for each in keywords.split()})
    by_keyword = signature.bind(*unnamed, **named)
    assert by_position.arguments == by_keyword.arguments
    signature.bind(*(each for each in unnamed if each in words), **required)
