"""How far a leaper can get, and how long it can last.

A walk that is stopped at the edge of a window differs from the true one only if it gets there. Freedman's inequality
bounds that chance by exp(-d**2 / (2 k variance + 2 a d / 3)) for a distance d beyond the drift, k moves and steps of
at most a. So walls matter only within about sqrt(k) squares. `tail` is the logarithm of the absolute error allowed;
-inf allows none. Jumps too long to land end the walk where it stands, so they count as steps of zero.
"""

import math
from typing import NamedTuple

from .._markov.scaled import LOG_OF_NOTHING
from .._values.symmetry import Position
from .region import Region, crop
from .space import BoardWalk

_MARGIN = 28  # an error that is exp(-28) of the result, or 7e-13, does not matter
LAST_TAIL = LOG_OF_NOTHING - _MARGIN - 1.0


class Window(NamedTuple):
    region: Region
    exact: bool  # no walk can tell it from the board
    safe: bool  # nothing in it ends a walk, but its own edges


def _distances(walk: BoardWalk, axis: int, moves: int, tail: float) -> tuple[int, int]:
    """Back and forward along an axis."""
    steps = [jump[axis] for jump in walk.jumps.within(*walk.grid.shape)] or [0]
    back, forward = moves * max(0, -min(steps)), moves * max(0, max(steps))
    if tail == -math.inf:
        return back, forward
    rarity, drift = math.ceil(-tail) + 2, sum(steps)  # the 2 pays for four edges
    third = (2 if drift else 1) * max(map(abs, steps)) * rarity // 3 + 1
    variance = 2 * moves * rarity * sum(step * step for step in steps) // walk.choices
    spread = third + math.isqrt(third * third + variance) + 2
    return (
        min(back, spread + moves * max(0, -drift) // walk.choices),
        min(forward, spread + moves * max(0, drift) // walk.choices),
    )


def around(walk: BoardWalk, start: Position, moves: int, tail: float) -> Window:
    shape, limits, exact, inside = walk.grid.shape, [], True, True
    for axis, (place, side) in enumerate(zip(start, shape, strict=True)):
        back, forward = _distances(walk, axis, moves, tail)
        most_back, most_forward = _distances(walk, axis, moves, -math.inf)
        limits += [place - back, place + forward + 1]
        exact &= back >= min(most_back, place) and forward >= min(most_forward, side - 1 - place)
        inside &= back <= place and place + forward < side
    region = crop(walk.grid, *limits)
    return Window(region, exact, inside and region.is_open and len(walk.jumps.within(*shape)) == walk.choices)


def collapsed(walk: BoardWalk, moves: int, tail: float) -> Window:
    """An open board with its middle cut out: one row stands for all that no wall affects, and so does one column."""
    sides, exact = [], True
    for axis, side in enumerate(walk.grid.shape):
        distance = max(_distances(walk, axis, moves, tail))
        sides.append(min(side, 2 * distance + 1))
        exact &= sides[-1] == side or distance == max(_distances(walk, axis, moves, -math.inf))
    return Window(Region(0, 0, sides[0], sides[1]), exact, False)


def first_tail(moves: int) -> float:
    """Enough for a chance of 1 / (20 k), which even a corner of a large open board has."""
    return -_MARGIN - 3 - math.log(moves + 1)


def suffices(tail: float, log_result: float, floor: float = LOG_OF_NOTHING) -> bool:
    """Whether the error is negligible beside the result. Results below exp(floor) need no digits."""
    return max(log_result, floor) >= tail + _MARGIN


def stricter(tail: float, log_result: float, floor: float = LOG_OF_NOTHING) -> float:
    """The tail to try after one that did not suffice."""
    return max(min(log_result - _MARGIN - 1, 2 * tail), floor - _MARGIN - 1)


def outlives_doubles(walk: BoardWalk, moves: int) -> bool:
    """Return whether survival after so many moves is known to be 0.0 as a double, from every square."""
    return moves >= 3 * -LOG_OF_NOTHING and moves >= lifetime(walk)  # no lifetime is shorter than the first


def lifetime(walk: BoardWalk) -> int:
    """A number of moves after which survival is 0.0 as a double from every square. The piece is not STAY.

    Optional stopping bounds the mean time T in which the walk crosses either axis. By Markov's inequality it outlives
    each stretch of 3 T moves with a chance below 1 / e.
    """
    jumps = walk.jumps.within(*walk.grid.shape)
    means = [walk.choices] if len(jumps) < walk.choices else []
    for axis, side in enumerate(walk.grid.shape):
        steps = [jump[axis] for jump in jumps]
        if any(steps):
            span, drift = side + 2 * max(map(abs, steps)), abs(sum(steps))
            means.append(
                walk.choices * span // drift if drift else walk.choices * span**2 // (4 * sum(s * s for s in steps))
            )
    return 3 * (min(means) + 1) * -LOG_OF_NOTHING
