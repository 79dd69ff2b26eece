"""Sweeps of a piece over a whole board."""
