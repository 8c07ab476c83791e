"""Random cases for any game. They imitate real clients, and expect this library's answers."""

from collections import defaultdict
from collections.abc import Generator, Iterator
from contextlib import suppress
from copy import copy
from random import Random
from typing import Any

import attrs

from ..bots import random_action, random_match
from ..core import FormatError, Game, HasCandidates, HasTwins, Match, SetupError, to_data
from ..core._codec.typed import MAX_INTEGER
from ..log._log_file import header_of
from ._answers import LibraryAnswers, seats_of
from ._cases import Case, ExpectedError, Seat, Step, Twin, kind_of
from ._mutate import mutate
from ._runner import play_request

_ACTIONS, _LONG_ACTIONS = 200, 1000
_ENOUGH_ACTIONS, _MAX_MATCHES = 100, 4
_SETUPS = 30
_SEEDS = (0, -1, 7, 2**31, 2**32 + 5, -(2**40), 10**15, MAX_INTEGER, -MAX_INTEGER, "", "007", "1e3", " a\nb ")
_SEED_LETTERS = 'aZ0 \u00e9e\u0301\u00ff\u0130\uc528\u1100\u1161\uff21\U0001f331\U00010400"\\%'
_START_TIMES = (0, 0, 1, 2**31 - 20_000, 1_800_000_000_000, 2**52 - 70_000)


