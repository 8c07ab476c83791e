"""Playing random games, and checking the laws in them."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import product
from random import Random
from typing import ClassVar, Literal

from attrs import frozen

from ..bots import random_action, random_match
from ..core import (
    BoardRulesError,
    FormatError,
    Game,
    KeepsRecords,
    Match,
    Move,
    Rejudges,
    as_game,
    parse_field,
    quote,
    suggest,
)
from ..core._arguments import names_wrong_arguments
from ..core._codec.typed import as_int
from . import _history_laws, _laws, _secrecy_laws
from ._demands import Law, NotChecked, Violation
from ._hash_seed_law import any_hash_seed

# These laws are cheap at any point of a match, so they are checked at many positions.
_FREQUENT: dict[str, Law] = {
    "somebody_can_act": _laws.somebody_can_act,
    "listed_are_accepted": _laws.listed_are_accepted,
    "accepted_are_listed": _laws.accepted_are_listed,
    "refusals_change_nothing": _laws.refusals_change_nothing,
    "pure": _laws.pure,
    "json_round_trip": _laws.json_round_trip,
    "encoding_fits": _laws.encoding_fits,
}
# These laws replay the whole match, so they are checked at only a few positions.
_RARE: dict[str, Law] = {
    "events_rebuild": _laws.events_rebuild,
    "log_round_trip": _laws.log_round_trip,
    "pickle_round_trip": _laws.pickle_round_trip,
    "no_leaks": _secrecy_laws.no_leaks,
    "samples_agree": _secrecy_laws.samples_agree,
    "damage_is_refused": _history_laws.damage_is_refused,
    "records_are_good": _history_laws.records_are_good,
}
# These laws are in a report only if the game has the capability that is named here.
_OPTIONAL: dict[str, type] = {"damage_is_refused": Rejudges, "records_are_good": KeepsRecords}
LAWS = (*_FREQUENT, *(law for law in _RARE if law not in _OPTIONAL), "any_hash_seed")
"""The names of the laws in every report. By default, `check_laws` adds the game's optional laws."""


@frozen
class Verdict:
    """The result for one law. If it is broken, `match` is the position at which it broke."""

    status: Literal["held", "broken", "not checked"]
    reason: str = ""
    match: Match | None = None


@frozen
class Report:
    """A verdict for each law, by name."""

    verdicts: Mapping[str, Verdict]

    @property
    def broken(self) -> tuple[str, ...]:
        """The laws that do not hold."""
        return tuple(name for name, verdict in self.verdicts.items() if verdict.status == "broken")

    @property
    def not_checked(self) -> tuple[str, ...]:
        """The laws for which the game does not supply what is needed."""
        return tuple(name for name, verdict in self.verdicts.items() if verdict.status == "not checked")

    def __str__(self) -> str:
        return "\n".join(
            f"{name}: {verdict.status}{f' ({verdict.reason})' if verdict.reason else ''}"
            for name, verdict in self.verdicts.items()
        )


class LawBroken(BoardRulesError, AssertionError):
    """A law does not hold. `report` has every verdict, and `match` is where the first law broke."""

    type: ClassVar[str] = "law_broken"
    report: Report


@names_wrong_arguments
def check_laws(
    game: Game | str,
    *,
    games: int = 20,
    seed: str | int = 0,
    max_actions: int = 200,
    laws: Iterable[str] = LAWS,
) -> Report:
    """Check a game against the laws in seeded random play. If any is broken, raise `LawBroken`.

    >>> print(check_laws("labyrinth", games=1, laws=["no_leaks"]))
    no_leaks: held
    """
    __tracebackhide__ = True
    game, rng = as_game(game), Random(str(as_int(seed)))
    games, max_actions = parse_field("games", games, int), parse_field("max_actions", max_actions, int)
    laws = (*LAWS, *_OPTIONAL) if laws is LAWS else laws
    results = _Verdicts(law for law in laws if isinstance(game, _OPTIONAL.get(law, Game)))
    # Each law has its own generator, so that it makes the same checks whichever other laws are chosen.
    generators = {name: Random(f"{as_int(seed)}/{name}") for name in _FREQUENT | _RARE}
    played = []
    for _ in range(games):
        if results.are_all_broken():
            break
        positions = _play(random_match(game, rng), max_actions, rng, results)
        played.append(positions[-1])
        for group, chosen in (
            (_FREQUENT, _sample_positions(positions, 12, rng)),
            (_RARE, _sample_positions(positions, 4, rng)),
            ({"no_leaks": _RARE["no_leaks"]}, _after_new_secrets(positions, rng)),
        ):
            for match, (name, law) in product(chosen, group.items()):
                if name in results.verdicts:
                    results.run(name, match, partial(law, match, generators[name]))
    if "any_hash_seed" in results.verdicts and played:
        results.run("any_hash_seed", None, partial(any_hash_seed, game, played[:8]))
    report = Report(results.verdicts)
    if report.broken:
        error = LawBroken(
            "law_broken", f"{game.title} breaks a law.\n{report}", {"laws": list(report.broken)}
        )
        error.report, error.match = report, report.verdicts[report.broken[0]].match
        raise error from results.cause
    return report


