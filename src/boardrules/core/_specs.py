"""The `specs/` folder that ships with the package."""

import json
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable


def spec_path(path: str) -> "Traversable":
    """A file or a folder under `specs/`, wherever the package is installed."""
    from importlib.resources import files

    return files("boardrules.specs").joinpath(*path.split("/"))


def read_spec(path: str) -> Any:
    """The data in one of the JSON files under `specs/`."""
    return json.loads(spec_path(path).read_bytes())
