"""The rounding of weights must not add up along a long chain."""

from decimal import Decimal, localcontext
from fractions import Fraction

import numpy as np
import pytest

from knightfast import Board, Graph, Piece, RandomWalk
from knightfast._markov import unrounded

LENGTH = 400_000


class Unlimited:
    def tick(self, steps):
        pass


def ruin(up, down, length):
    """Return the chance of winning from 1, by the gambler's formula."""
    with localcontext(prec=60):
        up, down = Decimal(repr(up)), Decimal(repr(down))
        return float((1 - down / up) / (1 - (down / up) ** length))


def test_gaps_are_those_of_the_shortest_decimals():
    random = np.random.default_rng(1)
    powers = np.concatenate((2.0 ** np.arange(-70, 70), 10.0 ** np.arange(-30, 30)))
    spread = np.exp(random.uniform(-270, 270, 3000))
    dyadic = random.integers(1, 2**20, 2000) / 2.0 ** random.integers(0, 30, 2000)
    near = np.nextafter(powers, 0), np.nextafter(powers, np.inf)
    weights = np.concatenate((powers, *near, spread, dyadic, random.random(3000), random.random(2000) * 1e18))
    expected = [float(Fraction(repr(weight)) - Fraction(weight)) for weight in weights.tolist()]
    assert (abs(unrounded._decimal_gaps(weights, Unlimited()) - expected) <= 1e-29 * weights).all()


@pytest.mark.parametrize(("up", "down"), [(0.50001000000827, 0.5000200000165401)])
def test_a_long_ruin_with_long_decimals(up, down):
    sparse = pytest.importorskip("scipy.sparse")
    ups, downs = np.full(LENGTH, up), np.full(LENGTH, down)
    walk = RandomWalk(Graph.from_matrix(sparse.diags([downs, ups], [-1, 1], format="csr"), normalize=True))
    assert walk.until(LENGTH, avoid=0).chance(1) == pytest.approx(ruin(up, down, LENGTH), rel=2e-12, abs=0)


@pytest.mark.parametrize(("scale", "length"), [(2**60, LENGTH), (2**500, 6000)])
def test_a_long_ruin_with_long_integers(scale, length):
    up, down = scale + 127, scale + scale // 2**14 - 63
    walk = RandomWalk(Board(1, length), Piece({(0, 1): up, (0, -1): down}))
    chance = walk.until((0, length - 1)).chance((0, 0))
    assert chance == pytest.approx(ruin(up, down, length), rel=2e-12, abs=0)
