"""Chances and means of a Markov chain on a sparse graph, one method to a file. Nothing here knows of boards."""
