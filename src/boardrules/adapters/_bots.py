"""Bots in the seats of an episode."""

from __future__ import annotations

from collections.abc import Sequence

from ..bots import BotMaker, BotSeat, Plan, make_bot
from ..core import SetupError
from ._episode import Episode
from ._table import Table


class SeatedBot:
    """A bot that answers for one seat of one episode. Lots order its races, whatever its delays."""

    def __init__(self, table: Table, seat: int, bot: str | BotMaker, seed: str | int | None) -> None:
        self._bot = BotSeat(seat, make_bot(table.game, bot, seed))

    def answer(self, episode: Episode) -> int:
        """The id of the bot's action, or a `BotError`."""
        bot, table, match = self._bot, episode.table, episode.match
        decision = bot.ask(match, 0, must_act=False)
        if decision is None and not episode.may_wait:
            decision = bot.ask(match, 0, must_act=True)
            if decision is None:
                raise bot.stuck(match)
        if decision is None:
            return table.wait
        action = decision.action
        if not bot.was_listed(action):  # Judge it, and make it typed.
            action = Plan(action, bot.seat, 0).apply(match).actions[-1]
        index = table.id_of(action, match.state, bot.seat)
        if index is None:
            raise bot.illegal(match, f"{action} is not among its legal actions, and so has no id.")
        return index


def bots_by_seat(table: Table, bots: Sequence[str | BotMaker | None]) -> dict[int, str | BotMaker]:
    """By seat, the bots of a list that leaves some seats to agents."""
    is_list = isinstance(bots, list | tuple) and all(
        isinstance(bot, str | None) or callable(bot) for bot in bots
    )
    if not is_list or len(bots) != table.players or None not in bots:
        message = f"bots: Give a list of {table.players}: a bot's name or maker, or None for an agent's seat."
        raise SetupError("bot_count", message, {"players": table.players})
    makers = {seat: bot for seat, bot in enumerate(bots) if bot is not None}
    for bot in makers.values():
        make_bot(table.game, bot)  # An unknown name is refused now, and not at the first reset.
    return makers
