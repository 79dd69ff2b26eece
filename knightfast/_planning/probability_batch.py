"""The knight on an open square board, for arrays of queries."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING, Any

from .. import _backend as kernels
from .._grid import maps, modes, reach
from .._grid.quarter import FEW_MOVES, SMALL_BOARD
from .._grid.space import BoardWalk
from .._grid.sweep import Sweep
from .._support.budget import Budget
from .._support.limits import (
    MAX_ITEMS,
)
from .classic import knight_on, probability

if TYPE_CHECKING:
    from numpy.typing import NDArray


def _runs(values: NDArray[Any]) -> list[slice]:
    """The runs of equal items."""
    import numpy as np

    edges = [0, *(np.flatnonzero(values[1:] != values[:-1]) + 1).tolist(), len(values)]
    return [slice(*pair) for pair in pairwise(edges)]


def chances(n: NDArray[Any], k: NDArray[Any], row: NDArray[Any], column: NDArray[Any]) -> NDArray[Any]:
    """For flat arrays, which are not empty. Each board is swept once, through its queries in order of k."""
    import numpy as np

    order = np.lexsort((k, n))
    result = np.zeros(len(order))
    for run in _runs(n[order]):
        chosen = order[run]
        side, queries = int(n[chosen[0]]), np.stack([k[chosen], row[chosen], column[chosen]], axis=1)
        small = int(np.searchsorted(queries[:, 0], FEW_MOVES, "right")) if side <= SMALL_BOARD else 0
        if small:
            out = np.empty(small)
            kernels.quarter.knight_squares(side, queries[:small].astype(np.int64).ravel().data, out.data, kernels.avx2)
            result[chosen[:small]] = out
        walk = knight_on(side, Budget()).on_plain_board
        assert walk is not None
        alive = int(np.count_nonzero(queries[:, 0] < reach.lifetime(walk)))
        if small < alive:
            result[chosen[small:alive]] = _on_one_board(walk, queries[small:alive])
    return result


def _on_one_board(walk: BoardWalk, queries: NDArray[Any]) -> NDArray[Any]:
    """The first tail is enough: where it cuts the board at all, even a corner's chance is of the order of 1 / k."""
    import numpy as np

    side, longest = walk.grid.shape[0], int(queries[-1, 0])
    region = reach.collapsed(walk, longest, reach.first_tail(longest)).region
    sweep = (modes.Modes if modes.suits(walk, region, longest) else Sweep)(walk, region)
    places, distance = queries[:, 1:].astype(object) if side >= 2**63 else queries[:, 1:], region.rows // 2
    affected = ((places < distance) | (places >= side - distance)).any(axis=1)
    if sweep.area > MAX_ITEMS or (region.rows < side and np.count_nonzero(affected) < 2):
        return np.array([probability(side, *query) for query in queries.tolist()])
    walk.budget.plan(sweep.work(longest))
    rows, columns = maps.stored_index(places, side, region.rows, sweep.rows).T
    result, done = np.zeros(len(queries)), 0
    for run in _runs(queries[:, 0]):
        moves = int(queries[run.start, 0])
        sweep.advance_while_visible(moves - done)
        done = moves
        result[run] = maps.to_chances(sweep, np.frombuffer(sweep.values)[rows[run] * sweep.columns + columns[run]])
        if not sweep.largest.chance():
            break
    return result
