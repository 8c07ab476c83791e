"""How an error is told, and which exit status it means."""

from ..bots import BotError
from ..core import BoardRulesError, ReplayError


def describe(error: BoardRulesError | OSError) -> str:
    if isinstance(error, BoardRulesError):
        return error.message
    reason = error.strerror or str(error)
    return f"{error.filename}: {reason}." if error.filename else f"{reason}."


def status_of(error: BoardRulesError | OSError) -> int:
    return 1 if isinstance(error, ReplayError | BotError) else 2
