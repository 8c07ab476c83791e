"""The games as OpenSpiel games. Needs the extra `openspiel`.

Importing this registers the OpenSpiel game `boardrules`, by which name a serialised game is found again.
"""

from __future__ import annotations

from contextlib import suppress

from ..core import Game
from ..core._errors import require_extra
from ._table import MAX_STEPS, Table

with suppress(ImportError):  # `load` says what is missing.
    from . import _spiel

__all__ = ["load"]


def load(
    name: str | Game, players: int, rules: object = None, *, max_steps: int = MAX_STEPS
) -> _spiel.SpielGame:
    """A game as a `pyspiel.Game`, drawn once `max_steps` actions have been played. Waits do not count."""
    table = Table(name, players, rules, max_steps)
    require_extra("pyspiel", "openspiel")
    from ._spiel import SpielGame  # Again, so that a broken installation shows its own error.

    return SpielGame(table)
