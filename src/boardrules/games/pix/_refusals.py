"""The message for each refusal, in the order in which the rules check them."""

from ...core import Refusals
from ...core._errors import own_words
from ...core._language import N_

_MAGNETS = N_("black"), N_("red"), N_("L")  # Listed so that `{magnet:word}` can be translated.

REFUSALS = Refusals(
    {
        "time_backwards": N_("The time cannot be {at}: the clock already shows {now}."),
        "time_too_large": N_("The time cannot be {at}: it must be below {limit}."),
        "no_deadline": N_("No hourglass is running."),
        "time_not_up": N_("At {at} the hourglass is still running: it runs out at {deadline}."),
        "time_up": N_("At {at} it is too late: the hourglass ran out at {deadline}."),
        "round_in_progress": N_("{seat:name} cannot start a round before this one is over."),
        "not_building": N_("{seat:name} cannot build now: that is only for the start of a round."),
        "already_done": N_("{seat:name} is done, and cannot change the picture."),
        "too_many_magnets": N_("{seat:name} cannot use {count} {magnet:word} magnets, having only {limit}."),
        "empty_picture": N_("{seat:name} cannot be done with an empty board."),
        "not_guessing": N_("There is no picture or hint to guess now."),
        "stale_window": N_("That move was for window {window}, but the current window is {current}."),
        "own_team": N_("{seat:name} cannot guess: it is their own team's subject."),
        "guess_too_long": N_("{seat:name}'s guess has {length} characters, and may have only {limit}."),
        "empty_guess": N_("{seat:name}'s guess is empty, because spaces and punctuation do not count."),
        "no_wrong_guess": N_("{guesser:name} has made no guess at the current picture or hint."),
    },
    translate=own_words,
)
