"""Mutation testing of the games' rules and the maze solver. docs/mutants.md has the method."""
