import itertools

import flint
import numpy as np
import pytest
from peers import classic, common, far_counts
from peers.common import MOD

from knightfast import PHONE, Board, Graph, Walks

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


@pytest.mark.parametrize("who", ["knightfast", "SciPy + FLINT, folded"])
def test_far_count_on_a_large_board(who, race):
    n, k = 200, 10**18
    folded = far_counts.folded_adjacency(n)

    def count():
        if who == "knightfast":
            return Walks(Board(n)).count(moves=k, start=(0, 0), mod=MOD)
        return far_counts.expert_count(folded, n, k)

    got = race(f"count, 10^18 moves on {n} x {n}", count, targets={"SciPy + FLINT, folded": 4})
    assert who != "knightfast" or got == far_counts.expert_count(folded, n, k)


@pytest.mark.parametrize("who", ["knightfast", "knightfast modulo a prime"])
@pytest.mark.parametrize(("name", "composite"), [("2^32", 2**32), ("10^9", 10**9)])
def test_composite_modulus(name, composite, who, race):
    walks, mod = Walks(Board(100)), composite if who == "knightfast" else MOD
    race(
        f"count, 10^18 moves on 100 x 100 modulo {name}",
        lambda: Walks(Board(100)).count(moves=10**18, start=(0, 0), mod=mod),
        targets={"knightfast modulo a prime": 0.1},
    )
    # No peer reaches so far with such a modulus, so the same route is checked where stepping can follow it.
    assert walks.count(moves=10**5, start=(0, 0), mod=mod) == walks.series(moves=10**5, start=(0, 0), mod=mod)[-1]


@pytest.mark.parametrize("who", ["knightfast", "FLINT matrix power"])
@pytest.mark.parametrize("n", [50, 300])
def test_dense_matrix_power(n, who, race):
    matrix, k = np.random.default_rng(n).integers(MOD, size=(n, n)), 10**18
    ready = flint.nmod_mat(matrix.tolist(), MOD)

    def entry():
        if who == "knightfast":
            return Walks(Graph.from_matrix(matrix)).count(moves=k, start=0, end=1, mod=MOD)
        return int((ready**k)[0, 1])

    targets = {"FLINT matrix power": 5 if n == 300 else 1}
    got = race(f"an entry of a dense {n} x {n} matrix to the power 10^18", entry, targets=targets)
    assert who != "knightfast" or got == int((ready**k)[0, 1])


@pytest.mark.parametrize("who", ["knightfast", "fallback", "FLINT matrix power"])
def test_exact_count(who, race):
    lengths = itertools.count(10**6)

    def count():
        n = next(lengths)
        return n, classic.flint_exact_dialer(n) if who == "FLINT matrix power" else Walks(PHONE).count(length=n)

    n, got = race("exact phone count, n = 10^6", count, targets={"FLINT matrix power": 40})
    assert got % MOD == classic.flint_dialer(n)
