"""Pix: picture a word with a few magnets, and guess the others' words."""
