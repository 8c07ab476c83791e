"""The cost of checking a record follows its size. These tests count calls and bytes, and never time."""

import cProfile
import json
import tracemalloc
from collections import deque

import pytest

from benchmarks import long_records
from benchmarks.long_records import as_bytes, read
from boardrules.core._hidden.checker import RecordChecker
from boardrules.games import pix
from boardrules.log._record_lines import parse_entries, parse_header


def calls_to_read(lines):
    data = as_bytes(lines)
    with cProfile.Profile() as profile:
        read(data)
    return sum(entry.callcount for entry in profile.getstats())


def peak_memory(lines):
    data = as_bytes(lines)
    tracemalloc.start()
    try:
        read(data)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("shape", [shape for shape in long_records.SHAPES if "Pix" in shape])
def test_each_further_pix_card_or_alias_needs_as_many_calls(shape):
    lines_for, _ = long_records.SHAPES[shape]
    read(as_bytes(lines_for(8)))  # This fills the caches.
    few, more, most = (calls_to_read(lines_for(size)) for size in (8, 16, 48))
    assert (most - more) / 32 < 1.05 * (more - few) / 8


def test_a_guess_does_not_go_through_the_aliases(monkeypatch):
    hashed = []
    monkeypatch.setattr(pix.Side, "__hash__", lambda side: hashed.append(side) or 0)
    read(as_bytes(long_records.pix_many_aliases(50)))
    assert len(hashed) < 10


def test_the_fields_of_a_line_are_gone_through_only_a_few_times(monkeypatch):
    class Counted(dict):
        passes = 0

        def keys(self):
            Counted.passes += 1
            return super().keys()

    line = Counted(long_records.unknown_fields(100)[1])
    monkeypatch.setattr("boardrules.log._record_lines.json_document", lambda *_: line)
    read(as_bytes(long_records.unknown_fields(0)))
    assert 0 < Counted.passes < 5


def test_a_round_does_not_keep_the_cards_that_nobody_saw():
    small, large = (long_records.safari_rounds(20, [], deck_size=size) for size in (10, 9_987))
    read(as_bytes(small))
    # One tuple of 10,000 placeholders stands for the deck. It takes 80 KB, however many rounds there are.
    assert peak_memory(large) < peak_memory(small) + 250_000


@pytest.mark.parametrize("lines_for", [long_records.safari_listed_deck, long_records.west_secret_deck])
def test_a_line_does_not_copy_the_deck(lines_for):
    header, *lines = lines_for(3_000)[:30]
    header = parse_header(1, header, None)
    entries = list(parse_entries(header, enumerate(map(json.dumps, lines), 2)))
    steps = RecordChecker(header.game, header.setup, None).steps(entries)
    for _ in range(5):
        next(steps)
    tracemalloc.start()
    try:
        deque(steps, maxlen=0)
        assert tracemalloc.get_traced_memory()[1] < 20_000  # A copy takes 8 bytes for each card.
    finally:
        tracemalloc.stop()
