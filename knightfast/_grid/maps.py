"""Chances for many squares at once, as arrays."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

from .._markov.scaled import LOG_OF_NOTHING
from .._support.arrays import zeros
from .._values.symmetry import Position
from . import reach, windows
from .region import Region, whole
from .space import BoardWalk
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


def _window(walk: BoardWalk, moves: int, tail: float) -> reach.Window:
    return reach.Window(whole(walk.grid), True, False) if walk.grid.has_holes else reach.collapsed(walk, moves, tail)


def first_region(walk: BoardWalk, moves: int) -> Region:
    """Return the region that `survival_map` sweeps first, which on an open board leaves out the middle."""
    return _window(walk, moves, reach.first_tail(moves)).region


def survival_map(kind: type[Sweep], walk: BoardWalk, moves: int) -> NDArray[Any]:
    """Return the chance of survival from each square, by a sweep of this kind."""
    import numpy as np

    tail = reach.first_tail(moves)
    while True:
        window = _window(walk, moves, tail)
        sweep = windows.swept(kind, walk, window.region, moves, LOG_OF_NOTHING)
        least = 0.0 if window.exact else sweep.scaled(np.frombuffer(sweep.values).min()).log
        if reach.suffices(tail, least):
            return _unfolded(sweep, walk.grid.shape)
        sweep.release()
        tail = reach.stricter(tail, least)


def distribution(walk: BoardWalk, start: Position, moves: int) -> NDArray[Any]:
    """Return the chance of standing on each square, by sweeping the reversed piece from the start.

    The tails are wanted too, so the window is the widest that can matter to a double.
    """
    region = reach.around(walk, start, moves, reach.LAST_TAIL).region
    sweep = Sweep(walk, region, source=start)
    walk.budget.plan(sweep.work(moves))
    sweep.advance_while_visible(moves)
    part = _unfolded(sweep, region.shape)
    if part.shape == walk.grid.shape:
        return part
    chances: NDArray[Any] = zeros(walk.grid.shape)
    chances[region.top : region.top + region.rows, region.left : region.left + region.columns] = part
    return chances
