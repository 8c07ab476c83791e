"""The network plays against itself: to learn, and to measure what a move was really worth."""

from typing import NamedTuple

import numpy as np

from .chances import FEATURES, best_slot, chance_after, look
from .rounds import (
    ELEPHANT,
    KINDS,
    PILE,
    TARZAN,
    UNKNOWN,
    add_win,
    compiled,
    draw,
    may_discard,
    place_card,
    seed,
    shuffle,
    top_of_pile,
)

DECK, DISCARD, ANY = range(3)  # Where a turn draws from.
PEEK = PILE + 1  # In a play-out, the option `PEEK + slot` is a peek at that slot.
MAX_TURNS = 25  # For each seat. A round that is longer is scored as it stands.
FINAL_DEALS, OTHER_CARDS = 32, 6  # How many samples `_shares_of_wins` and `_luck_of_turning_up` take.
EXPLORATION = 0.25  # The share of an exploring seat's placings that are random. For draws it is half that.
LAMBDA = 0.7  # Of TD(lambda): 1 learns from the round's result alone, and 0 from the next estimate alone.


class Turn(NamedTuple):
    before: float  # The chance before the draw, with the best play.
    draw_luck: float  # What the card from the deck added to the chance. It is 0 on average.
    after: float  # The chance after the move, before any face-down card is shown.
    swap_luck: float  # What those cards then added. It too is 0 on average.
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
    draw_luck = 0.0 if from_pile else by_card[card] - by_deck
    swap_luck = _luck_of_turning_up(round, seat, card, slot, sights, network)
    after = chance_after(sights, network, card, slot, top)
    return Turn(max(by_pile, by_deck), draw_luck, after, swap_luck, place_card(round, seat, card, slot))


@compiled
def _luck_of_turning_up(
    round: np.void, seat: int, card: int, slot: int, sights: np.ndarray, network: np.void
) -> float:
    """What the unknown cards that a swap will show add to the chance, compared with random ones."""
    sight, top, luck = sights[0], top_of_pile(round, 0), 0.0
    known, changed = sight["known"], range(0 if slot == PILE else round["players"] if card == TARZAN else 1)
    steps = [step for step in changed if known[step, slot] == UNKNOWN]
    if not steps or min([sight["down"][step] for step in steps]) == 1:  # The round may end.
        return luck
    pool = np.repeat(np.arange(KINDS), sight["pool"])
    for _ in range(OTHER_CARDS):
        shuffle(pool, len(pool))
        for index, step in enumerate(steps):
            known[step, slot] = pool[index]
        luck -= chance_after(sights, network, card, slot, top) / OTHER_CARDS
    for step in steps:
        known[step, slot] = round["cards"][(seat + step) % round["players"], slot]
    luck += chance_after(sights, network, card, slot, top)
    for step in steps:
        known[step, slot] = UNKNOWN
    return luck


@compiled
def self_play(
    round: np.void, explorer: int, careless_turns: int, sights: np.ndarray, network: np.void
) -> np.ndarray:
    """Play a dealt round, and give a row for each move to learn from: its features, and then its target.

    The network must also meet bad positions, but it must never learn to expect a weak rival.

    - In the first `careless_turns`, all seats make some random moves. Nothing is learnt from those turns.
    - If `explorer` is a seat, it makes some random moves throughout, and only its own moves are learnt from.
      Its later errors do not count against a move, because the target takes `before` in place of `after`.
    """
    players = round["players"]
    rows, turns = np.empty((MAX_TURNS * players, FEATURES + 1), np.float32), []
    for number in range(len(rows)):
        seat = number % players
        exploration = EXPLORATION if seat == explorer or number < careless_turns else 0.0
        turns.append(take_turn(round, seat, sights, network, ANY, exploration))
        rows[number, :FEATURES] = sights[1]["features"]
        if turns[-1].ends:
            break
    targets, is_kept = _shares_of_wins(round), np.zeros(len(rows), np.bool_)
    for number in range(len(turns) - 1, careless_turns - 1, -1):
        seat, turn = number % players, turns[number]
        # Luck is taken out of the targets. It is 0 on average, so that only lowers their variance.
        rows[number, FEATURES] = target = targets[seat] - turn.swap_luck
        is_kept[number] = explorer in (-1, seat) and not turn.ends
        targets += (turn.draw_luck + turn.swap_luck) / (players - 1)
        targets[seat] = turn.before + LAMBDA * (target - turn.after)
    return rows[is_kept]


