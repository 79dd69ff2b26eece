"""The chance that a walk has not yet ended."""

from dataclasses import dataclass

from ..._grid import reach
from ..._grid.reach import Window
from ..._grid.space import BoardWalk
from ..._markov.chain import Chain
from ..._sparse.survey import Explored, Scope, Square, Survey
from ..._support.lazy import lazy
from ..space import Walker


def passes_to_spread(survey: Survey, moves: int) -> int:
    """Return a lower estimate of the passes over the graph that power iteration will make.

    A walk needs about as many moves to spread out as there are squares, and a precise step costs four passes.
    """
    return 4 * min(moves, survey.nodes)


def is_extinct(walker: Walker, moves: int) -> bool:
    """Return whether the chance of surviving so many moves is known to be 0.0, as a double, from every square."""
    if not walker.falls:
        return False
    walk = walker.on_plain_board
    return moves > walker.space.longest_walk or (walk is not None and reach.outlives_doubles(walk, moves))


@dataclass
class SurvivalQuestion:
    """How likely a walk from `start` is to last so many moves.

    A result below exp(floor) needs no digits. For a logarithm, the floor is minus infinity.
    """

    walker: Walker
    start: Square
    moves: int
    floor: float

    @lazy
    def walk(self) -> BoardWalk:
        """The walk as the sweeps take it. The board must be plain."""
        walk = self.walker.on_plain_board
        assert walk is not None
        return walk

    @lazy
    def window(self) -> Window:
        """The first window around the start that a sweep tries. The board must be plain."""
        return reach.around(self.walk, self.start, self.moves, reach.first_tail(self.moves))

    @lazy
    def survey(self) -> Survey:
        return self.walker.space.survey(Scope([self.start], self.moves))

    @lazy
    def explored(self) -> tuple[Explored, Chain]:
        """The squares within reach and the chain on them, whose first node is the start."""
        return self.walker.explore(self.survey, passes_to_spread(self.survey, self.moves))
