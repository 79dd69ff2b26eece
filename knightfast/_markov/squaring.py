"""Square the matrix of one move, in O(nodes**3) for each bit of the number of moves.

Valid for every chain, whatever its periods, traps and gaps. Each entry has its own exponent, so nothing underflows. A
last node stands for "off the board", so that every row sums to one, and rows are rescaled to that after each squaring.
Rounding then cannot create or destroy probability: it changes each rate by a few parts in 10**16, and the logarithm of
any result by about that share of itself.
"""

import math
from array import array
from collections import Counter
from collections.abc import Iterator
from typing import Any

from .. import _backend as kernels
from .._support.budget import Budget
from .._support.limits import (
    MAX_ITEMS,
)
from .chain import Chain
from .scaled import LOG_2, Scaled, is_settled

Matrix = tuple[Any, Any]  # mantissas and exponents


def work(nodes: int, moves: int) -> float:
    size = nodes + 1
    return size**2 * (size + 30) * moves.bit_length() if 4 * size**2 <= MAX_ITEMS else math.inf


def _matrix(size: int, entries: dict[int, float]) -> Matrix:
    mantissas, exponents = array("d", [0]) * size, array("d", [-math.inf]) * size
    for index, value in entries.items():
        if value:
            half, shift = math.frexp(value)
            mantissas[index], exponents[index] = 2 * half, shift - 1
    return mantissas, exponents


def _product(a: Matrix, b: Matrix, size: int, budget: Budget) -> Matrix:
    return kernels.chain.multiply(a, b, size, kernels.avx2, budget.tick)


def _powers(chain: Chain, moves: int, budget: Budget) -> Iterator[tuple[Matrix, int]]:
    """The matrices of 1, 2, 4, ... moves, each with the number of times that it fits into the moves."""
    budget.plan(work(chain.nodes, moves))
    size = chain.nodes + 1
    entries = {size * size - 1: 1.0}
    for node, divisor in enumerate(chain.totals()):
        counts = Counter(chain.graph.indices[chain.graph.indptr[node] : chain.graph.indptr[node + 1]])
        counts[size - 1] = divisor - counts.total()
        entries.update((node * size + target, count / divisor) for target, count in counts.items())
    power = _matrix(size * size, entries)
    while moves:
        yield power, moves
        if moves := moves >> 1:
            power = _product(power, power, size, budget)
            kernels.chain.conserve(power, size)


def _entries(vector: Matrix) -> list[Scaled]:
    """Without the last node. An exponent can overflow only where the entry is as good as zero."""
    pairs = zip(vector[0][:-1], vector[1], strict=False)
    return [Scaled(mantissa, int(exponent)) if exponent > -1e300 else Scaled(0.0) for mantissa, exponent in pairs]


def survival(chain: Chain, moves: int, budget: Budget) -> Scaled:
    """From the first node. Stops early, as power iteration does, once a power scales every entry alike."""
    size = chain.nodes + 1
    vector = _matrix(size, dict.fromkeys(range(size - 1), 1.0))
    for power, times in _powers(chain, moves, budget):
        once = _product(power, vector, size, budget)
        before, after = _entries(once), _entries(_product(power, once, size, budget))
        if not before[0].value:
            return before[0]
        logs = [_log_ratio(new, old) for new, old in zip(after, before, strict=True) if old.value]
        left = times - 1
        if min(logs) > -math.inf and is_settled(left * (max(logs) - min(logs) + 1e-15), left * logs[0]):
            return before[0]._replace(decay=left * logs[0])
        vector = once if times & 1 else vector
    return _entries(vector)[0]


def _log_ratio(new: Scaled, old: Scaled) -> float:
    return math.log(new.value / old.value) + (new.exponent - old.exponent) * LOG_2 if new.value else -math.inf


def distribution(chain: Chain, moves: int, budget: Budget) -> list[float]:
    """From the first node."""
    size = chain.nodes + 1
    vector = _matrix(size, {0: 1.0})
    for power, times in _powers(chain, moves, budget):
        if times & 1:
            vector = _product(vector, power, size, budget)
    return [entry.chance() for entry in _entries(vector)]
