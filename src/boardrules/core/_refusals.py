"""The refusals that every game shares."""

from ._errors import IllegalAction, Refusals

refuse = Refusals(
    {
        "spectator": "A spectator cannot act.",
        "host_only": "Only the host may send this action.",
        "wrong_sender": "{by:name} cannot act for {seat:name}.",
        "game_over": "The game is over.",
        "no_such_seat": "There is no seat {seat} at this table.",
    }
)


def game_over() -> IllegalAction:
    """The refusal of any action after the end."""
    return refuse("game_over", "CORE-3.3")


def no_such_seat(seat: int) -> IllegalAction:
    """The refusal of a seat that the table lacks, as an actor or as a viewer."""
    return refuse("no_such_seat", "CORE-1.1", seat=seat)


def check_viewer(seat: int | None, players: int) -> None:
    """Refuse a viewer who is neither a spectator nor at the table: -1 must not see the last seat's cards."""
    if seat is not None and not 0 <= seat < players:
        raise no_such_seat(seat)
