"""The game in sentences."""

from collections.abc import Sequence

from ...maze import Maze
from ...render import announce_winners, counted, listed
from ._cards import CARDS_TO_WIN, Key, Solution
from ._events import Called, Drew, Event, GameEnded, Setup, Shuffled, Took
from ._view import View

_HANDICAPS = {"no_keys": "never gets a key", "green_key": "starts with the green key"}


def narrate(event: Event, view: View, names: Sequence[str]) -> str:
    match event:
        case Setup(rules=rules):
            goal = f"{listed(names)} count the chests within reach. The first to {CARDS_TO_WIN} cards wins."
            handicaps = [
                f"{names[seat]} {_HANDICAPS[handicap]}."
                for seat, handicap in enumerate(rules.handicaps or ())
                if handicap in _HANDICAPS
            ]
            return " ".join([goal, *handicaps])
        case Shuffled(deck=None):
            return "The cards are shuffled and covered."
        case Shuffled():
            order = " ".join(map(str, event.deck or ()))
            return f"The cards will be drawn in this order, by position in the deck from 0: {order}."
        case Drew():
            chests = counted(Maze(event.maze).chests, "chest")
            return f"{names[event.seat]} draws card {event.hunt}, a maze with {chests}."
        case Called():
            verdict = "which is right" if event.right else "which is wrong, and is out for this card"
            back = "" if event.solution is None else f" The back reads {answers(event.solution)}."
            return f"{names[event.seat]} calls {event.count}, {verdict}.{back}"
        case Took():
            who = names[event.seat] + (", the last one left," if event.reason == "last_left" else "")
            key = f" and the {event.key} key" if event.key else ""
            return f"{who} takes the card{key}, and now has {counted(event.cards, 'card')}."
        case GameEnded():
            return announce_winners(names, event.winners)


def answers(solution: Solution) -> str:
    return ", ".join(map(str, solution))


def holding(keys: Sequence[Key]) -> str:
    """`no key`, `the green key`, or `the green and red keys`."""
    return f"the {listed(keys)} key{'s' * (len(keys) > 1)}" if keys else "no key"
