"""The generated constructor and copier, compared with the slower ones of attrs."""

import inspect
import pickle

import attrs
import pytest
from attrs import frozen

from boardrules.core._game.frozen import copier, quick


@frozen
class Slow:
    seat: int
    card: int | None = None


@quick
@frozen
class Quick:
    seat: int
    card: int | None = None


def test_a_quick_value_is_an_ordinary_frozen_one():
    for arguments, keywords in [((1, 2), {}), ((1,), {}), ((), {"card": 2, "seat": 1})]:
        value = Quick(*arguments, **keywords)
        assert (type(value), attrs.astuple(value)) == (Quick, attrs.astuple(Slow(*arguments, **keywords)))
    assert pickle.loads(pickle.dumps(value)) == value
    assert inspect.signature(Quick) == inspect.signature(Slow)
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        value.card = 8


def test_a_subclass_of_a_quick_class_stays_itself():
    class Mine(Quick):
        pass

    assert (type(Mine(1)), Mine(1).seat) == (Mine, 1)


@pytest.mark.parametrize("changes", [{}, {"card": None}, {"seat": 0, "card": 0}])
def test_a_copier_is_attrs_evolve(changes):
    assert copier(Slow)(Slow(1, 2), **changes) == attrs.evolve(Slow(1, 2), **changes)
