"""What the tests share."""

from pathlib import Path
from typing import Any, NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boardrules import Match, get_game, testing
from boardrules.bots import make_bot, play_out


class Turn(NamedTuple):
    """One accepted action, with the matches on either side of it."""

    before: Match
    action: Any
    events: tuple
    after: Match

    def event(self, kind):
        """This move's event of a class, or None."""
        return next((event for event in self.events if isinstance(event, kind)), None)


class _Unmet(Exception):
    pass


def premise(condition):
    """Pass over this move unless the condition holds."""
    if not condition:
        raise _Unmet


def turns(match):
    before = match.after(0)
    for move in match.moves:
        after = before.play(move.action)
        yield Turn(before, move.action, move.events, after)
        before = after


def for_every_move(game, *, setup=None, examples=36, length=120):
    """Make a test from a property of a Turn. The test fails if no move meets the property's premises."""

    # A failure in a long match moves to the first of these, where it can shrink.
    any_length = testing.matches(game, setup=setup, max_actions=length)
    full_length = testing.matches(game, setup=setup, min_actions=length, max_actions=length)

    def decorate(holds):
        def test():
            met = []

            @settings(max_examples=examples)
            @given(any_length | full_length)
            def run(match):
                for turn in turns(match):
                    try:
                        holds(turn)
                    except _Unmet:
                        continue
                    met.append(turn.action)

            run()
            assert met, "No move met the premise, so the property was not tested."

        test.__name__ = holds.__name__
        return test

    return decorate


def bot_game(name, players=None, *, seed="test", max_actions=10_000, **start):
    """A match that random bots have played."""
    match = Match.start(name, players or get_game(name).min_players, seed=seed, **start)
    bots = [make_bot(name, "random", f"{seed}/{seat}") for seat in range(len(match.players))]
    return play_out(match, bots, seed=seed, max_actions=max_actions)


def error_of(kind, function, *args, **keywords):
    """The error that a call must raise."""
    with pytest.raises(kind) as caught:
        function(*args, **keywords)
    return caught.value


ROOT = Path(__file__).parent.parent

json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=5), inner, max_size=4),
    max_leaves=8,
)


@st.composite
def damaged(draw, value):
    """A JSON value with one part of it replaced or dropped."""
    if not isinstance(value, dict | list) or not value or draw(st.integers(0, 5)) == 0:
        return draw(json_values)
    copy = value.copy()
    key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    if draw(st.integers(0, 5)) == 0:
        del copy[key]
    else:
        copy[key] = draw(damaged(value[key]))
    return copy


def parts_of(data):
    """Every object in some JSON data, at any depth."""
    if isinstance(data, dict):
        yield data
    if isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from parts_of(part)
