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
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from boardrules.cli import main as boardrules

from .planting import HERE, Mistake, load, planted


@dataclass(frozen=True)
class Finding:
    """What caught a mistake (`cases`, `random` or nothing), and the rules that were blamed."""

    mistake: Mistake
    caught_by: str
    suspects: list[str]

    def is_blamed(self, within: int) -> bool:
        return any(rule in self.mistake.rules for rule in self.suspects[:within])


def examine(mistake: Mistake) -> Finding:
    with planted(mistake) as command, tempfile.TemporaryDirectory() as folder:
        words = ["conform", "--command", shlex.join(command), "--game", mistake.game, "--strict", "--json"]
        random = ["--random", "20", "--save", str(Path(folder, "difference.json"))]
        for stage, more in (("cases", []), ("random", random)):
            with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
                status = boardrules([*words, *more])
            if status not in (0, 1):
                raise RuntimeError(f"{mistake.id}: {err.getvalue()}")
            if status:
                return Finding(mistake, stage, json.loads(out.getvalue())["suspects"])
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
    with ProcessPoolExecutor(2) as pool:
        for name in args.sets:
            report(name, list(pool.map(examine, [m for m in load(name) if fnmatchcase(m.id, args.only)])))


if __name__ == "__main__":
    main()
