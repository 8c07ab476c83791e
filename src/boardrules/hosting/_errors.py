"""The table's own refusals, in words for a player."""

from collections.abc import Sequence
from typing import Any, ClassVar

from ..core import BoardRulesError, IllegalAction, Refusals
from ..core._errors import check_language, own_words
from ..core._language import N_

_WORDS = Refusals(
    {
        # Translators: tells a player that their move came too late, because this other player moved first.
        "faster": N_("{seat:name} was faster."),
        "already_moved": N_("You have already moved."),
        "time_ran_out": N_("The time ran out."),
        "moved_on": N_("Too late: the game has moved on."),
        "id_reused": N_("This request's id was already used for another action."),
        "bot_in_seat": N_("A bot is playing in your seat."),
        "seat_only": N_("The table's owner cannot act for a player."),
    },
    translate=own_words,
)


class TableError(BoardRulesError):
    """A refusal by the table, and not by the rules.

    Its `code` is `too_late`, `id_reused`, `bot_in_seat` or `seat_only`.
    """

    type: ClassVar[str] = "table_error"
    _words: IllegalAction | None = None  # Writes the message in any language.

    def message_in(self, language: str) -> str:
        """The message in one of `LANGUAGES`, with the players' names."""
        check_language(language)
        return self._words.message_in(language) if self._words else self.message


def refusal(code: str, *, wording: str = "", names: Sequence[str] = (), **details: Any) -> TableError:
    """The error for a code. If the code has several messages, `wording` chooses one."""
    words = _WORDS(wording or code, "", **details).with_names(names)
    error = TableError(code, words.message, details)
    error._words = words
    return error
