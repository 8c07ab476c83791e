"""The two ways of counting chests, and the choice between them."""

Answers = tuple[int, int, int, int]


def _table(values: dict[bytes, int]) -> bytes:
    return bytes(next((v for k, v in values.items() if byte in k), 0) for byte in range(256))


EAST, WEST, SOUTH, NORTH = 1, 2, 4, 8
_BACK = {EAST: WEST, WEST: EAST, SOUTH: NORTH, NORTH: SOUTH}
_OPEN = _table({b".ETGRB": 1})
_KINDS = _table({b"G": 16, b"R": 32, b"B": 48, b"T": 64, b"E": 128})
_EXITS = [
    [tuple(way for way in _BACK if code & way and way != _BACK.get(heading)) for code in range(144)]
    for heading in range(9)
]
_TURNS = [
    [exits[0] if len(exits) == 1 and code < 16 else 0 for code, exits in enumerate(row)] for row in _EXITS
]


def count(tiles: bytes, stride: int, start: int) -> Answers:
    floor = int.from_bytes(tiles.translate(_OPEN), "little")
    kinds = int.from_bytes(tiles.translate(_KINDS), "little")
    row = 8 * stride
    codes = bytearray(
        (kinds | floor >> 8 | floor << 9 | floor >> row - 2 | floor << row + 3).to_bytes(
            len(tiles) + stride, "little"
        )
    )
    steps = (0, 1, -1, 0, stride, 0, 0, 0, -stride)
    stacks: list[list[tuple[int, tuple[int, ...]]]] = [[(start, _EXITS[0][codes[start]])], [], [], []]
    codes[start] = chests = 0
    answers = []
    for keys, stack in enumerate(stacks):
        while stack:
            fork, exits = stack.pop()
            for heading in exits:
                at = fork + steps[heading]
                while turn := _TURNS[heading][codes[at]]:
                    heading = turn
                    at += steps[turn]
                code = codes[at]
                codes[at] = 0
                if code >= 64:
                    chests += 1
                    code -= 64
                stacks[max(keys, code >> 4)].append((at, _EXITS[heading][code])) if code else None
        answers.append(chests)
    return answers[0], answers[1], answers[2], answers[3]
