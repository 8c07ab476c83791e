"""What the tests of every game share."""

from typing import Any, NamedTuple

from hypothesis import given, settings

from boardrules import Match, testing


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


def for_every_move(game, *, setup=None, examples=25, length=120):
    """Make a test from a property of a Turn. The test fails if no move meets the property's premises."""

    def decorate(holds):
        def test():
            met = []

            @settings(max_examples=examples)
            @given(testing.matches(game, setup=setup, min_actions=length, max_actions=length))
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
