"""The games as PettingZoo environments. Needs the extra `pettingzoo`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from ..core import Game, require_extra
from ._episode import MAX_STEPS, Table

if TYPE_CHECKING:
    from ._aec import Env

__all__ = ["env"]


def env(
    name: str | Game,
    players: int,
    rules: object = None,
    *,
    max_steps: int = MAX_STEPS,
    render_mode: Literal["ansi", "human"] | None = None,
) -> Env:
    """A game as an `AECEnv`, truncated once `max_steps` actions have been played. Waits do not count."""
    table = Table(name, players, rules, max_steps)
    require_extra("pettingzoo", "pettingzoo")
    from ._aec import Env

    return Env(table, render_mode)
