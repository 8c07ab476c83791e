"""The interface that every game implements, and every tool is written against."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce
from typing import Any, ClassVar, Generic, Literal, cast, get_args, get_origin

import attrs

from .._arguments import names_wrong_arguments
from .._codec.pydantic_hook import add_pydantic_hooks
from .._codec.schema import INPUTS, KINDS, joint_schema, json_schema
from .._codec.typed import parse_data, parse_field
from .._errors import FormatError, SetupError, check_language, quote
from .capabilities import Rejudges
from .rejudging import misplaced_event, rejudge
from .values import ActionT, BaseSetup, EventT, Guide, Host, RulesT, StateT, ViewT


class Game(ABC, Generic[StateT, ActionT, EventT, ViewT, RulesT]):
    """A game's rules, as pure functions over frozen values.

    >>> game = get_game("motley-west")
    >>> state = game.from_events(game.setup(3, seed="demo"))
    >>> state = game.reduce(state, game.legal_actions(state, 0)[0])
    >>> game.view(state, None).pile_sizes
    (1, 0, 0)
    """

    name: ClassVar[str]
    """The name in logs and under the entry point `boardrules.games`."""
    title: ClassVar[str]
    min_players: ClassVar[int]
    max_players: ClassVar[int]
    rules_version: ClassVar[int] = 1

    # The types from which the JSON form is read. By default they are the arguments of `Game[...]`.
    setup_type: ClassVar[type[BaseSetup]]
    action_type: ClassVar[Any]
    event_type: ClassVar[Any]
    view_type: ClassVar[Any]
    rules_type: ClassVar[Any]

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        for base in vars(cls).get("__orig_bases__", ()):
            if getattr(get_origin(base), "__parameters__", None) == _PARAMETERS and not base.__parameters__:
                types = {f"{kind}_type": shape for kind, shape in zip(KINDS, get_args(base)[1:], strict=True)}
                events = get_args(types["event_type"])
                types["setup_type"] = next(
                    (each for each in events if getattr(each, "type", "") == "setup"), Any
                )
                for name, shape in types.items():
                    if shape is not Any and not hasattr(cls, name):
                        setattr(cls, name, shape)
        if hasattr(cls, "name"):
            add_pydantic_hooks(cls.name, cls._shapes())

    @classmethod
    def _shapes(cls) -> dict[str, Any]:
        return {kind: getattr(cls, f"{kind}_type", Any) for kind in KINDS}

    @abstractmethod
    def first_state(self, setup: Any, /) -> StateT:
        """The state after the set-up event alone, or a `SetupError` for its options or its deal."""

    def first_events(self, state: StateT, /) -> tuple[EventT, ...]:
        """What happens before anyone acts, such as the deal."""
        return ()

    @abstractmethod
    def decide(self, state: StateT, action: ActionT) -> tuple[EventT, ...]:
        """The events that an action causes, or an `IllegalAction`."""

    @abstractmethod
    def evolve(self, state: StateT, event: EventT) -> StateT:
        """The state after an event. It never refuses and never shuffles."""

    @abstractmethod
    def view(self, state: StateT, seat: int | None) -> ViewT:
        """What a seat, or a spectator, may know of a state."""

    @abstractmethod
    def redact(self, event: EventT, seat: int | None) -> EventT | None:
        """What a seat, or a spectator, learns of an event; `None` if nothing."""

    @abstractmethod
    def legal_actions(self, state: StateT, seat: int | Host) -> Sequence[ActionT]:
        """The actions that a seat may send now. For `HOST`, those that have no seat."""

    @abstractmethod
    def active_seats(self, state: StateT) -> tuple[int, ...]:
        """The seats that may send something now, ascending."""

    @abstractmethod
    def scores(self, state: StateT) -> tuple[int, ...]:
        """Each seat's score."""

    @abstractmethod
    def winners(self, state: StateT) -> tuple[int, ...]:
        """The winning seats, ascending; empty until the end."""

    def is_over(self, state: StateT) -> bool:
        """Whether the game has ended. A game that can end without a winner overrides this."""
        return bool(self.winners(state))

    def action_types(self, state: StateT, seat: int | Host) -> tuple[str, ...]:
        """The `type` names that a seat may send now."""
        actions: Sequence[Any] = self.legal_actions(state, seat)
        return tuple({action.type: None for action in actions})

    def can_follow(self, state: StateT, event: EventT) -> bool:
        """Whether a stored event could come next. `from_events` calls this for a game without `Rejudges`."""
        return True

    def deadline(self, state: StateT) -> int | None:
        """When the host must next send `timeout`, if it must."""
        return None

    def guide(self, rules: RulesT | Mapping[str, Any] | None = None, *, language: str = "en") -> Guide:
        """How to play with these options, for a newcomer. By default, the guide has only a title.

        >>> from boardrules import get_game
        >>> get_game("paper-safari").guide(language="ko").title
        '페이퍼 사파리'
        """
        check_language(language)
        return Guide(self.title)

    def reduce(self, state: StateT, action: ActionT) -> StateT:
        """The state after an action: `decide`, then `evolve`."""
        for event in self.decide(state, action):
            state = self.evolve(state, event)
        return state

    def setup(
        self,
        players: int,
        *,
        seed: str | int,
        rules: RulesT | Mapping[str, Any] | None = None,
        deal: Mapping[str, Sequence[Any]] | None = None,
        rules_version: int | None = None,
    ) -> tuple[EventT, ...]:
        """The first events of a game for this many players. By default, the newest rules are used."""
        if rules_version is not None:
            self.check_version(self.name, parse_field("rules_version", rules_version, int))
        fields = {
            "type": "setup",
            "game": self.name,
            "rules_version": rules_version or self.rules_version,
            "players": players,
            "rules": {} if rules is None else rules,
            "seed": _seed_text(seed),
            "deal": None if deal == {} else deal,
        }
        first = parse_data(fields, self.setup_type)
        return (first, *self.first_events(self._begin(first)))

    @names_wrong_arguments
    def from_events(self, events: Iterable[EventT]) -> StateT:
        """The state that a history leads to. It may stop within a move.

        If the game has the capability `Rejudges`, as the built-in ones do, every move is judged again. A
        history that no shuffle could give raises the `FormatError` `bad_history`. Its detail `event` is the
        number of the first event that cannot follow.
        """
        history: list[Any] = list(events)
        first = setup_of(self, history)
        state = self._begin(first)
        if isinstance(self, Rejudges):
            if len(history) == 2 and not first.deal and (due := self.first_events(state)) == (history[1],):
                return self.evolve(state, due[0])  # Fast path for a history that holds only the set-up.
            # A deal could make a later shuffle fail, so the history is judged without it.
            start = self.first_state(attrs.evolve(first, deal=None)) if first.deal else state
            for _, told, end in rejudge(self, start, history, by_seed=False):
                state = reduce(self.evolve, told, state) if first.deal else end
            return state
        classes = get_args(self.event_type)
        for number, event in enumerate(history[1:], 2):
            if type(event) not in classes or type(event) is type(first) or not self.can_follow(state, event):
                raise misplaced_event(number)
            try:
                state = self.evolve(state, event)
            except (AssertionError, AttributeError, LookupError, TypeError, ValueError) as error:
                # `evolve` trusts its events, so a lost, repeated or redacted event raises one of these.
                raise misplaced_event(number) from error
        return state

    def parse_action(self, data: object) -> ActionT:
        """The typed action for a JSON form."""
        action: ActionT = parse_data(data, self.action_type)
        return action

    def parse_event(self, data: object) -> EventT:
        """The typed event, whole or redacted, for a JSON form. Unknown fields are ignored."""
        if isinstance(data, Mapping) and data.get("type") == "setup":
            # Check these first, because another game or a newer version may have different fields.
            version = parse_field("rules_version", data.get("rules_version"), int)
            self.check_version(parse_field("game", data.get("game"), str), version)
            parse_field("rules", data.get("rules"), self.rules_type)
        return cast(EventT, parse_data(data, self.event_type, ignore_unknown=True))

    def parse_view(self, data: object) -> ViewT:
        """The typed view for a JSON form. Unknown fields are ignored."""
        return cast(ViewT, parse_data(data, self.view_type, ignore_unknown=True))

    def schema(self, kind: str | None = None) -> dict[str, Any]:
        """The JSON Schema of an `action`, an `event`, a `view` or the `rules`.

        With no kind, the result is one document for code generators. It defines `Action`, `Event`, `View`,
        `Rules` and each type in them once. In it, a type that people write, such as a card, allows no unknown
        field.

        >>> from boardrules import get_game
        >>> get_game("pix").schema("rules")["$defs"]["Rules"]["properties"]["timer_ms"]["default"]
        30000
        """
        if kind is None:
            return joint_schema(self._shapes(), self.title)
        kind = parse_field("kind", kind, Literal["action", "event", "view", "rules"])
        return json_schema(self._shapes()[kind], f"{self.title}: {kind}", closed=kind in INPUTS)

    @names_wrong_arguments
    def check_version(self, name: str, rules_version: int) -> None:
        """Refuse stored data that is another game's, or that needs newer rules than these."""
        if name != self.name:
            message = f"This is a game of {quote(name)}, not of {quote(self.name)}."
            raise FormatError("wrong_game", message, {"game": name, "expected": self.name})
        check_version("rules_version", rules_version, self.rules_version)

    def _begin(self, setup: BaseSetup) -> StateT:
        if not self.min_players <= setup.players <= self.max_players:
            span = f"{self.min_players} to {self.max_players}"
            details = {"players": setup.players, "min": self.min_players, "max": self.max_players}
            raise SetupError(
                "player_count", f"{self.title} is for {span} players, not {setup.players}.", details
            )
        return self.first_state(setup)

    def __repr__(self) -> str:
        return f"<Game {self.name}>"

    def __reduce__(self) -> str | tuple[Any, ...]:
        # A module's `GAME` is pickled by name, so that unpickling gives the same object.
        if getattr(sys.modules.get(self.__module__), "GAME", None) is self:
            return "GAME"
        if (attributes := attributes_of(self)).keys() != vars(self).keys():
            return rebuild_game, (type(self), attributes)
        return object.__new__, (type(self),), attributes  # In this form, they may refer back to the game.


