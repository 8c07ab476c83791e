"""What is mutated, and which tests may kill it."""

from typing import NamedTuple

RULE_FILES = ("_rules", "_secrets", "_state", "_values")


class Part(NamedTuple):
    """A game, or the maze solver. A file given as `module:A,B` is mutated only in those functions."""

    name: str
    package: str
    files: tuple[str, ...]

    @property
    def is_game(self) -> bool:
        return self.package.startswith("games/")

    @property
    def suites(self) -> tuple[str, ...]:
        """The quickest first. Together they are the part's share of the whole suite."""
        return ("cases", "hypothesis", "rest") if self.is_game else ("rest",)

    def test_paths(self, suite: str) -> list[str]:
        folder = f"tests/{self.package}"
        if suite == "hypothesis":
            return [f"{folder}/test_model.py", f"{folder}/test_properties.py"]
        if not self.is_game:
            return [folder]
        return [
            folder,
            "tests/test_schemas.py::test_the_files_are_current",
            f"tests/test_laws.py::test_the_laws_hold[{self.name}]",
        ]


_SOLVING = "solutions,count_chests,reachable,route,_search,_opened"

PARTS = (
    Part("labyrinth", "games/labyrinth", RULE_FILES),
    Part("motley-west", "games/motley_west", RULE_FILES),
    Part("paper-safari", "games/paper_safari", RULE_FILES),
    Part("pix", "games/pix", (*RULE_FILES, "_folding")),
    Part("maze", "maze", ("_solve", f"_maze:{_SOLVING}")),
)
