"""How many planted mistakes `boardrules conform` catches, and how often it blames the right rule.

    python -m tools.mistakes [SET ...] [--only PATTERN]

Each mistake is planted alone, and its game is tested with `--strict`. If every case passes, `--random 20`
follows. That changes no figure, since random games add no suspect once a case has failed. The blame is right
if it is one of the rules that the mistake's writer gave.
"""

import argparse
import io
import json
import os
import shlex
import tempfile
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from boardrules.cli import main as boardrules

from .planting import HERE, RIGHT_PORT, Mistake, load, planted


@dataclass(frozen=True)
class Finding:
    """What caught a mistake (`cases`, `random` or nothing), and the rules that were blamed."""

    mistake: Mistake
    caught_by: str
    suspects: list[str]

    def is_blamed(self, within: int) -> bool:
        return any(rule in self.mistake.rules for rule in self.suspects[:within])


def conform(command: Sequence[str], *words: str) -> list[str] | None:
    """The rules that a strict run blames, or `None` if the port passes."""
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        status = boardrules(["conform", "--command", shlex.join(command), "--strict", "--json", *words])
    if status not in (0, 1):
        raise RuntimeError(err.getvalue())
    return json.loads(out.getvalue())["suspects"] if status else None


def examine(mistake: Mistake) -> Finding:
    with planted(mistake) as command, tempfile.TemporaryDirectory() as folder:
        random = ["--random", "20", "--save", str(Path(folder, "difference.json"))]
        for stage, words in (("cases", []), ("random", random)):
            if (suspects := conform(command, "--game", mistake.game, *words)) is not None:
                return Finding(mistake, stage, suspects)
    return Finding(mistake, "", [])


def report(name: str, findings: list[Finding]) -> None:
    for each in findings:
        if not each.is_blamed(1):
            verdict = f"blamed {', '.join(each.suspects[:3]) or 'nothing'}" if each.caught_by else "MISSED"
            print(f"{each.mistake.id} ({', '.join(each.mistake.rules)}): {verdict}")
    caught = [each for each in findings if each.caught_by]
    shares = {
        "caught by the cases": (sum(each.caught_by == "cases" for each in findings), len(findings)),
        "caught with --random 20": (len(caught), len(findings)),
        "blamed first": (sum(each.is_blamed(1) for each in caught), len(caught)),
        "blamed in the first three": (sum(each.is_blamed(3) for each in caught), len(caught)),
    }
    for what, (count, total) in shares.items():
        print(f"{name}: {what}: {count} of {total} ({count / max(total, 1):.1%})")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.mistakes", description=__doc__.partition("\n")[0])
    parser.add_argument("sets", nargs="*", default=sorted(path.stem for path in HERE.glob("*.toml")))
    parser.add_argument("--only", default="*", metavar="PATTERN", help="only the mistakes with such an id")
    args = parser.parse_args()
    os.environ.pop("NODE_EXTRA_CA_CERTS", None)  # Node would read them at each start.
    chosen = {name: [each for each in load(name) if fnmatchcase(each.id, args.only)] for name in args.sets}
    if not any(chosen.values()):
        parser.error(f"no mistake has an id like {args.only}")
    if conform(RIGHT_PORT) is not None:  # Or else every mistake would seem to be caught.
        parser.exit(1, "The port fails a case with no mistake planted in it.\n")
    with ProcessPoolExecutor(2) as pool:
        for name, mistakes in chosen.items():
            report(name, list(pool.map(examine, mistakes)))


if __name__ == "__main__":
    main()
