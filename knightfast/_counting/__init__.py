"""Counts of walks on a sparse graph, one method to a file. Nothing here knows of boards."""
