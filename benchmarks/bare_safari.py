"""Paper Safari's basic edition as a minimal loop over mutable lists, with no checks and no events."""

from boardrules.core import Chance

DECK = [number for number in (-2, *range(11)) for _ in range(4)]
SLOTS = tuple(range(6))
SOURCES = ("deck", "discard")
PLACINGS = (*SLOTS, None)


def play(players, seed, choice):
    """Play a game with the library's shuffle and order of choices. Return the step count and tokens."""
    tokens, steps, number = [0] * players, 0, 0
    shuffle = Chance(seed).shuffle
    while max(tokens) < 3:
        number += 1
        deck = list(shuffle(f"round-{number}", DECK)[::-1])
        grids = [[deck.pop() for _ in SLOTS] for _ in range(players)]
        discards, face_up, reshuffles = [deck.pop()], [0] * players, 0
        waiting = list(range(players))
        while waiting:
            seat = choice(waiting) if len(waiting) > 1 else waiting[0]
            waiting.remove(seat)
            face_up[seat] = 1 << choice(SLOTS)
            steps += 1
        seat = (number - 1) % players
        while True:
            if choice(SOURCES) == "discard":
                card = discards.pop()
            else:
                if not deck:
                    reshuffles += 1
                    deck = list(shuffle(f"round-{number}-reshuffle-{reshuffles}", discards[:-1])[::-1])
                    del discards[:-1]
                card = deck.pop()
            slot = choice(PLACINGS)
            steps += 2
            if slot is not None:
                card, grids[seat][slot] = grids[seat][slot], card
                face_up[seat] |= 1 << slot
            discards.append(card)
            if face_up[seat] == 0b111111:
                break
            seat = (seat + 1) % players
        sums = [sum(grid) for grid in grids]
        tokens = [
            count + 1 if total == min(sums) else count for count, total in zip(tokens, sums, strict=True)
        ]
    return steps, tuple(tokens)
