"""A game at one keyboard: whose screen it is, who may type, and when the bots and the clock move."""

import math
import time
from collections.abc import Callable, Sequence

from ..bots import Bot, Plan, Scheduler, last_time
from ..core import HOST, FormatError, IllegalAction, Line, Match, dump_json, to_data
from ..core._game.capabilities import game_and_names_in
from ..core._language import N_, listed_in, paragraph, translator
from ..log import Scene, tell
from ..render import table
from ._keyboard import Keyboard, has_seat, manual, menu, moment, parse_typed, split_speaker
from ._output import Output
from ._replay import print_scene, print_standing, with_rule

_BEAT_MS = 700  # The longest pause before a move that no person could answer.
_REFLEX_S = 0.3  # A line that comes this soon after the table has changed was meant for the old one.
_TOO_LATE = N_("Too late: the game had moved on. That costs nothing.")
_HELP = (
    N_("Separate a list's items, such as a picture's rows, with spaces. A word may be cut short."),
    N_("Enter alone lets the bots and the clock go on. `look` draws the table, and `quit` stops."),
)
_SHARED_HELP = N_(
    "Start a move with your name if others could move too. Your name alone shows you your secrets."
)


class Table:
    """With one person the screen is theirs. With more it is a spectator's, and secrets are private."""

    def __init__(
        self,
        match: Match,
        bots: Sequence[Bot | None],
        seed: str,
        out: Output,
        save: Callable[[Match], None],
        meta: str | None,
        language: str,
    ) -> None:
        self.match, self._out, self._save, self._meta = match, out, save, meta
        self._language, self._ = language, translator(language)
        self._game, self._names = game_and_names_in(match.game, match.players, language)
        self._people = [seat for seat, bot in enumerate(bots) if bot is None]
        self._viewer = self._people[0] if len(self._people) == 1 else None
        self._scheduler, self._keyboard = Scheduler(bots, seed), Keyboard()
        self._now, self._told = last_time(match), max(len(match.moves) - 9, 0)
        self._looked = dict.fromkeys(self._people, 0)  # How many scenes each has seen in private.
        self._is_ready = False  # Nothing races a person who is still reading the first screen.
        self._moved_on_at = -math.inf

    def run(self) -> None:
        """Play to the end. Raises `EOFError` if the people stop."""
        while not self.match.is_over:
            able = [seat for seat in self.match.active_seats if seat in self._people]
            self._catch_up(draws_next=bool(able))
            if with_news := [seat for seat in able if self._has_news(seat)]:
                self._in_private(with_news[0])
            else:
                self._in_public(able)
        self._catch_up(draws_next=True)
        self._draw(self._viewer)
        print_standing(self.match, self._out, self._language)

    def _in_public(self, able: list[int]) -> None:
        """Until the next move: by a person if one is quick enough, and else by a bot or the clock."""
        plan, before = self._scheduler.plan(self.match, self._now), self.match
        if not able:
            assert plan is not None
            self._keyboard.pause(min(plan.at - self._now, _BEAT_MS))
            self._follow(plan)
            return
        self._draw(self._viewer)
        while self.match is before:
            self._offer(able, can_wait=plan is not None)
            line, took = self._read(max(plan.at - self._now, 0) if plan and self._is_ready else None)
            if self._is_ready:
                self._now += took
            self._is_ready = True
            if plan is not None and not line:
                self._follow(plan)
                return
            if line and time.monotonic() - self._moved_on_at < _REFLEX_S:
                self._out.line(self._(_TOO_LATE), "red")
                continue
            if plan is not None:
                self._now = min(self._now, max(plan.at - 1, 0))
            speaker, text = split_speaker(line or "", self._names, self._people)
            if speaker is not None and not text:
                self._in_private(speaker)
                return
            self._obey(text, able if speaker is None else [speaker], self._viewer)

    def _in_private(self, seat: int) -> None:
        """One person reads their secrets, and may answer them. Meanwhile the clock stands still."""
        is_shared, active = self._viewer is None, self.match.active_seats
        if is_shared:
            self._out.line(
                self._("Only {name} may look now. Press Enter when ready.", name=self._names[seat]), "bold"
            )
            self._read()
        try:
            while self._look(seat, is_shared) and self.match.active_seats == active and self._has_news(seat):
                pass
        finally:
            self._looked[seat] = len(self.match.moves) + 1
            if is_shared:
                self._out.clear()

    def _look(self, seat: int, is_shared: bool) -> bool:
        """Show a seat its own table, and tell whether it then made a move."""
        if not is_shared:
            self._catch_up(draws_next=True)
        elif self.match.moves:
            (scene,) = tell(self.match, seat, since=len(self.match.moves), language=self._language)
            print_scene(scene, self._out, self._language)
        self._looked[seat], before = len(self.match.moves) + 1, self.match
        self._draw(seat)
        while self.match is before:
            self._offer([seat], can_wait=False)
            if is_shared:
                self._out.line(self._("Enter alone hides this."), "dim")
            line, _ = self._read()
            if not line:
                return False
            self._is_ready = True
            self._obey(split_speaker(line, self._names, [seat])[1], [seat], seat)
        return True

    def _has_news(self, seat: int) -> bool:
        """Whether the seat has secrets on the table, and learnt something in private since it last looked."""
        match, since = self.match, self._looked[seat]
        own, public = ({**to_data(match.view(viewer)), "seat": None} for viewer in (seat, None))
        if own == public:
            self._looked[seat] = len(match.moves) + 1
            return False
        events = (
            [event for move in match.moves[since - 1 :] for event in move.events] if since else match.events
        )
        return any(match.game.redact(event, seat) != match.game.redact(event, None) for event in events)

    def _obey(self, text: str, seats: list[int], viewer: int | None) -> None:
        match, word = self.match, text.lower()
        if word in ("help", "?"):
            advice = [*_HELP, *[_SHARED_HELP] * (self._viewer is None)]
            self._out.lines([*table(manual(match.game, self._language)), *map(self._, advice)])
        elif word == "look":
            self._draw(viewer)
        elif text:
            try:
                played = self._play(text, seats)
            except IllegalAction as refusal:
                self._out.line(with_rule(refusal, self._language), "red")
            except FormatError as error:
                self._out.line(error.message, "red")
            else:
                self._commit(played)  # A failure to save is no refusal: it ends the game.

    def _play(self, text: str, seats: list[int]) -> Match:
        match = self.match
        action = parse_typed(
            text,
            match,
            seats[0] if len({match.action_types(seat) for seat in seats}) == 1 else None,
            self._language,
        )
        if not has_seat(match.game, action["type"]):  # The table's own verdicts are sent as the host.
            return match.play(action, at=self._now, meta=self._meta)
        able = [seat for seat in seats if action["type"] in match.action_types(seat)] or seats[:1]
        if len(able) > 1:
            message = self._("Say who moves, as in: {name} {move}", name=self._names[able[0]], move=text)
            raise FormatError("missing_field", message)
        return match.play({"seat": able[0], **action}, by=able[0], at=self._now, meta=self._meta)

    def _follow(self, plan: Plan) -> None:
        self._now, before = plan.at, moment(self.match)
        self._commit(plan.apply(self.match, meta=self._meta))
        # What was typed for the last card or picture must not be judged against the next.
        if self._keyboard.is_live and moment(self.match) != before:
            self._moved_on_at = time.monotonic()
            if self._keyboard.discard():
                self._out.line(self._(_TOO_LATE), "red")

    def _commit(self, match: Match) -> None:
        self.match = match
        self._save(match)

    def _catch_up(self, *, draws_next: bool) -> None:
        """Tell the moves that the screen has not had yet."""
        for scene in tell(self.match, self._viewer, since=self._told, language=self._language):
            print_scene(scene, self._out, self._language)
            is_last = scene.number == len(self.match.moves)
            if scene.is_milestone and not (is_last and draws_next) and (lines := self._drawn(scene)):
                self._out.lines(["", *lines, ""], indent=2)
        self._told = len(self.match.moves) + 1
        self._out.flush()

    def _draw(self, seat: int | None) -> None:
        (scene,) = tell(self.match, seat, since=len(self.match.moves), language=self._language)
        self._out.lines(["", *(self._drawn(scene) or [[(dump_json(to_data(scene.view)), "")]]), ""], indent=2)

    def _drawn(self, scene: Scene) -> list[Line] | None:
        return scene.snapshot(self._names, self._language).text(self._game)

    def _offer(self, seats: list[int], *, can_wait: bool) -> None:
        menus: dict[str, list[str]] = {}
        for seat in seats:
            menus.setdefault(", ".join(menu(self.match, seat, self._language)), []).append(self._names[seat])
        for choices, names in menus.items():
            if choices:
                self._out.line([(f"{listed_in(self._language, names)}: ", "bold"), (choices, "")])
        if verdicts := [entry for entry in menu(self.match, HOST, self._language) if entry != "timeout"]:
            self._out.line([(self._("The table:") + " ", "bold"), (", ".join(verdicts), "")])
        if can_wait:
            _, deadline, left = self._, self.match.deadline, ""
            if deadline is not None:
                seconds = round(max(deadline - self._now, 0) / 1000)
                left = _.plural("{count} second left.", "{count} seconds left.", seconds)
            self._out.line(paragraph(self._language, [left, _("Enter alone lets the others go.")]), "dim")

    def _read(self, patience_ms: int | None = None) -> tuple[str | None, int]:
        self._out.line("> ", end="")
        self._out.flush()
        line, took = self._keyboard.read(patience_ms)
        if line is None or not self._keyboard.is_terminal:
            self._out.line(line or "")
        if line and line.lower() in ("quit", "exit"):
            raise EOFError
        return line, took
