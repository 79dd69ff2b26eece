import itertools

import flint
import pytest
from peers import classic, common, far_counts
from peers.common import MOD

from knightfast import PHONE, Board, Walks

CONTENDERS = ["knightfast", "fallback", "SciPy + FLINT", "SciPy + FLINT, folded", "FLINT matrix power"]
CASES = [(n, who) for n in (8, 25, 100) for who in CONTENDERS if (n, who) != (100, "FLINT matrix power")]


@pytest.mark.parametrize(("n", "who"), CASES)
def test_far_count(n, who, race):
    folded = far_counts.folded_adjacency(n)
    matrix = folded if who == "SciPy + FLINT, folded" else common.adjacency(n)
    dense = flint.nmod_mat(matrix.toarray().tolist(), MOD) if who == "FLINT matrix power" else None
    horizons = itertools.count(10**18, 12345)

    def count():
        k = next(horizons)
        if who in ("knightfast", "fallback"):
            return k, Walks(Board(n)).count(moves=k, start=(0, 0), mod=MOD)
        return k, far_counts.expert_count(matrix, n, k) if dense is None else far_counts.flint_matrix_count(dense, k)

    slow = (n, who) in ((100, "fallback"), (25, "FLINT matrix power"))
    k, got = race(f"count, 10^18 moves on {n} x {n}", count, targets={"SciPy + FLINT": 1 if n == 8 else 2}, slow=slow)
    assert got == far_counts.expert_count(folded, n, k)


@pytest.mark.parametrize("who", ["knightfast", "fallback", "FLINT matrix power"])
def test_exact_count(who, race):
    lengths = itertools.count(10**6)

    def count():
        n = next(lengths)
        return n, classic.flint_exact_dialer(n) if who == "FLINT matrix power" else Walks(PHONE).count(length=n)

    n, got = race("exact phone count, n = 10^6", count, targets={"FLINT matrix power": 40})
    assert got % MOD == classic.flint_dialer(n)
