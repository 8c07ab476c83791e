"""A game's options as the fields of a form, made from its schema."""

from collections.abc import Iterator
from typing import Any

from boardrules import Game
from boardrules.bots import bot_names


def form(game: Game, language: str) -> dict[str, Any]:
    """All that the lobby needs to know of a game. An option that fits no field keeps its default."""
    guide, schema = game.guide(language=language), game.schema("rules")

    def forms(node: Any) -> Iterator[Any]:
        """The alternatives that a piece of the schema allows."""
        if "$ref" in node:
            yield from forms(schema["$defs"][node["$ref"].rpartition("/")[2]])
        for each in node.get("anyOf", ()):
            yield from forms(each)
        yield node

    def words(node: Any) -> list[str]:
        return [word for each in forms(node) for word in each.get("enum", ())]

    fields = []
    for name, option in next(forms(schema)).get("properties", {}).items():
        types = {each.get("type"): each for each in forms(option)}
        if choices := words(option):
            kind = "choice" if len(choices) > 1 else None
        elif choices := words(types.get("array", {}).get("items", {})):
            kind = "choice_a_seat"
        elif "integer" in types:  # A schema has no units, so the option's name must tell them.
            kind = "seat" if name == "first" else "seconds" if name.endswith("_ms") else "number"
        else:
            kind = "switch" if "boolean" in types else None
        if kind:
            labels = {word: guide.options.get(f"{name}.{word}", word) for word in choices}
            default = language if language in choices else option.get("default")  # As for a word deck.
            label = guide.options.get(name, name)
            fields.append({"name": name, "kind": kind, "label": label, "choices": labels, "default": default})
    seats = {"least": game.min_players, "most": game.max_players, "bots": bot_names(game)}
    return {"title": guide.title, "summary": guide.summary, "fields": fields} | seats
