"""Paper Safari on an event store.

python examples/event_store.py game.db --moves 40    # play 40 moves, and stop
python examples/event_store.py game.db               # resume, and play to the end
"""

import argparse
import json
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from random import Random

from boardrules import Match, to_data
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


def choose(match: safari.Match) -> safari.Action:
    """A stand-in for the players. It depends only on the position, so a restart changes nothing."""
    return Random(len(match.events)).choice(match.legal_actions(match.active_seats[0]))


def play(db: sqlite3.Connection, moves: int) -> safari.Match:
    if not load(db):
        append(db, 0, safari.setup(5, seed="event store"))
    match = Match.from_events(safari.GAME, load(db))  # It refuses a lost, repeated or altered event.
    for _ in range(moves):
        if match.is_over:
            break
        version, match = len(match.events), match.play(choose(match))
        append(db, version, match.events[version:])
    return match


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("database")
    parser.add_argument("--moves", type=int, default=10_000)
    args = parser.parse_args()
    with closing(sqlite3.connect(args.database)) as connection:
        view = play(connection, args.moves).view(None)
    print(f"Round {view.round}, phase {view.phase}, tokens {list(view.tokens)}")
