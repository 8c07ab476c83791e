"""The message for each refusal, in the order in which the rules check them."""

from ...core import Refusals
from ...core._errors import own_words
from ...core._language import N_

REFUSALS = Refusals(
    {
        "opening_over": N_("{seat:name} cannot flip a card: that is only for the start of a round."),
        "already_flipped": N_("{seat:name} has already flipped a card, and must wait for the others."),
        "opening_not_over": N_("{seat:name} must wait until everyone has flipped a card."),
        "not_your_turn": N_("{seat:name} must wait: it is {turn:name}'s turn."),
        "already_drawn": N_("{seat:name} has already drawn, and must play that card."),
        "nothing_drawn": N_("{seat:name} must draw a card first."),
        "no_such_slot": N_("There is no slot {slot}: they run from 0 to 5."),
        "must_swap": N_("{seat:name} must swap the card taken from the discard pile."),
        "must_swap_tarzan": N_("{seat:name} drew Tarzan, and must swap him in."),
        "no_elephant": N_("{seat:name} cannot peek without an elephant in hand."),
        "already_peeked": N_("{seat:name} has already peeked with this elephant."),
        "slot_face_up": N_("{seat:name} cannot peek at slot {slot}: that card is face up."),
    },
    translate=own_words,
)
