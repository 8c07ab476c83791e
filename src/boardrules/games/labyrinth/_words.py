"""The game in words: refusals, in the order in which they are checked, and narration."""

from collections.abc import Sequence

from ...core import N_, Narrates, Refusals, own_words
from ...maze import Maze
from ...render import announce_winners, counted, listed
from ._rules import Referee
from ._values import Called, Drew, Event, GameEnded, Key, Setup, Shuffled, Solution, Took, View

_HANDICAPS = {"no_keys": "never gets a key", "green_key": "starts with the green key"}


class Words(Referee, Narrates[Event, View]):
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
        match event:
            case Setup(rules=rules):
                cards = counted(self.cards_to_win, "card")
                goal = f"{listed(names)} count the chests within reach. The first to {cards} wins."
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


def explained_calls(view: View) -> dict[int, tuple[tuple[Key, ...], int]]:
    """For each seat that called wrong, its keys and its answer, as far as the viewer may know (LAB-4.4)."""
    seats = [seat for seat in view.out if view.phase != "hunt" or seat == view.seat]
    if not seats or view.maze is None:
        return {}
    back = view.solution or Maze(view.maze).solutions()  # The card is taken, and anyone can count its maze.
    return {seat: (view.keys[seat], back[len(view.keys[seat])]) for seat in seats}
