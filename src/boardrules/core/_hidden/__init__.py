"""Following one viewer's events: checking a record, and sampling the hidden cards."""
