"""Tools for testing any game: the laws that all games obey, and Hypothesis strategies."""

from ._check import LAWS, LawBroken, Report, Verdict, check_laws
from ._strategies import actions, matches, requests, setups

__all__ = ["LAWS", "LawBroken", "Report", "Verdict", "actions", "check_laws", "matches", "requests", "setups"]
