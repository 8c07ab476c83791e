"""The game in words: narration, labels for actions, and the guide for newcomers."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from ...core import Guide, Labels
from ...core._game.capabilities import HasResults
from ...core._game.narration import Headline, NarratesBySentence, PlayerLine
from ...core._language import N_, listed_in, translator
from ...maze import Maze, svg_fragment
from ...render import announce_winners, svg
from ...render._words import best_first
from ._rules import Referee
from ._values import Action, Call, Called, Drew, Event, GameEnded, Key, Rules, Setup, Shuffled, Took, View

_HANDICAPS = {"no_keys": N_("{name} never gets a key."), "green_key": N_("{name} starts with the green key.")}
_NEW_KEY = {
    "green": N_("{name} also gets the green key."),
    "red": N_("{name} also gets the red key."),
    "blue": N_("{name} also gets the blue key."),
}
# These two are indexed by the number of keys, like the answers on the back of a card.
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
_TILE_MEANINGS = {
    "E": N_("The entrance. Start here."),
    "T": N_("A chest. Count it if you can walk to it."),
    "X": N_("A skull. It blocks the way, like a wall."),
    "G": N_("A green door. It opens with the green key."),
    "R": N_("A red door. It opens with the red key."),
    "B": N_("A blue door. It opens with the blue key."),
}
_SUMMARY = N_("Be the first to count the chests that you can reach in a maze.")
_PROMPTS = {
    "draw": N_("Tap the covered cards to draw a maze."),
    "call": N_("Tap the number of chests that you can reach."),
}
_OPTIONS = {
    "deck": N_("Cards"),
    "deck.standard": N_("The standard deck"),
    "first": N_("Who starts"),
    "handicaps": N_("Handicaps"),
    "handicaps.none": N_("No handicap"),
    "handicaps.no_keys": N_("Easier: never gets a key"),
    "handicaps.green_key": N_("Harder: starts with the green key"),
}


class Words(Referee, NarratesBySentence[Event, View], Labels[Action, View], HasResults[Event]):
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
                    "{name} draws maze {hunt}, which has {count} chest.",
                    "{name} draws maze {hunt}, which has {count} chests.",
                    Maze(event.maze).chests,
                    name=names[event.seat],
                    hunt=event.hunt,
                )
            case Called():
                yield from self._call_sentences(event, view, names)
            case Took():
                name = names[event.seat]
                took = _.plural(
                    "{name} takes the card, and now has {count} card.",
                    "{name} takes the card, and now has {count} cards.",
                    event.cards,
                    name=name,
                )
                if event.reason == "last_left":
                    yield _("{name} is the last one left in the hunt.", name=name)
                yield Headline(took)
                if event.key:
                    yield _(_NEW_KEY[event.key], name=name)
            case GameEnded():
                yield Headline(announce_winners(names, event.winners, language=self.language))
                for seat in best_first(view.cards):
                    count, name = view.cards[seat], names[seat]
                    yield PlayerLine(
                        _.plural("{name}: {count} card.", "{name}: {count} cards.", count, name=name)
                    )
            case _:
                assert_never(event)

    def _call_sentences(self, call: Called, view: View, names: Sequence[str]) -> Iterator[str]:
        _, name = translator(self.language), names[call.seat]
        if call.right:
            yield _(_RIGHT[len(view.taker_keys or ())], name=name, count=call.count)
        else:
            yield _(
                "{name} calls {count}, which is wrong, and is out for this card.", name=name, count=call.count
            )
        if view.phase != "hunt":
            for seat, (keys, answer) in explained_calls(view).items():
                yield PlayerLine(_(_WHY_WRONG[len(keys)], name=names[seat], answer=answer))
        elif call.solution and not call.right:
            held = len(view.keys[call.seat])
            yield _(_WHY_WRONG[held], name=name, answer=call.solution[held])
        if call.solution:
            answers = ", ".join(map(str, call.solution))
            yield _("The answers with 0, 1, 2 and 3 keys are {answers}.", answers=answers)

    def is_result(self, event: Event) -> bool:
        return (isinstance(event, Called) and event.solution is not None) or isinstance(event, Took)

    def label_action(self, action: Action, view: View, names: Sequence[str]) -> str:
        _ = translator(self.language)
        return _("Call {count}", count=action.count) if isinstance(action, Call) else _("Draw a card")

    def _guide(self, rules: Rules) -> Guide:
        _ = translator(self.language)
        lines = (
            _("On your turn, draw a card. It shows a maze."),
            _("Everyone counts the chests within reach of the entrance. Be the first to call the number."),
            _("If you are right, you take the card. If you are wrong, you are out for this card."),
            _(
                "Each card that you take, except your first, gives you a key until you have all three: "
                "green, then red, then blue."
            ),
            _("With a key, you must also count the chests behind its doors."),
            _("The back of the card has the answer for each set of keys. It is shown beside the maze."),
            _.plural(
                "The first to {count} card wins.", "The first to {count} cards wins.", self.cards_to_win
            ),
        )
        symbols = tuple(
            (_tile_picture(tile, _(meaning)), _(meaning)) for tile, meaning in _TILE_MEANINGS.items()
        )
        options = {name: _(label) for name, label in _OPTIONS.items()}
        prompts = {name: _(prompt) for name, prompt in _PROMPTS.items()}
        return Guide(_.template(self.title), lines, symbols, options, summary=_(_SUMMARY), prompts=prompts)


def _tile_picture(tile: str, title: str) -> str:
    """A picture of one tile. Every maze needs an entrance, so one is added outside the visible area."""
    maze = Maze([tile if tile == "E" else f"{tile}.E"])
    size = 40 * maze.width
    return svg.document(44, 44, [svg_fragment(maze, 2, 22 - size / 2, size)], title=title)


def explained_calls(view: View) -> dict[int, tuple[tuple[Key, ...], int]]:
    """The keys and the right answer of each seat that called wrong, if the viewer may know them (LAB-4.4)."""
    seats = [seat for seat in view.out if view.phase != "hunt" or seat == view.seat]
    if not seats or view.maze is None:
        return {}
    # If the viewer has not seen the back, the hunt is over, so solving the public maze reveals no secret.
    back = view.solution or Maze(view.maze).solutions()
    return {seat: (view.keys[seat], back[len(view.keys[seat])]) for seat in seats}
