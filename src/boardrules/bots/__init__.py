"""Bots that see only their own seat, the scheduler that runs them, and simulation."""

from ..core import Bot, Decision, Sight, sample_state
from ._makers import BotMaker, bot_names, make_bot
from ._random import RandomBot
from ._results import Results
from ._scheduler import BotError, Plan, Scheduler, last_time, play_out
from ._simulate import simulate

__all__ = [
    "Bot",
    "BotError",
    "BotMaker",
    "Decision",
    "Plan",
    "RandomBot",
    "Results",
    "Scheduler",
    "Sight",
    "bot_names",
    "last_time",
    "make_bot",
    "play_out",
    "sample_state",
    "simulate",
]
