"""Rules for tabletop games."""
