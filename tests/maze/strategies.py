"""Arbitrary grids for Hypothesis."""

from hypothesis import strategies as st

from boardrules.maze import KEYS

# The mixes range from open rooms to mostly walls. With a uniform mix, the entrance would rarely reach
# anything.
MIXES = [".T", "......#T", "....##TTGRB", "......###TTXGRB", "..TGRB", "#.TXGRB"]

key_sets = st.sets(st.sampled_from(KEYS))


@st.composite
def grids(draw, side=9):
    """The rows of any maze, with the canonical character for each tile."""
    height, width = draw(st.integers(1, side)), draw(st.integers(1, side))
    mix = draw(st.sampled_from(MIXES))
    tiles = [
        mix[byte % len(mix)] for byte in draw(st.binary(min_size=height * width, max_size=height * width))
    ]
    tiles[draw(st.integers(0, len(tiles) - 1))] = "E"
    return ["".join(tiles[at : at + width]) for at in range(0, len(tiles), width)]
