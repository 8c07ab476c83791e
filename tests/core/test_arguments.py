"""The error for a wrong argument. tests/heavy/test_wrong_arguments.py tries every public function."""

import pickle
from decimal import Decimal
from random import Random

import pytest

from boardrules import FormatError, Match, fair, log, maze, to_data
from boardrules.bots import sample_state, sampler, simulate
from boardrules.games import labyrinth
from boardrules.games import paper_safari as safari
from tests.support import error_of

MATCH = Match.start(safari.GAME, 2, seed="secret").play(safari.Flip(0, 0))
RECORD = log.Record.from_events(safari.GAME, MATCH.events_for(None))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: log.to_lines(RECORD), '"match" of to_lines must be Match, not Record.'),
        (
            lambda: fair.check_pledges(RECORD, [fair.pledge(fair.new_secret())]),
            '"match" of check_pledges must be Match, not Record.',
        ),
        (lambda: next(log.tell("game.jsonl")), '"match" of tell must be Match | Record, not str.'),
        (
            lambda: Match.from_events("pix", None),
            '"events" of from_events must be Iterable[Any], not None.',
        ),
        (lambda: maze.print_page(["E.T"]), '"mazes" of print_page must be Iterable[Maze], not list[str].'),
        (
            lambda: safari.reduce(MATCH, safari.Discard(0)),
            '"state" of decide must be State, not Match.',
        ),
        (
            lambda: labyrinth.view(MATCH.state, 0),
            f"must be State, not {safari.State.__module__}.State.",
        ),
    ],
)
def test_the_error_names_the_argument_and_both_types(call, message):
    with pytest.raises(TypeError) as caught:
        call()
    assert str(caught.value).endswith(message)


def test_an_error_of_the_callers_own_function_is_left_as_it_is():
    def fail(outcome):
        raise KeyError("mine")

    with pytest.raises(KeyError, match="mine"):
        simulate("labyrinth", ("random", "random"), games=Decimal(1), seed=1.0, rotate=1, on_game=fail)


def test_the_functions_can_still_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(log.to_lines)) is log.to_lines
    assert pickle.loads(pickle.dumps(safari.view))(MATCH.state, 0) == MATCH.view(0)


@pytest.mark.parametrize("name", ["labyrinth", "motley-west", "paper-safari"])
def test_a_sampler_takes_events_as_json(name):
    match = Match.start(name, 3, seed=0)
    events = match.play(match.legal_actions(0)[0]).events_for(1)
    assert sampler(name, to_data(events), 1)(Random(0)) == sample_state(name, events, 1, Random(0))


@pytest.mark.parametrize(
    ("events", "code", "number"),
    [
        ([], "bad_history", 1),
        (MATCH.events_for(0)[1:], "bad_history", 1),
        ([*MATCH.events_for(0), {"type": "nonsense"}], "unknown_type", 4),
    ],
)
def test_a_sampler_names_the_event_that_it_cannot_read(events, code, number):
    error = error_of(FormatError, sampler, safari.GAME, events, 0)
    assert (error.code, error.details["event"]) == (code, number)
