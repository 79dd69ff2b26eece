import numpy as np
import pytest
from peers import common, maps

from knightfast import Board, RandomWalk

MAPS = [(4000, 0.001, 100, 2), (1000, 0.001, 200, 1.2), (2000, 0, 1000, 20)]


@pytest.mark.parametrize("who", ["knightfast", "Numba", "NumPy", "SciPy sparse", "fallback"])
@pytest.mark.parametrize(("n", "holes", "k", "target"), MAPS)
def test_map(n, holes, k, target, who, race):
    mask = np.random.default_rng(n).random((n, n)) >= holes
    matrix = common.adjacency(n, float) if who == "SciPy sparse" else None
    solve = {
        "Numba": lambda: maps.numba_map(mask, k),
        "NumPy": lambda: maps.numpy_map(mask, k),
        "SciPy sparse": lambda: maps.scipy_map(matrix, mask, k),
    }.get(who, lambda: RandomWalk(Board.from_mask(mask) if holes else Board(n)).survival_map(k))
    got = race(
        f"map, {n} x {n} {'with 0.1% holes' if holes else 'open'}, k = {k}",
        solve,
        targets={"Numba": target},
        slow=who not in ("knightfast", "Numba"),
        square_steps=n * n * k if holes else None,
    )
    np.testing.assert_allclose(got, maps.numba_map(mask, k), rtol=1e-11, atol=0)
