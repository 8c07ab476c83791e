"""The laws of secrecy."""

from random import Random
from typing import Any

from ..core import HOST, Draws, Encodes, HasCandidates, HasTwins, Match, Narrates, SamplesHistories, to_data
from ._law import NotChecked, demand, demand_equal, viewers


def no_leaks(match: Match, rng: Random) -> None:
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
    mine, theirs = _all_roads(match, seat, tries), _all_roads(twin, seat, tries)
    for road in mine:
        demand_equal(mine[road], theirs[road], f"Seat {seat} can tell a match from its twin by {road}")


def _all_roads(match: Match, seat: int | None, tries: list[Any]) -> dict[str, Any]:
    """Everything that could reach a seat."""
    game, view, events = match.game, match.view(seat), match.events_for(seat)
    roads = {
        "its view": view,
        "its events": events,
        "its legal actions": (tuple(match.legal_actions(seat)), match.action_types(seat)),
        "the public standing": (match.active_seats, match.scores, match.winners, match.deadline),
        "a refusal": {repr(action): to_data(match.check(action, by=seat)) for action in tries},
    }
    if isinstance(game, Draws):
        roads["a picture"] = (game.draw_text(view, match.players), game.draw_svg(view, match.players))
    if isinstance(game, Narrates):
        roads["the narration"] = [game.narrate(event, view, match.players) for event in events[-1:]]
    if isinstance(game, Encodes) and seat is not None:
        encoder = game.encoder(len(match.players), match.rules)
        roads["its observation"] = (encoder.observe(view, events), tuple(encoder.actions(seat)))
    return roads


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
