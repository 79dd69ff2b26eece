"""Where a two-way piece that picks among its legal moves ends up: on each square in proportion to its moves.

On a connected graph of N nodes and E directed edges, a path argument keeps every eigenvalue, other than 1 and a
bipartite graph's -1, at least 1 / (2 N E) inside the unit interval. After 2 N E (40 + log E) moves, what they add to
any square is below exp(-40) of its limit.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._graph import Graph, Survey

if TYPE_CHECKING:
    from numpy.typing import NDArray


def is_mixed(survey: Survey, moves: int) -> bool:
    edges = 2 * survey.edges + 1
    return moves >= 2 * survey.nodes * edges * (40 + edges.bit_length())


def distribution(graph: Graph, moves: int) -> NDArray[Any]:
    import numpy as np

    degrees = np.asarray(graph.degrees, np.int64)
    odd = np.repeat(np.arange(len(graph.levels)) % 2 == 1, np.diff(graph.levels, prepend=0))
    if (np.repeat(odd, degrees) != odd[np.asarray(graph.targets)]).all():  # bipartite
        degrees[odd != moves % 2] = 0
    chances: NDArray[Any] = degrees / degrees.sum()
    return chances
