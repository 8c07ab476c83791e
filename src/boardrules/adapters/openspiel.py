"""The games as OpenSpiel games. Needs the extra `openspiel`.

Importing this module registers the OpenSpiel game `boardrules`. A serialised game is loaded by that name.
"""

from __future__ import annotations

from contextlib import suppress

from ..core import Game
from ..core._errors import require_extra
from ._encoded_game import MAX_STEPS, EncodedGame

with suppress(ImportError):  # If OpenSpiel is missing, `load` reports it.
    from . import _spiel

__all__ = ["load"]


def load(
    name: str | Game, players: int, rules: object = None, *, max_steps: int = MAX_STEPS
) -> _spiel.SpielGame:
    """A game as a `pyspiel.Game`. It ends in a tie after `max_steps` actions, not counting waits."""
    encoded = EncodedGame(name, players, rules, max_steps)
    require_extra("pyspiel", "openspiel")
    from ._spiel import SpielGame  # Imported again, so that a broken installation shows its error.

    return SpielGame(encoded)
