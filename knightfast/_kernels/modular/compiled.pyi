"""Counting modulo any number from 1 to 2**64 - 1. Residues are buffers of uint64; the twins take any size."""

from collections.abc import Callable, Sequence

def count_walks(
    indptr: Sequence[int],
    indices: Sequence[int],
    levels: Sequence[int],
    weights: Sequence[int],
    ends: bytes,
    moves: int,
    first: int,
    mod: int,
    tick: Callable[[int], None],
) -> Sequence[int]:
    """The numbers of walks of `first` to `moves` edges that stop where `ends` is 1, in O(moves * edges).

    A walk from node i counts `weights[i]` times. The first `levels[d]` nodes are those within d edges of a weighted
    one. The twin counts exactly where `mod` is 0.
    """

def find_recurrence(terms: Sequence[int], mod: int, avx2: bool, tick: Callable[[int], None]) -> Sequence[int] | None:
    """The shortest q with q[0] = 1 and sum(q[i] * terms[n - i]) = 0 for all n >= len(q) - 1, in O(len(terms)**2).

    None if Berlekamp-Massey has to divide by something that has no inverse, as it may when `mod` is composite.
    """

def far_term(
    terms: Sequence[int], recurrence: Sequence[int], bits: bytes, mod: int, avx2: bool, tick: Callable[[int], None]
) -> int:
    """The term whose index has these binary digits, b"0" or b"1", lowest first, in O(order**2) a digit.

    Bostan and Mori's halving never divides, so every modulus serves. The order is at least 1.
    """
