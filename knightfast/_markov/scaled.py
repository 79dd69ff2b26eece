"""Chances that may be far too small for a double, each with a bound on its relative error."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

LOG_2 = math.log(2)
LOG_OF_NOTHING = -746  # the least double is exp(-744.4), so a number with a lower logarithm rounds to 0.0

ACCURACY = 1e-11  # the relative error that is promised for every float
ROUNDING = 2.0**-53  # the relative error of one operation on doubles

# The shares of ACCURACY that a method may spend on the rounding of its steps, and on the moves that it leaves out.
STEPPING_ERROR = 8e-12
SETTLING_ERROR = 1e-12


class Scaled(NamedTuple):
    """The number value * 2**exponent * exp(decay).

    `error` bounds its relative error. If it is too small for a double, only its logarithm need be within ACCURACY.
    """

    value: float
    exponent: int = 0
    decay: float = 0.0
    error: float = ACCURACY

    @property
    def log(self) -> float:
        """The natural logarithm."""
        if not self.value:
            return -math.inf
        mantissa, shift = math.frexp(self.value)
        return math.log(mantissa) + (self.exponent + shift) * LOG_2 + self.decay

    def chance(self) -> float:
        """Return the number as a double, which rounding has not pushed above 1."""
        if self.log < LOG_OF_NOTHING:
            return 0.0
        factor, exponent = self.binary_scale()
        return min(1.0, math.ldexp(self.value * factor, exponent))

    def binary_scale(self) -> tuple[float, int]:
        """Return a factor near 1 and a power of two whose product is 2**exponent * exp(decay)."""
        shift = round(self.decay / LOG_2)
        rest = min(1.0, self.decay - shift * LOG_2)  # rounding makes it large if the decay is astronomical
        return math.exp(rest), self.exponent + shift


@dataclass(frozen=True)
class ScaledVector:
    """A chance for each of some nodes: values[i] * 2**exponents[i] * exp(decay). Both buffers hold doubles."""

    values: Any
    exponents: Any
    decay: float = 0.0
    error: float = ACCURACY

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, node: int) -> Scaled:
        value, exponent = float(self.values[node]), self.exponents[node]
        if not value or exponent == -math.inf:
            return Scaled(0.0)
        return Scaled(value, int(exponent), self.decay, self.error)

    def __iter__(self) -> Iterator[Scaled]:
        return map(self.__getitem__, range(len(self)))

    def chances(self) -> Any:
        """Return an array of the chances as doubles."""
        import numpy as np

        factor, shift = Scaled(1.0, 0, max(self.decay, 4 * LOG_OF_NOTHING)).binary_scale()
        exponents = np.maximum(np.asarray(self.exponents) + shift, 4 * LOG_OF_NOTHING).astype(np.int32)
        with np.errstate(under="ignore"):
            return np.minimum(np.ldexp(np.asarray(self.values) * factor, exponents), 1)


def is_settled(error: float, log_factor: float, floor: float = -math.inf) -> bool:
    """Return whether the moves that are left may be replaced by a factor whose logarithm is known within `error`.

    If some moves multiply every entry of a vector by between a and b, then so do the next as many, because the matrix
    has no negative entry (L. Collatz, Mathematische Zeitschrift 48, 1942; H. Wielandt, the same journal, 52, 1950).
    A result below exp(floor) needs no digits. Of any other that is too small for a double, only the logarithm counts.
    """
    if log_factor + error < floor:
        return True
    return error <= SETTLING_ERROR * (-log_factor if log_factor < LOG_OF_NOTHING else 1)


def log_of_ratio(ratio: float, shift: float) -> float:
    """Return the logarithm of ratio * 2**shift, with no cancellation if that is near 1."""
    mantissa, exponent = math.frexp(ratio)
    if abs(exponent + shift) <= 1:
        return math.log(math.ldexp(mantissa, int(exponent + shift)))
    return math.log(mantissa) + (exponent + shift) * LOG_2
