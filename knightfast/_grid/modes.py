"""Far horizons on open rectangles: Chebyshev sums in stages, then the dominant mode alone.

With P the matrix of one move and s near its spectral radius, (P / s)**k is a sum of about 10 sqrt(k) Chebyshev
polynomials. Their rounding errors travel like waves, so each entry keeps its relative accuracy only if its neighbours
are not vastly larger, and if it does not shrink much. The first holds for a short, mirror-symmetric leaper that
connects a rectangle without holes; it fails in corridors and for one-way pieces, which never come here. The second is
checked after every stage, and `Declined` is raised where it fails.

On such a board the other modes die on a known scale of time: side**2 / variance, the crossing. Once a stage of some
part of that scales every square alike, only the dominant mode is left, with its negative twin on a bipartite graph.
Each later pair of moves then multiplies by the square of its eigenvalue. One minus that eigenvalue comes from squared
differences, so it has full relative accuracy however small it is. An n x n board takes 7 n to 13 n sweeps in all.
"""

import math
from array import array

from .. import _backend as kernels
from .._markov.scaled import Scaled
from .._sparse.survey import Scope
from .._support.limits import (
    Declined,
)
from .._values.grid import Grid
from .region import Region
from .space import BoardWalk
from .survey import BoardSurvey
from .sweep import FLIPS, Sweep

_WARM_UP = 256  # plain moves, in which the rough modes die; also the shortest stage
_WORTHWHILE = 1500  # moves
_SMALLEST = 200  # squares; smaller boards settle quickly by plain steps
_SAMPLE = 12  # a piece that connects this side connects every larger one
_GROWTH = 7  # a stage is at most so many times the moves before it
_RIVAL = 4 * math.pi**2  # the e-folds by which the strongest rival mode falls in a crossing
_PATIENCE = 16  # tests for the rivals


def suits(walk: BoardWalk, region: Region, moves: int) -> bool:
    piece = walk.jumps
    if moves < _WORTHWHILE or region.area < _SMALLEST or not region.is_open or not set(FLIPS) <= set(piece.symmetries):
        return False
    if piece.reach > 3:
        return False
    sample = Grid.of((min(region.rows, _SAMPLE), min(region.columns, _SAMPLE)))
    return BoardSurvey(sample, piece, Scope([(0, 0)], fold=False)).build(walk.budget).graph.nodes == sample.size


def _weights(moves: int) -> "array[float]":
    """x**k = sum(w[j] * T_j(x)), where w[j] is the chance that k coin flips end j away from even."""
    weights = array("d", [0]) * (int(10.2 * math.sqrt(moves)) + 1)
    weight = 1.0
    for j in range(moves % 2, len(weights), 2):
        weights[j] = weight if j else weight / 2
        weight *= (moves - j) / (moves + j + 2)
    total = math.fsum(weights)
    return array("d", [weight / total for weight in weights])


class Modes(Sweep):
    def __init__(self, walk: BoardWalk, region: Region) -> None:
        super().__init__(walk, region)
        squares = (sum(jump[axis] ** 2 for jump in self._jumps) for axis in (0, 1))
        self._crossing = max(
            side**2 * walk.choices // sum_ for side, sum_ in zip(region.shape, squares, strict=True) if sum_
        )
        self._test = 2 * max(self._crossing // 40, _WARM_UP)  # the shortest stage that shows the rivals; even
        self._age = self._jumped = self._tests = 0
        self._leak = self._decay = 0.0
        self._rivals = 1.0  # their share of any entry, as last measured
        self._tolerance = 1e-12  # the share at which they may be ignored

    def work(self, moves: int) -> int:
        return super().work(min(moves, _WARM_UP + 40 * math.isqrt(min(moves, self._crossing))))

    def advance(self, moves: int) -> None:
        super().advance(0)
        while moves:
            # Far out, only the logarithm is left. Rivals shift it by their share, and its slope by the square of that.
            self._tolerance = min(1e-7, 1e-13 * moves * self._leak) if moves * self._leak > 1e4 else 1e-12
            steps = min(moves, self._stride(moves))
            if self._rivals <= self._tolerance and steps > 1:
                steps -= steps % 2
                self._jumped += steps
            elif min(self._age, steps) >= _WARM_UP:
                self._stage(steps)
            else:
                super().advance(steps)
            self._age += steps
            moves -= steps

    def _stride(self, moves: int) -> int:
        """Stages grow up to the age at which the rivals should be gone. Short ones then test that."""
        if self._rivals <= self._tolerance:
            return moves
        if self._age < _WARM_UP:
            return _WARM_UP - self._age
        ripe = int(self._crossing * (2 - math.log(self._tolerance)) / _RIVAL) + _WARM_UP
        left = ripe - self._age
        if left < self._test:
            return 2 * min(max(self._test, -left) // 2, _GROWTH * self._age // 2)
        return 2 * (min(left, _GROWTH * self._age if left > 2 * _GROWTH * self._age else left) // 2)

    def _stage(self, moves: int) -> None:
        if not self._leak:
            self._measure_leak()
        self._stencil.chebyshev(self.values, self._spare, _weights(moves), self._leak, self.walk.budget.tick)
        least, greatest = kernels.linear.ratio_range(self._spare, self.values)
        if not 1 / 64 < least <= greatest < 16 or self._tests > _PATIENCE:
            raise Declined("no fast route keeps the accuracy limit of 1e-11 here; ask for one square at a time")
        self.values, self._spare = self._spare, self.values
        self._decay += moves * math.log1p(-self._leak)
        self._top += math.log2(greatest)
        if moves % 2 == 0:  # a shorter stage shows the rivals less, in proportion
            self._rivals = ((greatest - least) / least + 1e-15) * max(1, self._test / moves)
            self._tests += moves >= self._test and self._age > self._crossing
        self._measure_leak()

    def _measure_leak(self) -> None:
        """Adding the next move's values, scaled by the last estimate, cancels the negative twin."""
        weights = array("d", [2.0**-self._top]) * 2
        for _ in range(1 if self._leak and self._rivals > self._tolerance else 2):
            self._stencil.chebyshev(self.values, self._spare, weights, self._leak, self.walk.budget.tick)
            self._leak = self._stencil.leak(self._spare)

    def scaled(self, value: float) -> Scaled:
        return Scaled(value, self._exponent, self._decay + self._jumped * math.log1p(-self._leak))
