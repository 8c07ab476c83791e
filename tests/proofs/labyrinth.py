"""Labyrinth's calls, keys and hunts."""

from boardrules.games.labyrinth import GAME, Call, Draw, GameEnded, Labyrinth, Took
from tests.proofs.proving import played, proof, put, refusal

DEAL = {"deck": [0]}


def hunting(players, *actions, **rules):
    return played(GAME, players, Draw(0), *actions, rules=rules, deal=DEAL)


def keys_of(handicap, cards):
    green = cards >= 2 or handicap == "green_key"
    held = [("green", green), ("red", cards >= 3), ("blue", cards >= 4)]
    return [] if handicap == "no_keys" else [key for key, has in held if has]


HANDICAPPED = [hunting(3, handicaps=[each, "none", "none"]) for each in ("none", "no_keys", "green_key")]
BETWEEN_HUNTS = hunting(2, Call(1, 999))
PHASES = [played(GAME, 2), hunting(2), hunting(3, Call(1, 999)), BETWEEN_HUNTS]


@proof("LAB-3.4", "LAB-4.2", "LAB-4.8", starts=HANDICAPPED)
def a_call_is_right_if_it_is_the_answer_for_the_keys_held(state, wrong, count, cards, none, one, two, three):
    if not 0 <= cards < 5:
        return True
    answers = none, one, two, three
    state = put(state, cards=(cards, 0, 0), context__deck=(put(state.context.deck[0], solution=answers),))
    if count < 0:
        return refusal(GAME, state, Call(0, count)) == (
            "negative_count",
            "LAB-4.8",
            {"seat": 0, "count": count},
        )
    keys = keys_of(state.rules.handicaps[0], cards + wrong)
    called, *rest = GAME.decide(state, Call(0, count))
    return called.right == (count == answers[len(keys)]) == bool(rest) and called.count == count


@proof("LAB-4.3", "LAB-5.1", "LAB-6.1", "LAB-7.1", "LAB-7.3", starts=HANDICAPPED)
def a_card_brings_its_key_and_the_last_one_wins(state, wrong, cards, to_win):
    if not 0 <= cards < to_win:
        return True
    game, handicap = Variant(), state.rules.handicaps[0]
    vars(game)["cards_to_win"] = to_win
    state = put(
        state, cards=(cards, 0, 0), context__deck=(put(state.context.deck[0], solution=(7, 7, 7, 7)),)
    )
    new = [key for key in keys_of(handicap, cards + 1) if key not in keys_of(handicap, cards)]
    took = Took(0, "right_call", cards + 1, new[0] if new else None)
    ending = (GameEnded((0,)),) if cards + 1 + wrong >= to_win else ()
    scores = game.scores(game.reduce(state, Call(0, 7)))
    return game.decide(state, Call(0, 7))[1:] == (took, *ending) and scores == (cards + 1, 0, 0)


class Variant(Labyrinth):
    name = title = "any length"


@proof(
    "LAB-4.4",
    "LAB-4.5",
    starts=[hunting(n, *(Call(seat, 999) for seat in range(out))) for n in range(2, 7) for out in {0, n - 2}],
)
def a_wrong_call_puts_the_caller_out_and_the_last_one_left_takes(state, wrong, seat, count):
    if not 0 <= seat < state.players or count < 0 or count == state.context.deck[0].solution[0]:
        return True
    out = GAME.view(state, None).out
    if seat in out:
        return refusal(GAME, state, Call(seat, count)) == ("already_out", "LAB-4.4", {"seat": seat})
    left = [each for each in range(state.players) if each != seat and each not in out]
    after = GAME.reduce(state, Call(seat, count))
    taken = [int(each in left and len(left) <= 1 + wrong) for each in range(state.players)]
    return list(GAME.active_seats(after)) == left and list(GAME.scores(after)) == taken


@proof("LAB-4.7", "CORE-5.1", starts=PHASES)
def a_call_for_any_other_hunt_is_stale(state, wrong, hunt, current, count):
    if hunt < current or (hunt > current and not wrong):
        refused = refusal(GAME, put(state, hunt=current), Call(0, count, hunt))
        return refused == ("stale_hunt", "LAB-4.7", {"seat": 0, "hunt": hunt, "current": current})
    named = state.hunt + (hunt - current)  # The current hunt, but in the twin.
    return refusal(GAME, state, Call(0, count, named)) == refusal(GAME, state, Call(0, count))


@proof("LAB-2.3", starts=[played(GAME, n) for n in range(2, 7)])
def only_the_seat_whose_turn_it_is_may_draw(state, wrong, seat, turn):
    if not (0 <= seat < state.players and 0 <= turn < state.players):
        return True
    refused = refusal(GAME, put(state, phase__seat=turn), Draw(seat))
    if seat == turn or (wrong and seat > turn):
        return refused is None
    return refused == ("not_your_turn", "LAB-2.3", {"seat": seat, "turn": turn})
