from boardrules.games.labyrinth import GAME
from boardrules.log import tell
from tests.games.labyrinth.tables import hunt, start


def told(match, events):
    return [GAME.narrate(event, match.view(None), match.players) for event in events]


def test_a_spectator_hears_the_game():
    match = start(handicaps=["no_keys", "none", "green_key"])
    match = hunt(hunt(match, (0, 3), (1, 1)), (0, 0), (2, 1))
    assert [sentence for scene in tell(match) for sentence in scene.sentences] == [
        "Ana, Bo and 민지 count the chests within reach. The first to 5 cards wins. "
        "Ana never gets a key. 민지 starts with the green key.",
        "The cards are shuffled and covered.",
        "Ana draws maze 1, which has 8 chests.",
        "Ana calls 3, which is wrong, and is out for this card.",
        "Bo takes the card, and now has 1 card.",
        "Bo calls 1, which is right with no key.",
        "Ana holds no key, so Ana's answer was 1.",
        "The answers with 0, 1, 2 and 3 keys are 1, 2, 4, 7.",
        "Bo draws maze 2, which has 8 chests.",
        "Ana calls 0, which is wrong, and is out for this card.",
        "Bo takes the card, and now has 2 cards.",
        "민지 calls 1, which is wrong, and is out for this card.",
        "Ana holds no key, so Ana's answer was 1.",
        "민지 holds the green key, so 민지's answer was 2.",
        "Bo is the last one left in the hunt.",
        "Bo also gets the green key.",
    ]


def test_whole_events_tell_what_was_hidden():
    match = hunt(start(), (0, 3))
    _, shuffle, _, call = told(match, match.events)
    assert shuffle.endswith(" ".join(map(str, match.events[1].deck)) + ".")
    assert call.endswith("keys are 1, 2, 4, 7.")


def test_the_winner_is_announced():
    match = start()
    for count in (1, 1, 2, 4, 7):
        match = hunt(match, (1, count))
    assert told(match, match.events)[-1] == "Bo wins the game. Bo: 5 cards. Ana: 0 cards. 민지: 0 cards."
