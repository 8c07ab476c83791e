"""Every call that the release took is still taken: by position, by keyword, and without the options.

`v1/calls.txt` has the release's parameters. A `=` marks one that has a default.
"""

import inspect
import pkgutil
from pathlib import Path

import pytest

CALLS = {
    name: parameters
    for name, *parameters in map(str.split, (Path(__file__).parent / "v1/calls.txt").read_text().splitlines())
}


@pytest.mark.parametrize("name", CALLS)
def test_a_released_call_gives_each_argument_to_the_same_parameter(name):
    signature, words = inspect.signature(pkgutil.resolve_name(name)), CALLS[name]
    before, _, keywords = " ".join(words).replace("=", "").partition("*")
    unnamed, _, either = (part.split() for part in before.rpartition("/"))
    named = {each: each for each in either + keywords.split()}
    required = {each: each for each in named if each in words}

    by_position = signature.bind(*unnamed, *either, **{each: each for each in keywords.split()})
    by_keyword = signature.bind(*unnamed, **named)
    assert by_position.arguments == by_keyword.arguments
    signature.bind(*(each for each in unnamed if each in words), **required)
