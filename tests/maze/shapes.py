"""Big mazes of awkward shapes, for the tests and the benchmark. Each takes an odd side and a seed."""

from random import Random


def _blank(side, tile):
    return [["#"] * side] + [["#", *tile * (side - 2), "#"] for _ in range(side - 2)] + [["#"] * side]


def _furnish(grid, rng, doors):
    """The text, with the entrance at the top left, ten chests, and the doors, all on corridor tiles."""
    grid[0][1], grid[1][1] = "E", "."
    for tile in "T" * 10 + doors:
        while (row := rng.choice(grid))[column := rng.randrange(len(grid))] != ".":
            pass
        row[column] = tile
    return "\n".join(map("".join, grid))


def _dig(side, rng):
    grid, trail = _blank(side, "#"), [(1, 1)]
    grid[1][1] = "."
    while trail:
        r, c = trail[-1]
        near = (r - 2, c), (r + 2, c), (r, c - 2), (r, c + 2)
        if ways := [(y, x) for y, x in near if 0 < y < side and 0 < x < side and grid[y][x] == "#"]:
            y, x = rng.choice(ways)
            grid[y][x] = grid[(r + y) // 2][(c + x) // 2] = "."
            trail.append((y, x))
        else:
            trail.pop()
    return grid


def corridors(side, seed):
    """Winding corridors without loops or skulls, with two doors of each colour."""
    rng = Random(seed)
    return _furnish(_dig(side, rng), rng, "GRBGRB")


def room(side, seed):
    """One open room."""
    return _furnish(_blank(side, "."), Random(seed), "GRBGRB")


def mixed(side, seed):
    """Corridors, with rooms of 8 to 40 tiles a side over about half of the map."""
    rng = Random(seed)
    grid = _dig(side, rng)
    for _ in range(side * side // 800):
        height, width = (min(rng.randint(8, 40), side - 2) for _ in range(2))
        top, left = rng.randrange(1, side - height), rng.randrange(1, side - width)
        for row in grid[top : top + height]:
            row[left : left + width] = "." * width
    return _furnish(grid, rng, "GRBGRB")


def pillars(side, seed):
    """An open room with a wall on one tile in ten."""
    rng = Random(seed)
    grid = _blank(side, ".")
    for _ in range(side * side // 10):
        grid[rng.randrange(4, side)][rng.randrange(side)] = "#"
    return _furnish(grid, rng, "GRBGRB")


def spiral(side, seed):
    """One corridor that winds in to the middle."""
    grid = _blank(side, "#")
    r, c, down, across = 1, 1, 0, 1
    for length in [side - 3, *(length for length in range(side - 3, 0, -2) for _ in range(2))]:
        for _ in range(length):
            r, c = r + down, c + across
            grid[r][c] = "."
        down, across = across, -down
    return _furnish(grid, Random(seed), "GRB")


def comb(side, seed):
    """A corridor along the top, from which blind alleys run all the way down."""
    grid = _blank(side, ".")
    for row in grid[2:]:
        row[::2] = "#" * len(row[::2])
    return _furnish(grid, Random(seed), "GRB")


def snake(side, seed):
    """One corridor that runs down and up, from left to right."""
    grid = _blank(side, ".")
    for column in range(2, side - 1, 2):
        for row in grid[1:-2] if column % 4 else grid[2:-1]:
            row[column] = "#"
    return _furnish(grid, Random(seed), "GRB")


def caves(side, seed):
    """Cellular automaton caves: 45% rock at random, smoothed four times, with a tunnel to the middle."""
    rng = Random(seed)
    rock = [[rng.random() < 0.45 for _ in range(side)] for _ in range(side)]
    for _ in range(4):  # Each tile takes the majority of its 3 by 3 block. The outside is rock.
        rock = [[around >= 5 for around in row] for row in _threes(_threes(rock))]
    grid = [[".#"[solid] for solid in row] for row in rock]
    for at in range(1, side // 2):
        grid[at][at : at + 2] = ".."
    return _furnish(grid, rng, "GRBGRB")


def _threes(grid):
    """The sum of every three neighbouring cells in each row, transposed."""
    return list(
        zip(*(map(sum, zip((1, *row), row, (*row[1:], 1), strict=False)) for row in grid), strict=True)
    )


def rooms(side, seed):
    """A dungeon: a room of 5 to 13 tiles a side in each block of 15, and a passage from each to the next."""
    rng, grid, (r, c) = Random(seed), _blank(side, "#"), (1, 1)
    blocks = range(1, side - 14, 15)
    for top in blocks:
        for left in blocks if top % 2 else reversed(blocks):
            height, width = rng.randint(5, 13), rng.randint(5, 13)
            y, x = top + rng.randint(0, 14 - height), left + rng.randint(0, 14 - width)
            for row in grid[y : y + height]:
                row[x : x + width] = "." * width
            y, x = y + height // 2, x + width // 2
            for row in grid[min(r, y) : max(r, y) + 1]:
                row[c] = "."
            grid[y][min(c, x) : max(c, x) + 1] = "." * (abs(c - x) + 1)
            r, c = y, x
    return _furnish(grid, rng, "GRBGRB")


MAPS = {"caves": caves, "rooms": rooms}  # These take any side of 16 or more. Some caves are unreachable.
SHAPES = {shape.__name__: shape for shape in (corridors, room, mixed, pillars, spiral, comb, snake)}
