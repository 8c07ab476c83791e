"""The laws that every game obeys."""

import copy
import json
import os
import pickle
import random
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import reduce
from random import Random
from typing import Any, TypeAlias

import attrs

from ..bots import offered, random_action
from ..core import (
    HOST,
    Draws,
    Encodes,
    Game,
    HasCandidates,
    HasTwins,
    Host,
    IllegalAction,
    Match,
    Narrates,
    SamplesHistories,
    Translates,
    dump_json,
    to_data,
)
from ..core._codec.difference import first_difference
from ..core._language import languages
from ..log import from_lines, tell, to_lines

Law: TypeAlias = Callable[[Match, Random], None]
"""A law checks one position. It raises `NotChecked` if it cannot, and any other exception if it is broken."""


class NotChecked(Exception):
    """The game does not supply what this law needs."""


class Violation(Exception):
    """The law does not hold here."""


def demand(condition: object, complaint: str) -> None:
    # This is not an `assert`, because `python -O` would remove that.
    if not condition:
        raise Violation(complaint)


def demand_equal(one: Any, other: Any, complaint: str) -> None:
    if one != other:
        raise Violation(f"{complaint}: {difference(one, other)}")


def difference(one: Any, other: Any) -> str:
    try:
        found = first_difference(to_data(one), to_data(other), exact=True)
    except Exception:  # A state need not have a JSON form.
        found = None
    return found.describe("one has", "the other has") if found else f"{one!r:.200} is not {other!r:.200}."


def viewers(match: Match) -> list[int | None]:
    return [*range(len(match.players)), None]


# The laws of legal actions and refusals.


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
            sorted(match.action_types(actor)),
            types,
            f"Seat {actor!r} has action types that do not match its actions",
        )


def _judged_candidates(match: Match, rng: Random) -> list[tuple[Any, IllegalAction | None]]:
    game = match.game
    if not isinstance(game, HasCandidates):
        raise NotChecked("the game has no candidate_actions")
    return [(action, _refusal_of(match, action)) for action in game.candidate_actions(match.state, rng)]


def _refusal_of(match: Match, action: Any) -> IllegalAction | None:
    try:
        match.game.decide(match.state, action)
    except IllegalAction as refusal:
        return refusal
    return None


def accepted_are_listed(match: Match, rng: Random) -> None:
    accepted = [action for action, refusal in _judged_candidates(match, rng) if refusal is None]
    if not accepted:
        raise NotChecked("no candidate was accepted")
    game = match.game
    assert isinstance(game, HasCandidates)
    for action in accepted:
        actor = getattr(action, "seat", HOST)
        demand(actor in _actors(match), f"{action} is accepted from a seat that does not exist.")
        demand(
            action.type in match.action_types(actor), f"{action} is accepted, but its type is not offered."
        )
        plain = game.listed_form(match.state, action)
        demand(plain is None or plain in match.legal_actions(actor), f"{action} is accepted, but not listed.")


def _visible_state(match: Match) -> dict[str, object]:
    """What the seats can see and do, computed from the state again and not taken from the match's caches."""
    game, state = match.game, match.state
    return {
        "views": [game.view(state, seat) for seat in viewers(match)],
        "legal_actions": [list(game.legal_actions(state, actor)) for actor in _actors(match)],
        "scores": list(game.scores(state)),
    }


def refusals_change_nothing(match: Match, rng: Random) -> None:
    before, visible = copy.deepcopy(match.state), _visible_state(match)
    is_repeatable = visible == _visible_state(match)  # If this is false, the law `pure` reports it.
    judged = _judged_candidates(match, rng)
    refusals = [refusal for _, refusal in judged if refusal is not None]
    if not refusals:
        raise NotChecked("no candidate was refused")
    demand_equal(match.state, before, "A refusal changed the state")
    # Equal states are not enough: a refusal could change the game object, or a field that `==` ignores.
    if is_repeatable:
        demand_equal(visible, _visible_state(match), "A refusal changed what the seats see or may do")
    for action, refusal in judged:
        demand(
            (_refusal_of(match, action) is None) == (refusal is None),
            f"{action} was judged differently after other actions had been refused.",
        )
    for refusal in refusals:
        demand(
            refusal.code and refusal.rule and refusal.message,
            f"{refusal!r} lacks a code, a rule or a message.",
        )


def somebody_can_act(match: Match, rng: Random) -> None:
    able = [actor for actor in _actors(match) if match.action_types(actor)]
    seats = [actor for actor in able if actor is not HOST]
    demand_equal(list(match.active_seats), seats, "The active seats are not those that have actions")
    demand(len(match.scores) == len(match.players), "There is not one score for each seat.")
    if match.is_over:
        demand(not able and match.deadline is None, "The game is over, but somebody may or must act.")
        demand(list(match.winners) == sorted(set(match.winners)), "The winners are not ascending.")
    else:
        demand(able, "The game is not over, but nobody can act.")
        demand(not match.winners, "The game is not over, but has winners.")


