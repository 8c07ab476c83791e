"""What the proofs by induction share: logic on symbolic values, and stand-ins for parts of a state.

Python's `and`, `all` and `==` on tuples make CrossHair follow two paths at each symbolic value. The operators
`&` and `|`, and the functions here, build one formula instead.

A stand-in represents every value that a part of a state can have. It supports only what the rules need, so a
proof fails with an exception if the rules begin to use that part in another way.
"""

from crosshair import NoTracing

from boardrules import IllegalAction


def every(*conditions):
    result = True
    for condition in conditions:
        result = result & condition
    return result


def implies(condition, consequence):
    return condition <= consequence  # False is less than True.


def same(one, other):
    """Whether two values, or two tuples of them at any depth, are equal."""
    with NoTracing():
        pairs = list(_pairs(one, other))
    return every(*[left == right for left, right in pairs])


def _pairs(one, other):
    if isinstance(one, tuple) and isinstance(other, tuple) and len(one) == len(other):
        for pair in zip(one, other, strict=True):
            yield from _pairs(*pair)
    elif one is not other:
        yield one, other


def falls(before, after):
    """Whether a rank gets smaller. A rank is a tuple of natural numbers, in which the first counts most.

    Such a rank cannot fall for ever, so a game whose rank falls with each move must end.
    """
    is_smaller = False
    for old, new in reversed(list(zip(before, after, strict=True))):
        is_smaller = (new < old) | ((new == old) & is_smaller)
    return every(is_smaller, *[new >= 0 for new in after])


def added(counts, seat, amount):
    return tuple([count + amount if each == seat else count for each, count in enumerate(counts)])


def fixed_if_seat(number, players):
    """The same number, but as a plain `int` on the paths where it is a seat, which makes them faster."""
    return next((seat for seat in range(players) if seat == number), number)


def outcome(game, state, action):
    """The events of an action and the state after them, or the code of its refusal and `None`."""
    try:
        events = game.decide(state, action)
    except IllegalAction as error:
        return error.code, None
    for event in events:
        state = game.evolve(state, event)
    return events, state


class Unused:
    """Stands for a value that the rules may pass on, but not look at."""

    __bool__ = __eq__ = __hash__ = None


class Shuffle:
    """Stands for a shuffled deck of any size. Each place holds `card`, and `read` lists the places read."""

    def __init__(self, size, card):
        self.size, self.card, self.read = size, card, []

    __iter__ = None

    def __len__(self):
        return self.size

    def __getitem__(self, place):
        if type(place) is slice:
            return tuple([self[place.start + step] for step in range(place.stop - place.start)])
        if not (place >= 0) & (place < self.size):
            raise IndexError(place)
        self.read.append(place)
        return self.card


class Seats:
    """Stands for any set of seats. `flags` says for each seat whether it is in the set."""

    def __init__(self, flags):
        self.flags = tuple(flags)

    def __contains__(self, seat):
        return self.flags[seat]

    def __len__(self):
        return sum(self.flags, 0)

    def __iter__(self):
        return iter([seat for seat, flag in enumerate(self.flags) if flag])

    def __or__(self, others):
        return Seats([seat in others or flag for seat, flag in enumerate(self.flags)])


def flags_of(seats, players):
    """For each seat, whether it is among these. They are real seats, or a `Seats`."""
    if type(seats) is Seats:
        return seats.flags
    flags = tuple([seat in seats for seat in range(players)])
    assert sum(flags) == len(seats), "A seat is listed twice, or is not at the table."
    return flags
