import numpy as np
import pytest
from peers import common, maps

from knightfast import KING, KNIGHT, Board, Piece, RandomWalk

MAPS = [(4000, 0.001, 100, 2), (1000, 0.001, 200, 1.5), (2000, 0, 1000, 20)]


@pytest.mark.parametrize("who", ["knightfast", "Numba", "NumPy", "SciPy sparse"])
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


@pytest.mark.parametrize("who", ["knightfast", "Numba"])
@pytest.mark.parametrize(("name", "holes"), [("king", 0.001), ("knight", 0.2)])
def test_map_of_another_piece_or_with_dense_holes(name, holes, who, race):
    n, k, piece = 1000, 200, KING if name == "king" else KNIGHT
    mask = np.random.default_rng(n).random((n, n)) >= holes
    solve = {
        "knightfast": lambda: RandomWalk(Board.from_mask(mask), piece).survival_map(k),
        "Numba": lambda: maps.numba_map(mask, k, king=name == "king"),
    }
    workload = f"map, {name}, {n} x {n} with {100 * holes:g}% holes, k = {k}"
    got = race(workload, solve[who], targets={"Numba": 1.2}, square_steps=n * n * k)
    np.testing.assert_allclose(got, solve["Numba"](), rtol=1e-11, atol=0)


@pytest.mark.parametrize("who", ["knightfast", "SciPy sparse"])
@pytest.mark.parametrize(("name", "n", "holes", "k"), [("wazir", 100, 0, 10_000), ("knight", 300, 0.001, 1000)])
def test_legal_distribution(name, n, holes, k, who, race):
    piece, start = Piece.leaper(0, 1) if name == "wazir" else KNIGHT, (n // 3, n // 7)
    mask = np.random.default_rng(n).random((n, n)) >= holes
    solve = {
        "knightfast": lambda: RandomWalk(Board.from_mask(mask), piece, legal_only=True).distribution(k, start),
        "SciPy sparse": lambda: maps.scipy_legal_distribution(mask, list(piece.offsets), start, k),
    }
    workload = f"legal distribution, {name}, {n} x {n} {'with 0.1% holes' if holes else 'open'}, k = {k}"
    got = race(workload, solve[who], targets={"SciPy sparse": 4})
    np.testing.assert_allclose(got, solve["SciPy sparse"](), rtol=1e-11, atol=1e-300)
