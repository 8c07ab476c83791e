"""Paper Safari on an event store, with the reducers alone and no `Match`.

python examples/event_store.py game.db --moves 40    # play 40 moves, and stop
python examples/event_store.py game.db               # resume, and play to the end
"""

import argparse
import json
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from functools import reduce
from random import Random

from boardrules import to_data
from boardrules.games import paper_safari as safari


def load(db: sqlite3.Connection) -> list[safari.Event]:
    db.execute("CREATE TABLE IF NOT EXISTS events (number INTEGER PRIMARY KEY, body TEXT NOT NULL)")
    rows = db.execute("SELECT body FROM events ORDER BY number")
    return [safari.GAME.parse_event(json.loads(body)) for (body,) in rows]


def append(db: sqlite3.Connection, version: int, events: Iterable[safari.Event]) -> None:
    """Store a move's events, all or none. If another writer got there first, the key refuses them."""
    with db:
        db.executemany(
            "INSERT INTO events VALUES (?, ?)", enumerate((json.dumps(to_data(e)) for e in events), version)
        )


def choose(state: safari.State, version: int) -> safari.Action:
    """A stand-in for the players. It depends only on the position, so a restart changes nothing."""
    seat = safari.GAME.active_seats(state)[0]
    return Random(version).choice(safari.GAME.legal_actions(state, seat))


def play(db: sqlite3.Connection, moves: int) -> safari.State:
    history = load(db)
    if not history:
        history = list(safari.setup(5, seed="event store"))
        append(db, 0, history)
    state, version = safari.from_events(history), len(history)
    for _ in range(moves):
        if safari.GAME.is_over(state):
            break
        events = safari.decide(state, choose(state, version))
        append(db, version, events)
        state, version = reduce(safari.evolve, events, state), version + len(events)
    return state


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("database")
    parser.add_argument("--moves", type=int, default=10_000)
    args = parser.parse_args()
    with closing(sqlite3.connect(args.database)) as connection:
        view = safari.view(play(connection, args.moves), None)
    print(f"Round {view.round}, phase {view.phase}, tokens {list(view.tokens)}")
