"""The games as environments for learning and search.

Each module except `policies` needs the extra of the same name.
"""

__all__ = ["gymnasium", "openspiel", "pettingzoo", "policies"]
