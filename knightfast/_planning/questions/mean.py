"""The mean number of moves until a walk ends."""

from dataclasses import dataclass

from ..._markov.absorption import Fates, fates
from ..._support.lazy import lazy
from .arrival import ArrivalQuestion


@dataclass
class MeanQuestion(ArrivalQuestion):
    """How many moves a walk makes on average, at least one, until it falls off or stands on one of `targets`."""

    @lazy
    def fates(self) -> Fates:
        """The fates of walks for which any end is an arrival. In the usual cases they are known without a search."""
        chain, space = self.explored[1], self.walker.space
        meets_a_wall = self.walker.falls and space.plain_board is not None  # by repeating any one jump
        if meets_a_wall or self._can_follow_the_start:
            return Fates.all_certain(chain)
        return fates(chain, self.stops, None)
