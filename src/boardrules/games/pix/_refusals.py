"""The referee's words, in the order in which the refusals are checked."""

from ...core import Refusals

refuse = Refusals(
    {
        "time_backwards": "The time cannot be {at}: the clock already shows {now}.",
        "time_too_large": "The time cannot be {at}: it must be below {limit}.",
        "no_deadline": "No hourglass is running.",
        "time_not_up": "At {at} the hourglass is still running: it runs out at {deadline}.",
        "time_up": "At {at} it is too late: the hourglass ran out at {deadline}.",
        "round_in_progress": "{seat:name} cannot start a round before this one is over.",
        "not_building": "{seat:name} cannot build now: that is only for the start of a round.",
        "already_done": "{seat:name} is done, and cannot change the picture.",
        "too_many_magnets": "{seat:name} cannot use {count} {magnet} magnets, having only {limit}.",
        "empty_picture": "{seat:name} cannot be done with an empty board.",
        "not_guessing": "No picture or hint is up to be guessed.",
        "stale_window": "That was meant for window {window}, but the one that is up is {current}.",
        "own_team": "{seat:name} cannot guess: it is their own team's subject.",
        "guess_too_long": "{seat:name}'s guess has {length} characters, and may have only {limit}.",
        "empty_guess": "{seat:name}'s guess says nothing: spaces and punctuation do not count.",
        "no_wrong_guess": "{guesser:name} has made no guess at what is up now, so there is none to accept.",
    }
)
