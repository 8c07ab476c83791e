"""What players may ask to do."""

from typing import TypeAlias, final

from attrs import frozen

from ...core import BaseAction


@final
@frozen
class Draw(BaseAction):
    """Lay the next card on the table, and so begin a hunt."""

    seat: int


@final
@frozen
class Call(BaseAction):
    """Say how many chests you can reach with your own keys."""

    seat: int
    count: int
    hunt: int | None = None
    """The hunt that the caller saw. If another has begun, the call is refused without penalty."""


Action: TypeAlias = Draw | Call
