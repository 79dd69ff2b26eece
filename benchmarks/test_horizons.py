import numpy as np
import pytest
import scipy.sparse
from peers import horizons

from knightfast import WAZIR, Board, Graph, RandomWalk


def local_moves(nodes):
    """Return the weights of five edges from each node of a ring, to nodes at most 500 away."""
    rng = np.random.default_rng(nodes)
    rows = np.repeat(np.arange(nodes), 5)
    columns = (rows + rng.integers(-500, 501, rows.size)) % nodes
    return scipy.sparse.csr_array((rng.integers(1, 7, rows.size).astype(float), (rows, columns)), (nodes, nodes))


@pytest.mark.parametrize("who", ["knightfast", "SciPy sparse"])
def test_steps_on_a_graph(who, race):
    weights, moves = local_moves(20_000), 2000
    solve = {
        "knightfast": lambda: RandomWalk(Graph.from_matrix(weights)).distribution(moves, 0),
        "SciPy sparse": lambda: horizons.by_products(weights, moves),
    }[who]
    got = race("distribution, weighted graph of 20,000 nodes, k = 2000", solve, targets={"SciPy sparse": 1})
    np.testing.assert_allclose(got, horizons.by_products(weights, moves), rtol=1e-11, atol=1e-300)


@pytest.mark.parametrize("who", ["knightfast", "NumPy"])
@pytest.mark.parametrize("nodes", [100, 600])
def test_a_dense_chain(nodes, who, race):
    weights, moves = np.random.default_rng(nodes).integers(1, 100, (nodes, nodes)), 10**9
    solve = {
        "knightfast": lambda: RandomWalk(Graph.from_matrix(weights)).distribution(moves, 0),
        "NumPy": lambda: horizons.by_matrix_power(weights, moves),
    }[who]
    got = race(f"distribution, dense chain of {nodes} states, k = 1e9", solve, targets={"NumPy": 1})
    np.testing.assert_allclose(got, horizons.by_matrix_power(weights, moves), rtol=1e-11, atol=0)


@pytest.mark.parametrize("who", ["knightfast", "SciPy sparse"])
def test_a_far_legal_distribution(who, race):
    side, moves = 100, 10**5
    solve = {
        "knightfast": lambda: RandomWalk(Board(side), WAZIR, legal_only=True).distribution(moves, (0, 0)),
        "SciPy sparse": lambda: horizons.by_products(horizons.wazir_moves(side), moves),
    }[who]
    workload = "legal distribution, wazir, 100 x 100, k = 1e5"
    got = race(workload, solve, targets={"SciPy sparse": 4}, slow=who != "knightfast")
    degrees = horizons.wazir_moves(side).sum(axis=1) * (np.indices((side, side)).sum(axis=0).ravel() % 2 == 0)
    np.testing.assert_allclose(got.ravel(), degrees / degrees.sum(), rtol=1e-9, atol=0)  # it has all but settled


@pytest.mark.parametrize("who", ["knightfast", "SciPy eigsh, told that it has settled"])
def test_a_far_falling_distribution(who, race):
    side, moves = 200, 10**6
    ours, theirs = lambda: RandomWalk(Board(side), WAZIR).distribution(moves, (0, 0)), horizons.by_slowest_mode
    got = race("distribution, wazir, 200 x 200, k = 1e6", ours if who == "knightfast" else lambda: theirs(side, moves))
    np.testing.assert_allclose(got, theirs(side, moves), rtol=1e-6, atol=0)


@pytest.mark.parametrize("who", ["knightfast", "knightfast on 316 x 316"])
@pytest.mark.parametrize("power", [6, 9, 12])
def test_a_line_beside_a_square(power, who, race):
    shape, moves = (1, 100_000) if who == "knightfast" else (316, 316), 10**power
    got = race(
        f"legal distribution, wazir, 1 x 100,000, k = 1e{power}",
        lambda: RandomWalk(Board(*shape), WAZIR, legal_only=True).distribution(moves, (0, 0)),
        slow=power == 6,
    )
    assert got.sum() == pytest.approx(1, rel=1e-11)
    if who == "knightfast":  # the line's modes are cosines, and each but the first has a negative twin
        angles = np.arange(1, 2000) * np.pi / (shape[1] - 1)
        fading = np.exp(moves * np.log1p(-2 * np.sin(angles / 2) ** 2))
        assert got[0, 0] == pytest.approx((1 + 2 * fading.sum()) / (shape[1] - 1), rel=1e-10)
