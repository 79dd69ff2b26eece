"""Weights, on pieces, on edges and on starts alike.

Whole numbers are multiplicities. If any weight is not whole, all are chances, and each set of them must sum to 1.
"""

import math
import numbers
from collections.abc import Callable, Collection
from decimal import Decimal
from fractions import Fraction
from typing import Any

from .._support.checks import show
from ..errors import Advice, InputError, InputTypeError, Use

Weight = int | float | Fraction

SUM_TOLERANCE = 1e-9  # chances that were typed to nine decimal places, or computed in doubles, pass
NORMALIZE = Use("normalize=True", "pass {} to take them as proportions")


def is_number(value: object) -> bool:
    """Return whether a value is a number of any kind, NumPy's included."""
    return isinstance(value, numbers.Number) or getattr(getattr(value, "dtype", None), "kind", "O") in "biufc"


def checked(value: Any, owner: Callable[[], str]) -> Weight:
    """Return a weight as an int if it is whole, and else as a float or a Fraction. `owner` says whose it is."""
    if is_number(value) and getattr(value, "ndim", None) == 0:  # from NumPy, whose short floats print their own digits
        value = float(str(value)) if value.dtype.kind == "f" else value.item()
    if not isinstance(value, numbers.Rational | float | Decimal):
        raise InputTypeError(f"the weight of {owner()} must be a real number, not {show(value)}")
    is_finite = (
        value.is_finite() if isinstance(value, Decimal) else not isinstance(value, float) or math.isfinite(value)
    )
    if not is_finite or value < 0:
        raise InputError(f"the weight of {owner()} must be finite and not negative, not {show(value)}")
    if isinstance(value, float) and not value.is_integer():
        return float(value)
    fraction = exact(value)
    return fraction.numerator if fraction.denominator == 1 else fraction


def exact(weight: Any) -> Fraction:
    """Return the exact value of a weight. A float stands for its shortest decimal, so 0.1 is 1/10."""
    if isinstance(weight, float):
        return Fraction(repr(weight))
    return Fraction(weight) if isinstance(weight, Decimal) else Fraction(int(weight.numerator), int(weight.denominator))


def are_whole(weights: Collection[Weight]) -> bool:
    """Return whether checked weights are multiplicities, and not chances."""
    return all(isinstance(weight, int) for weight in weights)


def are_usable(weights: Collection[Weight]) -> bool:
    """Return whether checked weights are whole, or else sum to 1."""
    return are_whole(weights) or abs(sum(map(exact, weights), Fraction(-1))) <= SUM_TOLERANCE


def wrong_sum(whose: str, weights: Collection[Weight], advice: Advice = NORMALIZE, note: str = "") -> InputError:
    """Return the error for chances that do not sum to 1."""
    total = sum(map(exact, weights))
    shown = f"{float(total):.12g}" if total < 10**40 else show(int(total))
    return InputError(f"{whose} sum to {shown}, but weights that are not all whole must sum to 1{note}", advice=advice)
