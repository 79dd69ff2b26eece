"""The variance of the number of moves until a walk ends."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from .._markov.absorption import numbers
from .._markov.system import System
from . import solvers


def of_times(system: System) -> Sequence[Any]:
    """Return the variance of the number of moves from each node until the walk ends."""
    if not system.chain.nodes:
        return []
    totals = list(map(Fraction, numbers(system.chain.totals())))
    means = solvers.in_fractions(system, totals)
    squares = solvers.in_fractions(system, [total * (2 * mean - 1) for total, mean in zip(totals, means, strict=True)])
    return solvers.rounded(system, [square - mean**2 for square, mean in zip(squares, means, strict=True)])
