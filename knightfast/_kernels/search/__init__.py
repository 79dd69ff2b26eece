"""Breadth-first search, and other work on the structure of a graph."""
