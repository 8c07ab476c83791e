"""Assertions that the library and a model agree. Each counts what it met in the model's `fired`."""

from boardrules import HOST, BoardRulesError, to_data
from tests.models import table


def attempt(call, *args, **kwargs):
    """What the call returns and None, or None and its error as a model would state it."""
    try:
        return call(*args, **kwargs), None
    except BoardRulesError as error:
        # The models know the games' rules, and nothing of where in a value a fault of form lies.
        details = {key: to_data(value) for key, value in error.details.items() if key != "path"}
        rule = error.rule if error.type == "illegal_action" else None
        return None, table.Fault(error.type, error.code, rule, details)


def same(what, library, model):
    if library != model:
        if isinstance(library, dict) and isinstance(model, dict):
            keys = [key for key in library | model if library.get(key, ...) != model.get(key, ...)]
            library, model = ({key: side[key] for key in keys if key in side} for side in (library, model))
        raise AssertionError(f"{what}\n  library: {library!r}\n  model:   {model!r}")


def same_verdict(model, sent, fault, expected):
    same(("The verdict on", sent), fault, expected)
    if expected:
        model.fire(expected.code, expected.rule or expected.type)


def same_events(game, model, events, expected):
    same("The events", to_data(events), expected)
    for event, data in zip(events, expected, strict=True):
        model.fire(f"event {data['type']}")
        for seat in (None, *range(model.n)):
            same(("An event for", seat), to_data(game.redact(event, seat)), model.redact(data, seat))


def same_position(game, state, model):
    model.audit()
    for seat in (None, *range(model.n)):
        same(("The view of", seat), to_data(game.view(state, seat)), model.view(seat))
    active = []
    for seat in (*range(model.n), table.HOST):
        actor = HOST if seat == table.HOST else seat
        listed = model.legal_actions(seat)
        types = list(dict.fromkeys(action["type"] for action in listed)) + model.open_ended_types(seat)
        same(("The legal actions of", seat), to_data(game.legal_actions(state, actor)), listed)
        same(("The action types of", seat), to_data(game.action_types(state, actor)), types)
        active += [seat] * bool(types)
    assert bool(active) != bool(model.winners), "Somebody can act until the end, and nobody after it."
    same(
        "The active seats", to_data(game.active_seats(state)), [each for each in active if each != table.HOST]
    )
    same("The scores", to_data(game.scores(state)), model.scores())
    same("The winners", to_data(game.winners(state)), model.winners)
    same("The end", game.is_over(state), bool(model.winners))
    same("The deadline", game.deadline(state), model.deadline())
