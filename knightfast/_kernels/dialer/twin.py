"""The twin of compiled.pyx."""

from collections.abc import Callable
from typing import Any


def dial(n: int, seeds: tuple[int, ...], mod: int, /) -> int:
    if n < 4:
        return seeds[n - 1] % mod
    p, q = 1, 0  # root**j = p + q * root, where root**2 = 6 * root - 4
    for bit in f"{n // 2 - 2:b}":
        p, q = (p * p - 4 * q * q) % mod, (2 * p + 6 * q) * q % mod
        if bit == "1":
            p, q = -4 * q, p + 6 * q
    return (p * seeds[3 + n % 2] + q * seeds[5 + n % 2]) % mod


def dial_many(lengths: Any, seeds: tuple[int, ...], mod: int, out: Any, tick: Callable[[int], None]) -> None:
    for i, n in enumerate(lengths):
        out[i] = dial(n, seeds, mod)
        tick(32)
