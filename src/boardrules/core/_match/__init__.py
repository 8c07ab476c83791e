"""`Match` and its history."""
