"""Write the JSON Schemas in specs/ from the types that the library reads: `python -m tools.schemas`."""

import json
from pathlib import Path
from typing import Any

from boardrules import get_game
from boardrules.conformance._cases import CaseFile
from boardrules.core._codec.schema import KINDS, json_schema

SPECS = Path(__file__).parent.parent / "specs"


def _layout(value: Any, indent: str = "") -> str:
    """JSON with one property a line."""
    flat = json.dumps(value, ensure_ascii=False)
    if not isinstance(value, dict) or (len(flat) < 100 and "properties" not in value) or len(indent) >= 8:
        return flat
    inner = indent + "  "
    lines = [f"{inner}{json.dumps(key)}: {_layout(item, inner)}" for key, item in value.items()]
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"


def schemas() -> dict[Path, str]:
    """The text of each generated file."""
    files = {SPECS / "core/schemas/cases.json": json_schema(CaseFile, "Conformance cases", closed=True)}
    for rules in sorted(SPECS.glob("*/RULES.md")):
        if rules.parent.name != "core":
            game = get_game(rules.parent.name)
            files |= {rules.parent / f"schemas/{kind}.json": game.schema(kind) for kind in KINDS}
    return {path: _layout(schema) + "\n" for path, schema in files.items()}


if __name__ == "__main__":
    for path, text in schemas().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
