"""The stock of pictures, and the bot that builds and guesses them."""

import pytest

from boardrules import FormatError, Match, SetupError, read_log
from boardrules.bots import Sight, make_bot, play_out, rules_for_bots, simulate
from boardrules.games import pix
from boardrules.games.pix._stock_pictures import stock

LANGUAGES = ["en", "ko", "zh-Hant"]
SURE = "heuristic:error_rate=0"

# None of these is in the stock. They are smaller or larger than its own, and some face the other way.
SKETCHES = {
    "chair": ["...#", "...#", ".###", ".#.#"],
    "ladder": ["#...#", "#####", "#...#", "#####", "#...#", "#...#"],
    "heart": ["", "..##.##", "..#####", "..#####", "...###", "....#"],
    "umbrella": [".###", "#####", "..#", "..#", "..##"],
    "table": ["", "", "", "", "", "#####", "#...#", "#...#"],
}


def dealt(subject, own="moon", hint="?", **rules):
    """Round 1. Seats 0 and 3 have `subject`, and seats 1 and 2 have `own`."""
    sides = {"subject": subject, "hint": hint}, {"subject": own, "hint": ""}
    deck = [{"upper": side, "lower": side} for side in sides]
    match = Match.start("pix", 4, rules={"deck": deck, "rounds": 1, **rules}, deal={"deck": [0, 1]})
    return match.play(pix.StartRound(0, "upper"))


def showing(match, picture):
    return match.play(pix.Build(0, picture)).play(pix.Timeout())


def ask(match, seat, bot=SURE, seed=0, **sight):
    """What a bot does that has just taken a seat."""
    return make_bot("pix", bot, seed).act(
        Sight(
            seat=seat,
            view=match.view(seat),
            events=match.events_for(seat),
            legal_actions=match.legal_actions(seat),
            action_types=match.action_types(seat),
            **sight,
        )
    )


def guesses(match):
    """Seat 1's guesses at what is up, until one is right or it gives up."""
    texts, window = [], match.view(1).window
    while match.view(1).window == window and (decision := ask(match, 1)):
        match, texts = match.play(decision.action), [*texts, decision.action.text]
    return texts


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_stock_deck_has_at_least_60_subjects_with_hints_each_once(language):
    deck = Match.start("pix", 9, rules=rules_for_bots("pix", language=language)).rules.deck
    sides = [side for card in deck for side in (card.upper, card.lower)]
    assert len({side.subject for side in sides}) == len(sides) == len(stock("en")) >= 60
    assert all(side.hint for side in sides)
    assert {side.subject.isascii() for side in sides} == {language == "en"}


@pytest.mark.rules("PIX-5.3")
def test_every_picture_of_the_stock_is_legal_and_is_recognised():
    for side, pictures in stock("en").items():
        for picture in pictures:
            assert ask(showing(dealt(side.subject, own="xyz"), picture), 1).action.text == side.subject


def test_bots_get_the_stock_in_the_language_of_the_deck_that_was_asked_for():
    korean = rules_for_bots("pix", language="ko")
    assert rules_for_bots("pix", {"deck": "ko", "timer_ms": 5}, language="zh-Hant") == korean | {
        "timer_ms": 5
    }
    assert korean["deck"][0]["upper"]["subject"] == "고양이"
    with pytest.raises(FormatError) as caught:
        rules_for_bots("pix", language="kr")
    assert caught.value.code == "unknown_word"


def test_a_custom_deck_and_other_games_are_left_alone():
    own = {"deck": [{"upper": {"subject": "a", "hint": ""}, "lower": {"subject": "b", "hint": ""}}]}
    assert rules_for_bots("pix", own) == own
    assert rules_for_bots("paper-safari", {"edition": "full"}) == {"edition": "full"}
    assert rules_for_bots("labyrinth") == {}


@pytest.mark.parametrize("rounds", [14, 15, 25])
def test_the_stock_lasts_as_long_as_a_built_in_deck(rounds):
    assert Match.start("pix", 9, rules=rules_for_bots("pix", {"rounds": rounds})).view(0).rounds == rounds


@pytest.mark.parametrize(("subject", "picture"), SKETCHES.items())
def test_a_persons_sketch_is_guessed_by_likeness(subject, picture):
    assert guesses(showing(dealt(subject), picture))[-1] == subject


@pytest.mark.parametrize(("subject", "own"), [("의자", "라면"), ("椅子", "餃子")])
def test_it_guesses_in_the_language_of_its_own_card(subject, own):
    assert guesses(showing(dealt(subject, own), SKETCHES["chair"]))[-1] == subject


