"""The game in words: narration, labels for actions, and the guide for a newcomer."""

from collections.abc import Iterable, Iterator, Sequence
from typing import assert_never

from ...core import Guide, Labels
from ...core._game.capabilities import HasResults
from ...core._game.narration import Headline, NarratesBySentence, PlayerLine
from ...core._language import N_, Translator, listed_in, name_of, translator
from ...render import announce_winners, clip, svg, visible
from ...render._words import best_first, duration_in
from ._pictures import svg_board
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
    Rules,
    Scored,
    Setup,
    Shuffled,
    StartRound,
    TimedOut,
    Timeout,
    TurnEnded,
    View,
    filled,
)

_STARTS = {
    "upper": N_("{name} starts round {round} with the upper subjects."),
    "lower": N_("{name} starts round {round} with the lower subjects."),
}
_GUIDE_KEY = {
    "#": N_("A black magnet costs 1. You have 20."),
    "R": N_("The red magnet costs 4. You have one."),
    "^": N_("The L costs 2, and points any of four ways. You have one."),
}
_SUMMARY = N_("Picture a word with a few magnets, and guess the others' words.")
_PROMPTS = {
    "start_round": N_("Choose the subjects to start the round."),
    "build": N_("Tap or drag to draw. Then tap Done."),
    "guess": N_("Type your guess."),
    "accept": N_("Accept a guess if it is close enough."),
}
_OPTION_LABELS = {
    "deck": N_("Subjects"),
    "deck.en": N_("In English"),
    "deck.ko": N_("In Korean"),
    "deck.zh-Hant": N_("In Traditional Chinese"),
    "rounds": N_("Rounds"),
    "timer_ms": N_("Hourglass"),
}


