"""Bots in the seats of an episode."""

from __future__ import annotations

from collections.abc import Sequence

from ..bots import BotMaker, BotSeat, Plan, make_bot
from ..core import SetupError
from ._encoded_game import EncodedGame
from ._episode import Episode


class EpisodeBot:
    """A bot that answers for one seat of one episode. Its delays are ignored, since lots decide races."""

    def __init__(self, encoded: EncodedGame, seat: int, bot: str | BotMaker, seed: str | int | None) -> None:
        self._bot_seat = BotSeat(seat, make_bot(encoded.game, bot, seed))

    def answer(self, episode: Episode) -> int:
        """The id of the bot's action, or a `BotError`."""
        bot, encoded, match = self._bot_seat, episode.encoded, episode.match
        active = match.active_seats
        decision = bot.ask(match, 0, active, must_act=False)
        if decision is None and not episode.may_wait:
            decision = bot.ask(match, 0, active, must_act=True)
            if decision is None:
                raise bot.stuck(match)
        if decision is None:
            return encoded.wait
        action = decision.action
        if not bot.was_listed(action):  # Check that it is legal, and parse it if it is JSON.
            action = Plan(action, bot.seat, 0).apply(match).actions[-1]
        index = encoded.id_of(action, match.state, bot.seat)
        if index is None:
            raise bot.illegal(match, f"{action} is not among its legal actions, and so has no id.")
        return index


def bots_by_seat(encoded: EncodedGame, bots: Sequence[str | BotMaker | None]) -> dict[int, str | BotMaker]:
    """The bots by seat. The list must have an item for each seat, and at least one `None` for an agent."""
    is_list = isinstance(bots, list | tuple) and all(
        isinstance(bot, str | None) or callable(bot) for bot in bots
    )
    if not is_list or len(bots) != encoded.players or None not in bots:
        message = (
            f"bots: Give a list of {encoded.players}: a bot's name or maker, or None for an agent's seat."
        )
        raise SetupError("bot_count", message, {"players": encoded.players})
    makers = {seat: bot for seat, bot in enumerate(bots) if bot is not None}
    for bot in makers.values():
        make_bot(encoded.game, bot)  # An unknown name is refused now, and not at the first reset.
    return makers