class RandomCases(LibraryAnswers):
    """Makes the cases of one random game. With a `kind`, they hold only steps of that kind or of `play`."""

    def __init__(self, game: Game, name: str, rules_version: int, kind: str | None, strict: bool) -> None:
        super().__init__(game, strict)
        self._game, self._name, self._version, self._rng = game, name, rules_version, Random(name)
        self._kinds = {"play", kind} if kind else None

    def cases(self, is_long: bool) -> Iterator[Case]:
        """Yield cases for mutated set-ups, then a match on a valid set-up, then a twin of one position.

        If the match is short, this is repeated with a new set-up.
        """
        played = 0
        for _ in range(_MAX_MATCHES):
            header = yield from self._setups(self._header())
            yield self._case(header, list(self._play(header, is_long)))
            match = self._library.match
            if isinstance(self._game, HasTwins):
                yield self._with_twin(self._game, header, match)
            if (played := played + len(match.actions)) >= _ENOUGH_ACTIONS:
                return

    def _setups(self, header: dict[str, Any]) -> Generator[Case, None, dict[str, Any]]:
        """Yield cases with a mutated header. Return a valid header that keeps some of the valid mutations."""
        rng, base = self._rng, header
        for _ in range(_SETUPS):
            changed = self._mutated_header(base)
            case = self.answered(self._case(changed, [Step(seat="host"), Step(seat=0)]), every_step=True)
            if self._allows(case.error):
                yield case
            if case.error is None and rng.random() < 0.3:
                header = changed
            # Mutating a header that is already refused tests the order of the checks.
            base = changed if case.kind == "setup" and rng.random() < 0.5 else header
        return header

    def _case(self, header: dict[str, Any], steps: list[Step]) -> Case:
        about = "This library and a port differed in a random game."
        return Case(id=self._name, about=about, rules=(), header=header, steps=tuple(steps))

    def _allows(self, error: ExpectedError | None, by: Seat = "host") -> bool:
        return self._kinds is None or {kind_of(error), kind_of(None, by)} <= self._kinds

    def _header(self) -> dict[str, Any]:
        rng = self._rng
        match = random_match(self._game, rng)
        header = self._header_of(match)
        if rng.random() < 0.5 and isinstance(self._game, HasTwins):
            # A stacked deal needs the game's cards and the labels of its shuffles, which only the game knows.
            # A twin's deal has both, even for later shuffles, so we copy it.
            while len(match.actions) < 40 and (action := random_action(match, rng)) is not None:
                match = match.play(action)
            header = self._header_of(self._game.twin(match, None, rng))
            tops = header.get("deal", {}).items()
            header["deal"] = {label: top[: rng.choice((0, 1, 3, len(top)))] for label, top in tops}
        elif rng.random() < 0.4:
            header["deal"] = rng.choice(({}, None))
        letters = "".join(rng.choices(_SEED_LETTERS, k=rng.choice((1, 5, 70))))
        header["seed"] = rng.choice(
            (header["seed"], letters, letters, rng.choice(_SEEDS), rng.choice(_SEEDS))
        )
        return header

    def _header_of(self, match: Match) -> dict[str, Any]:
        header = {key: value for key, value in header_of(match).items() if key != "events"}
        return {**header, "rules_version": self._version}

    def _mutated_header(self, header: dict[str, Any]) -> dict[str, Any]:
        def is_well_formed(parts: dict[str, Any]) -> bool:
            return kind_of(self._refusal({"op": "start", "header": {**header, **parts}})) != "form"

        parts = {key: header.get(key) for key in ("players", "seed", "rules", "deal")}
        changed = mutate(parts, self._rng, is_well_formed)
        # A port need not check a header's other fields, so they are left unchanged.
        return {**header, **{key: changed.get(key) for key in parts}}

    def _play(self, header: dict[str, Any], is_long: bool) -> Iterator[Step]:
        rng, library = self._rng, self._library
        library({"op": "start", "header": header})
        seats = seats_of(library.match)
        yield from (self.answer(Step(seat=seat), with_queries=True) for seat in seats)
        # Each match prefers some types of action, so that rare types are frequent in some matches.
        preference: defaultdict[str, float] = defaultdict(rng.random)
        clock, tries_after_end = rng.choice(_START_TIMES), 6
        for _ in range(_LONG_ACTIONS if is_long else _ACTIONS):
            match, action = library.match, None
            with suppress(SetupError):  # CORE-4.4: a stacked reshuffle may lack its card.
                choices = filter(None, (random_action(match, rng) for _ in range(rng.choice((1, 1, 3)))))
                action = max(choices, key=lambda each: preference[each.type], default=None)
            if action is None:  # A few more actions are sent after the game has ended.
                tries_after_end -= 1
            if not tries_after_end:
                break
            for step in self._attempts(match, action, clock, 0.1 if is_long else 0.4):
                if not self._allows(self._error_of(step), step.by):
                    continue
                step = self.answer(
                    attrs.evolve(step, seat=rng.choice(seats)), not is_long or rng.random() < 0.3
                )
                yield step
                if step.error is None:
                    times = (getattr(event, "at", None) for event in library.match.moves[-1].events)
                    clock = max([clock, *(time for time in times if isinstance(time, int))])
                    break

    def _error_of(self, step: Step) -> ExpectedError | None:
        """The error that a step would get, without playing it. It is needed only to filter steps by kind."""
        if self._kinds is None:
            return None
        library, self._library = self._library, copy(self._library)
        error = self._refusal(play_request(step))
        self._library = library
        return error

    def _attempts(self, match: Match, action: Any, clock: int, probability: float) -> Iterator[Step]:
        """Steps to try until one is accepted: mistakes first, and the legal action last."""
        rng, game = self._rng, self._game
        others = [action] if action is not None else []
        if (action is None or rng.random() < probability) and isinstance(game, HasCandidates):
            candidates = list(game.candidate_actions(match.state, rng))
            sample = rng.sample(candidates, min(len(candidates), 4))
            others += sample
            for each in sample:
                with suppress(SetupError):
                    if match.check(each) is not None:
                        yield self._step_for(match, to_data(each), clock)
        if others and rng.random() < probability:
            chosen = rng.choice(others)
            all_fields = dict.fromkeys(attrs.fields_dict(type(chosen))) | to_data(chosen)
            changed = mutate(all_fields, rng, self._is_action)
            yield self._step_for(match, changed, clock)
        # Repeat a recent action, as a late message, a double tap or a player who copies another would.
        if match.actions and rng.random() < probability / 2:
            earlier = to_data(rng.choice(match.actions[-6:]))
            if "seat" in earlier and rng.random() < 0.7:
                earlier["seat"] = getattr(action, "seat", 0)
            yield self._step_for(match, earlier, clock)
        if action is not None:
            yield self._step_for(match, to_data(action), clock)
            yield Step(action=to_data(action))

    def _is_action(self, data: Any) -> bool:
        with suppress(FormatError):
            self._game.parse_action(data)
            return True
        return False

    def _step_for(self, match: Match, action: dict[str, Any], clock: int) -> Step:
        """A step with a random sender, usually a valid one, and sometimes with times (CORE-3.1, CORE-5.2)."""
        rng, seat, end = self._rng, action.get("seat"), match.deadline
        own: Seat = seat if type(seat) is int and abs(seat) <= MAX_INTEGER else "host"
        by = rng.choice(seats_of(match)) if rng.random() < 0.15 else rng.choice((own, "host"))
        times = [0, clock, clock + 1, clock + rng.randrange(3000), *(() if end is None else (end - 1, end))]
        if rng.random() < 0.3 and "at" not in action and self._is_action({**action, "at": 0}):
            action = {**action, "at": rng.choice(times)}
        return Step(action=action, by=by, at=rng.choice(times) if rng.random() < 0.4 else None)

    def _with_twin(self, game: HasTwins, header: dict[str, Any], whole: Match) -> Case:
        """A case with a twin. Any extra fields that a port adds must be the same in both matches."""
        rng = self._rng
        match = whole.after(rng.randint(0, min(len(whole.actions), _ACTIONS)))
        seat = rng.choice([*range(len(match.players)), None])
        steps = [Step(action=to_data(action)) for action in match.actions]
        if seat is not None and isinstance(game, HasCandidates):
            refused = {}
            for each in game.candidate_actions(match.state, rng):
                with suppress(SetupError):
                    if getattr(each, "seat", None) == seat and (refusal := match.check(each)):
                        refused[refusal.code] = Step(action=to_data(each))
            steps += refused.values()
        steps.append(Step(seat="spectator" if seat is None else seat))
        other = game.twin(match, seat, rng)
        twin = Twin(header=self._header_of(other), actions=tuple(map(to_data, other.actions)))
        case = self.answered(self._case(header, steps), every_step=False)
        return attrs.evolve(case, id=f"{self._name}-twin", rules=("CORE-6.3",), twin=twin)
