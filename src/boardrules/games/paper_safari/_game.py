"""The rules and the capabilities, gathered into a `Game`."""

from collections.abc import Sequence
from importlib.resources.abc import Traversable
from random import Random

from ...core import Game, Match, spec_path
from . import _bots, _decide, _draw, _encode, _evolve, _legal, _narrate, _probes, _setup, _unseen, _view
from ._actions import Action
from ._events import Dealt, Drew, Event, Flipped, GameEnded, Reshuffled, RoundEnded, Setup
from ._options import Rules
from ._state import MAX_PLAYERS, Drawing, Finished, Opening, Placing, State
from ._view import View

_PHASE_OF: dict[type, type] = {
    Flipped: Opening,
    Reshuffled: Drawing,
    Drew: Drawing,
    RoundEnded: Drawing,
    GameEnded: Finished,
}


class PaperSafari(Game[State, Action, Event, View, Rules]):
    """Keep the lowest sum in six cards, most of which you have not seen."""

    name = "paper-safari"
    title = "Paper Safari"
    min_players, max_players = 2, MAX_PLAYERS  # PS-1.1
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

    def can_follow(self, state: State, event: Event) -> bool:
        """Whether the event belongs to this phase, and to a seat that may act."""
        if isinstance(event, Dealt):
            return type(state.phase) is Finished and event.round == state.table.round + 1
        if not isinstance(state.phase, _PHASE_OF.get(type(event), Placing)):
            return False
        return not hasattr(event, "seat") or event.seat in _legal.active_seats(state)

    def twin(self, match: Match, seat: int | None, rng: Random) -> Match:
        """A match that differs from this one only in what the seat may not know."""
        return _unseen.redeal(self, tuple(match.events), seat, match.players, rng)

    def sample_history(self, events: Sequence[Event], seat: int | None, rng: Random) -> Sequence[Event]:
        """A whole history in which the seat would have seen exactly these events."""
        return tuple(_unseen.redeal(self, events, seat, None, rng).events)

    def specs(self) -> Traversable:
        """The folder with the rules and the cases."""
        return spec_path(self.name)


GAME = PaperSafari()
