"""In every game, only a seat at the table can act or look."""

from boardrules import IllegalAction
from boardrules.core._match.match import _check_sender
from boardrules.games import labyrinth as lab
from boardrules.games import motley_west as west
from boardrules.games import paper_safari as safari
from boardrules.games import pix as pixels
from tests.proofs import labyrinth, motley_west, paper_safari, pix
from tests.proofs.proving import played, proof, put, refusal

ACTIONS = {
    labyrinth: [lab.Draw(0), lab.Call(0, 1)],
    motley_west: [west.Flip(0), west.Slap(0), west.Pass(0), west.Accuse(0, (0, 1))],
    paper_safari: [
        *(safari.Flip(0, 1), safari.Draw(0, "deck"), safari.Peek(0, 1), safari.Swap(0, 1), safari.Discard(0))
    ],
    pix: [pix.START, pix.DRAFT, pix.MISS, pix.ACCEPT],
}
# Each phase of play, and the first move at each size of table.
TABLES = [
    (each, state)
    for each in ACTIONS
    for state in [
        *each.PHASES,
        *(played(each.GAME, n) for n in range(each.GAME.min_players + 1, each.GAME.max_players + 1)),
    ]
]


@proof("CORE-1.1", starts=[(each.GAME, state, action) for each, state in TABLES for action in ACTIONS[each]])
def no_other_seat_can_act(start, wrong, seat):
    game, state, action = start
    if 0 <= seat < state.players - wrong:
        return True
    action = put(action, guesser=seat) if type(action) is pixels.Accept else put(action, seat=seat)
    return refusal(game, state, action) == ("no_such_seat", "CORE-1.1", {"seat": seat})


@proof("CORE-1.1", starts=[(each.GAME, state) for each, state in TABLES])
def no_other_seat_can_look(start, wrong, seat):
    game, state = start
    if 0 <= seat < state.players - wrong:
        return True
    try:
        game.view(state, seat)
    except IllegalAction as error:
        return (error.code, error.details) == ("no_such_seat", {"seat": seat})
    return False


@proof("CORE-3.1", starts=[None])
def a_seat_can_send_only_its_own_actions(_, wrong, by, seat):
    if abs(by) >= 2**53:  # That is a fault of form.
        return True
    # Not through `Match.play`, whose reading of the action is beyond CrossHair.
    try:
        _check_sender(by, seat)
    except IllegalAction as error:
        return by != seat and (error.code, error.details) == ("wrong_sender", {"by": by, "seat": seat})
    return by == seat + wrong
