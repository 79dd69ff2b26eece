"""Sweep a window around the start, and widen it until its edges cannot matter."""

import math
from collections.abc import Callable

from .._markov.scaled import LOG_OF_NOTHING, Scaled
from .._support.limits import MAX_ITEMS, MAX_WORK, Declined
from .._values.symmetry import Position
from . import modes, reach
from .reach import Window
from .region import Region
from .space import BoardWalk
from .sweep import Sweep


def cost(sweep: Sweep, moves: int) -> float:
    """Return the cost of a sweep, which is infinite if the sweep is past the limits."""
    work = sweep.work(moves)
    return work if sweep.area <= MAX_ITEMS and work <= MAX_WORK else math.inf


def swept(kind: type[Sweep], walk: BoardWalk, region: Region, moves: int, floor: float) -> Sweep:
    """Return a sweep of this kind, advanced by so many moves. It may stop early once all is below exp(floor)."""
    if kind is modes.Modes and not modes.suits(walk, region, moves):
        raise Declined("the wider window does not suit Chebyshev sums")
    sweep = kind(walk, region)
    walk.budget.plan(sweep.work(moves))
    (sweep.advance if floor == -math.inf else sweep.advance_while_visible)(moves)
    return sweep


def survival(kind: type[Sweep], walk: BoardWalk, start: Position, moves: int, floor: float) -> Scaled:
    """Return the chance of survival from one square. A result below exp(floor) needs no digits."""

    def solve(window: Window) -> Scaled:
        _decline_past_limits(kind(walk, window.region), moves)
        sweep = swept(kind, walk, window.region, moves, floor)
        if floor == -math.inf and not sweep.knows(start):
            raise Declined("the values that the sweep dropped may matter to the logarithm")
        return sweep.at(start)

    return _widening(walk, start, moves, floor, solve)


def exit_chance(walk: BoardWalk, start: Position, moves: int) -> Scaled:
    """Return the chance that a walk from one square has ended within so many moves."""

    def solve(window: Window) -> Scaled:
        if window.safe:
            return Scaled(0.0)
        sweep = Sweep(walk, window.region, exiting=True)
        _decline_past_limits(sweep, moves)
        walk.budget.plan(sweep.work(moves))
        sweep.advance(moves)
        return sweep.at(start)

    return _widening(walk, start, moves, LOG_OF_NOTHING, solve)


def _decline_past_limits(sweep: Sweep, moves: int) -> None:
    if cost(sweep, moves) == math.inf:
        raise Declined("the window is too large to sweep")


def _widening(walk: BoardWalk, start: Position, moves: int, floor: float, solve: Callable[[Window], Scaled]) -> Scaled:
    tail = reach.first_tail(moves)
    while True:
        window = reach.around(walk, start, moves, tail)
        result = solve(window)
        if window.exact or reach.suffices(tail, result.log, floor):
            return result
        tail = reach.stricter(tail, result.log, floor)
