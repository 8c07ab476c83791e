"""The referee's words, in the order in which the refusals are checked."""

from ...core import Refusals

refuse = Refusals(
    {
        "stale_window": "{seat:name} is out of step: that was for window {window}, and this is {current}.",
        "badge_taken": "{seat:name} must wait: {badge:name} has slapped the badge, and has yet to accuse.",
        "must_accuse": "{seat:name} has slapped the badge, and must name two suspects.",
        "not_slapped": "{seat:name} must slap the badge before accusing.",
        "no_such_suspect": "There is no seat {suspect} to accuse.",
        "same_suspect": "The suspects must be two different players, not {suspect:name} twice.",
        "empty_pile": "{suspect:name} cannot be a suspect: that pile is empty.",
        "no_cards_left": "{seat:name} cannot flip: all cards have been played.",
        "not_your_turn": "{seat:name} must wait: it is {turn:name}'s turn to flip.",
        "not_last_call": "{seat:name} cannot pass: that is only for the last call, after the last flip.",
        "seat_out": "{seat:name} is out until the next flip or good arrest.",
        "too_few_piles": "{seat:name} cannot slap while fewer than two piles have cards.",
    }
)
