"""How each whole game is played. The choices follow simple patterns, so that they never change."""

from itertools import combinations
from typing import Any

from tests.models.labyrinth import Labyrinth
from tests.models.motley_west import MotleyWest, catches
from tests.models.paper_safari import PaperSafari
from tests.models.pix import Pix

from . import refusals
from .script import Case, Script


def is_near_a_byte_limit(count: int) -> bool:
    """Whether a counter is close to where a signed or an unsigned byte overflows."""
    return count > 2 and count % 128 in (127, 0, 1)


def labyrinth() -> list[Case]:
    handicaps = ["none", "no_keys", "green_key"] * 2
    deck = [["ETGTRTBT" + "T" * (number % 3) + "#" * (number // 3)] for number in range(25)]
    about = "The longest game of {}. In every hunt, calls name that hunt, the one before and the one after."
    rules = "LAB-4.7", "LAB-2.3", "LAB-5.1", "LAB-6.2"
    return [
        _hunts(2).case("two-seats", about.format("two seats"), *rules),
        _hunts(6, deck=deck, handicaps=handicaps, first=4).case(
            "six-seats", about.format("six seats, which uses up the smallest deck"), *rules
        ),
        refusals.labyrinth(),
    ]


def _hunts(players: int, **rules: Any) -> Script:
    script = Script(Labyrinth, ("hunt", "turn", "cards"), players, **rules)
    model = script.model
    while not model.winners:
        # The cards go round the table, clockwise and then back, so each seat has four before one wins.
        hunt = model.hunt + 1
        taker = hunt * (-1) ** (model.hunt // players) % players
        others = [(taker + step) % players for step in range(1, players)]
        script.refuse("not_your_turn", "draw", seat=(model.turn + 1) % players)
        script.refuse("no_hunt", "call", seat=taker, count=0, hunt=hunt - 1)
        script.play("draw", seat=model.turn)
        for named in (hunt - 1, hunt + 1):
            script.refuse("stale_hunt", "call", seat=taker, count=model.answer(taker), hunt=named)
        # In every fourth hunt, the taker is the last one left.
        for seat in others if hunt % 4 == 0 else others[1:2]:
            script.play("call", seat=seat, count=model.answer(seat) + 1, hunt=hunt)
        if model.phase == "hunt":
            for seat in model.out:
                script.refuse("already_out", "call", seat=seat, count=model.answer(seat), hunt=hunt)
            script.play("call", seat=taker, count=model.answer(taker), hunt=hunt)
    script.refuse("game_over", "call", seat=0, count=0, hunt=model.hunt)
    return script


def motley_west() -> list[Case]:
    return [
        _arrests().case(
            "last-call",
            "Three seats play the standard deck and the last call. Slaps and passes name the current "
            "window and its neighbours, while arrests, fame and the pool add up.",
            *("MW-4.6", "MW-5.4", "MW-6.1", "MW-7.4"),
        ),
        _false_arrests().case(
            "many-windows",
            "Six seats make so many false arrests that the window passes 256.",
            *("MW-4.6", "MW-6.1", "MW-6.4", "MW-7.1"),
        ),
        refusals.motley_west(),
    ]


def _suspects(model: Any, *, good: bool) -> list[int] | None:
    tops = {seat: pile[-1] for seat, pile in enumerate(model.piles) if pile}
    for one, other in combinations(tops, 2):
        if (catches(tops[one], tops[other]) or catches(tops[other], tops[one])) == good:
            return [one, other]
    return None


def _accuse(script: Script, seat: int, suspects: list[int]) -> None:
    window = script.model.window
    for named in (window - 1, window + 1):
        script.refuse("stale_window", "slap", seat=seat, window=named)
    script.play("slap", seat=seat, **({"window": window} if script.is_checking else {}))
    script.play("accuse", seat=seat, suspects=suspects)


def _arrests() -> Script:
    script = Script(MotleyWest, ("window", "fame", "pool", "arrests", "scores", "out"), 3, last_call=True)
    model = script.model
    while model.turn is not None:
        script.play("flip", seat=model.turn)
        if suspects := _suspects(model, good=True):
            _accuse(script, int(model.window % 3 == 0), suspects)
        elif model.window % 4 == 0 and (suspects := _suspects(model, good=False)):
            _accuse(script, model.window % 3, suspects)
        elif model.turn is not None:
            script.refuse("not_last_call", "pass", seat=model.turn, window=model.window)
    for seat in range(3):
        if seat not in model.out:
            for named in (model.window - 1, model.window + 1):
                script.refuse("stale_window", "pass", seat=seat, window=named)
            script.play("pass", seat=seat, window=model.window)
    script.refuse("game_over", "slap", seat=0, window=model.window)
    return script


def _false_arrests() -> Script:
    script = Script(MotleyWest, ("window", "fame", "pool", "pile_sizes"), 6)
    model = script.model
    while not model.winners:
        for seat in range(6):
            script.is_checking = is_near_a_byte_limit(model.window)
            if model.window < 260 and (suspects := _suspects(model, good=False)):
                _accuse(script, seat, suspects)
        script.play("flip", seat=model.turn)
    return script


def paper_safari() -> list[Case]:
    return [
        _rounds().case(
            "many-rounds",
            "Three seats play the full edition for more than ten rounds. Every round has its own deal and "
            "starter, and ends at the turn limit.",
            *("PS-2.2", "PS-6.4", "PS-7.2", "PS-7.3"),
        ),
        _reshuffles().case(
            "many-turns",
            "A round with a small deck is reshuffled again and again, and ends at a turn limit above 256.",
            *("PS-5.2", "PS-6.4"),
        ),
        refusals.paper_safari(),
    ]


def _rounds() -> Script:
    deck = [*range(-2, 16), *["elephant"] * 8, "tarzan", "wild"]
    watched = "round", "turns_left", "tokens"
    script = Script(
        PaperSafari, watched, 3, edition="full", deck=deck, tokens_to_win=6, turn_limit=2, first=1
    )
    model = script.model
    while not model.winners:
        for seat in range(3):
            script.play("flip", seat=seat, slot=model.round % 6)
        script.refuse("not_your_turn", "draw", seat=(model.turn + 1) % 3, source="deck")
        for beyond in (-1, 6):
            seat, slot = model.turn, (model.round + 1) % 6
            script.play("draw", seat=seat, source="deck")
            if model.held == "elephant" and not model.up[seat][slot]:
                script.play("peek", seat=seat, slot=slot)
                script.refuse("already_peeked", "peek", seat=seat, slot=slot)
            script.refuse("no_such_slot", "swap", seat=seat, slot=beyond)
            script.play("swap", seat=seat, slot=slot)
    assert model.round > 10
    script.refuse("game_over", "flip", seat=0, slot=0)
    return script


def _reshuffles() -> Script:
    script = Script(PaperSafari, ("turns_left",), 2, deck=list(range(24)), tokens_to_win=1, turn_limit=258)
    model = script.model
    for seat in range(2):
        script.play("flip", seat=seat, slot=0)
    while not model.winners:
        # The first card after each reshuffle shows whether the label was right.
        script.is_checking = not model.stock or is_near_a_byte_limit(model.turns)
        script.play("draw", seat=model.turn, source="deck")
        script.play("discard", seat=model.turn)
    return script


def pix() -> list[Case]:
    return [
        _guesses().case(
            "five-seats",
            "Five seats play four rounds. Guesses and verdicts name the current window and its neighbours, "
            "and actions come on both sides of each deadline, while the clock passes 2^31 and 2^32.",
            *("PIX-7.7", "PIX-2.1", "PIX-2.3", "PIX-2.4"),
        ),
        _timeouts().case(
            "many-windows",
            "Nine seats play so many rounds that the boards go round the table twice, and the window "
            "passes 256.",
            *("PIX-7.7", "PIX-3.3", "PIX-9.1"),
        ),
        refusals.pix(),
    ]


def _guess(script: Script) -> None:
    """A wrong guess in the last millisecond, and then a right guess, a verdict or a timeout."""
    model = script.model
    window, last = model.window, model.due - 1
    seat = next(seat for seat in range(model.n) if model.team_of(seat) != model.team)
    subject = model.cards[model.team]["subject"]
    for named in (window - 1, window + 1):
        script.refuse("stale_window", "guess", seat=seat, text=subject, window=named)
    script.play("guess", seat=seat, text="wrong", window=window, at=last)
    script.refuse("time_up", "guess", seat=seat, text=subject, window=window, at=last + 1)
    if window % 5 == 2:
        script.play("guess", seat=seat, text=subject, window=window)
    elif window % 5 == 0:
        for named in (window - 1, window + 1):
            script.refuse("stale_window", "accept", guesser=seat, window=named)
        script.play("accept", guesser=seat, window=window)
    else:
        script.refuse("time_not_up", "timeout", at=last)
        script.play("timeout", at=last + 1)


def _guesses() -> Script:
    script = Script(Pix, ("round", "window", "now", "deadline", "scores"), 5)
    model = script.model
    for start in (0, 2**31 - 45_000, 2**32 - 45_000, 2**40):
        first = model.round
        script.refuse("time_backwards", "start_round", seat=first, side="upper", at=model.now - 1)
        script.play("start_round", seat=first, side="upper", at=start)
        script.refuse("too_many_magnets", "build", seat=first, picture=["#######"] * 3)
        script.play("build", seat=first, picture=["#####"] * 4)
        for seat in ((first + 1) % 5, (first + 2) % 5):
            script.refuse("time_up", "build", seat=seat, picture=["#"], at=model.due)
            script.play("build", seat=seat, picture=["#"], at=model.due - 1)
        script.play("timeout")
        while model.phase == "guess":
            _guess(script)
    script.refuse("game_over", "timeout")
    return script


def _timeouts() -> Script:
    script = Script(Pix, ("round", "window", "scores"), 9, rounds=22, timer_ms=10)
    model = script.model
    while not model.winners:
        script.is_checking = model.round % 9 == 1
        script.play("start_round", seat=0, side="lower")
        script.is_checking = False
        for seat in range(9):
            script.play("build", seat=seat, picture=["#"])
        while model.phase == "guess":
            script.is_checking = is_near_a_byte_limit(model.window)
            if script.is_checking:
                _guess(script)
            elif model.artist is None and model.team_of(0) != model.team:
                script.play("guess", seat=0, text=model.cards[model.team]["subject"])
            else:
                script.play("timeout")
    assert model.window > 257
    return script
