"""In every game, only a seat at the table can act or look, and a seat can send only its own actions."""

from crosshair import NoTracing

from boardrules import HOST, FormatError, IllegalAction, to_data
from boardrules.core._codec import typed
from boardrules.games import labyrinth as lab
from boardrules.games import motley_west as west
from boardrules.games import paper_safari as safari
from boardrules.games import pix as pixels
from tests.proofs import labyrinth, motley_west, paper_safari, pix
from tests.proofs.proving import played, proof, put, refusal, started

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


def parser_untraced(*arguments, cached=typed._hook):
    # CrossHair skips every cache, and would generate the parser again on each path. The parser is traced.
    with NoTracing():
        return cached(*arguments)


typed._hook = parser_untraced

# Each kind of action, as a value and as JSON, at the start of a match.
SENT = [
    (started(each.GAME, each.GAME.min_players), action, is_json)
    for each, actions in ACTIONS.items()
    for action in [*actions, *([pixels.Timeout()] if each is pix else [])]
    for is_json in (False, True)
]


def answer_to(match, action, by):
    """The events that `Match.play` records, or the code and the details of its error."""
    try:
        return match.play(action, by=by).moves[-1].events
    except (FormatError, IllegalAction) as error:
        return error.code, error.details


@proof("CORE-3.1", starts=SENT)
def a_seat_can_send_only_its_own_actions(start, wrong, by, seat):
    match, action, is_json = start
    has_seat = hasattr(action, "seat")
    if is_json:
        with NoTracing():
            action = {**to_data(action), **({"seat": seat} if has_seat else {})}
    elif has_seat:
        action = put(action, seat=seat)
    if has_seat and not -(2**53) < seat < 2**53:  # CORE-2.4
        return answer_to(match, action, by)[0] == "huge_number"
    if answer_to(match, action, None) != ("spectator", {}):
        return False
    answer = answer_to(match, action, by)
    if not -(2**53) < by < 2**53:
        return answer[0] == "huge_number"
    if not has_seat:
        return answer == ("host_only", {})
    if by == seat + wrong:
        return answer == answer_to(match, action, HOST)
    return answer == ("wrong_sender", {"by": by, "seat": seat})
