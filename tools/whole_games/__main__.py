"""Write each game's `whole-games.json` in specs/: `python -m tools.whole_games`.

A released case never changes. To check something more, add a case with a new id.
"""

from pathlib import Path

from boardrules.conformance import Case, write_cases
from boardrules.core import parse_data

from . import games

SPECS = Path(__file__).parents[2] / "specs"


def files() -> dict[Path, list[Case]]:
    """The cases of each file."""
    found = {}
    for play in (games.labyrinth, games.motley_west, games.paper_safari, games.pix):
        cases = [parse_data(case, Case) for case in play()]
        found[SPECS / cases[0].game / "cases/whole-games.json"] = cases
    return found


if __name__ == "__main__":
    for path, cases in files().items():
        write_cases(cases, path)
