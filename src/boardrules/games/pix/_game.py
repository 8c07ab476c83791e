"""The rules and the capabilities, gathered into a `Game`."""

from importlib.resources.abc import Traversable

from ...core import Game, spec_path
from . import _bots, _card_list, _decide, _draw, _evolve, _legal, _narrate, _probes, _setup, _unseen, _view
from ._actions import Action
from ._events import Event, Setup
from ._options import Rules
from ._state import State
from ._view import View


class Pix(Game[State, Action, Event, View, Rules]):
    """Picture a word with as few magnets as you dare, and guess the others' words."""

    name = "pix"
    title = "Pix"
    min_players, max_players = 4, 9  # PIX-1.1
    setup_type, action_type, event_type, view_type, rules_type = Setup, Action, Event, View, Rules

    first_state = staticmethod(_setup.first_state)
    first_events = staticmethod(_setup.first_events)
    decide = staticmethod(_decide.decide)
    evolve = staticmethod(_evolve.evolve)
    view = staticmethod(_view.view)
    redact = staticmethod(_view.redact)
    legal_actions = staticmethod(_legal.legal_actions)
    action_types = staticmethod(_legal.action_types)
    active_seats = staticmethod(_legal.active_seats)
    deadline = staticmethod(_legal.deadline)
    scores = staticmethod(_legal.scores)
    winners = staticmethod(_legal.winners)

    narrate = staticmethod(_narrate.narrate)
    draw_text = staticmethod(_draw.draw_text)
    draw_svg = staticmethod(_draw.draw_svg)
    is_milestone = staticmethod(_draw.is_milestone)
    read_deck = staticmethod(_card_list.read_cards)
    sample_actions = staticmethod(_bots.sample_actions)
    sample_setup = staticmethod(_probes.sample_setup)
    candidate_actions = staticmethod(_probes.candidate_actions)
    listed_form = staticmethod(_probes.listed_form)
    twin = staticmethod(_unseen.twin)

    def specs(self) -> Traversable:
        """The folder with the rules and the cases."""
        return spec_path(self.name)


GAME = Pix()
