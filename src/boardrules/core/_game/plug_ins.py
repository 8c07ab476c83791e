"""A quick test for whether a plug-in may have replaced a built-in game.

`importlib.metadata` gives the exact answer, but using it adds about 20% to the start-up of a program that
plays one match. This test only decides whether that is necessary. In any doubt, it says yes.
"""

import os
import sys
from importlib.machinery import PathFinder


def may_have_plug_in(name: str, own_value: str) -> bool:
    """Whether an installed package may have an entry point of this name, with a value other than ours."""
    if any(hasattr(finder, "find_distributions") for finder in sys.meta_path if finder is not PathFinder):
        return True  # A custom finder may keep its packages anywhere.
    try:
        lines = [line for folder in sys.path for line in _entry_point_lines(folder or ".")]
    except (OSError, UnicodeError):  # For example, `sys.path` holds a zip file.
        return True
    entries = (line.partition("=") for line in lines)
    return any(key.strip() == name and value.strip() != own_value for key, _, value in entries)


def _entry_point_lines(folder: str) -> list[str]:
    lines = []
    for child in os.listdir(folder) if os.path.exists(folder) else ():
        path = os.path.join(folder, child, "entry_points.txt")
        if child.lower().endswith(("dist-info", "egg-info")) and os.path.exists(path):
            with open(path, encoding="utf-8") as file:
                lines += file.readlines()
    return lines
