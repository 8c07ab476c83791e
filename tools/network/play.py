"""The network plays against itself: to learn, and to measure what a move was really worth."""

from typing import NamedTuple

import numpy as np

from .chances import FEATURES, best_slot, chance_after, look
from .rounds import (
    ELEPHANT,
    KINDS,
    PILE,
    compiled,
    deal,
    draw,
    may_discard,
    place_card,
    seed,
    shuffle,
    top_of_pile,
    wins,
)

DECK, DISCARD, ANY = range(3)  # Where a turn draws from.
MAX_TURNS = 25  # For each seat. A round that is longer is scored as it stands.
EXPLORATION = 0.25  # The share of an exploring seat's placings that are random. For draws it is half that.
LAMBDA = 0.7  # Of TD(lambda): 1 learns from the round's result alone, and 0 from the next estimate alone.


class Turn(NamedTuple):
    before: float  # The chance before the draw, with the best play.
    luck: float  # What the card from the deck added to the chance. Its expected value is exactly 0.
    after: float
    ends: bool


@compiled
def take_turn(
    round: np.void, seat: int, sights: np.ndarray, network: np.void, source: int, exploration: float
) -> Turn:
    """Play a turn. Unless it ends the round, `sights[1]` then has the features of the move that was made."""
    sight, top = sights[0], top_of_pile(round, 0)
    look(sight, round, seat)
    by_card, by_deck = np.zeros(KINDS), 0.0
    for card in range(KINDS):
        if sight["deck"][card]:
            by_card[card] = best_slot(sights, network, card, False, top)[1]
            by_deck += by_card[card] * sight["deck"][card] / sight["deck_size"]
    by_pile = best_slot(sights, network, top, True, top_of_pile(round, 1))[1]
    if np.random.random() < exploration / 2:
        source = np.random.randint(2)
    from_pile = by_pile > by_deck if source == ANY else source == DISCARD

    card = draw(round, from_pile)
    for slot in range(6 if card == ELEPHANT else 0):
        if round["face_down"][seat, slot] and not round["peeked"][seat, slot]:
            round["peeked"][seat, slot] = True
            break
    look(sight, round, seat)
    top = top_of_pile(round, 0)
    slot = best_slot(sights, network, card, from_pile, top)[0]
    if np.random.random() < exploration:
        slot = np.random.randint(PILE + may_discard(round["is_full"], card, from_pile))
    after = chance_after(sights, network, card, slot, top)
    luck = 0.0 if from_pile else by_card[card] - by_deck
    return Turn(max(by_pile, by_deck), luck, after, place_card(round, seat, card, slot))


@compiled
def self_play(
    round: np.void, players: int, is_full: bool, explorer: int, sights: np.ndarray, network: np.void
) -> np.ndarray:
    """Play a round, and give a row for each move to learn from: its features, and then its target.

    If `explorer` is a seat, it makes some random moves, so that the network also meets bad positions. Only
    its own moves are then learnt from, since the others had a weak rival. Its later errors do not count
    against a move, because the target takes `before` in place of what the random move left.
    """
    deal(round, players, is_full)
    rows, turns = np.empty((MAX_TURNS * players, FEATURES + 1), np.float32), []
    for number in range(len(rows)):
        seat = number % players
        turns.append(take_turn(round, seat, sights, network, ANY, EXPLORATION if seat == explorer else 0.0))
        rows[number, :FEATURES] = sights[1]["features"]
        if turns[-1].ends:
            break
    targets = [1.0 if wins(round["cards"], players, is_full, seat) else 0.0 for seat in range(players)]
    is_kept = np.zeros(len(rows), np.bool_)
    for number in range(len(turns) - 1, -1, -1):
        seat, turn = number % players, turns[number]
        rows[number, FEATURES] = targets[seat]
        is_kept[number] = explorer in (-1, seat) and not turn.ends
        targets[seat] = turn.before + LAMBDA * (targets[seat] - turn.after)
    return rows[is_kept]


@compiled
def play_out(
    rounds: np.ndarray, seat: int, held: int, option: int, sample: int, sights: np.ndarray, network: np.void
) -> float:
    """Whether a seat wins `rounds[0]` after an option, once the cards that it does not know are dealt anew.

    The option is a slot for the card that is `held`, or a source if that is -1. The same `sample` gives
    every option the same deal. The luck of the draws is taken off, which lowers the variance and leaves the
    mean as it is, however wrong the network may be.
    """
    seed(sample)
    rounds[1] = rounds[0]
    round, players = rounds[1], rounds[0]["players"]
    _deal_unknown_cards(round, seat)
    if held < 0:
        _, luck, _, ends = take_turn(round, seat, sights, network, option, 0.0)
    else:
        luck, ends = 0.0, place_card(round, seat, held, option)
    for step in range(1, MAX_TURNS * players):
        if ends:
            break
        turn = take_turn(round, (seat + step) % players, sights, network, ANY, 0.0)
        luck += turn.luck if step % players == 0 else -turn.luck / (players - 1)
        ends = turn.ends
    return wins(round["cards"], players, round["is_full"], seat) - luck


@compiled
def _deal_unknown_cards(round: np.void, seat: int) -> None:
    """After a reshuffle, no card of the deck can be one of those that lie face down."""
    places = [
        (owner, slot)
        for owner in range(round["players"])
        for slot in range(6)
        if round["face_down"][owner, slot] and not (owner == seat and round["peeked"][owner, slot])
    ]
    deck = round["deck"][: 0 if round["is_reshuffled"] else round["deck_size"]]
    cards = np.concatenate((deck, np.array([round["cards"][place] for place in places])))
    shuffle(cards, len(cards))
    deck[:] = cards[: len(deck)]
    for index, place in enumerate(places):
        round["cards"][place] = cards[len(deck) + index]
    shuffle(round["deck"], round["deck_size"])
