"""Which walks on a sparse graph are to be counted."""

from array import array
from collections.abc import Sequence
from typing import NamedTuple

from .._sparse.graph import SparseGraph


class Problem(NamedTuple):
    """The count for k moves is starts * A**k * ends, where A is the graph's matrix."""

    graph: SparseGraph
    starts: Sequence[int]  # uint64: how many times a walk from each of the first nodes counts
    ends: bytes  # for each node, 1 if a walk that stops there counts
    levels: Sequence[int]  # int32: the first levels[d] nodes include all within d moves of a start; the last is all

    @classmethod
    def on(cls, graph: SparseGraph, starts: Sequence[int], ends: Sequence[int]) -> "Problem":
        """Return the problem for a graph whose nodes are in no special order."""
        return cls(graph, array("Q", starts), bytes(ends), array("i", [graph.nodes]))
