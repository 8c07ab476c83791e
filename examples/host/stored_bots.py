"""Opens bots that an older host stored. That host had no limits on a bot's settings, and a `Table` has."""

import logging

from boardrules import Match, SetupError
from boardrules.hosting import Table


def within_limits(match: Match, bot: str | None) -> str | None:
    """A stored bot, with each setting that is too high lowered to its limit."""
    if bot is None or ":" not in bot:
        return bot
    try:
        Table.open(match.after(0), now=0).seat(0, bot, now=0)
    except SetupError as error:
        logging.warning("A stored bot's settings are changed: %s", error)
        name, *settings = bot.split(":")
        if "limit" not in error.details:  # The settings are too long, so use the defaults.
            return name
        key, limit = error.details["setting"], error.details["limit"]
        others = [each for each in settings if each.partition("=")[0].strip() != key]
        return within_limits(match, ":".join([name, *others, f"{key}={limit}"]))
    return bot
