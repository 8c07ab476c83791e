"""The laws of legal actions and refusals."""

import copy
from random import Random
from typing import Any

from ..bots._random import offered
from ..core import HOST, HasCandidates, Host, IllegalAction, Match
from ._law import NotChecked, demand, demand_equal


def _actors(match: Match) -> list[int | Host]:
    return [*range(len(match.players)), HOST]


def listed_are_accepted(match: Match, rng: Random) -> None:
    for actor in _actors(match):
        listed = match.legal_actions(actor)
        demand(len(set(listed)) == len(listed), f"Seat {actor!r} has an action listed twice.")
        choices = offered(match, actor, rng)
        for action in choices:
            demand(getattr(action, "seat", HOST) == actor, f"{action} is offered to seat {actor!r}.")
            refusal = match.check(action, by=actor)
            demand(refusal is None, f"{action} is offered, but refused: {refusal}")
        types = sorted({action.type for action in choices})
        demand_equal(
            sorted(match.action_types(actor)), types, f"Seat {actor!r} has types that are not its actions'"
        )


def _judged_candidates(match: Match, rng: Random) -> list[tuple[Any, IllegalAction | None]]:
    game, judged = match.game, list[tuple[Any, IllegalAction | None]]()
    if not isinstance(game, HasCandidates):
        raise NotChecked("the game has no candidate_actions")
    for action in game.candidate_actions(match.state, rng):
        try:
            game.decide(match.state, action)
        except IllegalAction as refusal:
            judged.append((action, refusal))
        else:
            judged.append((action, None))
    return judged


def accepted_are_listed(match: Match, rng: Random) -> None:
    accepted = [action for action, refusal in _judged_candidates(match, rng) if refusal is None]
    if not accepted:
        raise NotChecked("no candidate was accepted")
    game = match.game
    assert isinstance(game, HasCandidates)
    for action in accepted:
        actor = getattr(action, "seat", HOST)
        demand(actor in _actors(match), f"{action} is accepted from a seat that the table lacks.")
        demand(
            action.type in match.action_types(actor), f"{action} is accepted, but its type is not offered."
        )
        plain = game.listed_form(match.state, action)
        demand(plain is None or plain in match.legal_actions(actor), f"{action} is accepted, but not listed.")


def refusals_change_nothing(match: Match, rng: Random) -> None:
    before = copy.deepcopy(match.state)
    refusals = [refusal for _, refusal in _judged_candidates(match, rng) if refusal is not None]
    if not refusals:
        raise NotChecked("no candidate was refused")
    demand_equal(match.state, before, "A refusal changed the state")
    for refusal in refusals:
        demand(
            refusal.code and refusal.rule and refusal.message,
            f"{refusal!r} lacks a code, a rule or a message.",
        )


def somebody_can_act(match: Match, rng: Random) -> None:
    able = [actor for actor in _actors(match) if match.action_types(actor)]
    seats = [actor for actor in able if actor is not HOST]
    demand_equal(list(match.active_seats), seats, "The active seats are not those that have actions")
    demand(len(match.scores) == len(match.players), "There is not one score a seat.")
    if match.is_over:
        demand(not able and match.deadline is None, "The game is over, but somebody may or must act.")
        demand(list(match.winners) == sorted(set(match.winners)), "The winners are not ascending.")
    else:
        demand(able, "The game is not over, but nobody can act.")
        demand(not match.winners, "The game is not over, but has winners.")
