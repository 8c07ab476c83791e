"""A game played in one terminal: what is shown, who may type, and when the bots and the clock move."""

import math
import time
from collections.abc import Callable, Sequence

from ..bots import Bot, Plan, Scheduler, last_time
from ..core import HOST, FormatError, IllegalAction, Line, Match, dump_json, to_data
from ..core._game.capabilities import game_and_names_in
from ..core._language import N_, listed_in, name_key, paragraph, translator
from ..log import Scene, tell
from ..render import table
from ..render._words import duration_in
from ._keyboard import Keyboard, has_seat, manual, menu, parse_typed, race_markers, split_speaker
from ._output import Output
from ._replay import print_scene, print_standing, with_rule

_MAX_PAUSE_MS = 700  # The longest pause before a bot's move or a timeout when no person can move.
# A line that arrives this soon after the position changed was typed for the old position.
_REACTION_TIME_S = 0.3
_TOO_LATE = N_("Too late: the game had moved on. That costs nothing.")
_HELP = (
    N_("Separate a list's items, such as a picture's rows, with spaces. A word may be cut short."),
    N_("Enter alone lets the bots and the clock go on. `look` draws the table, and `quit` stops."),
)
_SHARED_HELP = N_(
    "Start a move with your name if others could move too. Your name alone shows you your secrets."
)


