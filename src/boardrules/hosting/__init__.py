"""A table: a match with its bots, its timers and its clients' requests, as one immutable value."""

from ._errors import TableError
from ._offers import Offer
from ._table import Table

__all__ = ["Offer", "Table", "TableError"]
