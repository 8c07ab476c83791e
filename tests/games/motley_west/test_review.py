"""The review of Motley West."""

from boardrules import Match
from boardrules.games import motley_west as west
from boardrules.log import review
from tests.games.motley_west.table import ARMED, BANDIT, GUN, HAT, NOBODY, SCARF, arrest, table

REST = [NOBODY] * 2


def marks(match, seat):
    return [(note.move, note.kind, note.better, note.cost) for note in review(match, seat)]


def test_a_flip_that_buries_a_good_pair_is_a_note_for_every_seat():
    match = table([HAT, *REST], [BANDIT, *REST], [NOBODY, *REST], flips=5)
    assert review(match.after(3), 0) == ()  # The third flip leaves the pair on top.
    for seat in range(3):
        assert marks(match, seat) == [(4, "mistake", west.Slap(seat), 3 + 1)]
    assert review(match, 2)[0].sentence == (
        "You could have slapped before this flip buried a good pair. Ana had a bounty of $3,000 on a red "
        "hat, and Bo had an outlaw in a red hat and a blue scarf. That arrest was worth 4 points."
    )


def test_the_note_names_the_best_of_the_buried_pairs():
    match = table([BANDIT, *REST], [HAT, *REST], [SCARF, *REST], [ARMED, *REST], [GUN, *REST], flips=6)
    assert marks(match, 0) == [(6, "mistake", west.Slap(0), 4 + 1)]  # The gun's pair is not buried.


def test_a_pair_that_somebody_took_is_no_note_but_one_that_the_arrest_uncovered_is():
    match = table([GUN, HAT, NOBODY], [NOBODY, BANDIT, NOBODY], [ARMED, *REST], flips=3)
    assert marks(arrest(match, 1, 0, 2).play(west.Flip(0)), 0) == []
    match = arrest(match.play(west.Flip(0)).play(west.Flip(1)), 1, 0, 1)
    assert marks(match.play(west.Flip(2)), 0) == [
        (4, "mistake", west.Slap(0), 6),
        (8, "mistake", west.Slap(0), 6),
    ]


def test_a_false_accusation_is_a_note_only_for_the_accuser_and_only_if_a_good_pair_lay_there():
    match = arrest(table([HAT, *REST], [BANDIT, *REST], [NOBODY, *REST], flips=3), 2, 0, 2)
    assert marks(match, 2) == [(5, "mistake", west.Accuse(2, (0, 1)), 4 + 2)]  # A fame is worth 2.
    assert marks(match, 1) == []
    assert marks(arrest(table([HAT, *REST], [ARMED, *REST], [NOBODY, *REST], flips=3), 2, 0, 1), 2) == []


def test_the_pool_counts_and_a_seat_that_is_out_could_not_have_slapped():
    match = table([HAT, *REST], [BANDIT, *REST], [NOBODY, *REST], flips=3)
    for _ in range(4):
        match = arrest(match, 2, 0, 2)
    match = match.play(west.Flip(0))
    # Each try misses the pair and the pool so far. The first three also lose a fame.
    assert [cost for *_, cost in marks(match, 2)] == [4 + 2, 4 + 2 + 2, 4 + 4 + 2, 4 + 6]
    assert marks(match, 1) == [(12, "mistake", west.Slap(1), 4 + 6)]


def test_it_follows_house_rules():
    class Twins(west.MotleyWest):
        name = title = "twins"

        def is_arrest(self, one, other):
            return one == other

        def worth(self, card):
            return 0 if card == NOBODY else 7

    cards = (HAT, NOBODY, NOBODY, HAT, NOBODY, NOBODY, BANDIT, NOBODY, NOBODY)
    match = Match.start(Twins(), 3, rules={"deck": cards}, deal={"deck": cards})
    for flip in range(9):
        match = match.play(west.Flip(flip % 3))
    assert marks(match, 1) == [(4, "mistake", west.Slap(1), 14)]  # The later pairs are worth nothing.
