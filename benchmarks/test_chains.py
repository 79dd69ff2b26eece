import numpy as np
import pytest
from peers import chains

from knightfast import Board, Graph, Piece, RandomWalk

DRIFT = [(0, 1), (0, 2), (0, -1)]
SWIRL = [(0, 1), (0, 2), (1, 0), (-1, -1)]


@pytest.mark.parametrize("who", ["knightfast", "QuantEcon gth_solve"])
def test_dense_stationary(who, race):
    chances = np.random.default_rng(1).random((1500, 1500))
    chances /= chances.sum(axis=1, keepdims=True)

    def solve():
        if who == "knightfast":
            return RandomWalk(Graph.from_matrix(chances)).stationary()
        from quantecon import gth_solve

        return gth_solve(chances)

    shares = race("stationary, dense chain of 1500 states", solve, targets={"QuantEcon gth_solve": 1.5})
    assert np.allclose(shares @ chances, shares, rtol=1e-11, atol=0)


@pytest.mark.parametrize("who", ["knightfast", "SciPy spsolve"])
@pytest.mark.parametrize("jumps", [0, 20_000])
def test_dice_game(jumps, who, race):
    chances, goal = chains.dice_game(200_000, jumps, reach=30)

    def solve():
        if who == "knightfast":
            return RandomWalk(Graph.from_matrix(chances)).until(goal).mean()
        return chains.spsolve_arrivals(chances, goal)

    workload = f"mean from every start, dice game of 200,000 squares with {jumps:,} snakes and ladders"
    means = race(workload, solve, targets={"SciPy spsolve": 1})
    assert np.allclose(np.delete(means - chances @ means, goal), 1, rtol=1e-8)


@pytest.mark.parametrize("who", ["knightfast", "SciPy spsolve"])
@pytest.mark.parametrize(("shape", "jumps"), [((1, 100_000), DRIFT), ((10, 10_000), SWIRL), ((300, 300), SWIRL)])
def test_one_way_exit(shape, jumps, who, race):
    def solve():
        if who == "knightfast":
            return RandomWalk(Board(*shape), Piece(jumps)).expected_exit().ravel()
        return chains.spsolve_exits(chains.jump_chances(*shape, jumps))

    workload = "expected_exit from every start, one-way piece, {} x {}".format(*shape)
    means = race(workload, solve, targets={"SciPy spsolve": 1})
    assert np.allclose(means - chains.jump_chances(*shape, jumps) @ means, 1, rtol=1e-8)
