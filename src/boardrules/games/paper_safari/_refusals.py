"""The referee's words, in the order in which the refusals are checked."""

from ...core import Refusals

refuse = Refusals(
    {
        "opening_over": "{seat:name} cannot flip a card: that is only for the start of a round.",
        "already_flipped": "{seat:name} has already flipped a card, and must wait for the others.",
        "opening_not_over": "{seat:name} must wait until everyone has flipped a card.",
        "not_your_turn": "{seat:name} must wait: it is {turn:name}'s turn.",
        "already_drawn": "{seat:name} has already drawn, and must play that card.",
        "nothing_drawn": "{seat:name} must draw a card first.",
        "no_such_slot": "There is no slot {slot}: they run from 0 to 5.",
        "must_swap": "{seat:name} must swap the card taken from the discard pile.",
        "must_swap_tarzan": "{seat:name} drew Tarzan, and must swap him in.",
        "no_elephant": "{seat:name} cannot peek without an elephant in hand.",
        "already_peeked": "{seat:name} has already peeked with this elephant.",
        "slot_face_up": "{seat:name} cannot peek at slot {slot}: that card is face up.",
    }
)
