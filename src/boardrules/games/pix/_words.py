"""The game in words: refusals, in the order in which they are checked, narration, reasons and labels."""

from collections.abc import Iterable, Iterator, Sequence
from typing import assert_never

from ...core import Labels, Narrates
from ...core._game.capabilities import HasResults
from ...core._language import N_, Translator, listed_in, name_of, paragraph, translator
from ...render import announce_winners, clip, visible
from ._rules import Referee, cost, magnets
from ._values import (
    Accept,
    Accepted,
    Action,
    Build,
    Built,
    Drafted,
    Event,
    GameEnded,
    Guess,
    Guessed,
    HintGiven,
    Picture,
    PictureShown,
    RoundEnded,
    RoundStarted,
    Scored,
    Setup,
    Shuffled,
    StartRound,
    TimedOut,
    Timeout,
    TurnEnded,
    View,
)

_STARTS = {
    "upper": N_("{name} starts round {round} with the upper subjects."),
    "lower": N_("{name} starts round {round} with the lower subjects."),
}


class Words(Referee, Narrates[Event, View], Labels[Action, View], HasResults[Event]):
    def narrate(self, event: Event, view: View, names: Sequence[str]) -> str:
        return paragraph(self.language, self._sentences(event, view, names))

    def _sentences(self, event: Event, view: View, names: Sequence[str]) -> Iterator[str]:
        """What is secret comes last, where `tell` looks for it."""
        _ = translator(self.language)
        match event:
            case Setup():
                yield _.plural(
                    "{names} play {count} round of Pix, with an hourglass of {seconds} s.",
                    "{names} play {count} rounds of Pix, with an hourglass of {seconds} s.",
                    view.rounds,
                    names=listed_in(self.language, names),
                    seconds=seconds(view.timer_ms),
                )
            case Shuffled():
                cards = listed_in(self.language, event.cards)
                yield _("The cards to be played, by their positions in the deck: {cards}.", cards=cards)
            case RoundStarted():
                yield from self._round_started_words(event, view, names)
            case Drafted():
                pass  # A host may save one at every touch of a magnet.
            case Built():
                yield _("{name} is done.", name=names[event.seat])
                if view.finished == (event.seat,):
                    yield _("The others have {seconds} s.", seconds=seconds(view.timer_ms))
                if event.picture is not None:
                    yield self._price(event.picture)
            case TimedOut():
                yield _("The hourglass runs out.")
            case PictureShown():
                yield _("{name}'s picture goes up.", name=names[event.artist])
                yield self._price(event.picture)
            case HintGiven():
                team = self._team(view.teams[event.team], names)
                if not set(view.shown) & set(view.teams[event.team]):  # PIX-6.6
                    yield _("{names} have no picture to show.", names=team)
                yield _('{names} give their hint: "{hint}".', names=team, hint=visible(event.hint))
            case Guessed(right=True):
                yield _('{name} guesses "{text}": right.', name=names[event.seat], text=visible(event.text))
            case Guessed():
                yield _('{name} guesses "{text}": wrong.', name=names[event.seat], text=visible(event.text))
            case Accepted():
                yield _("The table lets {name}'s near miss count.", name=names[event.guesser])
            case Scored(artist=int(artist)):
                yield _(
                    "{name} takes a point for the guess, and {artist} one for the picture.",
                    name=names[event.guesser],
                    artist=names[artist],
                )
            case Scored():
                yield _("{name} alone takes a point, since it took the hint.", name=names[event.guesser])
            case TurnEnded():
                team, subject, hint = (
                    self._team(event.seats, names),
                    visible(event.subject),
                    visible(event.hint),
                )
                yield _('{names} had "{subject}" (hint: "{hint}").', names=team, subject=subject, hint=hint)
            case RoundEnded():
                each = (
                    _("{points} for {name}", points=points, name=name)
                    for name, points in zip(names, event.scores, strict=True)
                )
                yield _(
                    "Round {round} ends, and the points are {scores}.",
                    round=event.round,
                    scores=listed_in(self.language, each),
                )
            case GameEnded():
                yield announce_winners(names, event.winners, language=self.language)
            case _:
                assert_never(event)

    def _round_started_words(self, event: RoundStarted, view: View, names: Sequence[str]) -> Iterator[str]:
        _ = translator(self.language)
        yield _(_STARTS[event.side], name=names[event.seat], round=event.round)
        # Translators: between two teams, each of which is a list of names.
        between = _.meaning("teams", "; ")
        yield _("The teams: {teams}.", teams=between.join(self._team(seats, names) for seats in event.teams))
        tasks = zip(event.teams, event.subjects, event.hints, strict=True)
        for seats, subject, hint in sorted(tasks, key=lambda task: view.seat not in task[0]):
            if subject is not None and hint is not None:
                yield _(
                    '{names} have "{subject}" (hint: "{hint}").',
                    names=self._team(seats, names),
                    subject=visible(subject),
                    hint=visible(hint),
                )

    def _team(self, seats: Iterable[int], names: Sequence[str]) -> str:
        return listed_in(self.language, (names[seat] for seat in seats))

    def _price(self, picture: Picture) -> str:
        """PIX-6.3."""
        _, used = translator(self.language), magnets(picture)
        if not (used["L"] or used["red"]):
            return _.plural(
                "The picture has {count} black magnet.",
                "The picture has {count} black magnets.",
                used["black"],
            )
        parts = {
            "black": _.plural("{count} black magnet", "{count} black magnets", used["black"]),
            "L": _("the L (worth 2)"),
            "red": _("the red magnet (worth 4)"),
        }
        listed = listed_in(self.language, (part for kind, part in parts.items() if used[kind]))
        return _("The picture has {magnets}, and so costs {cost}.", magnets=listed, cost=cost(picture))

    def is_result(self, event: Event) -> bool:
        return isinstance(event, TurnEnded)

    def label_action(self, action: Action, view: View, names: Sequence[str]) -> str:
        _ = translator(self.language)
        match action:
            case StartRound():
                return (
                    _("Play the upper subjects") if action.side == "upper" else _("Play the lower subjects")
                )
            case Build():
                return _("Done") if action.done else _("Save a draft")
            case Guess():
                return _('Guess "{text}"', text=clip(action.text, 30)) if action.text else _("Guess")
            case Timeout():
                return _("Time is up")
            case Accept():
                return _acceptance(
                    _,
                    name_of(self.language, names, action.guesser),
                    dict(enumerate(view.guesses)).get(action.guesser),
                )
            case _:
                assert_never(action)


def _acceptance(_: Translator, name: str, text: str | None) -> str:
    if text is None:
        return _("Accept {name}'s guess", name=name)
    return _('Accept {name}\'s "{text}"', name=name, text=clip(text, 30))


def seconds(milliseconds: int) -> str:
    whole, thousandths = divmod(milliseconds, 1000)
    return f"{whole}.{thousandths:03}".rstrip("0").rstrip(".")
