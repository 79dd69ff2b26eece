import numpy as np
import pytest
from peers import drift, horizons

from knightfast import Board, Piece, RandomWalk

SIDE = 100_000


def walk():
    return RandomWalk(Board(1, SIDE), Piece([(0, step) for step in drift.STEPS]), legal_only=True)


@pytest.mark.parametrize("who", ["knightfast", "SciPy sparse"])
def test_a_travelling_distribution(who, race):
    moves = 20_000
    solve = {
        "knightfast": lambda: walk().distribution(moves, (0, 0))[0],
        "SciPy sparse": lambda: horizons.by_products(drift.line_moves(SIDE), moves),
    }[who]
    workload = "legal distribution, drifting on 1 x 100,000, k = 20,000"
    got = race(workload, solve, targets={"SciPy sparse": 4}, slow=who != "knightfast")
    np.testing.assert_allclose(got, walk().distribution(moves, (0, 0))[0], rtol=1e-10, atol=1e-300)


@pytest.mark.parametrize("who", ["knightfast", "SciPy sparse"])
def test_an_arrival_on_the_way(who, race):
    moves, target = 20_000, 13_300
    solve = {
        "knightfast": lambda: walk().until((0, target)).within(moves, (0, 0)),
        "SciPy sparse": lambda: drift.arrival_by_products(SIDE, moves, 0, target),
    }[who]
    workload = "arrival within k, drifting on 1 x 100,000, k = 20,000"
    got = race(workload, solve, targets={"SciPy sparse": 4}, slow=who != "knightfast")
    assert got == pytest.approx(walk().until((0, target)).within(moves, (0, 0)), rel=1e-10)


@pytest.mark.parametrize("who", ["knightfast", "SciPy spsolve, told that it has settled"])
def test_a_settled_distribution(who, race):
    solve = (lambda: walk().distribution(10**9, (0, 0))[0]) if who == "knightfast" else lambda: drift.settled(SIDE)
    got = race("legal distribution, drifting on 1 x 100,000, k = 1e9", solve)
    np.testing.assert_allclose(got, drift.settled(SIDE), rtol=1e-10, atol=1e-300)
