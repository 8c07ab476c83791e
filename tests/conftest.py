import io
import secrets
import sys
from random import Random
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from boardrules.cli import main

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _seeded_secrets(monkeypatch):
    """A match that is started without a seed gets the same one in every run."""
    rng = Random(0)
    monkeypatch.setattr(secrets, "token_hex", lambda size=32: rng.randbytes(size).hex())
    monkeypatch.setattr("boardrules.core._match.match.urandom", rng.randbytes)


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Run the command line in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*words, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        status = main([str(word) for word in words])
        return Ran(status, *capsys.readouterr())

    return run
