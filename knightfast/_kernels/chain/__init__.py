"""Markov chains in numbers that cannot underflow."""
