"""The far terms of a(n) = 6 a(n-2) - 4 a(n-4), which knight counts on the phone obey from n = 6.

`seeds` holds a(1) to a(7). Lengths are from 1 to 2**64 - 1, and so is the modulus; the twin takes any size.
"""

from collections.abc import Callable
from typing import Any

def dial(n: int, seeds: tuple[int, ...], mod: int, /) -> int:
    """a(n) modulo `mod`, in O(log n) time and O(1) memory."""

def dial_many(lengths: Any, seeds: tuple[int, ...], mod: int, out: Any, tick: Callable[[int], None]) -> None:
    """`dial` for a buffer of uint64, at a few products an item."""
