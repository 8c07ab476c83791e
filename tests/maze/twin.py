"""A slow reference solver: a breadth-first search over (row, column) pairs, written from the rules."""

from collections import deque

KEY_SETS = [(), ("green",), ("green", "red"), ("green", "red", "blue")]
DOORS = {"green": "G", "red": "R", "blue": "B"}


def distances(rows, keys):
    """The fewest steps from the entrance to each tile within reach."""
    passable = ".ET" + "".join(DOORS[key] for key in keys)
    height, width = len(rows), len(rows[0])
    start = next((r, row.index("E")) for r, row in enumerate(rows) if "E" in row)
    seen, queue = {start: 0}, deque([start])
    while queue:
        row, column = here = queue.popleft()
        for r, c in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
            if 0 <= r < height and 0 <= c < width and rows[r][c] in passable and (r, c) not in seen:
                seen[r, c] = seen[here] + 1
                queue.append((r, c))
    return seen


def count_chests(rows, keys):
    return sum(rows[r][c] == "T" for r, c in distances(rows, keys))


def solutions(rows):
    return tuple(count_chests(rows, keys) for keys in KEY_SETS)