_PARAMETERS = vars(Game)["__parameters__"]


def attributes_of(game: object) -> dict[str, Any]:
    """All of a game's own attributes. A variant may keep its settings in slots, where `vars` misses them."""
    state: Any = object.__getstate__(game)
    in_dict, in_slots = state if isinstance(state, tuple) else (state, {})
    return {**(in_dict or {}), **in_slots}


def rebuild_game(cls: type, attributes: Mapping[str, Any]) -> Any:
    """A game with these attributes. It does not call `__init__`, and it works for a frozen class too."""
    game: Any = object.__new__(cls)
    for name, value in attributes.items():
        object.__setattr__(game, name, value)
    return game


def setup_of(game: Game, history: Sequence[object]) -> BaseSetup:
    """The whole set-up event with which a history must start."""
    first = history[0] if history else None
    if not isinstance(first, game.setup_type) or first.seed is None:
        message = f"A history starts with the set-up of {game.title}, not redacted. This one does not."
        raise FormatError("bad_history", message, {"event": 1})
    game.check_version(first.game, first.rules_version)
    return first


def check_version(field: str, version: int, newest: int) -> None:
    """Refuse a version number that this release does not know."""
    details = {"field": field, "version": version, "newest": newest}
    if version > newest:
        message = f"{field} {version} is newer than this release knows ({newest}). Upgrade boardrules."
        raise FormatError("newer_version", message, details)
    if version < 1:
        raise FormatError("bad_version", f"There is no {field} {version}: they start at 1.", details)


def _seed_text(seed: object) -> str:
    if isinstance(seed, str):
        return seed
    if isinstance(seed, int) and not isinstance(seed, bool):
        from decimal import Decimal  # str() refuses an integer of more than 4,300 digits.

        return str(Decimal(seed))
    try:
        return str(parse_data(seed, int))
    except FormatError:
        message = f"seed: Expected text or a whole number, not {quote(seed)}."
        raise FormatError("wrong_type", message, {"path": ["seed"]}) from None
