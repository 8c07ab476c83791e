"""A case, told as a story."""

from collections.abc import Iterable, Iterator

from ..core import Game, Match, dump_json
from ..log import tell
from ._cases import Case, Step, without_defaults
from ._ports import LibraryPort, brief
from ._runner import describe_request, name_of, play_request

_PUBLIC_FIELDS = ("over", "scores", "winners", "active")
_SEAT_FIELDS = ("view", "events", "legal", "types")


def shortest(found: Iterable[Case]) -> Case | None:
    """The case with the fewest steps. In a tie, the one with the shortest header."""
    return min(found, key=lambda case: (len(case.steps), len(dump_json(case.header))), default=None)


def story_of(case: Case, game: Game | None = None) -> Iterator[str]:
    """What happens in a case, secrets included, and what it expects at the end."""
    library = LibraryPort(game)
    yield f"The set-up is {brief(case.header)}"
    if error := library({"op": "start", "header": case.header}).get("error"):
        yield f"It is refused as {error['code']}: {error['message']}"
        return
    yield from _last_move_sentences(library.match)
    for step in case.steps:
        if step.action is None:
            continue
        if error := library(request := play_request(step)).get("error"):
            yield f"{describe_request(request)} is refused as {error['code']}: {error['message']}"
        else:
            sentences = list(_last_move_sentences(library.match))
            yield from sentences or [f"{describe_request(request)} is accepted."]
    yield from _expected(case.steps[-1])


def _last_move_sentences(match: Match) -> Iterator[str]:
    for scene in tell(match, reveal=True, since=len(match.moves)):
        yield from scene.sentences
        yield from (f"Unseen: {sentence}" for sentence in scene.hidden)


def _expected(step: Step) -> Iterator[str]:
    for name, value in without_defaults(step).items():
        if name in _PUBLIC_FIELDS:
            yield f"Expected {name}: {brief(value)}"
        elif name in _SEAT_FIELDS:
            yield f"Expected {name} for {name_of(step.seat)}: {brief(value)}"
