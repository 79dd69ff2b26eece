import numpy as np
import pytest
from peers import common, solvers

from knightfast import KNIGHT, WAZIR, Board, Piece, RandomWalk, Walks

STEPS = [(0, 1), (0, -1), (1, 0), (-1, 0)]
FAR = 10**18


def with_holes(side):
    """Return the mask of a board on which 0.1% of the squares are blocked, but not the centre."""
    mask = np.random.default_rng(side).random((side, side)) >= 0.001
    mask[side // 2, side // 2] = True
    return mask


@pytest.mark.parametrize("who", ["knightfast", "SciPy eigsh"])
def test_far_horizon(who, race):
    matrix = common.adjacency(300, float)

    def solve():
        if who == "SciPy eigsh":
            return solvers.eigsh_log_survival(matrix, FAR)
        return RandomWalk(Board(300)).log_survival(FAR, (0, 0))

    got = race("log_survival, open 300 x 300, k = 10^18", solve, targets={"SciPy eigsh": 20}, slow=who != "knightfast")
    assert got == pytest.approx(RandomWalk(Board(300)).log_survival(FAR, (1, 2)), rel=1e-9)  # the peer subtracts from 1


@pytest.mark.parametrize("who", ["knightfast", "SciPy eigsh"])
def test_far_horizon_with_holes(who, race):
    mask = with_holes(300)

    def ours():
        return RandomWalk(Board.from_mask(mask)).log_survival(FAR, (150, 150))

    def peer():
        return solvers.eigsh_log_survival(solvers.board_matrix(mask, common.JUMPS), FAR)

    workload, is_peer = "log_survival, 300 x 300 with 0.1% holes, k = 10^18", who != "knightfast"
    got = race(workload, peer if is_peer else ours, targets={"SciPy eigsh": 3}, slow=is_peer)
    assert got == pytest.approx(ours(), rel=1e-9)


@pytest.mark.parametrize(
    ("name", "who"), [("wazir", "knightfast"), ("wazir", "PyAMG"), ("knight", "knightfast"), ("knight", "SciPy cg")]
)
def test_expected_exit(name, who, race):
    mask, piece = with_holes(1000), {"wazir": WAZIR, "knight": KNIGHT}[name]

    def ours():
        return RandomWalk(Board.from_mask(mask), piece).expected_exit((500, 500))

    solve = {
        "PyAMG": lambda: solvers.pyamg_exit_times(mask, STEPS)[500, 500],
        "SciPy cg": lambda: solvers.cg_exit_times(mask, common.JUMPS)[500, 500],
    }.get(who, ours)
    workload = f"expected_exit, {name}, 1000 x 1000 with 0.1% holes"
    got = race(workload, solve, targets={"PyAMG": 3, "SciPy cg": 3}, slow=who != "knightfast")
    assert got == pytest.approx(ours(), rel=1e-10)


@pytest.mark.parametrize("who", ["knightfast", "SciPy eigs"])
def test_one_way_growth_rate(who, race):
    """The piece has no drift. With one, the matrix is so far from normal that the peer's answer would be wrong."""
    mask, jumps = with_holes(150), [(0, 1), (1, 0), (-1, -1)]

    def ours():
        return Walks(Board.from_mask(mask), Piece(jumps)).growth_rate()

    def peer():
        return solvers.eigs_top(solvers.board_matrix(mask, jumps))

    workload, is_peer = "growth_rate, one-way piece, 150 x 150 with 0.1% holes", who != "knightfast"
    assert race(workload, peer if is_peer else ours, slow=is_peer) == pytest.approx(ours(), rel=1e-10)
