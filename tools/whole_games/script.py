"""Write a case by playing it on a naive model, so that no expected value comes from the library."""

from collections import Counter
from typing import Any

from tests.models.table import Model, clone

Case = dict[str, Any]


class Script:
    """A match on a model, and the steps of the case that checks it. `watched` are fields of the view."""

    def __init__(self, model_type: type[Model], watched: tuple[str, ...], players: int, **rules: Any) -> None:
        self.header = {"game": model_type.name, "players": players, "seed": "whole game", "rules": rules}
        self.model: Any = model_type(self.header, Counter())
        assert self.model.check_setup() is None
        self.model.start()
        self.watched = watched
        self.steps: list[dict[str, Any]] = []
        self.is_checking = True
        """While this is false, a step expects only that its action is accepted. That keeps a case small."""

    def play(self, type: str, **fields: Any) -> None:
        """An action that is accepted. The step expects its events, and the watched fields that change."""
        action = {"type": type, **fields}
        assert self.model.check(action) is None, (action, self.model.check(action))
        before = self._view()
        events = self.model.play(action)
        step: dict[str, Any] = {"action": action}
        if self.is_checking:
            step["events"] = [_summary(self.model.redact(event, None), action) for event in events]
            if changes := {name: value for name, value in self._view().items() if value != before[name]}:
                step["view"] = changes
        self.steps.append(step)

    def refuse(self, code: str, type: str, **fields: Any) -> None:
        """An action that is refused with this code. The model must agree, and it supplies the details."""
        action = {"type": type, **fields}
        fault = self.model.check(action)
        assert fault is not None, action
        assert fault.code == code, (action, fault)
        if self.is_checking:
            self.steps.append({"action": action, "error": {"code": code, "details": fault.details}})

    def case(self, name: str, about: str, *rules: str) -> Case:
        """The case, with a last step that checks the result and the whole of one view."""
        model = self.model
        assert model.winners, "A whole game must reach its end."
        result = {"over": True, "scores": model.scores(), "winners": model.winners, "active": []}
        steps = [*self.steps, {**result, "seat": 0, "view": model.view(0)}]
        id = f"{model.name}/whole-game-{name}"
        return clone({"id": id, "about": about, "rules": list(rules), "header": self.header, "steps": steps})

    def _view(self) -> dict[str, Any]:
        view = self.model.view(None)
        return clone({name: view[name] for name in self.watched})


def _summary(event: dict[str, Any], action: dict[str, Any]) -> dict[str, Any]:
    """An event without its cards, mazes and pictures, and without what only repeats the action."""
    return {
        name: value
        for name, value in event.items()
        if name == "type" or (_is_small(value) and (name, value) not in action.items())
    }


def _is_small(value: Any) -> bool:
    if isinstance(value, list):
        return all(isinstance(item, int) for item in value)
    return not isinstance(value, dict)
