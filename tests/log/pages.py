"""Matches for the tests of the replay page, with and without a browser."""

from attrs import evolve, frozen

from boardrules import Game, Match, get_game
from boardrules.bots import bot_names, make_bot, play_out
from boardrules.core import BaseAction, BaseEvent, BaseSetup
from boardrules.log import tell

ATTACK = '</script><script>document.title="owned"</script>'
# Each name, and how it must be shown.
HOSTILE = {
    ATTACK: ATTACK,
    "<!--<script>": "<!--<script>",
    "[bold]&lt;$data\"'><img src=x>": "[bold]&lt;$data\"'><img src=x>",
    "a\u2028b\x1b[2J\u202e": r"a\u2028b\x1b[2J\u202e",
}
NAMES = ("Ana", "Bo", "Cleo", "Dev")


def played(game, players=NAMES, *, moves=60, seed="page", rules=None, bot=None):
    match = Match.start(get_game(game), players, seed=seed, rules=rules)
    bots = [make_bot(game, bot or bot_names(game)[-1], f"{seed}{seat}") for seat in range(len(match.players))]
    return play_out(match, bots, seed=seed, max_actions=moves)


def replayed(match, seat, number):
    """The picture of a move, without the controls of live play."""
    scene = next(tell(match, seat, since=number))
    return evolve(scene.snapshot(match.players), controls=False).svg(match.game)


def hostile_pix():
    """A round of Pix with markup in its subjects, its hints and a guess."""
    side = {"subject": "</text><b>x", "hint": "]]></title><!--"}
    rules = {"deck": [{"upper": side, "lower": side}] * 2, "rounds": 1}
    match = Match.start("pix", NAMES, seed="page", rules=rules)
    match = match.play({"type": "start_round", "seat": match.active_seats[0], "side": "upper"})
    for seat in range(4):
        match = match.play({"type": "build", "seat": seat, "picture": ["#" * (seat + 1)]})
    match = match.play({"type": "guess", "seat": match.active_seats[0], "text": ATTACK})
    while not match.is_over:
        match = match.play({"type": "timeout"})
    return match


@frozen
class NoRules:
    pass


@frozen(kw_only=True)
class Setup(BaseSetup):
    rules: NoRules


@frozen
class Whisper(BaseAction):
    seat: int
    word: str


@frozen
class Whispered(BaseEvent):
    seat: int
    word: str


class Whispers(Game):
    """Two seats whisper a word each, and nobody wins. It neither draws nor narrates itself."""

    name, title = "whispers", "<Whispers>"
    min_players = max_players = 2
    setup_type, action_type, event_type, view_type, rules_type = (
        Setup,
        Whisper,
        Setup | Whispered,
        dict,
        NoRules,
    )

    def first_state(self, setup):
        return ()

    def decide(self, state, action):
        return (Whispered(action.seat, action.word),)

    def evolve(self, state, event):
        return (*state, event.word)

    def view(self, state, seat):
        return {"said": len(state), "mine": None if seat is None else state[seat : seat + 1]}

    def redact(self, event, seat):
        if isinstance(event, Setup):
            return event.without_secrets()
        return event if event.seat == seat else None

    def legal_actions(self, state, seat):
        return ()

    def active_seats(self, state):
        return (0, 1)[len(state) :][:1]

    def scores(self, state):
        return (0, 0)

    def winners(self, state):
        return ()

    def is_over(self, state):
        return len(state) == 2


def whispers(first="<b>apple", second="quince"):
    return Match.start(Whispers(), NAMES[:2], seed="page").play(Whisper(0, first)).play(Whisper(1, second))
