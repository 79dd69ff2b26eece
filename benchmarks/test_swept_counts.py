import numpy as np
import pytest
from peers import swept_counts
from peers.common import MOD

from knightfast import Board, Piece, Walks


@pytest.mark.parametrize("who", ["knightfast", "Numba"])
@pytest.mark.parametrize(("n", "k", "edge"), [(1000, 200, False), (300, 2000, False), (300, 2000, True)])
def test_knight_count_with_holes(n, k, edge, who, race):
    """Walks from every square, or from those of the top edge, to every square."""
    mask = np.random.default_rng(n).random((n, n)) >= 0.001
    starts = [(0, column) for column in range(n) if mask[0, column]] if edge else None
    solve = {
        "knightfast": lambda: Walks(Board.from_mask(mask)).count(moves=k, start=starts, mod=MOD),
        "Numba": lambda: int(swept_counts.numba_knight_counts(mask, k)[: 1 if edge else n].sum()) % MOD,
    }
    workload = f"count mod p{' from an edge' if edge else ''}, {n} x {n} with 0.1% holes, k = {k}"
    assert race(workload, solve[who], targets={"Numba": 1.3}) == solve["Numba"]()


@pytest.mark.parametrize("who", ["knightfast", "NumPy"])
def test_gessel_series(who, race):
    k, piece = 400, Piece(swept_counts.GESSEL_JUMPS)
    solve = {
        "knightfast": lambda: Walks(Board(k + 1), piece).series(moves=k, start=(0, 0), end=(0, 0)),
        "NumPy": lambda: swept_counts.numpy_gessel_series(k),
    }
    assert race(f"exact closed Gessel series, k = {k}", solve[who], targets={"NumPy": 5}) == solve["NumPy"]()
