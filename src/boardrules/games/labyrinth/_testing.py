"""Set-ups, actions and twins for `check_laws`. They do not depend on `legal_actions`, `view` or `redact`.

A twin is a match with other covered cards, which no viewer can tell from the real match.
"""

from collections.abc import Iterator
from random import Random
from typing import get_args

import attrs

from ...core import HasCandidates, Match, SamplesSetups, play_again
from ...core._game.built_in import copy_of_game
from ...core._game.capabilities import HasLookAlikes
from ._rules import Referee, cards_needed
from ._state import State, card_of
from ._values import Action, Call, Called, Draw, Drew, Handicap, Rows, Rules, Setup, deck_of, standard_deck


class LawInputs(Referee, SamplesSetups[Rules], HasCandidates[State, Action], HasLookAlikes):
    def sample_setup(self, rng: Random) -> tuple[int, Rules]:
        sizes = list(range(self.min_players, self.max_players + 1))
        players = rng.choice(sorted(sizes + sizes[:2]))  # The two smallest tables are twice as likely.
        needed = cards_needed(players, self.cards_to_win)
        deck = [_small_maze(rng) for _ in range(needed + rng.randint(0, 2))]
        return players, Rules(
            deck=deck if rng.random() < 0.7 or needed > len(standard_deck()) else "standard",
            first=rng.randrange(players),
            handicaps=rng.choices(get_args(Handicap), k=players) if rng.random() < 0.6 else None,
        )

    def candidate_actions(self, state: State, rng: Random) -> Iterator[Action]:
        chests = _chests(state)
        for seat in range(-1, state.players + 1):
            yield Draw(seat)
            yield from (Call(seat, count) for count in range(-1, chests + 2))
            yield from (Call(seat, rng.randint(0, chests), state.hunt + step) for step in (-1, 0, 1))

    def listed_form(self, state: State, action: Action) -> Action | None:
        if type(action) is Draw:
            return action
        return Call(action.seat, action.count) if action.count <= _chests(state) else None  # LAB-4.8

    def twin(self, match: Match, seat: int | None, rng: Random) -> Match:
        """A match that differs from this one only in the cards that are still covered (LAB-2.1)."""
        rules: Rules = match.rules
        drawn = match.events[1].deck[: match.state.hunt]
        if rules.deck != "standard":  # CORE-6.4: a custom deck is secret, and so are its size and its order.
            size = max(cards_needed(len(match.players), self.cards_to_win), len(drawn)) + rng.randrange(3)
            places = rng.sample(range(size), len(drawn))
            mazes = {place: deck_of(rules)[old].rows for place, old in zip(places, drawn, strict=True)}
            deck = [mazes.get(place) or _small_maze(rng) for place in range(size)]
            rules, drawn = attrs.evolve(rules, deck=deck), places
        return play_again(self, match.players, rules, {"deck": drawn}, match.actions, rng)

    def _look_alike(self, twin: Match, seat: int | None, rng: Random) -> Match:
        """The same match, with a misprint on every back that the viewer has not seen (LAB-3.5).

        A back follows from its maze, so no real deal has the same mazes and other backs.
        """
        order = twin.events[1].deck
        seen = {order[hunt - 1] for hunt in _hunts_with_seen_back(twin, seat)}
        # The misprinted answers are far above every call, so that a wrong call stays wrong.
        low = 10 + max((action.count for action in twin.actions if type(action) is Call), default=0)
        a, b, c, d = sorted(rng.choices(range(low, low + 10), k=4))
        deck = tuple(
            card if place in seen else attrs.evolve(card, solution=(a, b, c, d))
            for place, card in enumerate(deck_of(twin.rules))
        )

        def first_state(setup: Setup) -> State:
            state = self.first_state(setup)
            return attrs.evolve(state, context=attrs.evolve(state.context, deck=deck))

        game = copy_of_game(self, first_state=first_state)
        return play_again(game, twin.players, twin.rules, {"deck": order}, twin.actions, rng)

    def _null_fields(self, match: Match, seat: int | None) -> tuple[str, ...]:
        """A view that solves the maze itself would be the same with a misprinted back."""
        return () if match.state.hunt in _hunts_with_seen_back(match, seat) else ("solution",)  # LAB-8.2


def _hunts_with_seen_back(match: Match, seat: int | None) -> set[int]:
    """A right call shows the back to everyone (LAB-4.3), and a wrong call to the caller alone (LAB-4.4)."""
    seen, hunt = set(), 0
    for event in match.events:
        if type(event) is Drew:
            hunt += 1
        elif type(event) is Called and (event.right or event.seat == seat):
            seen.add(hunt)
    return seen


def _small_maze(rng: Random) -> Rows:
    """A maze with few chests, so that right calls are common, and with many doors, so that keys matter.

    It mixes both spellings of the tiles, such as `T` and `t`.
    """
    height, width = rng.randint(1, 3), rng.randint(2, 4)
    tiles = [rng.choice("Ee"), *rng.choices("#. TTTtXxGgRrBb", k=height * width - 1)]
    rng.shuffle(tiles)
    return tuple("".join(tiles[start : start + width]) for start in range(0, len(tiles), width))


def _chests(state: State) -> int:
    return "".join(card_of(state.context, state.hunt).rows).count("T") if state.hunt else 0
