"""The refusals and the checks on options that games share."""

from .._arguments import blame_argument
from .._codec.typed import parse_field
from .._errors import FormatError, IllegalAction, Refusals, SetupError, own_words
from .._language import N_
from .values import Dealing, Over

refuse = Refusals(
    {
        "spectator": N_("A spectator cannot act."),
        "host_only": N_("Only the host may send this action."),
        "wrong_sender": N_("{by:name} cannot act for {seat:name}."),
        "game_over": N_("The game is over."),
        "no_such_seat": N_("There is no seat {seat} at this table."),
    },
    translate=own_words,
)


def game_over() -> IllegalAction:
    """The refusal of any action after the end."""
    return refuse("game_over", "CORE-3.3")


def no_such_seat(seat: int) -> IllegalAction:
    """The refusal of an action or a view for a seat that does not exist."""
    return refuse("no_such_seat", "CORE-1.1", seat=seat)


def check_actor(phase: object, seat: int | None, players: int) -> None:
    """Refuse any move while the phase is `Over` or `Dealing`, and any move by a seat that does not exist."""
    try:
        if type(phase) is Over:
            raise game_over()
        if type(phase) is Dealing:
            raise FormatError(
                "bad_history", "The history stops before the cards are dealt, so nobody can move."
            )
        if seat is not None and not 0 <= seat < players:
            raise no_such_seat(seat)
    except Exception as error:
        blame_argument(error, check_actor, phase, seat, players)
        raise


def check_viewer(seat: int | None, players: int) -> int | None:
    """Return `None` for a spectator, or the seat as an `int`. Refuse any other value, such as -1."""
    try:
        if seat is not None:
            number: int = seat if type(seat) is int else parse_field("seat", seat, int)
            if not 0 <= number < players:
                raise no_such_seat(number)
            return number
        return None
    except Exception as error:
        blame_argument(error, check_viewer, seat, players)
        raise


def bad_option(option: str, demand: str) -> SetupError:
    """The error for an option that is well formed but unplayable. `demand` follows the word "must"."""
    return SetupError("bad_option", f'The option "{option}" must {demand}.', {"option": option})


def check_range(option: str, value: int | None, lowest: int, highest: int | None = None) -> None:
    """Refuse an option that is set and out of range."""
    try:
        if value is not None and (value < lowest or (highest is not None and value > highest)):
            span = f"at least {lowest}" if highest is None else f"from {lowest} to {highest}"
            raise bad_option(option, f"be {span}, not {value}")
    except Exception as error:
        blame_argument(error, check_range, option, value, lowest, highest)
        raise


def check_deck_size(size: int, needed: int) -> None:
    """Refuse a deck that is too small for the table."""
    try:
        if size < needed:
            message = f"This game needs a deck of at least {needed} cards, not {size}."
            raise SetupError("deck_too_small", message, {"size": size, "needed": needed})
    except Exception as error:
        blame_argument(error, check_deck_size, size, needed)
        raise
