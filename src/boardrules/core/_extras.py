"""Optional dependencies."""

from importlib.util import find_spec

from ._errors import SetupError


class MissingExtra(SetupError, ImportError):
    """A `SetupError` that code which expects an `ImportError` catches too."""


def require_extra(module: str, extra: str) -> None:
    """Refuse, in one line that says what to do, unless an extra's module is installed."""
    if find_spec(module) is None:
        message = f'This needs the extra "{extra}". In a clone of boardrules, run: pip install ".[{extra}]"'
        raise MissingExtra("missing_extra", message, {"extra": extra})
