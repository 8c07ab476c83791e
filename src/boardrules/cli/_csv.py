"""Writing CSV files in such a way that a spreadsheet runs no text as a formula."""

import csv
import gzip
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, TextIO

from ..bots import Outcome
from ..core._codec.files import is_gzip_name
from ..log._saving import check_output


def write_csv(path: str, columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> None:
    """Write a whole table."""
    check_output(path)
    with _open(path) as file:
        writer = csv.DictWriter(file, columns)
        writer.writeheader()
        writer.writerows(map(_escaped, rows))


@contextmanager
def csv_rows(path: str | None, bots: Sequence[str]) -> Iterator[Callable[[Outcome], None] | None]:
    """Yield a function that writes one game's row, or `None` if there is no `path`.

    Each row is written at once, so an interrupted run keeps the rows that it has finished.
    """
    if path is None:
        yield None
        return
    check_output(path)
    with ExitStack() as files:
        writer: Any = None

        def write(outcome: Outcome) -> None:
            nonlocal writer
            row = _row(outcome, bots)
            # Open the file only now, so that a mistake in the command does not empty an existing file.
            if writer is None:
                check_output(path)  # This run may have written a log with the same name by now.
                file = files.enter_context(_open(path))
                writer = csv.DictWriter(file, row)
                writer.writeheader()
            writer.writerow(_escaped(row))

        yield write


def _open(path: str) -> TextIO:
    if is_gzip_name(path):
        return gzip.open(path, "wt", encoding="utf-8", newline="")
    return open(path, "w", encoding="utf-8", newline="", buffering=1)


def _row(outcome: Outcome, bots: Sequence[str]) -> dict[str, str | int]:
    row: dict[str, str | int] = {
        "game": outcome.number,
        "seed": outcome.seed,
        "length": outcome.length,
        "capped": int(outcome.capped),
    }
    columns = zip(bots, outcome.seats, outcome.scores, outcome.won, strict=True)
    for at, (bot, seat, score, won) in enumerate(columns):
        row |= {f"bot_{at}": bot, f"seat_{at}": seat, f"score_{at}": score, f"won_{at}": int(won)}
    return row


def _escaped(row: Mapping[str, object]) -> dict[str, object]:
    """The row, with an apostrophe before any text that a spreadsheet would run as a formula."""
    return {
        column: f"'{cell}"
        if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
        else cell
        for column, cell in row.items()
    }
