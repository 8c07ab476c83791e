"""What players may ask to do."""

from typing import TypeAlias, final

from attrs import frozen

from ...core import BaseAction


@final
@frozen
class Flip(BaseAction):
    """Turn the top card of your deck onto your pile."""

    seat: int


@final
@frozen
class Slap(BaseAction):
    """Take the sheriff's badge. You must then accuse."""

    seat: int
    window: int | None = None
    """The view's `window` when you slapped. Left out, it means now."""


@final
@frozen
class Accuse(BaseAction):
    """Name the two seats whose piles you think have a bounty and its outlaw on top."""

    seat: int
    suspects: tuple[int, int]
    """In either order."""


@final
@frozen
class Pass(BaseAction):
    """At the last call, say that you see no more arrests."""

    seat: int
    window: int | None = None
    """The view's `window` when you passed. Left out, it means now."""


Action: TypeAlias = Flip | Slap | Accuse | Pass
