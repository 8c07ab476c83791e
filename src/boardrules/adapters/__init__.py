"""The games as environments for learning and search. `openspiel` and `pettingzoo` need those extras."""

__all__ = ["openspiel", "pettingzoo", "policies"]
