"""Lines and strips are eliminated in their own order."""

import numpy as np
import pytest

from knightfast import Board, Graph, Piece, RandomWalk


@pytest.mark.parametrize("shape", [(1, 61), (27, 3), (3, 27)])
def test_a_strip_agrees_with_fractions(shape, backend):
    walk = RandomWalk(Board(*shape), Piece([(0, 1), (0, 2), (0, -1), (1, 0), (-1, 0)]))
    np.testing.assert_allclose(walk.expected_exit(), walk.expected_exit(exact=True).astype(float), rtol=1e-11)


def test_components_that_end_inside_a_front(backend):
    """The line is cut into strong components of 13 nodes, by the lack of every 13th move back."""
    weights = np.diag(np.full(65, 2), 1) + np.diag(np.arange(65) % 13, -1)
    arrival = RandomWalk(Graph.from_matrix(weights)).until(65)
    np.testing.assert_allclose(arrival.mean(), arrival.mean(exact=True).astype(float), rtol=1e-11)
    np.testing.assert_allclose(arrival.variance(), arrival.variance(exact=True).astype(float), rtol=1e-11)
