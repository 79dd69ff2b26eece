import pytest
from peers import common, solvers

from knightfast import Board, RandomWalk


@pytest.mark.parametrize("who", ["knightfast", "fallback", "SciPy eigsh"])
def test_far_horizon(who, race):
    matrix, k = common.adjacency(300, float), 10**18

    def solve():
        if who == "SciPy eigsh":
            return solvers.eigsh_log_survival(matrix, k)
        return RandomWalk(Board(300)).log_survival(k, (0, 0))

    got = race("log_survival, open 300 x 300, k = 10^18", solve, targets={"SciPy eigsh": 20}, slow=who == "fallback")
    assert got == pytest.approx(solvers.eigsh_log_survival(matrix, k), rel=1e-9)  # the peer subtracts from one
