"""The games as environments for learning and search. All but `policies` need the extra of their name."""

__all__ = ["gymnasium", "openspiel", "pettingzoo", "policies"]
