"""Counts of walks that have no cycle, in one pass over the board."""