def _play(match: Match, max_actions: int, rng: Random, results: "_Verdicts") -> list[Match]:
    positions = [match]
    try:
        while len(positions) <= max_actions and (action := random_action(match, rng)) is not None:
            positions.append(match := match.play(action))
    except Exception as error:
        results.fail("listed_are_accepted", match, error)
    return positions


def _sample_positions(positions: list[Match], count: int, rng: Random) -> list[Match]:
    """The first and last positions, and a random sample of the others.

    Each kind of move is equally likely, so that rare kinds are checked too.
    """
    kinds = _by_kind(enumerate(positions[-1].moves, 1))
    chosen = {rng.choice(rng.choice(kinds)) for _ in range(count)} if kinds else set()
    return [positions[index] for index in sorted({0, *chosen, len(positions) - 1})]


def _after_new_secrets(positions: list[Match], rng: Random) -> list[Match]:
    """For each kind of move that hides something from a spectator, the position after one such move.

    Such a secret, like a card in hand, may be shown at the next move. After that, no twin can vary it.
    """
    game = positions[0].game

    def hides_something(move: Move) -> bool:
        try:
            return any(game.redact(event, None) != event for event in move.events)
        except Exception:  # The law will then fail here, and report the error.
            return True

    moves = [(number, move) for number, move in enumerate(positions[-1].moves, 1) if hides_something(move)]
    return [positions[rng.choice(numbers)] for numbers in _by_kind(moves)]


def _by_kind(moves: Iterable[tuple[int, Move]]) -> list[list[int]]:
    """The numbers of the moves, in groups that have the same types of event."""
    kinds: dict[object, list[int]] = {}
    for number, move in moves:
        kinds.setdefault(tuple(type(event) for event in move.events), []).append(number)
    return list(kinds.values())


class _Verdicts:
    """Collects a verdict for each law, and keeps the first exception as `cause`."""

    def __init__(self, laws: Iterable[str]) -> None:
        self.verdicts = dict.fromkeys(laws, Verdict("not checked", "no game was played"))
        self.cause: Exception | None = None
        for name in self.verdicts:
            if name not in (known := (*LAWS, *_OPTIONAL)):
                raise FormatError(
                    "unknown_word", f"There is no law {quote(name)}. {suggest(name, known)}", {"word": name}
                )

    def are_all_broken(self) -> bool:
        return {verdict.status for verdict in self.verdicts.values()} == {"broken"}

    def run(self, name: str, match: Match | None, check: Callable[[], None]) -> None:
        so_far = self.verdicts[name].status
        if so_far == "broken":
            return
        try:
            check()
        except NotChecked as reason:
            if so_far == "not checked":
                self.verdicts[name] = Verdict("not checked", str(reason))
        except Exception as error:
            self.fail(name, match, error)
        else:
            self.verdicts[name] = Verdict("held")

    def fail(self, name: str, match: Match | None, error: Exception) -> None:
        what = str(error) if isinstance(error, Violation) else f"{type(error).__name__}: {error}"
        where = "" if match is None else f"after {len(match.actions)} actions: "
        self.verdicts[name], self.cause = Verdict("broken", where + what, match), self.cause or error
