import numpy as np
import peers
import pytest

from knightfast import Board, RandomWalk

MAPS = [(4000, 0.001, 100, 2), (1000, 0.001, 200, 1.2), (2000, 0, 1000, 20)]


@pytest.mark.parametrize("who", ["knightfast", "Numba", "NumPy", "SciPy sparse", "fallback"])
@pytest.mark.parametrize(("n", "holes", "k", "target"), MAPS)
def test_map(n, holes, k, target, who, race):
    mask = np.random.default_rng(n).random((n, n)) >= holes
    matrix = peers.adjacency(n, float) if who == "SciPy sparse" else None
    solve = {
        "Numba": lambda: peers.numba_map(mask, k),
        "NumPy": lambda: peers.numpy_map(mask, k),
        "SciPy sparse": lambda: peers.scipy_map(matrix, mask, k),
    }.get(who, lambda: RandomWalk(Board.from_mask(mask) if holes else Board(n)).survival_map(k))
    got = race(
        f"map, {n} x {n} {'with 0.1% holes' if holes else 'open'}, k = {k}",
        solve,
        targets={"Numba": target},
        slow=who not in ("knightfast", "Numba"),
        square_steps=n * n * k if holes else None,
    )
    np.testing.assert_allclose(got, peers.numba_map(mask, k), rtol=1e-11, atol=0)


@pytest.mark.parametrize("who", ["knightfast", "fallback", "SciPy eigsh"])
def test_far_horizon(who, race):
    matrix, k = peers.adjacency(300, float), 10**18

    def solve():
        if who == "SciPy eigsh":
            return peers.eigsh_log_survival(matrix, k)
        return RandomWalk(Board(300)).log_survival(k, (0, 0))

    got = race("log_survival, open 300 x 300, k = 10^18", solve, targets={"SciPy eigsh": 20}, slow=who == "fallback")
    assert got == pytest.approx(peers.eigsh_log_survival(matrix, k), rel=1e-9)  # the peer subtracts from one
