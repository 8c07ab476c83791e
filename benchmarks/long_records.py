"""Valid records of any size, in the shapes that are the most expensive to check.

Each function takes a size and gives the lines. `costs.py` times them, and the tests count the work they need.
"""

import io
import json

from boardrules.log import read_record


def as_bytes(lines):
    return "\n".join(map(json.dumps, lines)).encode()


def read(data):
    return read_record(io.BytesIO(data))


def header(game, players, **rules):
    return {"format": "boardrules-record", "version": 1, "game": game, "players": players, "rules": rules}


def line(kind, **fields):
    return {"type": kind, **fields}


def unknown_fields(count):
    fields = {f"note{number}": 0 for number in range(count)}
    return [header("paper-safari", 2) | fields, line("dealt", discard=6, **fields)]


def safari_rounds(rounds, deck, **dealt):
    """Rounds of one turn each. Every card that is seen is a 1."""
    one_round = [
        line("dealt", discard=1, **dealt),
        *(line("flipped", seat=seat, slot=0, card=1) for seat in (0, 1)),
    ]
    lines = [header("paper-safari", 2, deck=deck, turn_limit=1, tokens_to_win=10**6)]
    for number in range(rounds):
        lines += [*one_round, line("drew", seat=number % 2, source="deck")]
        lines += [line("discarded", seat=number % 2, card=1), line("round_ended", grids=[[1] * 6] * 2)]
    return lines


def safari_secret_deck(cards):
    return safari_rounds(cards // 10, [], deck_size=cards - 13)


def safari_listed_deck(cards):
    """One round that draws the whole deck, in which all cards differ."""
    lines = [header("paper-safari", 2, deck=[*range(cards)]), line("dealt", discard=2)]
    lines += [line("flipped", seat=seat, slot=0, card=seat) for seat in (0, 1)]
    for turn, card in enumerate(range(13, cards)):
        lines += [line("drew", seat=turn % 2, source="deck"), line("discarded", seat=turn % 2, card=card)]
    return lines


def west_secret_deck(cards):
    card = {"type": "outlaw", "hat": "red", "scarf": "red", "armed": False}
    flips = [line("flipped", seat=number % 3, card=card) for number in range(cards // 3 * 3)]
    return [header("motley-west", 3, deck=[]), line("dealt", deck_size=cards // 3), *flips]


def pix_game(aliases, guesses):
    """A game for four, whose cards differ only in their `aliases`.

    `guesses` has a list for each turn, in which each guess is its text and whether it is right.
    """
    sides = [{"subject": "cat", "hint": "pet", "aliases": each} for each in aliases]
    deck = [{"upper": side, "lower": side} for side in sides]
    lines = [header("pix", 4, deck=deck, rounds=len(guesses) // 2)]
    for turn, guessed in enumerate(guesses):
        # Only one player is done. That player's team has the first turn, and the other has only its hint.
        artist, other = turn // 2 % 4, (turn // 2 + 1) % 4
        if turn % 2:
            lines.append(line("hint_given", hint="pet"))
        else:
            lines += [line("round_started", seat=0, side="upper"), line("built", seat=artist)]
            lines += [line("timed_out"), line("picture_shown", artist=artist, picture=["#"])]
            lines += [line("timed_out"), line("hint_given", hint="pet")]
        seat = artist if turn % 2 else other
        lines += [line("guessed", seat=seat, text=text, right=right) for text, right in guessed]
        if not any(right for _, right in guessed):
            lines.append(line("timed_out"))
        pictures = [["#"] if each == artist else None for each in sorted((artist, (artist + 3) % 4))]
        lines.append(
            line("turn_ended", subject="cat", hint="pet", pictures=[None] * 2 if turn % 2 else pictures)
        )
    return lines


def pix_one_alias_each(cards):
    """The first half of the turns fit any card. The rest then ask for the cards that those were given."""
    words = [f"word{number}" for number in range(cards)]
    guesses = [[]] * (cards // 2) + [[(word, True)] for word in reversed(words[: cards // 2])]
    return pix_game([[word] for word in words], guesses)


def pix_shared_alias(cards):
    """As above, but half of the cards share one alias, and every turn has a wrong guess of its own."""
    guesses = [[(f"word{turn}", False), *[("puss", True)] * (turn >= cards // 2)] for turn in range(cards)]
    return pix_game([["puss"]] * (cards // 2) + [[]] * (cards // 2), guesses)


def pix_wrong_aliases(cards):
    """The last half of the turns rule out the only cards that are left, so earlier turns must take those."""
    guesses = [[]] * (cards // 2) + [[("puss", False)]] * (cards // 2)
    return pix_game([[]] * (cards // 2) + [["puss"]] * (cards // 2), guesses)


def pix_many_aliases(count):
    words = [f"word{number}" for number in range(count)]
    return pix_game([words, words], [[(f"not {word}", False) for word in words], []])


# Each shape, with the largest size that is measured.
SHAPES = {
    "unknown fields on a line": (unknown_fields, 20_000),
    "secret cards in Paper Safari, and a round for every ten": (safari_secret_deck, 10_000),
    "listed cards in Paper Safari, all drawn": (safari_listed_deck, 10_000),
    "secret cards in Motley West, all flipped": (west_secret_deck, 10_000),
    "Pix cards that differ only in an alias": (pix_one_alias_each, 2_000),
    "Pix cards, half with the same alias, guessed": (pix_shared_alias, 2_000),
    "Pix cards, half with the same alias, ruled out": (pix_wrong_aliases, 2_000),
    "aliases on a Pix card, and as many guesses": (pix_many_aliases, 10_000),
}
