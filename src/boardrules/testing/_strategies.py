"""Hypothesis strategies. Hypothesis itself is imported only when a strategy is created."""

from __future__ import annotations

import json
from random import Random
from typing import TYPE_CHECKING, Any

import attrs

from ..bots import offered, random_action, random_match
from ..core import HOST, BoardRulesError, Game, HasCandidates, Host, Match, as_game, dump_json, to_data
from ..core._arguments import names_wrong_arguments
from ..core._errors import require_extra
from ..log._log_file import header_of

if TYPE_CHECKING:
    from hypothesis.strategies import DrawFn, SearchStrategy

_MAX_DRAWS = 500  # Later moves share one seed, because a long match would overflow Hypothesis's buffer.


def _randoms() -> SearchStrategy[Random]:
    require_extra("hypothesis", "testing")
    from hypothesis import strategies

    return strategies.integers(0, 2**64).map(Random)


def setups(game: Game | str) -> SearchStrategy[dict[str, Any]]:
    """`players`, `seed` and `rules`, as keywords for `Match.start` or `game.setup`."""
    randoms, game = _randoms(), as_game(game)
    from hypothesis import strategies

    @strategies.composite
    def keywords(draw: DrawFn) -> dict[str, Any]:
        setup = random_match(game, draw(randoms)).events[0]
        found = {"players": setup.players, "seed": setup.seed, "rules": setup.rules}
        # A draw of 0 resets an option to its default. That is rare in a random example, but shrinking moves
        # draws towards 0, and so gives a simpler set-up.
        for option in attrs.fields(game.rules_type):
            if not draw(strategies.integers(0, 255)) and option.default is not attrs.NOTHING:
                found = _if_playable(game, found, rules=_with_default(found["rules"], option.name))
        spare = draw(strategies.integers(0, 255))
        return _if_playable(game, found, players=min(setup.players, game.min_players + spare))

    return keywords()


def _with_default(rules: Any, name: str) -> Any:
    """A copy of the options, with the named one reset to its default."""
    others = {
        field.alias: getattr(rules, field.name) for field in attrs.fields(type(rules)) if field.name != name
    }
    return type(rules)(**others)


def _if_playable(game: Game, keywords: dict[str, Any], **changes: Any) -> dict[str, Any]:
    """The keywords with the changes, or without them if the game refuses that set-up."""
    changed = keywords | changes
    try:
        return changed if changed != keywords and game.setup(**changed) else keywords
    except BoardRulesError:
        return keywords


def actions(match: Match, *, legal: bool | None = True) -> SearchStrategy[Any]:
    """Actions for a match: accepted ones, refused ones if `legal` is false, or either if it is `None`."""
    randoms = _randoms()
    from hypothesis import strategies

    def choices(rng: Random) -> SearchStrategy[Any]:
        actors: list[int | Host] = [*match.active_seats, HOST]
        found = [action for actor in actors for action in offered(match, actor, rng)]
        if isinstance(match.game, HasCandidates):
            found += match.game.candidate_actions(match.state, rng)
        found = [action for action in found if legal in (None, match.check(action) is None)]
        return strategies.sampled_from(found) if found else strategies.nothing()

    return randoms.flatmap(choices)


@names_wrong_arguments
def requests(match: Match) -> SearchStrategy[tuple[int | Host | None, str]]:
    """What clients really send to a host: a sender (a seat, `None` or `HOST`), and a message's text.

    The messages include legal, illegal and late moves, moves sent for another seat, JSON that is not an
    action, and text that is not JSON. Every message can be encoded as UTF-8.

    >>> from hypothesis import given
    >>> from boardrules import FormatError
    >>> from boardrules.core import parse_json
    >>> match = Match.start("paper-safari", 2)
    >>> @given(requests(match))
    ... def test_no_crash(request):
    ...     by, text = request
    ...     try:
    ...         match.check(parse_json(text), by=by)
    ...     except FormatError:
    ...         pass
    >>> test_no_crash()
    """
    moves = actions(match) | actions(match, legal=None)
    from hypothesis import strategies

    if match.actions:
        moves |= strategies.sampled_from(match.actions[-5:])  # A double tap, or a message that comes late.
    senders: list[int | Host | None] = [*range(len(match.players)), None, HOST]

    def request(action: Any, rng: Random) -> tuple[int | Host | None, str]:
        data = to_data(action)
        own = data.get("seat", HOST)
        sender = own if own in senders and rng.random() < 0.7 else rng.choice(senders)
        return sender, json.dumps(data) if rng.random() < 0.5 else _corrupted(data, rng)

    # A finished game may have no actions, but clients still send messages.
    return strategies.builds(request, moves | strategies.just({"type": "hello", "seat": 0}), _randoms())


# Bad values for a field. They are written as text, because some of them are not valid JSON.
_JUNK = (
    *("null", "true", "-1", "99", "1.5", "1e999", "NaN", "9007199254740992", "9" * 5000, "[]", "[0]", "{}"),
    *('""', '"0"', '"<b>[red]\\u001b"', '"\\u0000"', '"\\ud800"', f'"{"x" * 5000}"', "[" * 2000 + "]" * 2000),
)


def _corrupted(data: dict[str, Any], rng: Random) -> str:
    """An action's JSON with one thing wrong."""
    fields = {key: f"{json.dumps(key)}: {json.dumps(value)}" for key, value in data.items()}
    text, key, junk = json.dumps(data), rng.choice(list(data)), rng.choice(_JUNK)
    rest = [field for name, field in fields.items() if name != key]
    objects = [
        rest,
        [*rest, f'"{key}": {junk}'],
        # A bad value is listed twice, because it gets further through a host's checks than the others.
        [*rest, f'"{key}": {rng.choice(_JUNK)}'],
        [*rest, fields[key].upper()],
        [*fields.values(), f'"{key}": {junk}'],
        [*fields.values(), f'"extra": {junk}'],
    ]
    others = [junk, f"[{text}]", json.dumps(text), text[: rng.randrange(len(text))], text * 2, repr(data)]
    return "{" + ", ".join(rng.choice(objects)) + "}" if rng.random() < 0.7 else rng.choice(others)


@names_wrong_arguments
def matches(
    game: Game | str,
    *,
    setup: SearchStrategy[dict[str, Any]] | None = None,
    min_actions: int = 0,
    max_actions: int = 300,
) -> SearchStrategy[Match]:
    """Matches of random play. A match has at least `min_actions` actions, unless it ends sooner.

    A match that fails a test shrinks towards fewer moves and a simpler set-up, and is printed as a log.
    """
    require_extra("hypothesis", "testing")
    from hypothesis import note, strategies

    starts = setups(game) if setup is None else setup
    lengths = strategies.integers(min_actions, max(min_actions, max_actions))
    seeds = strategies.sampled_from(range(4096))  # This is uniform, whereas `integers` would favour 0.

    @strategies.composite
    def played(draw: DrawFn) -> Match:
        length, match = draw(lengths), Match.start(game, **draw(starts))
        for number in range(length):
            # Each move has its own seed, and the seed 0 ends the match. This lets shrinking remove any moves
            # and keep the others.
            if number < _MAX_DRAWS:
                if not (seed := draw(seeds)) and number >= min_actions:
                    break
                rng = Random(seed)
            if (action := random_action(match, rng)) is None:
                break
            match = match.play(action)
        header = {key: value for key, value in header_of(match).items() if key != "events"}
        note("\n".join(dump_json(line) for line in [header, *to_data(list(match.actions))]))
        return match

    return played()
