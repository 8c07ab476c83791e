"""The laws about secrets: a viewer cannot tell a match from its twin, or from a sample."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, TypeAlias

from ..core import (
    HOST,
    Draws,
    Encodes,
    HasCandidates,
    HasTwins,
    IllegalAction,
    Match,
    Narrates,
    SamplesHistories,
    Translates,
    to_data,
)
from ..core._game.capabilities import HasLookAlikes
from ..core._language import languages
from ..log import tell
from ._demands import NotChecked, Violation, demand, demand_equal, difference, refusal_of, viewers

_Channels: TypeAlias = Iterator[tuple[str, Any]]
"""What a viewer can get. Each item comes with its name for an error message, such as "its view"."""


def no_leaks(match: Match, rng: Random) -> None:
    """No viewer can tell a match from its twin, which differs only in what is hidden from that viewer."""
    game = match.game
    if not isinstance(game, HasTwins):
        raise NotChecked("the game has no twin")
    seed = match.events[0].seed
    for value in (match.state, *match.after(0).events):
        demand(seed not in repr(value), f"The repr of a {type(value).__name__} shows the seed.")
    candidates = _candidates(match, rng)
    # Text and pictures are slow to make, and a game is given only a view and events to make them from. So at
    # each position they are compared for one viewer, in one language.
    reader = rng.choice(viewers(match))
    language = rng.choice(languages()) if isinstance(game, Translates) else None
    is_checked = False
    for seat in viewers(match):
        twin = _twin(game, match, seat, rng)
        if twin == match:
            continue
        is_checked = True
        tries = [*candidates, *_candidates(twin, rng)] if seat == reader else candidates
        tries = list(dict.fromkeys(action for action in tries if getattr(action, "seat", HOST) == seat))
        _demand_same_events(match, twin, seat)
        _demand_same(seat, *(_data_for(each, seat, tries) for each in (match, twin)))
        if seat == reader:
            _demand_same(seat, *(_text_for(each, seat, tries, language) for each in (match, twin)))
    if not is_checked:
        raise NotChecked("the twin is the match itself")


def _name_of(seat: int | None) -> str:
    return "A spectator" if seat is None else f"Seat {seat}"


def _candidates(match: Match, rng: Random) -> list[Any]:
    game = match.game
    return list(game.candidate_actions(match.state, rng)) if isinstance(game, HasCandidates) else []


def _twin(game: HasTwins, match: Match, seat: int | None, rng: Random) -> Match:
    """The game's twin. If the game has secrets that no twin can vary, they are checked or changed here."""
    try:
        twin = game.twin(match, seat, rng)
        # A variant that has its own twins may keep other secrets than the game that it derives from.
        author = next((cls for cls in type(game).__mro__ if "twin" in vars(cls)), object)
        if not (isinstance(game, HasLookAlikes) and "_look_alike" in vars(author)):
            return twin
        for name in game._null_fields(match, seat):
            value = to_data(getattr(match.view(seat), name))
            demand(value is None, f"{_name_of(seat)} has a secret in its view: at {name}, it has {value}.")
        return game._look_alike(twin, seat, rng)
    except IllegalAction as refusal:
        complaint = f"{_name_of(seat)} can tell a match from its twin, in which an action is refused"
        raise Violation(f"{complaint}: {refusal}") from refusal


def _demand_same_events(match: Match, twin: Match, seat: int | None) -> None:
    mine, theirs = match.events_for(seat), twin.events_for(seat)
    complaint = f"{_name_of(seat)} can tell a match from its twin by its events"
    for number, (one, other) in enumerate(zip(mine, theirs, strict=False), 1):
        # A client gets the JSON form, which also has the fields that `==` ignores.
        if one != other or to_data(one) != to_data(other):
            raise Violation(f"{complaint}: in event {number} ({one.type}), {difference(one, other)}")
    demand(len(mine) == len(theirs), f"{complaint}: one has {len(mine)}, but the other has {len(theirs)}.")


def _demand_same(seat: int | None, mine: _Channels, theirs: _Channels) -> None:
    for (channel, one), (_, other) in zip(mine, theirs, strict=True):
        demand_equal(one, other, f"{_name_of(seat)} can tell a match from its twin by {channel}")


def _data_for(match: Match, seat: int | None, tries: Sequence[Any]) -> _Channels:
    """The data that a viewer can get, apart from its events."""
    game, view = match.game, match.view(seat)
    yield "its view", view
    yield "its view", to_data(view)
    yield "its legal actions", {"listed": tuple(match.legal_actions(seat)), "types": match.action_types(seat)}
    public = ("active_seats", "scores", "winners", "is_over", "deadline")
    yield "the public standing", {name: getattr(match, name) for name in public}
    for action in tries:
        refusal = refusal_of(match, match.state, action)
        yield (
            f"a refusal of {action.type}",
            refusal and {name: getattr(refusal, name) for name in ("code", "rule", "details", "message")},
        )
    if isinstance(game, Encodes) and seat is not None:
        encoder = game.encoder(len(match.players), match.rules)
        yield "its observation", encoder.observe(view, match.events_for(seat))
        yield "its action ids", tuple(encoder.actions(seat))


def _text_for(match: Match, seat: int | None, tries: Sequence[Any], language: str | None) -> _Channels:
    """The text and the pictures that a viewer can get."""
    game, view, names = match.game, match.view(seat), match.players
    if isinstance(game, Draws):
        yield "a picture", (game.draw_text(view, names), game.draw_svg(view, names))
    if isinstance(game, Narrates):
        yield "the narration", [game.narrate(event, view, names) for event in match.events_for(seat)[-1:]]
    if language:
        (scene,) = tell(match, seat, since=len(match.moves), language=language)
        yield f"the story in {language}", scene
        text = scene.snapshot(names, language).text(game)
        yield f"a picture in {language}", (match.svg(seat, language=language), text)
        labelled = (*tries, *match.legal_actions(HOST))
        yield f"a label in {language}", [match.label(action, language=language) for action in labelled]
        refusals = [match.check(action, by=seat) for action in tries]
        yield f"a refusal in {language}", [each.message_in(language) for each in refusals if each]


def samples_agree(match: Match, rng: Random) -> None:
    """A sample is a new, legal history that a viewer cannot tell from the real one."""
    game, seat = match.game, rng.choice(viewers(match))
    if not isinstance(game, SamplesHistories):
        raise NotChecked("the game has no sample_history")
    history = game.sample_history(match.events_for(seat), seat, rng)
    seen = tuple(each for event in history if (each := game.redact(event, seat)) is not None)
    demand_equal(seen, match.events_for(seat), f"In a sample, seat {seat} would have seen other events")
    # The real history would pass every other check here, but a search on it would know all the secrets.
    demand(history[0].seed != match.events[0].seed, "A sample has the seed of the real match.")
    state = game.from_events(history)
    demand_equal(game.view(state, seat), match.view(seat), "A sample gives another view")
    if seat is not None:  # A sample keeps only what `redact` shows, and a seat may need more than that.
        listed = tuple(game.legal_actions(state, seat))
        demand_equal(listed, tuple(match.legal_actions(seat)), "A sample gives other legal actions")
