"""The library's states, actions and weights in the trainer's form, so that the two can be compared."""

import json
from pathlib import Path

import numpy as np

from boardrules.games import paper_safari as safari
from boardrules.games.paper_safari._state import Placing, grids_of

from .chances import NETWORK
from .play import DECK, DISCARD, PEEK
from .rounds import CARDS, PILE, ROUND, UNKNOWN

WEIGHTS = Path(__file__).parents[2] / "src/boardrules/games/paper_safari/_weights.json"


def read_network(edition: str) -> np.void:
    data = json.loads(WEIGHTS.read_bytes())[edition]
    return np.array([tuple(data[name] for name in NETWORK.names)], NETWORK)[0]


def write_networks(networks: dict[str, np.void]) -> None:
    data = {
        edition: {name: np.round(network[name].astype(float), 4).tolist() for name in NETWORK.names}
        for edition, network in networks.items()
    }
    WEIGHTS.write_text(json.dumps(data, separators=(",", ":")) + "\n")


def rounds_of(state: safari.State) -> np.ndarray:
    """Two `ROUND`s, as `play_out` takes them. The first is the state's round, and the second is spare."""
    rounds = np.zeros(2, ROUND)
    round, players = rounds[0], state.players
    round["players"], round["is_full"] = players, state.rules.edition == "full"
    round["is_reshuffled"] = state.context.reshuffles > 0
    round["cards"][:players] = [[CARDS.index(card) for card in grid] for grid in grids_of(state)]
    round["face_down"][:players] = [[card is None for card in grid] for grid in state.face_up]
    for seat, slot in state.context.peeked:
        round["peeked"][seat, slot] = round["face_down"][seat, slot]
    for name, cards in ("deck", state.deck[::-1]), ("pile", state.discards):
        round[name][: len(cards)], round[f"{name}_size"] = [CARDS.index(card) for card in cards], len(cards)
    round["held"] = UNKNOWN
    if isinstance(state.phase, Placing):
        round["held"], round["is_from_pile"] = CARDS.index(state.phase.card), state.phase.source == "discard"
    return rounds


def option_of(action: safari.Action) -> int:
    """An action of a turn, as `play_out` takes it."""
    match action:
        case safari.Draw():
            return DECK if action.source == "deck" else DISCARD
        case safari.Peek():
            return PEEK + action.slot
        case safari.Swap():
            return action.slot
    return PILE
