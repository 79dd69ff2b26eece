"""A sequence of counts that is known to obey a recurrence, whatever produces its terms."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from .._support.limits import WORD
from .moduli import PRIME_BITS


class Source(NamedTuple):
    """The counts for 0, 1, 2, ... moves.

    They must be the integers u * A**k * v for some integer matrix A with at most `order` rows, or else be proved to
    obey a monic integer recurrence of that order from the first term. Every proof in `recurrence` rests on this bound.
    """

    order: int
    terms: Callable[[int, int], Sequence[int]]  # (count, mod): the residues of the first `count` terms
    cost: Callable[[int, int], float]  # (count, mod): the steps that `terms` takes
    bits: Callable[[int], int]  # (moves): a bound on the bits of each count of up to so many moves
    prime_bits: int = PRIME_BITS  # exact work asks for terms modulo primes just above 2**prime_bits
    largest_modulus: float = WORD - 1  # that `terms` takes
