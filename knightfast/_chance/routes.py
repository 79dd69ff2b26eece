"""Choose how to compute the chance of survival from one square: on the grid where that is sound, else on the graph."""

import math
from collections.abc import Callable
from fractions import Fraction

from .._region import Region
from .._support.checks import show
from .._support.limits import MAX_ITEMS, MAX_WORK
from .._values.naming import Position
from ..errors import ResultOverflowError
from ..piece import STAY
from . import chains, modes, reach
from .model import LOG_OF_NOTHING, Model, Scaled
from .reach import Window
from .sweep import Sweep

_NEAR_ONE = math.log(0.95)  # above this, the logarithm needs the chance of exit
_LINEAR_FROM = 2**128  # moves; by then the logarithm is proportional to them, to every digit
_GRAPH_PRICE = 100  # of a node's step, in squares' steps


def effective_moves(model: Model, moves: int) -> int | None:
    """The moves that matter, or None if every chance of survival is 0.0 as a double."""
    if model.piece == STAY:
        return 0
    if moves > model.piece._longest_walk(*model.board.shape) or (moves > 2000 and moves >= reach.lifetime(model)):
        return None
    return moves


def survival(model: Model, start: Position, moves: int) -> float:
    steps = effective_moves(model, moves)
    return 0.0 if steps is None else _survival(model, start, steps, LOG_OF_NOTHING).chance()


def log_survival(model: Model, start: Position, moves: int) -> float:
    if model.piece == STAY:
        return 0.0
    if moves > model.piece._longest_walk(*model.board.shape):
        return -math.inf
    steps = min(moves, _LINEAR_FROM)
    log = _survival(model, start, steps, -math.inf).log
    if log > _NEAR_ONE:
        return math.log1p(-_exit_chance(model, start, moves).chance()) + 0.0  # never -0.0
    if steps == moves or log == -math.inf:
        return log
    try:
        return float(Fraction(log) * moves / steps)
    except OverflowError:
        raise ResultOverflowError(f"the log of survival after {show(moves)} moves is too large for a double") from None


Solver = Callable[[Model, Window, Position, int, float], Scaled | None]


def _survival(model: Model, start: Position, moves: int, floor: float) -> Scaled:
    return _widening(model, start, moves, floor, _survival_in) or chains.survival(model, start, moves)


def _exit_chance(model: Model, start: Position, moves: int) -> Scaled:
    return _widening(model, start, moves, LOG_OF_NOTHING, _exit_from) or chains.exit_chance(model, start, moves)


def _widening(model: Model, start: Position, moves: int, floor: float, solve: Solver) -> Scaled | None:
    """Solve in a window, and widen it until its edges cannot matter; None if the grid will not do.

    Results below exp(floor) need no digits.
    """
    tail = reach.first_tail(moves)
    while True:
        window = reach.around(model, start, moves, tail)
        result = solve(model, window, start, moves, floor)
        if result is None or window.exact or reach.suffices(tail, result.log, floor):
            return result
        tail = reach.stricter(tail, result.log, floor)


def swept(model: Model, region: Region, moves: int, floor: float, worthwhile: Callable[[Sweep], bool]) -> Sweep | None:
    """Survival on a region, by the fastest grid route that is sound; None if no route is worthwhile."""
    for route in (modes.Modes, Sweep) if modes.suits(model, region, moves) else (Sweep,):
        sweep = route(model, region)
        if not worthwhile(sweep):
            continue
        model.budget.plan(sweep.work(moves))
        try:
            (sweep.advance if floor == -math.inf else sweep.advance_while_visible)(moves)
        except modes.Declined:
            continue
        return sweep
    return None


def _beats_graph(model: Model, sweep: Sweep, start: Position, moves: int) -> bool:
    """A long leaper reaches few of the squares in its window, and a walled-in piece few of its board's."""
    if sweep.area > MAX_ITEMS or sweep.work(moves) > MAX_WORK:
        return False
    return sweep.area < 2**16 or sweep.area < _GRAPH_PRICE * model.survey(start, moves).nodes


def _survival_in(model: Model, window: Window, start: Position, moves: int, floor: float) -> Scaled | None:
    if window.safe or not moves:
        return Scaled(1.0)
    region = window.region
    # For a logarithm a plain sweep has to make every move, while the graph's steps settle once the walk has spread.
    settling = _GRAPH_PRICE * (max(region.rows, region.columns) ** 2 + 10) if floor == -math.inf else math.inf

    def worthwhile(sweep: Sweep) -> bool:
        return (isinstance(sweep, modes.Modes) or moves <= settling) and _beats_graph(model, sweep, start, moves)

    sweep = swept(model, region, moves, floor, worthwhile)
    return sweep.at(start) if sweep and (floor > -math.inf or sweep.knows(start)) else None


def _exit_from(model: Model, window: Window, start: Position, moves: int, floor: float) -> Scaled | None:
    if window.safe or not moves:
        return Scaled(0.0)
    sweep = Sweep(model, window.region, exiting=True)
    if not _beats_graph(model, sweep, start, moves):
        return None
    model.budget.plan(sweep.work(moves))
    sweep.advance(moves)
    return sweep.at(start)
