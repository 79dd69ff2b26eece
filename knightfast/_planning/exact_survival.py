"""Exact survival: the walks that stay on the board, over all the ways to pick the jumps."""

import math
from fractions import Fraction

from .._sparse.survey import Square
from .._support.limits import limit_bits
from .._support.rationals import reduced_fraction
from ..errors import Use
from .count import count
from .questions.count import WalkSet
from .space import Walker


def survival(walker: Walker, start: Square, moves: int) -> Fraction:
    """Return the exact chance that the walk lasts so many moves."""
    if not walker.falls:
        return Fraction(1)
    walks, choices = WalkSet(walker.space, [start]), walker.space.total_weight
    if moves > walks.longest or (moves and not count(walks, 1, None, False, walker.budget)):
        return Fraction(0)
    advice = Use("exact=True", "drop {}"), Use("log_survival", "use {}")
    limit_bits(moves * int(2**20 * math.log2(choices)) >> 20, advice)
    ways = count(walks, moves, None, False, walker.budget)
    if not ways:
        return Fraction(0)
    # Only the primes of `choices` can cancel: the twos by shifting, the rest by a gcd with a power just long enough.
    twos = (choices & -choices).bit_length() - 1
    odd, shift = choices >> twos, min((ways & -ways).bit_length() - 1, twos * moves)
    common, power = 1, 0
    while power < moves:
        power = min(2 * power + 1, moves)
        common, before = math.gcd(ways, odd**power), common
        if common == before:
            break
    return reduced_fraction((ways >> shift) // common, odd**moves // common << twos * moves - shift)