# The laws of purity, and of what is stored or sent.


def pure(match: Match, rng: Random) -> None:
    game, state = match.game, match.state
    before, global_random = copy.deepcopy(state), random.getstate()
    setup = match.events[0]
    version = {} if setup.rules_version == game.rules_version else {"rules_version": setup.rules_version}
    again = game.setup(setup.players, seed=setup.seed, rules=setup.rules, deal=setup.deal, **version)
    demand_equal(again, tuple(match.after(0).events), "The same set-up gave other events")
    if (action := random_action(match, rng)) is not None:
        events = game.decide(state, action)
        demand_equal(events, game.decide(state, action), f"{action} gave other events the second time")
        demand_equal(
            game.reduce(state, action), reduce(game.evolve, events, state), "reduce is not decide and evolve"
        )
    for seat in viewers(match):
        demand_equal(game.view(state, seat), game.view(state, seat), "The same state gave two views")
    demand_equal(state, before, "A function changed the state that it was given")
    demand(random.getstate() == global_random, "The game used the global random generator.")


def events_rebuild(match: Match, rng: Random) -> None:
    game, (setup, *rest) = match.game, match.events
    demand_equal(game.from_events([setup, *rest]), match.state, "The events lead to another state")
    # If `evolve` shuffled or read the seed, the same events would give another state with another seed.
    reseeded = game.from_events([attrs.evolve(setup, seed=f"not {setup.seed}"), *rest])
    for seat in viewers(match):
        demand_equal(game.view(reseeded, seat), match.view(seat), "Replaying the events depends on the seed")


def json_round_trip(match: Match, rng: Random) -> None:
    game = match.game
    recent = match.moves[-8:]
    events = [event for move in recent for event in move.events] if recent else list(match.events)
    events += [
        seen for event in events for seat in viewers(match) if (seen := game.redact(event, seat)) is not None
    ]
    forms: list[tuple[Callable[[object], Any], list[Any]]] = [
        (game.parse_action, [move.action for move in recent]),
        (game.parse_event, list(dict.fromkeys(events))),
        (game.parse_view, [match.view(seat) for seat in viewers(match)]),
    ]
    for parse, values in forms:
        for value in values:
            back = parse(json.loads(dump_json(to_data(value))))
            demand_equal(back, value, f"A {type(value).__name__} changed on its way through JSON")


def log_round_trip(match: Match, rng: Random) -> None:
    back = from_lines(to_lines(match), game=match.game)
    demand(back == match, "The log gave another history.")
    demand_equal(back.state, match.state, "The log gave another state")


def pickle_round_trip(match: Match, rng: Random) -> None:
    for state in (pickle.loads(pickle.dumps(match)).state, copy.deepcopy(match.state)):
        demand_equal(state, match.state, "The state changed on its way through pickle or deepcopy")
        demand(hash(state) == hash(match.state), "Equal states have different hashes.")


# The laws of secrecy.


def no_leaks(match: Match, rng: Random) -> None:
    """A viewer cannot tell a match from its twin, which differs only in what is hidden from that viewer."""
    game, seat = match.game, rng.choice(viewers(match))
    if not isinstance(game, HasTwins):
        raise NotChecked("the game has no twin")
    seed = match.events[0].seed
    for value in (match.state, *match.after(0).events):
        demand(seed not in repr(value), f"The repr of a {type(value).__name__} shows the seed.")
    twin = game.twin(match, seat, rng)
    if twin == match:
        raise NotChecked("the twin is the match itself")
    tries: list[Any] = []
    if isinstance(game, HasCandidates):
        tries = [action for each in (match, twin) for action in game.candidate_actions(each.state, rng)]
        tries = [action for action in dict.fromkeys(tries) if getattr(action, "seat", HOST) == seat]
    # This law is checked hundreds of times, so one random language each time covers them all.
    language = rng.choice(languages()) if isinstance(game, Translates) else None
    mine, theirs = _shown_to(match, seat, tries, language), _shown_to(twin, seat, tries, language)
    for channel in mine:
        demand_equal(
            mine[channel], theirs[channel], f"Seat {seat} can tell a match from its twin by {channel}"
        )


