"""Where a two-way piece that picks among its legal moves ends up: on each square in proportion to its moves.

On a connected graph of N nodes and E directed edges, a path argument keeps every eigenvalue, other than 1 and a
bipartite graph's -1, at least 1 / (2 N E) inside the unit interval. After 2 N E (40 + log E) moves, what they add to
any square is below exp(-40) of its limit.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from .chain import Chain

if TYPE_CHECKING:
    from numpy.typing import NDArray


def is_mixed(nodes: int, edges: int, moves: int) -> bool:
    edges = 2 * edges + 1
    return moves >= 2 * nodes * edges * (40 + edges.bit_length())


def distribution(chain: Chain, levels: Sequence[int], moves: int) -> NDArray[Any]:
    import numpy as np

    degrees = np.asarray(chain.totals(), np.int64)
    odd = np.repeat(np.arange(len(levels)) % 2 == 1, np.diff(levels, prepend=0))
    if (np.repeat(odd, degrees) != odd[np.asarray(chain.graph.indices)]).all():  # bipartite
        degrees[odd != moves % 2] = 0
    chances: NDArray[Any] = degrees / degrees.sum()
    return chances
