"""Arithmetic on fractions, whose parts may be very long."""

import math
import numbers
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple


@numbers.Rational.register
class _Reduced(NamedTuple):
    numerator: int
    denominator: int


def reduced_fraction(numerator: int, denominator: int) -> Fraction:
    """Return the fraction of two coprime integers, without the quadratic gcd that `Fraction` would spend on them.

    `Fraction` trusts another Rational to be in lowest terms, and copies it as it is.
    """
    parts: Any = _Reduced(numerator, denominator)
    return Fraction(parts)


def whole_proportions(shares: Sequence[Fraction | int]) -> list[int]:
    """Return the least whole numbers that are in the same proportions as some fractions, not all of them 0."""
    scale = math.lcm(*(share.denominator for share in shares))
    numbers = [share.numerator * (scale // share.denominator) for share in shares]
    common = math.gcd(*numbers)
    return [number // common for number in numbers]