def _shown_to(match: Match, seat: int | None, tries: list[Any], language: str | None) -> dict[str, Any]:
    """Everything that a seat could be shown, keyed by a description for the error message."""
    game, view, events = match.game, match.view(seat), match.events_for(seat)
    refusals = {repr(action): match.check(action, by=seat) for action in tries}
    shown = {
        "its view": view,
        "its events": events,
        "its legal actions": (tuple(match.legal_actions(seat)), match.action_types(seat)),
        "the public standing": (match.active_seats, match.scores, match.winners, match.deadline),
        "a refusal": {action: to_data(refusal) for action, refusal in refusals.items()},
    }
    if isinstance(game, Draws):
        shown["a picture"] = (game.draw_text(view, match.players), game.draw_svg(view, match.players))
    if isinstance(game, Narrates):
        shown["the narration"] = [game.narrate(event, view, match.players) for event in events[-1:]]
    if isinstance(game, Encodes) and seat is not None:
        encoder = game.encoder(len(match.players), match.rules)
        shown["its observation"] = (encoder.observe(view, events), tuple(encoder.actions(seat)))
    if language:
        labelled = (*tries, *match.legal_actions(HOST))
        (scene,) = tell(match, seat, since=len(match.moves), language=language)
        text = scene.snapshot(match.players, language).text(game)
        shown |= {
            f"the story in {language}": scene,
            f"a picture in {language}": (match.svg(seat, language=language), text),
            f"a label in {language}": [match.label(action, language=language) for action in labelled],
            f"a refusal in {language}": [each.message_in(language) for each in refusals.values() if each],
        }
    return shown


def samples_agree(match: Match, rng: Random) -> None:
    game, seat = match.game, rng.choice(viewers(match))
    if not isinstance(game, SamplesHistories):
        raise NotChecked("the game has no sample_history")
    history = game.sample_history(match.events_for(seat), seat, rng)
    seen = tuple(each for event in history if (each := game.redact(event, seat)) is not None)
    demand_equal(seen, match.events_for(seat), f"In a sample, seat {seat} would have seen other events")
    demand_equal(game.view(game.from_events(history), seat), match.view(seat), "A sample gives another view")


def encoding_fits(match: Match, rng: Random) -> None:
    game = match.game
    if not isinstance(game, Encodes):
        raise NotChecked("the game has no encoder")
    encoder, seat = game.encoder(len(match.players), match.rules), rng.randrange(len(match.players))
    numbers = encoder.observe(match.view(seat), match.events_for(seat))
    demand(len(numbers) == encoder.size, f"An observation has {len(numbers)} numbers, not {encoder.size}.")
    demand(all(0 <= number <= 1 for number in numbers), "An observation has a number outside 0 to 1.")
    table = encoder.actions(seat)
    demand(len(set(table)) == len(table) == len(encoder.actions(0)), "The seats' action ids do not line up.")
    demand(set(match.legal_actions(seat)) <= set(table), f"A legal action of seat {seat} has no id.")


# The law that a game does not depend on Python's hash seed. It is checked in subprocesses.

_CANNOT_IMPORT = 3


def any_hash_seed(game: Game, played: Sequence[Match]) -> None:
    try:
        job = pickle.dumps((game, [to_lines(match) for match in played]))
    except (pickle.PicklingError, AttributeError, TypeError):
        raise NotChecked("the game cannot be sent to another process") from None
    here = [_trace(match) for match in played]
    for hash_seed in ("1", "2", "3"):
        environment = {**os.environ, "PYTHONHASHSEED": hash_seed, "PYTHONPATH": os.pathsep.join(sys.path)}
        command = [sys.executable, "-c", f"from {__name__} import main; main()"]
        done = subprocess.run(command, input=job, env=environment, capture_output=True, check=False)
        if done.returncode == _CANNOT_IMPORT:
            raise NotChecked("another process cannot import the game")
        if done.returncode:
            reason = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise Violation(f"Under PYTHONHASHSEED={hash_seed}, a log did not replay: {reason}")
        there = json.loads(done.stdout.splitlines()[-1])
        demand_equal(here, there, f"Under PYTHONHASHSEED={hash_seed}, a view or a list of actions differs")


def _trace(match: Match) -> Any:
    """The views and legal actions at about twelve positions of the match, as JSON data."""
    length = len(match.actions)
    positions = [match.after(n) for n in range(0, length + 1, length // 12 + 1)]
    return to_data(
        [
            {
                "views": [each.view(seat) for seat in viewers(each)],
                "legal": [
                    (each.legal_actions(seat), each.action_types(seat)) for seat in (*viewers(each), HOST)
                ],
            }
            for each in positions
        ]
    )


def main() -> None:
    """Run in the subprocess: replay the logs, which checks their events, and print their traces."""
    try:
        game, logs = pickle.load(sys.stdin.buffer)
    except (ImportError, AttributeError):
        sys.exit(_CANNOT_IMPORT)
    print("\n" + json.dumps([_trace(from_lines(lines, game=game)) for lines in logs]))
