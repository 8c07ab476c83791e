"""Turns an obscure error that a wrong argument caused into a `TypeError` that names the argument.

The arguments are compared with the function's annotations only after the call has failed. So no call that
works is refused, and a call that works does not pay for the comparison.
"""

import inspect
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import wraps
from numbers import Number
from types import SimpleNamespace, UnionType
from typing import IO, Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints

FunctionT = TypeVar("FunctionT", bound=Callable[..., Any])

# What a wrong argument usually causes. A subclass, such as our `FormatError`, was raised on purpose.
_SYMPTOMS = (AssertionError, AttributeError, IndexError, KeyError, TypeError, ValueError)


def names_wrong_arguments(function: FunctionT) -> FunctionT:
    """Decorate a public function, so that a failed call goes through `blame_argument`."""

    def call(*args: Any, **keywords: Any) -> Any:
        try:
            return function(*args, **keywords)
        except Exception as error:
            blame_argument(error, function, *args, **keywords)
            raise

    def generate(*args: Any, **keywords: Any) -> Iterator[Any]:
        return _blaming_generator(function(*args, **keywords), function, args, keywords)

    return cast(FunctionT, wraps(function)(generate if inspect.isgeneratorfunction(function) else call))


def name_wrong_arguments_of(cls: type, *methods: str) -> None:
    """Do the same for a game's reducers, from outside their class, so that the rules stay plain to read.

    The methods must have no optional parameters.
    """
    for name in methods:
        setattr(cls, name, _wrap_method(vars(cls)[name]))


# Reducers run at every move. A wrapper that lists its parameters is much faster than one with `*args`.
_WRAPPER = """
def call({parameters}):
    try:
        return method({parameters})
    except Exception as error:
        blame_argument(error, method, {parameters})
        raise
"""


def _wrap_method(method: Callable[..., Any]) -> Callable[..., Any]:
    scope: dict[str, Any] = {"method": method, "blame_argument": blame_argument}
    exec(_WRAPPER.format(parameters=", ".join(inspect.signature(method).parameters)), scope)
    return wraps(method)(scope["call"])


def _blaming_generator(items: Iterator[Any], function: Any, args: Any, keywords: Any) -> Iterator[Any]:
    try:
        yield from items
    except Exception as error:
        blame_argument(error, function, *args, **keywords)
        raise


def blame_argument(error: Exception, function: Callable[..., Any], /, *args: Any, **keywords: Any) -> None:
    """After a call has failed with `error`, raise a `TypeError` if an argument does not fit its annotation.

    A small helper in an inner loop calls this from its own `except`, because the decorator adds a call.
    """
    if type(error) not in _SYMPTOMS:
        return
    signature = inspect.signature(function)
    try:
        arguments = signature.bind(*args, **keywords).arguments
    except TypeError:  # An argument is missing or unknown, and Python's own error says which.
        return
    for name, value in arguments.items():
        shape = _annotation(function, signature.parameters[name])
        if not _fits(value, shape):
            expected = _name_of(shape)
            raise wrong_argument(function, name, expected, _describe(value, expected)) from error


def wrong_argument(function: Callable[..., Any], name: str, expected: str, found: str) -> TypeError:
    called = function.__qualname__.removesuffix(".__init__").rpartition(".")[2]
    return TypeError(f'The argument "{name}" of {called} must be {expected}, not {found}.')


class _Unimported:
    """Stands for a class that a module imports only for type checkers. It is recognised by its name."""


def _annotation(function: Callable[..., Any], parameter: inspect.Parameter) -> Any:
    """A parameter's type, or `Any` if it has none that can be evaluated."""
    holder = SimpleNamespace(__annotations__={"type": parameter.annotation})
    unimported: dict[str, type] = {}
    while parameter.annotation is not parameter.empty:
        try:
            return get_type_hints(holder, inspect.unwrap(function).__globals__, unimported)["type"]
        except NameError as error:
            if error.name is None or error.name in unimported:
                break
            unimported[error.name] = type(error.name, (_Unimported,), {})
        except (AttributeError, TypeError):
            break
    return Any


def _fits(value: Any, shape: Any) -> bool:
    """Whether a value could be of this type. When in doubt, the answer is yes."""
    origin, parts = get_origin(shape) or shape, get_args(shape)
    if origin in (Union, UnionType):
        return any(_fits(value, part) for part in parts)
    if isinstance(shape, TypeVar):
        return _fits(value, shape.__bound__ or Any)
    if origin is Literal:
        return value in parts
    if origin is IO:
        return hasattr(value, "read")
    if origin in (int, bool):
        return hasattr(value, "__index__") or (isinstance(value, Number) and cast(Any, value) % 1 == 0)
    if origin is float:
        return hasattr(value, "__float__")
    if origin is Any or not isinstance(origin, type):
        return True
    if issubclass(origin, _Unimported):
        return any(cls.__name__ == origin.__name__ for cls in type(value).__mro__)
    if getattr(origin, "_is_protocol", False):
        return all(hasattr(value, name) for name in dir(origin) if not name.startswith("_"))
    if origin is str or not issubclass(origin, Iterable) or issubclass(origin, Mapping) or not parts:
        return isinstance(value, origin)
    if isinstance(value, str | bytes | Mapping) or not isinstance(value, Iterable):
        return False
    if not isinstance(value, list | tuple):  # Another iterable may be readable only once.
        return True
    if origin is tuple and ... not in parts:
        return len(value) == len(parts) and all(map(_fits, value, parts))
    return all(_fits(item, parts[0]) for item in value)


def _name_of(shape: Any) -> str:
    if isinstance(shape, TypeVar):
        return _name_of(shape.__bound__)
    return re.sub(r"(\w+\.)+(?=\w)|~|<class '|'>", "", repr(shape)).replace("NoneType", "None")


def _describe(value: object, expected: str) -> str:
    """The type of a value. The value itself is not shown, because it may hold a secret."""
    cls = type(value)
    if isinstance(value, list | tuple) and value:
        return f"{cls.__name__}[{' | '.join(sorted({_name_of(type(item)) for item in value}))}]"
    # Every game has a `State`, for example.
    return f"{cls.__module__}.{cls.__name__}" if cls.__name__ in expected.split(" | ") else _name_of(cls)
