"""The game in words: refusals, in the order in which they are checked, narration, reasons and labels."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from ...core import Labels, Narrates, Refusals
from ...core._errors import own_words
from ...core._game.capabilities import HasResults
from ...core._language import N_, listed_in, paragraph, translator
from ...maze import Maze
from ...render import announce_winners
from ._rules import Referee
from ._values import Action, Call, Called, Drew, Event, GameEnded, Key, Setup, Shuffled, Took, View

_HANDICAPS = {"no_keys": N_("{name} never gets a key."), "green_key": N_("{name} starts with the green key.")}
_NEW_KEY = {
    "green": N_("With it comes the green key."),
    "red": N_("With it comes the red key."),
    "blue": N_("With it comes the blue key."),
}
# These two go by the number of keys, as the back of a card does.
_RIGHT = (
    N_("{name} calls {count}, which is right with no key."),
    N_("{name} calls {count}, which is right with the green key."),
    N_("{name} calls {count}, which is right with the green and red keys."),
    N_("{name} calls {count}, which is right with all three keys."),
)
_WHY_WRONG = (
    N_("{name} holds no key, so {name}'s answer was {answer}."),
    N_("{name} holds the green key, so {name}'s answer was {answer}."),
    N_("{name} holds the green and red keys, so {name}'s answer was {answer}."),
    N_("{name} holds all three keys, so {name}'s answer was {answer}."),
)


class Words(Referee, Narrates[Event, View], Labels[Action, View], HasResults[Event]):
    refuse = Refusals(
        {
            "hunt_not_over": N_("{seat:name} cannot draw until someone has taken the card on the table."),
            "not_your_turn": N_("{seat:name} must wait: it is {turn:name}'s turn to draw."),
            "stale_hunt": N_("{seat:name} called for hunt {hunt}, which is not on. The call does not count."),
            "no_hunt": N_("{seat:name} cannot call until {turn:name} has drawn a card."),
            "already_out": N_("{seat:name} has called wrong, and is out for this card."),
            "negative_count": N_("{seat:name} cannot call {count}: a count of chests is 0 or more."),
        },
        translate=own_words,
    )

    def narrate(self, event: Event, view: View, names: Sequence[str]) -> str:
        return paragraph(self.language, self._sentences(event, view, names))

    def _sentences(self, event: Event, view: View, names: Sequence[str]) -> Iterator[str]:
        _ = translator(self.language)
        match event:
            case Setup():
                yield _("{names} count the chests within reach.", names=listed_in(self.language, names))
                yield _.plural(
                    "The first to {count} card wins.", "The first to {count} cards wins.", self.cards_to_win
                )
                for name, handicap in zip(names, event.rules.handicaps or (), strict=False):
                    if handicap in _HANDICAPS:
                        yield _(_HANDICAPS[handicap], name=name)
            case Shuffled(deck=None):
                yield _("The cards are shuffled and covered.")
            case Shuffled():
                order = " ".join(map(str, event.deck or ()))
                yield _(
                    "The cards will be drawn in this order, by position in the deck from 0: {order}.",
                    order=order,
                )
            case Drew():
                yield _.plural(
                    "{name} draws card {hunt}, a maze with {count} chest.",
                    "{name} draws card {hunt}, a maze with {count} chests.",
                    Maze(event.maze).chests,
                    name=names[event.seat],
                    hunt=event.hunt,
                )
            case Called():
                yield from self._verdict(event, view, names)
            case Took():
                name = names[event.seat]
                if event.reason == "last_left":
                    yield _("{name} is the last one left in the hunt.", name=name)
                yield _.plural(
                    "{name} takes the card, and now has {count} card.",
                    "{name} takes the card, and now has {count} cards.",
                    event.cards,
                    name=name,
                )
                if event.key:
                    yield _(_NEW_KEY[event.key])
            case GameEnded():
                yield announce_winners(names, event.winners, language=self.language)
            case _:
                assert_never(event)

    def _verdict(self, call: Called, view: View, names: Sequence[str]) -> Iterator[str]:
        """What is secret comes last, where `tell` looks for it."""
        _, name = translator(self.language), names[call.seat]
        if call.right:
            yield _(_RIGHT[len(view.taker_keys or ())], name=name, count=call.count)
        else:
            yield _(
                "{name} calls {count}, which is wrong, and is out for this card.", name=name, count=call.count
            )
        if view.phase != "hunt":
            for seat, (keys, answer) in explained_calls(view).items():
                yield _(_WHY_WRONG[len(keys)], name=names[seat], answer=answer)
        elif call.solution and not call.right:
            held = len(view.keys[call.seat])
            yield _(_WHY_WRONG[held], name=name, answer=call.solution[held])
        if call.solution:
            # Translators: the four answers, for no key, one, two and three.
            yield _("The back reads {answers}.", answers=", ".join(map(str, call.solution)))

    def is_result(self, event: Event) -> bool:
        return (isinstance(event, Called) and event.solution is not None) or isinstance(event, Took)

    def label_action(self, action: Action, view: View, names: Sequence[str]) -> str:
        _ = translator(self.language)
        return _("Call {count}", count=action.count) if isinstance(action, Call) else _("Draw a card")


def explained_calls(view: View) -> dict[int, tuple[tuple[Key, ...], int]]:
    """For each seat that called wrong, its keys and its answer, as far as the viewer may know (LAB-4.4)."""
    seats = [seat for seat in view.out if view.phase != "hunt" or seat == view.seat]
    if not seats or view.maze is None:
        return {}
    back = view.solution or Maze(view.maze).solutions()  # The card is taken, and anyone can count its maze.
    return {seat: (view.keys[seat], back[len(view.keys[seat])]) for seat in seats}
