"""The games as environments for learning and search. Each module needs the extra of its own name."""

__all__ = ["openspiel", "pettingzoo"]
