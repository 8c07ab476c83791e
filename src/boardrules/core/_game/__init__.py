"""`Game`, and the parts that a game is built from."""
