"""Geometry: regions, reach, sweeps over whole boards, and the sparse graph of a piece on a board."""
