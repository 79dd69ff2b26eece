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