class TerminalGame:
    """Runs a match for the people at one keyboard.

    With one person, the screen shows that person's view. With several, it shows a spectator's view, and each
    person is shown their secrets in turn, while the others look away.
    """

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
        self._now = last_time(match)
        # A resumed game starts by showing its last ten scenes.
        self._next_scene = max(len(match.moves) - 9, 0)
        self._scenes_seen = dict.fromkeys(self._people, 0)  # How many scenes each person has seen in private.
        # The clock starts at the first input, so that people can read the first screen.
        self._is_clock_running = False
        self._changed_at = -math.inf

    def run(self) -> None:
        """Play to the end. Raises `EOFError` if the input ends or someone types `quit`."""
        while not self.match.is_over:
            able = [seat for seat in self.match.active_seats if seat in self._people]
            self._print_new_moves(draws_next=bool(able))
            if with_secrets := [seat for seat in able if self._has_new_secrets(seat)]:
                self._private_turn(with_secrets[0])
            else:
                self._public_turn(able)
        self._print_new_moves(draws_next=True)
        self._draw(self._viewer)
        print_standing(self.match, self._out, self._language)

    def _public_turn(self, able: list[int]) -> None:
        """Wait for the next move. A person makes it if they are quick enough, or else a bot or a timeout."""
        plan, before = self._scheduler.plan(self.match, self._now), self.match
        if not able:
            assert plan is not None
            self._keyboard.pause(min(plan.at - self._now, _MAX_PAUSE_MS))
            self._play_planned(plan)
            return
        self._draw(self._viewer)
        while self.match is before:
            self._print_menus(able, can_wait=plan is not None)
            line, took = self._read(max(plan.at - self._now, 0) if plan and self._is_clock_running else None)
            if self._is_clock_running:
                self._now += took
            self._is_clock_running = True
            if plan is not None and not line:
                self._play_planned(plan)
                return
            if line and time.monotonic() - self._changed_at < _REACTION_TIME_S:
                self._out.line(self._(_TOO_LATE), "red")
                continue
            if plan is not None:  # The person was first, so their move must be earlier than the planned one.
                self._now = min(self._now, max(plan.at - 1, 0))
            speaker, text = split_speaker(line or "", self._names, self._people)
            if speaker is not None and not text:
                self._private_turn(speaker)
                return
            self._handle_line(text, able if speaker is None else [speaker], self._viewer)

    def _private_turn(self, seat: int) -> None:
        """Show one person their secrets, and let them move. The clock is stopped meanwhile."""
        is_shared, active = self._viewer is None, self.match.active_seats
        if is_shared:
            self._out.line(
                self._("Only {name} may look now. Press Enter when ready.", name=self._names[seat]), "bold"
            )
            self._read()
        try:
            while self._show_secrets(seat, is_shared):
                if self.match.active_seats != active or not self._has_new_secrets(seat):
                    break
        finally:
            self._scenes_seen[seat] = len(self.match.moves) + 1
            if is_shared:
                self._out.clear()

    def _show_secrets(self, seat: int, is_shared: bool) -> bool:
        """Show a seat its own view and read its commands. Return whether it made a move."""
        if not is_shared:
            self._print_new_moves(draws_next=True)
        elif self.match.moves:
            (scene,) = tell(self.match, seat, since=len(self.match.moves), language=self._language)
            print_scene(scene, self._out, self._language)
        self._scenes_seen[seat], before = len(self.match.moves) + 1, self.match
        self._draw(seat)
        while self.match is before:
            self._print_menus([seat], can_wait=False)
            if is_shared:
                self._out.line(self._("Enter alone hides this."), "dim")
            line, _ = self._read()
            if not line:
                return False
            self._is_clock_running = True
            self._handle_line(split_speaker(line, self._names, [seat])[1], [seat], seat)
        return True

    def _has_new_secrets(self, seat: int) -> bool:
        """Whether the seat's view holds secrets, and it has had a private event since it last looked."""
        match, since = self.match, self._scenes_seen[seat]
        own, public = ({**to_data(match.view(viewer)), "seat": None} for viewer in (seat, None))
        if own == public:
            self._scenes_seen[seat] = len(match.moves) + 1
            return False
        events = (
            [event for move in match.moves[since - 1 :] for event in move.events] if since else match.events
        )
        return any(match.game.redact(event, seat) != match.game.redact(event, None) for event in events)

    def _handle_line(self, text: str, seats: list[int], viewer: int | None) -> None:
        """Handle a typed line: `help`, `look`, or a move by one of `seats`."""
        match, word = self.match, name_key(text)
        if word in ("help", "?"):
            advice = [*_HELP, _SHARED_HELP] if self._viewer is None else [*_HELP]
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
                # This is outside the `try`, because a failure to save must end the game.
                self._commit(played)

    def _play(self, text: str, seats: list[int]) -> Match:
        """Parse a typed action, work out which of `seats` sent it, and return the match after it."""
        match = self.match
        # The parser can guess a missing verb only if all these seats have the same types of action.
        have_same_types = len({match.action_types(seat) for seat in seats}) == 1
        action = parse_typed(text, match, seats[0] if have_same_types else None, self._language)
        if not has_seat(match.game, action["type"]):  # An action without a seat is sent as the host.
            return match.play(action, at=self._now, meta=self._meta)
        able = [seat for seat in seats if action["type"] in match.action_types(seat)] or seats[:1]
        if len(able) > 1:
            message = self._("Say who moves, as in: {name} {move}", name=self._names[able[0]], move=text)
            raise FormatError("missing_field", message)
        return match.play({"seat": able[0], **action}, by=able[0], at=self._now, meta=self._meta)

    def _play_planned(self, plan: Plan) -> None:
        """Play the bot's move or the timeout that the scheduler has planned."""
        self._now, before = plan.at, race_markers(self.match)
        self._commit(plan.apply(self.match, meta=self._meta))
        # Input that was typed for the previous card or picture must not count for the next one.
        if self._keyboard.is_live and race_markers(self.match) != before:
            self._changed_at = time.monotonic()
            if self._keyboard.discard():
                self._out.line(self._(_TOO_LATE), "red")

    def _commit(self, match: Match) -> None:
        self.match = match
        self._save(match)

    def _print_new_moves(self, *, draws_next: bool) -> None:
        """Print the moves that were not shown yet. `draws_next` means that the caller draws the table."""
        for scene in tell(self.match, self._viewer, since=self._next_scene, language=self._language):
            print_scene(scene, self._out, self._language)
            is_last = scene.number == len(self.match.moves)
            if scene.is_milestone and not (is_last and draws_next) and (lines := self._picture_of(scene)):
                self._out.lines(["", *lines, ""], indent=2)
        self._next_scene = len(self.match.moves) + 1
        self._out.flush()

    def _draw(self, seat: int | None) -> None:
        (scene,) = tell(self.match, seat, since=len(self.match.moves), language=self._language)
        # If the game cannot draw its view, the view is printed as JSON.
        lines = self._picture_of(scene) or [[(dump_json(to_data(scene.view)), "")]]
        self._out.lines(["", *lines, ""], indent=2)

    def _picture_of(self, scene: Scene) -> list[Line] | None:
        return scene.snapshot(self._names, self._language).text(self._game)

    def _print_menus(self, seats: list[int], *, can_wait: bool) -> None:
        """Print what these seats and the host may type now."""
        menus: dict[str, list[str]] = {}
        for seat in seats:
            menus.setdefault(", ".join(menu(self.match, seat, self._language)), []).append(self._names[seat])
        for choices, names in menus.items():
            if choices:
                self._out.line([(f"{listed_in(self._language, names)}: ", "bold"), (choices, "")])
        if host_actions := [entry for entry in menu(self.match, HOST, self._language) if entry != "timeout"]:
            self._out.line([(self._("The table:") + " ", "bold"), (", ".join(host_actions), "")])
        if can_wait:
            _, deadline, left = self._, self.match.deadline, ""
            if deadline is not None:
                seconds = round(max(deadline - self._now, 0) / 1000)
                left = _("{duration} left.", duration=duration_in(self._language, 1000 * seconds))
            self._out.line(paragraph(self._language, [left, _("Enter alone lets the others go.")]), "dim")

    def _read(self, timeout_ms: int | None = None) -> tuple[str | None, int]:
        """Prompt for a line. Return it (or `None` after the timeout) and the milliseconds that passed."""
        self._out.line("> ", end="")
        self._out.flush()
        line, took = self._keyboard.read(timeout_ms)
        if line is None or not self._keyboard.is_terminal:
            self._out.line(line or "")
        if line and name_key(line) in ("quit", "exit"):
            raise EOFError
        return line, took
