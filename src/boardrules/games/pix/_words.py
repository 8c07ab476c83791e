"""The game in words: refusals, in the order in which they are checked, and narration."""

from collections.abc import Iterable, Sequence

from ...core import N_, Narrates, Refusals, own_words
from ...render import announce_winners, by_player, counted, listed, visible
from ._rules import Referee
from ._values import (
    Accepted,
    Built,
    Drafted,
    Event,
    GameEnded,
    Guessed,
    HintGiven,
    Picture,
    PictureShown,
    RoundEnded,
    RoundStarted,
    Scored,
    Setup,
    Shuffled,
    TimedOut,
    TurnEnded,
    View,
)

_MAGNETS = N_("black"), N_("red"), N_("L")  # For `{magnet:word}`.


class Words(Referee, Narrates[Event, View]):
    refuse = Refusals(
        {
            "time_backwards": N_("The time cannot be {at}: the clock already shows {now}."),
            "time_too_large": N_("The time cannot be {at}: it must be below {limit}."),
            "no_deadline": N_("No hourglass is running."),
            "time_not_up": N_("At {at} the hourglass is still running: it runs out at {deadline}."),
            "time_up": N_("At {at} it is too late: the hourglass ran out at {deadline}."),
            "round_in_progress": N_("{seat:name} cannot start a round before this one is over."),
            "not_building": N_("{seat:name} cannot build now: that is only for the start of a round."),
            "already_done": N_("{seat:name} is done, and cannot change the picture."),
            "too_many_magnets": N_(
                "{seat:name} cannot use {count} {magnet:word} magnets, having only {limit}."
            ),
            "empty_picture": N_("{seat:name} cannot be done with an empty board."),
            "not_guessing": N_("No picture or hint is up to be guessed."),
            "stale_window": N_("That was meant for window {window}, but the one that is up is {current}."),
            "own_team": N_("{seat:name} cannot guess: it is their own team's subject."),
            "guess_too_long": N_("{seat:name}'s guess has {length} characters, and may have only {limit}."),
            "empty_guess": N_("{seat:name}'s guess says nothing: spaces and punctuation do not count."),
            "no_wrong_guess": N_("{guesser:name} has no guess to accept at what is up now."),
        },
        translate=own_words,
    )

    def narrate(self, event: Event, view: View, names: Sequence[str]) -> str:
        match event:
            case Setup():
                game = f"{counted(view.rounds, 'round')} of Pix"
                return f"{listed(names)} play {game}, with an hourglass of {seconds(view.timer_ms)}."
            case Shuffled():
                return f"The cards to be played, by their positions in the deck: {listed(event.cards)}."
            case RoundStarted():
                return _round_started(event, names)
            case Drafted(seat=int(seat), picture=tuple(picture)):
                return f"{names[seat]} saves a draft: {_rows(picture)}"
            case Drafted():
                return "Somebody saves a draft."
            case Built():
                rush = f" The others have {seconds(view.timer_ms)}." if view.finished == (event.seat,) else ""
                picture_seen = "" if event.picture is None else f" The picture: {_rows(event.picture)}"
                return f"{names[event.seat]} is done.{rush}{picture_seen}"
            case TimedOut():
                return "The hourglass runs out."
            case PictureShown():
                return f"{names[event.artist]}'s picture goes up, at a cost of {event.cost}."
            case HintGiven():
                return f"{_team(view.teams[event.team], names)} give their hint: {quoted(event.hint)}."
            case Guessed():
                verdict = "right" if event.right else "wrong"
                return f"{names[event.seat]} guesses {quoted(event.text)}: {verdict}."
            case Accepted():
                return f"The table lets {names[event.guesser]}'s near miss count."
            case Scored(artist=int(artist)):
                return f"{names[event.guesser]} takes a point, and {names[artist]} one for the picture."
            case Scored():
                return f"{names[event.guesser]} alone takes a point."
            case TurnEnded():
                return f"{_team(event.seats, names)} had {_task(event.subject, event.hint)}."
            case RoundEnded():
                points = by_player(names, event.scores)
                return f"Round {event.round} ends, and the points are {points}."
            case GameEnded():
                return announce_winners(names, event.winners)


def _round_started(event: RoundStarted, names: Sequence[str]) -> str:
    teams = [
        _team(seats, names)
        + ("" if subject is None or hint is None else f", who have {_task(subject, hint)}")
        for seats, subject, hint in zip(event.teams, event.subjects, event.hints, strict=True)
    ]
    start = f"{names[event.seat]} starts round {event.round} with the {event.side} subjects."
    return f"{start} The teams: {'; '.join(teams)}."


def _team(seats: Iterable[int], names: Sequence[str]) -> str:
    return listed(names[seat] for seat in seats)


def _task(subject: str, hint: str) -> str:
    return f"{quoted(subject)} (hint: {quoted(hint)})"


def _rows(picture: Picture) -> str:
    """A picture on one line, with a slash between its rows."""
    rows = "/".join(row.rstrip(".") or "." for row in picture)
    return rows.rstrip("./") or "an empty board."


def quoted(text: str) -> str:
    return f'"{visible(text)}"'


def seconds(milliseconds: int) -> str:
    whole, thousandths = divmod(milliseconds, 1000)
    return f"{whole}.{thousandths:03}".rstrip("0").rstrip(".") + " s"
