"""The words for a mistake in a record: whose card or picture it is, and what to check."""

from collections.abc import Sequence

from ...core._hidden.wording import player

_HOURGLASS = 'Each time that the hourglass runs out, the record needs a "timed_out" line.'
_BUILDING = 'Building ends when every player has a "built" line, or else at a "timed_out" line.'
_TIME = 'Times are in milliseconds. Give "at" on every line that has a time, or on none.'
_SHOWING = f"{_BUILDING} {_HOURGLASS}"
_SPELLING = "Write it as on the card, and the same way on every line."
_OWN_CARD = (
    "A player's record has one entry for each team: the text of the player's own card, and null for the "
    'others. For a spectator, leave "seat" out of the header.'
)

ADVICE = {
    "time_backwards": _TIME,
    "time_not_up": _TIME,
    "time_up": f"{_HOURGLASS} {_TIME}",
    "round_in_progress": f"A line may be missing. {_HOURGLASS}",
    "not_building": 'A "round_started" line may be missing.',
    "not_guessing": f"A line may be missing. {_BUILDING}",
    "own_team": "Check the seat, and remember that the teams change in each round.",
    "no_wrong_guess": 'Check the "guesser", which counts from 0. A "guessed" line must come first.',
    "game_over": 'Check "rounds" in the header\'s "rules".',
    "round_started.subjects": _OWN_CARD,
    "round_started.hints": _OWN_CARD,
    "picture_shown": _SHOWING,
    "hint_given": _SHOWING,
    "hint_given.hint": _SPELLING,
    "turn_ended": "A turn ends at a right guess, or when the hourglass runs out after the hint.",
    "turn_ended.subject": _SPELLING,
    "turn_ended.hint": _SPELLING,
    "turn_ended.pictures": "List each board of the team, the lowest seat first, with null for an empty one.",
}


def team_name(names: Sequence[str], seats: Sequence[int]) -> str:
    *others, last = (player(names, seat) for seat in seats)
    return f"the team of {', '.join(others)} and {last}"
