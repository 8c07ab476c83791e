"""List the signatures of the public functions, the attrs classes and every public member of each `GAME`.

To list those of a release, put its `src` on `PYTHONPATH` and run `python -m tests.stored.calls`.

A line has a name and then its parameters. A `=` marks a parameter that has a default, and `/` and `*` mean
what they mean in Python. A member that is not a function has `(attribute)` in place of the parameters.
"""

import inspect
import pkgutil
import re
from importlib import import_module

import attrs

import boardrules

ATTRIBUTE = "(attribute)"


def public_values():
    found = [module.name for module in pkgutil.walk_packages(boardrules.__path__, "boardrules.")]
    # The adapters need extras. They export only plain functions, which griffe checks.
    for module in ["boardrules", *(name for name in found if not re.search(r"\._|\.adapters", name))]:
        for name in getattr(import_module(module), "__all__", ()):
            if name != "State":  # The layout of a state is private.
                yield f"{module}:{name}", getattr(import_module(module), name)


def parameters(function):
    bare = [
        inspect.Parameter(each.name, each.kind, default=each.empty if each.default is each.empty else None)
        for each in inspect.signature(function).parameters.values()
        if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
    ]
    return re.sub("[(),]|None", "", str(inspect.Signature(bare))).split()


def lines():
    for name, value in public_values():
        if isinstance(value, boardrules.Game):
            for member, found in inspect.getmembers(value):
                if not member.startswith("_"):
                    is_function = callable(found) and not member.endswith("_type")
                    yield f"{name}.{member}", *(parameters(found) if is_function else [ATTRIBUTE])
        elif inspect.isroutine(value) or (inspect.isclass(value) and attrs.has(value)):
            yield name, *parameters(value)


if __name__ == "__main__":
    for line in lines():
        print(*line)
