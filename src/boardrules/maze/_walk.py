"""Counting by one walk that runs along corridors: the faster way for cards and for narrow passages.

Each tile has a code of one byte: its kind, and a bit for each open neighbour. A table turns the walker's
heading and that code into its next move, so a step along a corridor is one line, bends and all. The walker
stops only at a fork, a chest or a door, and wipes that tile's code so that no way leads through it twice.
A door that is still locked is parked until its key comes, so one walk gives all four answers.
"""

Answers = tuple[int, int, int, int]

# A move is a kind of stop plus the exits that are left to try. A lone exit with no stop is a heading.
_EAST, _WEST, _SOUTH, _NORTH, _EXITS = 1, 2, 4, 8, 15
_FORK, _CHEST, _GREEN, _RED, _BLUE, _MOVE_COUNT = 16, 32, 48, 64, 80, 96
_DEAD_END = _FORK  # A fork with no exits.
_BACK = {_EAST: _WEST, _WEST: _EAST, _SOUTH: _NORTH, _NORTH: _SOUTH}
_STOPS = {"T": _CHEST, "G": _GREEN, "R": _RED, "B": _BLUE}

# For `bytes.translate`.
_OPEN = bytes(byte in b".ETGRB" for byte in range(256))
_KINDS = bytes(_STOPS.get(chr(byte), 0) for byte in range(256))

# By move: what is left of it once its chest or door has been dealt with.
_ONWARD = [move & _EXITS if move & _EXITS in _BACK else _FORK | move & _EXITS for move in range(_MOVE_COUNT)]
# By fork: its lowest exit, and the move that takes the others.
_SPLIT = [(fork & -fork, _ONWARD[fork & (fork - 1)]) for fork in range(_CHEST)]
# By heading, then by code: the move on arriving there, which never leads back.
_MOVES = [
    [code & ~back if code >= _CHEST else _ONWARD[code & ~back] for code in range(_MOVE_COUNT)]
    for back in (_BACK.get(heading, 0) for heading in range(_NORTH + 1))
]

_number = int.from_bytes


def walk(tiles: bytes, stride: int, start: int) -> Answers:
    """The chests within reach with no key, one, two and three."""
    # As one integer with a byte a tile, the whole grid is shifted onto its neighbours at once.
    floor, row = _number(tiles.translate(_OPEN), "little"), 8 * stride
    exits = floor >> 8 | floor << 9 | floor >> row - 2 | floor << row + 3
    kinds = _number(tiles.translate(_KINDS), "little")
    codes = bytearray((kinds | exits).to_bytes(len(tiles) + stride, "little"))

    steps = (0, 1, -1, 0, stride, 0, 0, 0, -stride)  # By heading.
    # The moves still to make, by the number of keys that they wait for.
    stages: tuple[list[tuple[int, int]], ...] = [(start, _ONWARD[codes[start]])], [], [], []
    codes[start] = chests = 0
    answers: tuple[int, ...] = ()
    locked = _GREEN  # The first door that does not open yet.
    for pending in stages:
        for at, move in pending:  # The list grows as it is read.
            while True:
                while move < _FORK:
                    move = _MOVES[move][codes[at := at + steps[move]]]
                if move == _DEAD_END:
                    break
                codes[at] = 0
                if move < _CHEST:
                    move, others = _SPLIT[move]
                    pending.append((at, others))
                elif move < _GREEN:
                    chests += 1
                    move = _ONWARD[move]
                elif move < locked:
                    move = _ONWARD[move]
                else:
                    stages[(move - _CHEST) >> 4].append((at, _ONWARD[move]))
                    break
        answers += (chests,)
        locked += 16
    return answers  # type: ignore[return-value]  # There are four stages.
