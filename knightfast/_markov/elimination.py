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
from .._sparse.graph import SparseGraph
from .._support.budget import Budget
from .._support.limits import (
    MAX_ITEMS,
    limit_items,
    too_many_items,
)
from .._support.rationals import reduced_fraction
from ..errors import Use
from .chain import Chain

_ADVICE = "use a smaller board"
_SAFE = 1e200  # while no time is longer, a rate that underflows cannot matter


def work(graph: SparseGraph) -> float:
    back, forward = kernels.elimination.bandwidths(graph.indptr, graph.indices)
    nodes = graph.nodes
    return nodes * (back * forward + back + forward + 1) if nodes * (back + forward) <= MAX_ITEMS else math.inf


def mean(chain: Chain, budget: Budget) -> float:
    """From the first node; infinite if it is too large for a double."""
    steps = work(chain.graph)
    if steps == math.inf:
        raise too_many_items("the band of a one-way piece's matrix", _ADVICE)
    budget.plan(steps, _ADVICE)
    found = kernels.elimination.eliminate(
        chain.graph.indptr, chain.graph.indices, array("d", chain.totals()), True, budget.tick
    )
    if found is None or not found[1] < _SAFE:
        # A piece that drifts away from its target. Decimals have the range that doubles lack.
        budget.plan(steps, _ADVICE)
        with decimal.localcontext(decimal.Context(prec=19, Emin=decimal.MIN_EMIN, Emax=decimal.MAX_EMAX)):
            divisors = list(map(decimal.Decimal, chain.totals()))
            found = kernels.elimination_twin.eliminate(
                chain.graph.indptr, chain.graph.indices, divisors, True, budget.tick
            )
        assert found is not None  # the chain is sure to stop
    return float(found[0])


def exact(chain: Chain, flint: Any, budget: Budget) -> Fraction:
    nodes = chain.nodes
    advice = Use("exact=True", "drop {}"), "use a smaller board"
    limit_items(nodes * nodes, "the exact system", advice)
    budget.plan(20 * nodes**3, advice)
    matrix = flint.fmpz_mat(nodes, nodes)
    for node, divisor in enumerate(chain.totals()):
        row = Counter({node: divisor})
        row.subtract(chain.graph.indices[chain.graph.indptr[node] : chain.graph.indptr[node + 1]])
        for target, entry in row.items():
            matrix[node, target] = entry
    first = matrix.solve(flint.fmpz_mat(nodes, 1, list(chain.totals())))[0, 0]
    return reduced_fraction(int(first.p), int(first.q))