@compiled
def play_out(
    rounds: np.ndarray, seat: int, option: int, sample: int, sights: np.ndarray, network: np.void
) -> float:
    """How likely a seat is to win `rounds[0]` after an option, on a new deal of the cards it does not know.

    The option is a source, or if a card is held, a slot or a peek. The same `sample` gives every option the
    same deal. The luck of the cards is subtracted. That lowers the variance, and it leaves the mean as it
    is however wrong the network may be, since luck is 0 on average.
    """
    seed(sample)
    rounds[1] = rounds[0]
    round, players = rounds[1], rounds[0]["players"]
    _deal_unknown_cards(round, seat)
    held = round["held"]
    if held == UNKNOWN:
        turn = take_turn(round, seat, sights, network, option, 0.0)
        luck, ends = turn.draw_luck + turn.swap_luck, turn.ends
    else:
        if option >= PEEK:
            round["peeked"][seat, option - PEEK] = True
        look(sights[0], round, seat)
        if option >= PEEK:
            option = best_slot(sights, network, held, round["is_from_pile"], top_of_pile(round, 0))[0]
        luck = _luck_of_turning_up(round, seat, held, option, sights, network)
        ends = place_card(round, seat, held, option)
    for step in range(1, MAX_TURNS * players):
        if ends:
            break
        turn = take_turn(round, (seat + step) % players, sights, network, ANY, 0.0)
        own_share = (
            1 if step % players == 0 else -1 / (players - 1)
        )  # A rival's good luck is bad for the rest.
        luck += own_share * (turn.draw_luck + turn.swap_luck)
        ends = turn.ends
    return _shares_of_wins(round)[seat] - luck


@compiled
def _shares_of_wins(round: np.void) -> np.ndarray:
    """How often each seat wins a finished round, over new deals of the cards that nobody has seen.

    No move depended on those cards, so this has the mean of the real result, and far less variance.
    """
    shares = np.zeros(round["players"])
    places, cards = _unknown_cards(round, np.arange(round["players"]))
    for _ in range(FINAL_DEALS):
        _deal(round, places, cards)
        add_win(round, shares)
    return shares / FINAL_DEALS


@compiled
def _deal_unknown_cards(round: np.void, seat: int) -> None:
    """Deal again the cards that a seat does not know, including the deck."""
    places, cards = _unknown_cards(round, np.array([seat]))
    _deal(round, places, cards)
    if not round["is_reshuffled"]:
        round["deck"][: round["deck_size"]] = cards[len(places) :]
    shuffle(round["deck"], round["deck_size"])


@compiled
def _unknown_cards(round: np.void, seats: np.ndarray) -> tuple[list[tuple[int, int]], np.ndarray]:
    """The seat and slot of each card that none of these seats knows, and the cards that may lie there.

    After a reshuffle, no card of the deck can be one of those that lie face down.
    """
    places = [
        (owner, slot)
        for owner in range(round["players"])
        for slot in range(6)
        if round["face_down"][owner, slot] and not (round["peeked"][owner, slot] and owner in seats)
    ]
    deck = round["deck"][: 0 if round["is_reshuffled"] else round["deck_size"]]
    return places, np.concatenate((deck, np.array([round["cards"][place] for place in places])))


@compiled
def _deal(round: np.void, places: list[tuple[int, int]], cards: np.ndarray) -> None:
    """Move a random choice of the cards to the front, and put those in the places."""
    for index, place in enumerate(places):
        other = index + int(np.random.random() * (len(cards) - index))
        cards[index], cards[other] = cards[other], cards[index]
        round["cards"][place] = cards[index]
