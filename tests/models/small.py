"""The small set-ups of the exhaustive search. docs/verification.md says why each counter may be left out."""

from itertools import combinations

from tests.models.labyrinth import Labyrinth
from tests.models.motley_west import MotleyWest, bounty, outlaw
from tests.models.paper_safari import PaperSafari
from tests.models.pix import TIME_LIMIT, Pix
from tests.models.search import Small
from tests.models.table import HOST


def listable(model):
    return [action for seat in (*range(model.n), HOST) for action in model.plain_actions(seat)]


def safari_actions(model):
    seat = model.turn or 0
    beyond = [
        {"type": kind, "seat": seat, "slot": slot} for kind in ("flip", "peek", "swap") for slot in (-1, 6)
    ]
    return [*listable(model), *beyond, {"type": "discard", "seat": model.n}]


def safari(players, slots, cards=None, forget=None, **rules):
    """`slots` are those that each seat uses. `cards` is the deck, in the order of the first deal."""

    def followed(action):
        return "slot" not in action or str(action["slot"]) in slots[action["seat"]]

    rules = {"tokens_to_win": 1, "deck": cards or "standard"} | rules
    return Small(PaperSafari, players, rules, safari_actions, followed, cards and {"round-1": cards}, forget)


def without_safari_counters(position):
    return position | {"turns": None, "reshuffles": None}


def motley_actions(model):
    seat = model.badge or 0
    pairs = [[0, 0], [-1, 1], [0, model.n], *([b, a] for a, b in combinations(range(model.n), 2))]
    windows = (model.window - 1, model.window, model.window + 1)
    return [
        *listable(model),
        *({"type": "accuse", "seat": seat, "suspects": pair} for pair in pairs),
        *({"type": kind, "seat": 0, "window": window} for kind in ("slap", "pass") for window in windows),
        {"type": "flip", "seat": model.n},
    ]


def motley(players, slappers, cards=None, **rules):
    def followed(action):
        return action["type"] != "slap" or action["seat"] in slappers

    rules = {"deck": cards or "standard"} | rules
    return Small(MotleyWest, players, rules, motley_actions, followed, cards and {"deck": cards})


def labyrinth_actions(model):
    call = {"type": "call", "seat": 0, "count": 1}
    return [
        *listable(model),
        *(call | {"count": count} for count in (-1, model.chests() + 1)),
        *(call | {"hunt": hunt} for hunt in (model.hunt - 1, model.hunt, model.hunt + 1)),
        {"type": "draw", "seat": model.n},
    ]


def labyrinth(players, **rules):
    return Small(Labyrinth, players, rules, labyrinth_actions)


PICTURES = [["##"], ["^"], ["R"], ["#"], [".#", "#"]]  # By seat, and round again. Three of them cost 2.
RIGHT, WRONG = "KÍT-TEN", "cats\U0001e030"


def pix_actions(model):
    actions = listable(model)
    for seat in range(model.n):
        build = {"type": "build", "seat": seat, "picture": PICTURES[seat % 5]}
        actions += [build, build | {"done": False}, build | {"picture": [], "done": False}]
        actions += [{"type": "guess", "seat": seat, "text": text} for text in (RIGHT, WRONG)]
    guess = {"type": "guess", "seat": 0, "text": RIGHT}
    times = [model.now - 1, model.now + 1, model.now + 3, TIME_LIMIT]
    return [
        *actions,
        *({"type": "build", "seat": 0, "picture": rows} for rows in ([], ["RR"])),
        *(guess | {"text": text} for text in ("?", "a" * 201)),
        *(guess | {"window": window} for window in (model.window - 1, model.window)),
        *(action | {"at": at} for action in ({"type": "timeout"}, guess | {"text": WRONG}) for at in times),
        {"type": "accept", "guesser": model.n},
    ]


def without_pix_counters(position):
    left = None if position["due"] is None else position["due"] - position["now"]
    return position | {"now": None, "due": left, "window": None}


def pix(players, *, finish, draft, right, wrong, sides=("upper",), forget=without_pix_counters, **rules):
    """The four sets are the seats that may finish a picture, draft one, guess right and guess wrong."""

    def followed(action):
        if action["type"] == "build":
            return action["seat"] in (draft if "done" in action else finish)
        if action["type"] == "guess":
            return action["seat"] in (right if action["text"] == RIGHT else wrong)
        return action.get("side", "upper") in sides and (forget is not None or "at" not in action)

    deck = [
        {
            "upper": {"subject": "cat", "hint": f"hint {number}", "aliases": ["kitten"]},
            "lower": {"subject": "Kitten", "hint": f"clue {number}"},
        }
        for number in range(8)
    ]
    return Small(
        Pix, players, {"deck": deck, "rounds": 1, "timer_ms": 1} | rules, pix_actions, followed, None, forget
    )


W, E, T = "wild", "elephant", "tarzan"
FOUR_ANSWERS = ["ETGTRTBTXT"]

SETUPS = {
    "safari-endless": safari(2, ["012345", "012345"], [1] * 14, without_safari_counters),
    "safari-specials": safari(
        2, ["03", "01"], [1, W, 5, E, 5, 10, W, W, W, -2, 10, 3, T, E, 10], edition="full", turn_limit=4
    ),
    "safari-tarzan": safari(3, ["012345", "0", "5"], [T] * 20, without_safari_counters, edition="full"),
    "safari-rounds": safari(2, ["0", "5"], tokens_to_win=2, turn_limit=2, first=1),
    "motley-last-call": motley(
        3,
        {0, 1, 2},
        [bounty("hat", "red"), outlaw("red", "blue"), outlaw("red", "red", True)],
        last_call=True,
    ),
    "motley-piles": motley(
        3,
        {0, 1},
        [
            *(bounty("gun", None, 5000), outlaw("green", "blue")),
            *(outlaw("red", "red", True), bounty("scarf", "blue")),
            *(bounty("hat", "green"), outlaw("blue", "blue", True), outlaw("red", "red")),
        ],
        last_call=True,
        lost_fame="discard",
        first=2,
    ),
    "motley-standard": motley(4, set()),
    "labyrinth-standard": labyrinth(2, first=1),
    "labyrinth-handicaps": labyrinth(3, deck=[FOUR_ANSWERS] * 13, handicaps=["none", "no_keys", "green_key"]),
    "pix-four": pix(4, finish={0, 1, 2, 3}, draft={3}, right={0, 1, 2}, wrong={0, 1}),
    "pix-five": pix(5, finish={0, 1, 4}, draft={1, 2, 3}, right={0, 2}, wrong=set()),
    "pix-two-rounds": pix(
        8, finish={1}, draft=set(), right=set(), wrong={0}, sides=("upper", "lower"), rounds=None, timer_ms=2
    ),
    "pix-end-of-time": pix(
        4, finish={0, 1, 2, 3}, draft=set(), right={0, 1}, wrong=set(), forget=None, timer_ms=TIME_LIMIT - 1
    ),
}
