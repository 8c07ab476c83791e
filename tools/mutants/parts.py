"""What is mutated, and which tests may kill it."""

from typing import NamedTuple

RULE_FILES = ("_rules", "_secrets", "_state", "_values")


class Part(NamedTuple):
    """A game, their shared rules, or the maze solver. `module:A,B` is mutated only in those functions."""

    name: str
    package: str
    files: tuple[str, ...]

    @property
    def is_game(self) -> bool:
        return self.package.startswith("games/")

    @property
    def module(self) -> str:
        return "boardrules." + self.package.replace("/", ".")

    @property
    def is_loaded_first(self) -> bool:
        """If so, only the bodies of its functions can be mutated."""
        return self.package.startswith("core/")

    @property
    def suites(self) -> tuple[str, ...]:
        """The quickest first. Together they are the part's share of the whole suite."""
        return ("cases", "rest", "hypothesis") if self.is_game else ("rest",)

    def test_paths(self, suite: str) -> list[str]:
        folder = f"tests/{self.package}"
        if suite == "hypothesis":
            return [f"{folder}/test_model.py", f"{folder}/test_properties.py"]
        if self.is_loaded_first:
            return _SHARED_TESTS
        if not self.is_game:
            return [folder]
        return [
            folder,
            *(f"tests/games/test_set_up.py::{test}[{self.name}]" for test in _SET_UP_TESTS),
            *(f"tests/test_house_rules.py::{test}" for test in _HOUSE_RULE_TESTS[self.name]),
            "tests/test_house_rules.py::test_a_value_owns_its_list",
            f"tests/core/test_histories.py::test_nobody_plays_on_from_half_a_set_up[{self.name}]",
            "tests/test_schemas.py::test_the_files_are_current",
            f"tests/test_laws.py::test_the_laws_hold[{self.name}]",
        ]


_SET_UP_TESTS = (
    "test_a_set_up_event_starts_afresh_from_any_state",
    "test_before_the_deal_there_are_no_cards_and_no_moves",
    "test_a_set_up_event_does_not_print_its_deal",
)
_HOUSE_RULE_TESTS = {
    "labyrinth": ["test_a_labyrinth_of_any_length_needs_its_own_deck_and_keeps_its_keys"],
    "motley-west": ["test_equal_outlaws_match_and_the_table_says_so"],
    "paper-safari": [
        "test_sevens_count_nothing",
        "test_a_closer_without_the_lowest_sum_adds_five",
        "test_the_closer_is_whoever_made_the_last_move",
        "test_the_safari_bot_plays_by_the_house_rule",
    ],
    "pix": ["test_a_plural_counts", "test_a_right_guess_gives_the_variants_points"],
}
_SOLVING = "solutions,count_chests,reachable,route,_search,_opened"
# What each game's rules would otherwise repeat.
_SHARED = (
    "checks:game_over,no_such_seat,check_actor,check_viewer,bad_option,check_range,check_deck_size",
    "frozen:replaced,seats_with,without,round_from",
    "game:reduce",
    "built_in:players,rules,picture_of",
    "values:without_secrets,without_deck,chance",
)
_SHARED_TESTS = [
    "tests/conformance/test_cases.py",
    "tests/core/test_checks.py",
    "tests/core/test_histories.py",
    "tests/core/test_match.py",
    "tests/games/paper_safari/test_table.py",
    "tests/games/test_set_up.py",
]

PARTS = (
    Part("labyrinth", "games/labyrinth", RULE_FILES),
    Part("motley-west", "games/motley_west", RULE_FILES),
    Part("paper-safari", "games/paper_safari", RULE_FILES),
    Part("pix", "games/pix", (*RULE_FILES, "_folding")),
    Part("shared", "core/_game", _SHARED),
    Part("maze", "maze", ("_solve", f"_maze:{_SOLVING}")),
)
