"""The chance of standing on each square."""

from dataclasses import dataclass

from ..._markov.chain import Chain
from ..._sparse.survey import Explored, Scope, Square, Survey
from ..._support.lazy import lazy
from .. import powers
from ..space import Walker


@dataclass
class DistributionQuestion:
    """Where a walk stands after so many moves, in floats.

    It begins on the squares of `starts`, with their chances, which are positive and sum to 1.
    A route answers with an array of the shape of the board or the graph.
    """

    walker: Walker
    starts: dict[Square, float]
    moves: int

    @lazy
    def survey(self) -> Survey:
        return self.walker.space.survey(Scope(self.starts, self.moves, fold=False))

    @lazy
    def explored(self) -> tuple[Explored, Chain]:
        """The squares within reach and the chain on them, whose first nodes are the starts in sorted order."""
        return powers.explore(self.walker, self.survey, self.moves)
