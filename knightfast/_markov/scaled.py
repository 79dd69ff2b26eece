"""Chances that may be far too small for a double."""

import math
from typing import NamedTuple

LOG_2 = math.log(2)
LOG_OF_NOTHING = -746  # below this logarithm a double is 0.0


class Scaled(NamedTuple):
    """value * 2**exponent * exp(decay), which may be far too small for a double."""

    value: float
    exponent: int = 0
    decay: float = 0.0

    @property
    def log(self) -> float:
        if not self.value:
            return -math.inf
        mantissa, shift = math.frexp(self.value)
        return math.log(mantissa) + (self.exponent + shift) * LOG_2 + self.decay

    def chance(self) -> float:
        if self.log < LOG_OF_NOTHING:
            return 0.0
        factor, exponent = self.binary_scale()
        return min(1.0, math.ldexp(self.value * factor, exponent))

    def binary_scale(self) -> tuple[float, int]:
        """The scale as factor * 2**exponent, with a factor near 1."""
        shift = round(self.decay / LOG_2)
        return math.exp(min(1.0, self.decay - shift * LOG_2)), self.exponent + shift


def is_settled(error: float, log_factor: float) -> bool:
    """Whether this error in the logarithm of an extrapolating factor is small enough.

    Beyond -800 only the logarithm can be wanted, and there it is the relative error that counts.
    """
    return error <= (-2e-12 * log_factor if log_factor < -800 else 2e-13)
