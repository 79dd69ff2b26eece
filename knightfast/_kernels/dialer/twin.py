"""The twin of compiled.pyx."""

from collections.abc import Callable
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])

STEPS_PER_LENGTH = 32  # as in compiled.pyx


def dial(n: int, seeds: tuple[int, ...], mod: int, /) -> int:
    if n < 4:
        return seeds[n - 1] % mod if mod else seeds[n - 1]
    p, q = 1, 0  # root**j = p + q * root, where root**2 = 6 * root - 4
    for bit in f"{n // 2 - 2:b}":
        p, q = p * p - 4 * q * q, (2 * p + 6 * q) * q
        if mod:
            p, q = p % mod, q % mod
        if bit == "1":
            p, q = -4 * q, p + 6 * q
    count = p * seeds[3 + n % 2] + q * seeds[5 + n % 2]
    return count % mod if mod else count


def dial_many(lengths: Any, seeds: tuple[int, ...], mod: int, out: Any, tick: Callable[[int], None]) -> None:
    for i, n in enumerate(lengths):
        out[i] = dial(n, seeds, mod)
        tick(STEPS_PER_LENGTH)


def shortcut(
    function: Function,
    positional: tuple[int | None, ...],
    keywords: dict[str, int],
    level: bytearray,
    seeds: tuple[tuple[int, ...], ...],
    exact: bool,
) -> Function:
    """In Python, the quickest way to answer as the function does is to be the function."""
    return function


def quicken_construction(cls: type) -> None:
    """Python offers no quicker way to make an instance, so the class is left as it is."""
