"""Step along the graph in 31 digits with an exponent for each node, until the ratios settle.

Valid for every chain: nothing underflows, and only squares within reach are held. If a block of moves multiplies every
entry by a factor between a and b, then so does every later block, because the matrix is not negative (Collatz and
Wielandt). When a and b are close enough, the remaining blocks are one power. That happens after some multiple of the
time the walk needs to cross the board. It may never happen: with nearly separate rooms, with parts that the walk cannot
come back to, or with a period that does not divide the block.
"""

import math
from array import array
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from .. import _backend as kernels
from .._support.budget import Budget
from .model import LOG_2, Scaled, is_settled

_BLOCK = 120
_NOISE = 1e-29  # of the ratio over one block

ZERO, ONE = array("d", [0, 0, -math.inf]), array("d", [1, 0, 0])


class Chain(NamedTuple):
    """A step makes each node's value the sum of its neighbours' values over its divisor."""

    offsets: Sequence[int]
    targets: Sequence[int]
    divisors: Sequence[int]

    def work(self, moves: int) -> int:
        return 4 * moves * (len(self.targets) + 4 * len(self.divisors))


def entry(values: "array[float]", node: int, decay: float = 0.0) -> Scaled:
    high, _, block = values[3 * node : 3 * node + 3]
    return Scaled(high, 256 * int(block), decay) if high else Scaled(0.0)


def advance(chain: Chain, values: "array[float]", moves: int, patience: int, budget: Budget) -> float | None:
    """Make the moves in place, but for a factor whose logarithm is returned. None if `patience` moves were too few."""
    budget.plan(chain.work(min(moves, patience)))
    blocks, rest = divmod(moves, _BLOCK)
    kernels.chain.advance(*chain, values, rest, False, budget.tick)
    for done in range(1, min(blocks, patience // _BLOCK + 1) + 1):
        before, left = values[:], blocks - done
        kernels.chain.advance(*chain, values, _BLOCK, False, budget.tick)
        budget.tick(0)
        spread, node = kernels.chain.spread(values, before)
        if not left or not (node >= 0 or spread):
            return 0.0
        if spread < 1 and left < 2**200:
            log_factor = left * _log_ratio(values, before, node)
            if is_settled(left * (spread + _NOISE), log_factor):
                return log_factor
    return None if blocks else 0.0


def exit_chance(chain: Chain, moves: int, budget: Budget) -> Scaled:
    """From the first node, summed directly so that a small chance keeps its digits."""
    budget.plan(chain.work(moves))
    values = ZERO * len(chain.divisors)
    kernels.chain.advance(*chain, values, moves, True, budget.tick)
    return entry(values, 0)


def _log_ratio(new: "array[float]", old: "array[float]", node: int) -> float:
    (a, b, block), (c, d, old_block) = (values[3 * node : 3 * node + 3] for values in (new, old))
    ratio, shift = (Fraction(a) + Fraction(b)) / (Fraction(c) + Fraction(d)), 256 * int(block - old_block)
    if abs(shift) <= 256:
        ratio, shift = ratio * Fraction(2) ** shift, 0
    return (math.log1p(ratio - 1) if 0.5 < ratio < 2 else math.log(ratio)) + shift * LOG_2
