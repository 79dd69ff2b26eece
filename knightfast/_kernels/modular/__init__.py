"""Counting modulo a 64-bit number."""
