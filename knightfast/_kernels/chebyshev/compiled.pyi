"""Sums of Chebyshev polynomials of a chain's matrix, in fixed point."""

from collections.abc import Callable, Sequence
from typing import Any

def series(
    step: Any,
    evens: Sequence[int],
    odds: Sequence[int],
    values: Any,
    coefficients: Any,
    avx2: bool,
    tick: Callable[[int], None],
) -> Any:
    """Return the sum of c[j] * T_j(step) applied to some doubles, where T_j is Chebyshev's polynomial.

    The step is as the chain kernel takes it, with whole weights and totals and no gains.
    `coefficients` holds the high and the low part of each c[j].

    The values are 0 outside the nodes in `evens`. Every edge from one of those leads to a node in `odds`, and back.
    Both are in increasing order. A term is worked out on one of them alone, which halves a bipartite graph's work.

    Each value is held as a whole number and a fraction. The whole parts are exact, provided that no value of any
    T_j(step) times any total passes 2**50, so a step errs by at most (edges + 10) * 2**-53 at each node.
    """
