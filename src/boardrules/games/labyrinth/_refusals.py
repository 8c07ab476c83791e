"""The message for each refusal, in the order in which the rules check them."""

from ...core import Refusals
from ...core._errors import own_words
from ...core._language import N_

REFUSALS = Refusals(
    {
        "hunt_not_over": N_("{seat:name} cannot draw until someone has taken the card on the table."),
        "not_your_turn": N_("{seat:name} must wait: it is {turn:name}'s turn to draw."),
        "stale_hunt": N_("{seat:name}'s call does not count, because hunt {hunt} is not the current one."),
        "no_hunt": N_("{seat:name} cannot call until {turn:name} has drawn a card."),
        "already_out": N_("{seat:name} has called wrong, and is out for this card."),
        "negative_count": N_("{seat:name} cannot call {count}: a count of chests is 0 or more."),
    },
    translate=own_words,
)