class Words(Referee, NarratesBySentence[Event, View], Labels[Action, View], HasResults[Event]):
    def _sentences(self, event: Event, view: View, names: Sequence[str]) -> Iterator[str]:
        _ = translator(self.language)
        match event:
            case Setup():
                yield _.plural(
                    "{names} play {count} round of Pix, with an hourglass of {time}.",
                    "{names} play {count} rounds of Pix, with an hourglass of {time}.",
                    view.rounds,
                    names=listed_in(self.language, names),
                    time=duration_in(self.language, view.timer_ms),
                )
            case Shuffled():
                cards = listed_in(self.language, event.cards)
                yield _("The cards to be played, by their positions in the deck: {cards}.", cards=cards)
            case RoundStarted():
                yield from self._round_started_sentences(event, view, names)
            case Drafted():
                pass  # Drafts are not narrated, since a host may save one each time that a magnet moves.
            case Built():
                yield _("{name} is done.", name=names[event.seat])
                if view.finished == (event.seat,):
                    yield _("The others have {time}.", time=duration_in(self.language, view.timer_ms))
                if event.picture is not None:
                    yield self._cost_sentence(event.picture)
            case TimedOut():
                yield _("The hourglass runs out.")
            case PictureShown():
                yield _("{name}'s picture is shown.", name=names[event.artist])
                yield self._cost_sentence(event.picture)
            case HintGiven():
                team = self._team_names(view.teams[event.team], names)
                if not set(view.shown) & set(view.teams[event.team]):  # PIX-6.6
                    yield _("{names} have no picture to show.", names=team)
                yield _('{names} give their hint: "{hint}".', names=team, hint=visible(event.hint))
            case Guessed(right=True):
                yield _('{name} guesses "{text}": right.', name=names[event.seat], text=visible(event.text))
            case Guessed():
                yield _('{name} guesses "{text}": wrong.', name=names[event.seat], text=visible(event.text))
            case Accepted():
                yield _(
                    "{name}'s guess was nearly right, and the players accept it.", name=names[event.guesser]
                )
            case Scored():
                yield Headline(self._score_sentence(event, names))
            case TurnEnded():
                team = self._team_names(event.seats, names)
                subject, hint = visible(event.subject), visible(event.hint)
                yield _('{names} had "{subject}" (hint: "{hint}").', names=team, subject=subject, hint=hint)
            case RoundEnded():
                yield _("Round {round} ends, with these points:", round=event.round)
                for seat in best_first(event.scores):
                    count, name = event.scores[seat], names[seat]
                    yield PlayerLine(
                        _.plural("{name}: {count} point.", "{name}: {count} points.", count, name=name)
                    )
            case GameEnded():
                yield Headline(announce_winners(names, event.winners, language=self.language))
            case _:
                assert_never(event)

    def _score_sentence(self, event: Scored, names: Sequence[str]) -> str:
        _, name, points = translator(self.language), names[event.guesser], self.guesser_points
        if event.artist is None:
            return _("Only {name} scores {points}, because the hint was needed.", name=name, points=points)
        return _(
            "{name} scores {points} for the guess, and {artist} scores {reward} for the picture.",
            name=name,
            points=points,
            artist=names[event.artist],
            reward=self.artist_points,
        )

    def _round_started_sentences(
        self, event: RoundStarted, view: View, names: Sequence[str]
    ) -> Iterator[str]:
        _ = translator(self.language)
        yield _(_STARTS[event.side], name=names[event.seat], round=event.round)
        # Translators: between two teams, each of which is a list of names.
        between = _.meaning("teams", "; ")
        yield _(
            "The teams: {teams}.", teams=between.join(self._team_names(seats, names) for seats in event.teams)
        )
        tasks = zip(event.teams, event.subjects, event.hints, strict=True)
        own_team_first = sorted(tasks, key=lambda task: view.seat not in task[0])  # `False` sorts first.
        for seats, subject, hint in own_team_first:
            if subject is not None and hint is not None:
                yield _(
                    '{names} have "{subject}" (hint: "{hint}").',
                    names=self._team_names(seats, names),
                    subject=visible(subject),
                    hint=visible(hint),
                )

    def _team_names(self, seats: Iterable[int], names: Sequence[str]) -> str:
        return listed_in(self.language, (names[seat] for seat in seats))

    def _cost_sentence(self, picture: Picture) -> str:
        """The magnets in a picture, and what they cost (PIX-6.3)."""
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
            case StartRound(side="upper"):
                return _("Play the upper subjects")
            case StartRound():
                return _("Play the lower subjects")
            case Build():
                return _("Done") if action.done else _("Save a draft")
            case Guess():
                return _('Guess "{text}"', text=clip(action.text, 30)) if action.text else _("Guess")
            case Timeout():
                return _("Time is up")
            case Accept():
                text = view.guesses[action.guesser] if 0 <= action.guesser < len(view.guesses) else None
                return _accept_label(_, name_of(self.language, names, action.guesser), text)
            case _:
                assert_never(action)

    def _guide(self, rules: Rules) -> Guide:
        _ = translator(self.language)
        lines = (
            _("Each card has an upper and a lower subject. Before a round, agree on which all teams use."),
            _("Your team gets a secret subject. Each of you makes a picture of it with magnets."),
            _("Until you are done, you can erase a magnet by tapping it again."),
            _("The first player who is done starts the hourglass for the others."),
            _("Each team shows its pictures one at a time, the cheapest first, and the other teams guess."),
            _(
                "A right guess scores {points} for the guesser, and {reward} for the artist.",
                points=self.guesser_points,
                reward=self.artist_points,
            ),
            _("The artist is whoever made the latest picture, so a cheap picture has the first chance."),
            _("If nobody guesses right, the team gives its hint, and then only the guesser scores."),
            _("A wrong guess costs nothing. If a guess is nearly right, the players may accept it."),
            _("After the last round, the most points win."),
        )
        # Each picture is a whole board, cropped to its first square.
        key = tuple(
            (svg.document(40, 40, [svg_board(filled([mark]), 40)], title=_(meaning)), _(meaning))
            for mark, meaning in _GUIDE_KEY.items()
        )
        options = {name: _(label) for name, label in _OPTION_LABELS.items()}
        prompts = {name: _(prompt) for name, prompt in _PROMPTS.items()}
        return Guide(_.template(self.title), lines, key, options, summary=_(_SUMMARY), prompts=prompts)


def _accept_label(_: Translator, name: str, text: str | None) -> str:
    if text is None:
        return _("Accept {name}'s guess", name=name)
    return _('Accept {name}\'s "{text}"', name=name, text=clip(text, 30))
