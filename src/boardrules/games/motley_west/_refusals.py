"""The message for each refusal, in the order in which the rules check them."""

from ...core import Refusals
from ...core._errors import own_words
from ...core._language import N_

REFUSALS = Refusals(
    {
        "stale_window": N_(
            "{seat:name}'s move was for window {window}, but the current window is {current}."
        ),
        "badge_taken": N_("{seat:name} must wait: {badge:name} has slapped the badge, and must accuse."),
        "must_accuse": N_("{seat:name} has slapped the badge, and must name two suspects."),
        "not_slapped": N_("{seat:name} must slap the badge before accusing."),
        "no_such_suspect": N_("There is no seat {suspect} to accuse."),
        "same_suspect": N_("The suspects must be two different players, not {suspect:name} twice."),
        "empty_pile": N_("{suspect:name} cannot be a suspect: that pile is empty."),
        "no_cards_left": N_("{seat:name} cannot flip: all cards have been played."),
        "not_your_turn": N_("{seat:name} must wait: it is {turn:name}'s turn to flip."),
        "not_last_call": N_("{seat:name} cannot pass: that is only for the last call, after the last flip."),
        "seat_out": N_("{seat:name} is out until the next flip or good arrest."),
        "too_few_piles": N_("{seat:name} cannot slap while fewer than two piles have cards."),
    },
    translate=own_words,
)
