"""Mean times by elimination, valid for any chain that is sure to stop.

In doubles it follows Grassmann, Taksar and Heyman: nothing is subtracted, so the mean keeps its relative accuracy
however long it is. Breadth-first numbering keeps the matrix in a band, and the cost is nodes * bandwidth**2.
"""

import decimal
import math
from array import array
from collections import Counter
from fractions import Fraction
from typing import Any

from .. import _backend as kernels
from .._support.budget import Budget
from .._support.limits import MAX_ITEMS, limit_items, too_many_items
from .exact import reduced_fraction
from .precise import Chain

_ADVICE = "use a smaller board"
_SAFE = 1e200  # while no time is longer, a rate that underflows cannot matter


def work(chain: Chain) -> float:
    back, forward = kernels.elimination.bandwidths(chain.offsets, chain.targets)
    nodes = len(chain.divisors)
    return nodes * (back * forward + back + forward + 1) if nodes * (back + forward) <= MAX_ITEMS else math.inf


def mean(chain: Chain, budget: Budget) -> float:
    """From the first node; infinite if it is too large for a double."""
    steps = work(chain)
    if steps == math.inf:
        raise too_many_items("the band of a one-way piece's matrix", _ADVICE)
    budget.plan(steps, _ADVICE)
    found = kernels.elimination.eliminate(chain.offsets, chain.targets, array("d", chain.divisors), True, budget.tick)
    if found is None or not found[1] < _SAFE:
        # A piece that drifts away from its target. Decimals have the range that doubles lack.
        budget.plan(steps, _ADVICE)
        with decimal.localcontext(decimal.Context(prec=19, Emin=decimal.MIN_EMIN, Emax=decimal.MAX_EMAX)):
            divisors = list(map(decimal.Decimal, chain.divisors))
            found = kernels.elimination_twin.eliminate(chain.offsets, chain.targets, divisors, True, budget.tick)
        assert found is not None  # the chain is sure to stop
    return float(found[0])


def exact(chain: Chain, flint: Any, budget: Budget) -> Fraction:
    nodes = len(chain.divisors)
    advice = "drop exact=True, or use a smaller board"
    limit_items(nodes * nodes, "the exact system", advice)
    budget.plan(20 * nodes**3, advice)
    matrix = flint.fmpz_mat(nodes, nodes)
    for node, divisor in enumerate(chain.divisors):
        row = Counter({node: divisor})
        row.subtract(chain.targets[chain.offsets[node] : chain.offsets[node + 1]])
        for target, entry in row.items():
            matrix[node, target] = entry
    first = matrix.solve(flint.fmpz_mat(nodes, 1, list(chain.divisors)))[0, 0]
    return reduced_fraction(int(first.p), int(first.q))
