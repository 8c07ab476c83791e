"""The rules and the capabilities, gathered into a `Game`."""

from collections.abc import Sequence
from importlib.resources.abc import Traversable
from random import Random

from ...core import Game, Match, spec_path
from . import _bots, _decide, _draw, _encode, _evolve, _legal, _narrate, _probes, _setup, _unseen, _view
from ._actions import Action
from ._events import Event, Setup
from ._options import Rules
from ._state import State
from ._view import View


class MotleyWest(Game[State, Action, Event, View, Rules]):
    """Remember the covered cards, and be the first to match a bounty with an outlaw."""

    name = "motley-west"
    title = "Motley West"
    min_players, max_players = 3, 6  # MW-1.1
    setup_type, action_type, event_type, view_type, rules_type = Setup, Action, Event, View, Rules

    first_state = staticmethod(_setup.first_state)
    first_events = staticmethod(_setup.first_events)
    decide = staticmethod(_decide.decide)
    reduce = staticmethod(_decide.reduce)
    evolve = staticmethod(_evolve.evolve)
    view = staticmethod(_view.view)
    redact = staticmethod(_view.redact)
    legal_actions = staticmethod(_legal.legal_actions)
    active_seats = staticmethod(_legal.active_seats)
    scores = staticmethod(_legal.scores)
    winners = staticmethod(_legal.winners)

    narrate = staticmethod(_narrate.narrate)
    draw_text = staticmethod(_draw.draw_text)
    draw_svg = staticmethod(_draw.draw_svg)
    is_milestone = staticmethod(_draw.is_milestone)
    bots = staticmethod(_bots.bots)
    encoder = staticmethod(_encode.Encoder)
    sample_setup = staticmethod(_probes.sample_setup)
    candidate_actions = staticmethod(_probes.candidate_actions)
    listed_form = staticmethod(_probes.listed_form)

    def twin(self, match: Match, seat: int | None, rng: Random) -> Match:
        """A match that differs from this one only in what the seat may not know."""
        return _unseen.redeal(self, tuple(match.events), match.players, match.actions, rng)

    def sample_history(self, events: Sequence[Event], seat: int | None, rng: Random) -> Sequence[Event]:
        """A whole history in which the seat would have seen exactly these events."""
        return _unseen.sample_history(self, events, rng)

    def specs(self) -> Traversable:
        """The folder with the rules and the cases."""
        return spec_path(self.name)


GAME = MotleyWest()
