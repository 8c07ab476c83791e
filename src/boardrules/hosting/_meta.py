"""What a table writes in each move's `meta`, and how it reads that back."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from ..bots import last_time
from ..core import HOST, Host, Match, Move
from ..core._codec.typed import MAX_INTEGER, as_int

Sender: TypeAlias = int | Host | None
"""A seat, `HOST` for the table's owner, or `None` for a spectator."""

_OWNER = "owner"


def person_meta(at: int, sender: Sender, id: str | None) -> dict[str, Any]:
    return {"at": at, "by": _OWNER if sender is HOST else sender, "id": id}


def planned_meta(at: int, bot: str | None) -> dict[str, Any]:
    """The `meta` of a bot's move, or of a timeout if the bot is `None`."""
    return {"at": at} if bot is None else {"at": at, "bot": bot}


class Meta:
    """One move's `meta`. A move from before the table opened may hold anything, so any part may be `None`."""

    __slots__ = ("at", "bot", "id", "sender")

    def __init__(self, move: Move) -> None:
        fields = meta if isinstance(meta := move.meta, dict) else {}
        by, id, bot = fields.get("by"), fields.get("id"), fields.get("bot")
        self.at = _count(fields.get("at"))
        self.sender: Sender = HOST if by == _OWNER else _count(by)
        self.id = id if isinstance(id, str) else None
        self.bot = bot if isinstance(bot, str) else None


def latest_time(match: Match, metas: Iterable[Meta]) -> int:
    """The latest time in a match's actions, its events and its moves' `metas`. It is 0 if there is none."""
    return max([last_time(match), *(meta.at or 0 for meta in metas)])


def _count(value: object) -> int | None:
    number = as_int(value)
    return number if type(number) is int and 0 <= number <= MAX_INTEGER else None
