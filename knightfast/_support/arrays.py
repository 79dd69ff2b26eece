"""NumPy arrays that cannot overflow or pass the limits. NumPy is imported only when one is made."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from ..errors import Advice
from .limits import limit_items

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Chances = NDArray[np.float64]


def integer_array(items: Sequence[int]) -> Any:
    """Return an array of int64 if every item fits that, and else of Python's own integers."""
    import numpy as np

    try:
        return np.array(items, np.int64)
    except OverflowError:
        return np.array(items, object)


def limit_shape(shape: tuple[int, ...], advice: Advice) -> None:
    """Refuse a result that has an item for each square of a board that is too large."""
    limit_items(math.prod(shape), "an array of the board's shape", advice)


def zeros(shape: tuple[int, ...], *, exact: bool = False) -> Any:
    """Return an array of zeros, which are Fractions if `exact`."""
    import numpy as np

    return np.full(shape, Fraction(0), object) if exact else np.zeros(shape)
