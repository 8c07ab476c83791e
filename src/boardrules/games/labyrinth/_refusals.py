"""The referee's words, in the order in which the refusals are checked."""

from ...core import Refusals

refuse = Refusals(
    {
        "hunt_not_over": "{seat:name} cannot draw until someone has taken the card on the table.",
        "not_your_turn": "{seat:name} must wait: it is {turn:name}'s turn to draw.",
        "stale_hunt": "{seat:name} called for hunt {hunt}, which is not on. The call does not count.",
        "no_hunt": "{seat:name} cannot call until {turn:name} has drawn a card.",
        "already_out": "{seat:name} has called wrong, and is out for this card.",
        "negative_count": "{seat:name} cannot call {count}: a count of chests is 0 or more.",
    }
)
