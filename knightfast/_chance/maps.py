"""Chances for many squares at once, as arrays."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from .._region import whole
from .._support.limits import limit_items
from .._values.naming import Position
from . import chains, reach, routes
from .model import LOG_OF_NOTHING, Model
from .sweep import Sweep

if TYPE_CHECKING:
    from numpy.typing import NDArray


def stored_index(places: NDArray[Any], side: int, swept: int, stored: int) -> NDArray[Any]:
    """Where a sweep keeps these rows or columns, given the sides of the board, of its region and of its fold."""
    import numpy as np

    middle = swept // 2
    places = np.where(places < middle, places, swept - 1 - np.minimum(side - 1 - places, swept - 1 - middle))
    return np.where(places < stored, places, swept - 1 - places).astype(np.intp)


def to_chances(sweep: Sweep, values: NDArray[Any]) -> NDArray[Any]:
    """Undo a sweep's scaling, in place."""
    import numpy as np

    if sweep.largest.log < LOG_OF_NOTHING:
        values[...] = 0
        return values
    factor, exponent = sweep.scaled(1.0).binary_scale()
    with np.errstate(under="ignore"):
        if exponent < -1000:  # the scale is no double, so it goes in two parts
            values *= 2.0**-1000
            exponent += 1000
        values *= math.ldexp(factor, exponent)
    return np.minimum(values, 1, out=values) if factor != 1 else values


def _unfolded(sweep: Sweep, shape: Position) -> NDArray[Any]:
    import numpy as np

    chances = to_chances(sweep, np.frombuffer(sweep.release()).reshape(sweep.rows, sweep.columns))
    for axis in (1, 0):
        if chances.shape[axis] != shape[axis]:
            index = stored_index(np.arange(shape[axis]), shape[axis], sweep.region.shape[axis], chances.shape[axis])
            chances = chances.take(index, axis)
    return chances


def _limit_array(model: Model) -> None:
    advice = "ask for survival() from one square, or use a smaller board"
    limit_items(math.prod(model.board.shape), "an array of the board's shape", advice)


def _zeros(model: Model) -> NDArray[Any]:
    import numpy as np

    _limit_array(model)
    return np.zeros(model.board.shape)


def survival_map(model: Model, moves: int) -> NDArray[Any]:
    import numpy as np

    board = model.board
    _limit_array(model)
    steps, region = routes.effective_moves(model, moves), whole(board)
    if steps is None:
        return _zeros(model)
    tail = reach.first_tail(steps)
    while True:
        window = reach.collapsed(model, steps, tail) if region.is_open else reach.Window(region, True, False)
        sweep = routes.swept(model, window.region, steps, LOG_OF_NOTHING, lambda sweep: True)
        assert sweep is not None  # the plain sweep never declines
        least = 0.0 if window.exact else sweep.scaled(np.frombuffer(sweep.values).min()).log
        if reach.suffices(tail, least):
            return _unfolded(sweep, board.shape)
        sweep.release()
        tail = reach.stricter(tail, least)


def distribution(model: Model, start: Position, moves: int) -> NDArray[Any]:
    """A sweep of the reversed piece from one square. The tails are wanted too, so only the last cut is sound."""
    chances, steps = _zeros(model), routes.effective_moves(model, moves)
    if steps is None:
        return chances
    region = reach.around(model, start, steps, reach.LAST_TAIL).region
    sweep = Sweep(model, region, source=start)
    model.budget.plan(sweep.work(steps))
    sweep.advance_while_visible(steps)
    part = _unfolded(sweep, region.shape)
    if part.shape == chances.shape:
        return part
    chances[region.top : region.top + region.rows, region.left : region.left + region.columns] = part
    return chances


def legal_distribution(model: Model, start: Position, moves: int) -> NDArray[Any]:
    import numpy as np

    chances = _zeros(model)
    graph, values = chains.legal_distribution(model, start, moves)
    rows, columns = np.divmod(np.asarray(graph.states), graph.region.columns)
    chances[rows + graph.region.top, columns + graph.region.left] = values
    return chances
