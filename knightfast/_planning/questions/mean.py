"""The mean number of moves until a walk ends."""

from dataclasses import dataclass

from ..._markov.chain import Chain
from ..._sparse.components import leading_to
from ..._sparse.graph import complement, selected
from ..._support.lazy import lazy
from .arrival import ArrivalQuestion


@dataclass
class MeanQuestion(ArrivalQuestion):
    """How many moves a walk makes on average, at least one, until it falls off or stands on one of `targets`."""

    @property
    def goals(self) -> None:
        return None

    @lazy
    def _kept(self) -> bytes:
        return b"\1" + complement(self.explored[0].stops[1:])

    @lazy
    def transient(self) -> Chain:
        """The chain on the start and on the squares that are not targets. A move to a target ends its walk."""
        explored, chain = self.explored
        return chain.restricted(self._kept, complement(explored.stops)) if self.targets else chain

    @lazy
    def orbit_sizes(self) -> bytes:
        """For each node of `transient`, the number of squares that it stands for. The piece must be two-way."""
        return selected(self.explored[0].graph.symmetrizer or b"", self._kept)

    @lazy
    def is_certain(self) -> bool:
        """Whether the walk is sure to end, which it is if every node leads to an exit."""
        graph, exits = self.transient
        if self.walker.space.two_way or (self.walker.falls and self.walker.space.plain_board):
            return any(exits)
        return 0 not in leading_to(graph, bytes(map(bool, exits)))
