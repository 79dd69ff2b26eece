"""Moves of pieces that ride along lines, in time proportional to the squares."""
