"""Fractions whose parts are very long."""

import numbers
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
