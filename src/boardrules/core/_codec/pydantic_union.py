"""Finds the union that pydantic is building a schema for, by looking at pydantic's own stack frames.

We promise one error for a bad value of a union such as `Action`, and not one error for each of its members.
A plain union cannot carry a hook, and pydantic does not tell a member's hook that it is part of a union. So
there is no public way to keep that promise. This module is the only one that depends on pydantic's internals.
"""

import sys
from typing import Any, get_args

_VARIABLE = "union_type"  # The local variable in which pydantic holds the union.
_MAX_FRAMES = 4  # How far above our hook that variable can be.


def enclosing_union(cls: type) -> tuple[Any, ...]:
    """The members of the union in which pydantic has met `cls`. Call it directly from the schema hook.

    The result is empty if there is no such union, or if pydantic renames its variable. In the second case
    validation still works, but each member reports its own error.
    """
    frame = sys._getframe(1)
    for _ in range(_MAX_FRAMES):
        frame = frame.f_back or frame
        if cls in (members := get_args(frame.f_locals.get(_VARIABLE))):
            return members
    return ()
