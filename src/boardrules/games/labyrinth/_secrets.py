"""What a seat may know about the state and about each event."""

from functools import cache
from typing import Literal, assert_never

from ...core import Dealing, Over, check_viewer
from ._rules import Referee, key_count
from ._state import Drawing, Hunting, State, card_of
from ._values import KEYS, Called, Drew, Event, GameEnded, Handicap, Key, Setup, Shuffled, Took, View


class Secrets(Referee):
    def view(self, state: State, seat: int | None) -> View:
        """What a seat, or a spectator, may know of a state (LAB-8.2)."""
        context, cards = state.context, state.cards
        seat = check_viewer(seat, context.players)
        phase, turn, taker = _describe_phase(state)
        card = card_of(context, state.hunt) if state.hunt else None
        out = _seats_except(context.players, state.hunters)
        # LAB-4.3: a right call shows everyone the back. Taking the card as the last one left does not.
        is_back_shown = taker is not None and len(state.hunters) > 1
        return View(
            seat=seat,
            phase=phase,
            turn=turn,
            hunt=state.hunt,
            maze=card.rows if card else None,
            out=out,
            solution=card.solution if card and (is_back_shown or seat in out) else None,  # LAB-3.5
            taker=taker,
            taker_keys=None if taker is None else _keys(context.handicaps[taker], cards[taker] - 1),
            cards=cards,
            keys=tuple(map(_keys, context.handicaps, cards)),
            handicaps=context.handicaps,
            winners=self.winners(state),
        )

    def redact(self, event: Event, seat: int | None) -> Event | None:
        """What a seat, or a spectator, learns of an event (LAB-8.3)."""
        match event:
            case Called():
                is_seen = event.right or event.seat == seat  # LAB-4.4
                return event if is_seen else Called(event.seat, event.count, event.right, solution=None)
            case Drew() | Took() | GameEnded():
                return event
            case Shuffled():
                return Shuffled(deck=None)  # LAB-2.1
            case Setup():
                return event.without_deck()
            case _:
                assert_never(event)


@cache
def _seats_except(players: int, seats: tuple[int, ...]) -> tuple[int, ...]:
    return tuple([seat for seat in range(players) if seat not in seats])


def _describe_phase(state: State) -> tuple[Literal["draw", "hunt", "over"], int | None, int | None]:
    """The phase's name, the seat to draw, and the seat that took the latest card."""
    match state.phase:
        case Hunting():
            return "hunt", None, None
        case Drawing():
            taker = state.phase.seat if state.hunt else None  # LAB-2.3: whoever takes a card draws the next.
            return "draw", state.phase.seat, taker
        case Over():
            return "over", None, state.phase.winners[0]
        case Dealing():
            return "draw", state.rules.first, None
        case _:
            assert_never(state.phase)


@cache
def _keys(handicap: Handicap, cards: int) -> tuple[Key, ...]:
    return KEYS[: key_count(handicap, cards)]
