"""Base classes and helpers for the built-in games. A game in another package does not need them."""

from __future__ import annotations

import json
import pkgutil
from abc import abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, cast

from attrs import frozen

from .._codec.typed import parse_data
from .._errors import Refusals, check_language
from .capabilities import Draws, GameT
from .chance import Chance
from .game import Game, attributes_of, rebuild_game
from .registry import get_game
from .values import ActionT, EventT, Guide, RulesT, StateT, ViewT, default_names

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable


@frozen
class BaseContext(Generic[RulesT]):
    """The part of a state that seldom changes. It is kept apart, so that a move need not copy it."""

    rules: RulesT
    chance: Chance
    players: int


class BaseState(Generic[RulesT]):
    __slots__ = ()
    context: BaseContext[RulesT]

    @property
    def players(self) -> int:
        """How many play."""
        return self.context.players

    @property
    def rules(self) -> RulesT:
        """The options."""
        return self.context.rules


class BuiltInGame(Game[StateT, ActionT, EventT, ViewT, RulesT]):
    """A game whose specs ship in `specs/`. A subclass with another `name` is a variant, and has no specs."""

    refuse: ClassVar[Refusals]
    """Makes a refusal from its code, its rule and its details."""

    language = "en"
    """The language of its sentences, labels and pictures. Only `in_language` sets it, on a copy."""

    def in_language(self, language: str) -> Self:
        """The same game, whose sentences, labels and pictures are in one of `LANGUAGES`."""
        language = check_language(language)
        return self if language == self.language else copy_of_game(self, language=language)

    def guide(self, rules: RulesT | Mapping[str, Any] | None = None, *, language: str = "en") -> Guide:
        """How to play with these options, for a newcomer."""
        return self.in_language(language)._guide(parse_data({} if rules is None else rules, self.rules_type))

    @abstractmethod
    def _guide(self, rules: RulesT) -> Guide: ...

    def specs(self) -> Traversable:
        """The folder with the rules and the cases."""
        return spec_path(self.name)

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        is_variant = len({vars(base)["name"] for base in cls.__mro__ if "name" in vars(base)}) > 1
        if is_variant and cls.specs is BuiltInGame.specs:
            cls.specs = None  # type: ignore[assignment]  # This is how a class opts out of a protocol.


def copy_of_game(game: GameT, **attributes: object) -> GameT:
    """A copy of a game with other attributes. (`copy.copy` would return `GAME` itself.)"""
    other: GameT = rebuild_game(type(game), attributes_of(game) | attributes)
    return other


def is_replaced(hook: object, built_in: object) -> bool:
    """Whether a subclass has overridden a method, as in `is_replaced(game.sum_of, Referee.sum_of)`.

    Text and pictures use this, so that they do not explain a rule that a variant has replaced.
    """
    return getattr(hook, "__func__", None) is not built_in


def picture_of(game: str, view: object, players: int) -> str | None:
    """A view as SVG, for a notebook. A view has no reference to its game, so the game is found by name."""
    drawer = get_game(game)
    return drawer.draw_svg(view, default_names(players)) if isinstance(drawer, Draws) else None


def spec_path(path: str) -> Traversable:
    """A file or a folder under `specs/`, wherever the package is installed."""
    from importlib.resources import files

    return files("boardrules.specs").joinpath(*path.split("/"))


def read_spec(path: str) -> Any:
    """The data in one of the JSON files under `specs/`."""
    # Every match reads a deck, and `pkgutil` is much faster to import than `importlib.resources`.
    return json.loads(cast(bytes, pkgutil.get_data("boardrules.specs", path)))