def test_it_tries_three_times_and_never_what_is_known_to_be_wrong():
    match = showing(dealt("zebra", own="table"), SKETCHES["table"])
    first, *others = guesses(match)
    assert len({first, *others} - {"table"}) == 3
    assert guesses(match.play(pix.Guess(2, first.upper())))[:2] == others


@pytest.mark.parametrize(
    ("subject", "hint"), [("owl", "it hoots at night"), ("cat", "this pet purrs"), ("chair", "_ _ _ _ _")]
)
def test_it_guesses_by_the_hint(subject, hint):
    picture = SKETCHES.get(subject, ["#"])
    assert guesses(showing(dealt(subject, hint=hint), picture).play(pix.Timeout())) == [subject]


def test_the_error_rate_is_the_share_of_guesses_that_overlook_the_likeliest():
    match = showing(dealt("table"), ["#######", ".#...#", ".#...#", ".#...#"])
    texts = [ask(match, 1, "heuristic:error_rate=0.25", seed).action.text for seed in range(100)]
    assert 62 <= texts.count("table") <= 88  # Three standard deviations.
    with pytest.raises(SetupError, match="from 0 to 1"):
        make_bot("pix", "heuristic:error_rate=2")


@pytest.mark.parametrize(("timer_ms", "about"), [(30_000, 10_000), (90_000, 10_000), (3000, 1000)])
def test_it_takes_its_reaction_time_or_less_under_a_short_hourglass(timer_ms, about):
    match = showing(dealt("table", timer_ms=timer_ms), SKETCHES["table"])
    for seed in range(5):
        assert ask(match, 1, "heuristic:reaction_ms=10000", seed).delay_ms == pytest.approx(about, rel=0.4)


@pytest.mark.parametrize("subject", ["Cat", "kitten", "black cat", "고양이"])
def test_team_mates_build_different_pictures_of_a_subject_by_any_of_its_names(subject):
    pictures = [ask(dealt(subject), seat).action.picture for seat in (0, 3)]
    assert len({"".join(picture).count("#") for picture in pictures}) == 2
    assert [guesses(showing(dealt("cat"), picture)) for picture in pictures] == [["cat"]] * 2


def test_it_leaves_a_subject_that_it_cannot_draw_to_the_hint():
    assert ask(dealt("justice"), 0) is None
    match = play_out(
        dealt("justice", own="mercy"), [make_bot("pix", SURE, seat) for seat in range(4)], seed=0
    )
    assert match.is_over
    assert sum(isinstance(event, pix.PictureShown) for event in match.events) == 1  # It starts the hourglass.


@pytest.mark.parametrize(("language", "players"), [("en", 4), ("ko", 5), ("zh-Hant", 9)])
def test_a_table_of_bots_guesses_nearly_every_subject(language, players):
    played, rules = [], rules_for_bots("pix", {"rounds": 3}, language=language)
    simulate("pix", ["heuristic"] * players, games=2, rules=rules, on_game=played.append)
    most = 2 * 3 * (players // 2) * 2  # Games, rounds, teams, and two points a subject.
    assert sum(sum(outcome.scores) for outcome in played) >= 0.9 * most


def test_it_beats_random_bots_at_a_built_in_deck():
    results = simulate("pix", ["heuristic", "random"] * 2, games=4, rules={"deck": "ko"}, rotate=True)
    assert results.wins[1] == results.wins[3] == results.capped == 0


def test_it_plays_a_house_rule():
    class Lenient(pix.Pix):
        name, title = "lenient-pix", "Lenient Pix"

        def is_close_enough(self, text, side):
            return True

    game = Lenient()
    match = Match.start(game, 4, seed=1, rules=rules_for_bots(game))
    match = play_out(match, [make_bot(game, "heuristic:error_rate=1", seat) for seat in range(4)], seed=0)
    assert [event.right for event in match.events if isinstance(event, pix.Guessed)] == [True] * 8


@pytest.mark.parametrize(("words", "language"), [((), "en"), (("-o", "deck=zh-Hant"), "zh-Hant")])
def test_play_deals_from_the_stock_if_there_are_bots(run, words, language):
    run("play", "pix", "--log", "bots.jsonl", *words)
    match = read_log("bots.jsonl")
    assert match.meta == {"terminal_bots": [None, "heuristic", "heuristic", "heuristic"]}
    assert {side for card in match.rules.deck for side in (card.upper, card.lower)} == stock(language).keys()
    run("play", "pix", "--log", "people.jsonl", "--players", 4, *words)
    assert read_log("people.jsonl").rules.deck == language
