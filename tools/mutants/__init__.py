"""Mutation testing of the games' rules and the maze solver. docs/verification.md has the method."""
