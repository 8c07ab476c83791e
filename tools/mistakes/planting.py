"""Plant one mistake in a copy of the JavaScript port in `port/`, which is itself meant to be right.

A set of mistakes is a TOML file of `[[mistake]]` tables with the fields of `Mistake`.
"""

import json
import shutil
import subprocess
import tempfile
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
PORT = HERE / "port"
SPECS = HERE.parents[1] / "specs"
RIGHT_PORT = ("node", str(PORT / "port.js"))


@dataclass(frozen=True)
class Mistake:
    """A slip that a porter of `game` might make, against `rules`: in `file`, `new` stands for `old`.

    The `witness` is a list of protocol requests without ids, as JSON texts. The last is the first that
    the mistaken port answers wrongly. In one, `{"$join": [[piece, times], ...]}` stands for a long string
    or list: each piece repeated, and all joined. A mistake in late play has no witness, which would be
    most of a game. A case that plays a whole game shows it instead.
    """

    id: str
    game: str
    about: str
    rules: list[str]
    file: str
    old: str
    new: str
    witness: Sequence[str] = ()


def load(name: str) -> list[Mistake]:
    """The mistakes of a set in this folder, such as `"first"`."""
    with (HERE / f"{name}.toml").open("rb") as file:
        return [Mistake(**fields) for fields in tomllib.load(file)["mistake"]]


@contextmanager
def planted(mistake: Mistake) -> Iterator[tuple[str, ...]]:
    """Give the command of a temporary copy of the port that has this one mistake."""
    source = (PORT / mistake.file).read_text(encoding="utf-8")
    if (count := source.count(mistake.old)) != 1:
        raise ValueError(f"{mistake.id}: `old` must be in {mistake.file} once, but is there {count} times")
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copytree(PORT, Path(folder, "port")))
        (copy / mistake.file).write_text(source.replace(mistake.old, mistake.new), encoding="utf-8")
        yield ("node", str(copy / "port.js"), str(SPECS))


def replies(command: Sequence[str], requests: Sequence[str]) -> list[Any]:
    """What a port answers to a witness's requests. A port that crashes is an error."""
    lines = "".join(json.dumps({"id": 1, **json.loads(r, object_hook=_joined)}) + "\n" for r in requests)
    done = subprocess.run(command, input=lines.encode(), stdout=subprocess.PIPE, check=True, timeout=60)
    return [json.loads(line) for line in done.stdout.splitlines()]


def _joined(value: dict[str, Any]) -> Any:
    if "$join" not in value:
        return value
    first, *others = (piece * times for piece, times in value["$join"])
    for other in others:
        first += other
    return first
