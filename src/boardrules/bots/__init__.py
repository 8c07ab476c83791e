"""Bots that see only their own seat, the scheduler that runs them, and simulation."""

from ..core import Bot, Decision, Sight, sample_state, sampler
from ._makers import BotMaker, bot_names, make_bot, rules_for_bots
from ._makers import with_settings as with_settings
from ._random import RandomBot
from ._random import offered as offered
from ._random import random_action as random_action
from ._random import random_match as random_match
from ._results import Outcome, Results
from ._scheduler import MAX_ACTIONS as MAX_ACTIONS
from ._scheduler import BotError, Plan, Scheduler, last_time, play_out
from ._scheduler import BotSeat as BotSeat
from ._simulate import seated as seated
from ._simulate import simulate

__all__ = [
    "Bot",
    "BotError",
    "BotMaker",
    "Decision",
    "Outcome",
    "Plan",
    "RandomBot",
    "Results",
    "Scheduler",
    "Sight",
    "bot_names",
    "last_time",
    "make_bot",
    "play_out",
    "rules_for_bots",
    "sample_state",
    "sampler",
    "simulate",
]
