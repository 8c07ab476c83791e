"""Whole games of seeded random play, in which every refusal of a game is met again and again."""

from collections.abc import Callable
from itertools import product
from random import Random
from typing import Any

from tests.models.labyrinth import Labyrinth
from tests.models.motley_west import MotleyWest
from tests.models.paper_safari import PaperSafari
from tests.models.pix import Pix

from .script import Case, Script

Actions = list[dict[str, Any]]
ABOUT = "A whole game in which each refusal is met again and again, also late in the game."
GAP = 25  # A refusal is used again after this many moves. More often would only make the case longer.


def _case(script: Script, tries: Callable[[Any], Actions], seed: int, *rules: str) -> Case:
    """Play to the end. `tries` gives the actions to consider at each move, both right and wrong."""
    model, rng, moves = script.model, Random(seed), 0
    last_used: dict[str, int] = {}
    while not model.winners:
        # Only `random` gives the same numbers in every version of Python, so `shuffle` is not used.
        actions = sorted(tries(model), key=lambda _: rng.random())
        faults = [model.check(action) for action in actions]
        for action, fault in zip(actions, faults, strict=True):
            if fault and moves >= last_used.get(fault.code, -GAP) + GAP:
                script.refuse(fault.code, **action)
                last_used[fault.code] = moves
        script.play(**actions[faults.index(None)])
        moves += 1
    return script.case("every-refusal", ABOUT, *rules)


def _all(type: str, **choices: Any) -> Actions:
    """The actions of this type, with every combination of the choices for its fields."""
    return [{"type": type, **dict(zip(choices, each, strict=True))} for each in product(*choices.values())]


def labyrinth() -> Case:
    def tries(model: Any) -> Actions:
        calls = _all("call", seat=range(3), count=[-1, 3, 4], hunt=[model.hunt - 1, model.hunt])
        return [*_all("draw", seat=range(3)), *calls]

    script = Script(Labyrinth, ("hunt", "turn", "cards"), 3)
    return _case(script, tries, 3, "LAB-2.3", "LAB-2.4", "LAB-4.1", "LAB-4.4", "LAB-4.8")


def motley_west() -> Case:
    def tries(model: Any) -> Actions:
        windows = [model.window - 1, model.window]
        return [
            *_all("flip", seat=range(3)),
            *_all("slap", seat=range(3), window=windows),
            *_all("pass", seat=range(3), window=windows),
            *_all("accuse", seat=range(3), suspects=[[0, 1], [2, 0], [1, 2], [1, 1], [0, 3]]),
        ]

    # Half of all pairs match, so piles are often empty.
    outlaw = {"type": "outlaw", "hat": "red", "scarf": "red", "armed": True}
    bounty = {"type": "bounty", "shows": "gun", "color": None, "reward": 5000}
    script = Script(MotleyWest, ("window", "fame", "out"), 3, deck=[outlaw, bounty] * 12, last_call=True)
    return _case(script, tries, 3, "MW-3.1", "MW-4.2", "MW-4.3", "MW-4.4", "MW-6.4", "MW-7.2")


def paper_safari() -> Case:
    def tries(model: Any) -> Actions:
        return [
            *_all("draw", seat=range(2), source=["deck", "discard"]),
            *_all("discard", seat=range(2)),
            *[
                each
                for type in ("flip", "swap", "peek")
                for each in _all(type, seat=range(2), slot=[0, 5, 6])
            ],
        ]

    deck = [*range(6), *["elephant", "elephant", "tarzan"] * 4]
    script = Script(
        PaperSafari, ("round", "tokens"), 2, edition="full", deck=deck, tokens_to_win=4, turn_limit=4
    )
    return _case(script, tries, 6, "PS-3.1", "PS-3.2", "PS-4.1", "PS-4.2", "PS-9.1", "PS-9.3", "PS-9.5")


def pix() -> Case:
    def tries(model: Any) -> Actions:
        times = [model.now - 1, model.now + 1, 2**52]
        return [
            *_all("start_round", seat=[0], side=["upper"], at=times),
            *_all("build", seat=range(4), picture=[[], ["#"], ["RR"]]),
            *_all("guess", seat=range(4), text=["?", "x" * 201]),
            *_all("guess", seat=range(2), text=["x" * 200], window=[model.window - 1, model.window]),
            *_all("guess", seat=[2], text=["wrong"], at=[model.due]),
            *_all("accept", guesser=range(4)),
            *_all("timeout", at=[model.now, model.due]),
        ]

    script = Script(Pix, ("round", "window", "scores"), 4, rounds=6)
    return _case(script, tries, 0, "PIX-2.2", "PIX-4.2", "PIX-5.6", "PIX-7.1", "PIX-7.6", "PIX-8.5")
