"""A replay as one web page."""

from ..core import Match


def replay_page(match: Match, seat: int | None = None, *, reveal: bool = False) -> str:
    """A self-contained HTML page that steps through the match as a seat, or a spectator, saw it."""
    raise NotImplementedError
