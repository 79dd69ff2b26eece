"""The graph of a piece's moves: only the squares within reach, folded by symmetry."""

import math
from array import array
from collections.abc import Collection, Sequence
from typing import NamedTuple

from . import _backend as kernels
from ._region import Region, crop, whole
from ._support.budget import Budget
from ._support.limits import MAX_ITEMS, MAX_WORK, limit_work, too_many_items
from ._values.naming import Position
from .board import Board
from .piece import Piece

FOREVER = 2**62  # a depth that no graph reaches
_TRIAL = 2**19  # items


class Graph(NamedTuple):
    """The fields that the `explore` kernel documents. The starts are the first nodes."""

    offsets: Sequence[int]
    targets: Sequence[int]
    levels: Sequence[int]
    weights: Sequence[int]
    states: Sequence[int]
    degrees: Sequence[int]
    sizes: bytes
    ends: bytes
    most_edges: int
    region: Region
    two_way: bool  # every edge has its reverse, so the matrix is symmetric under the weights `sizes`

    @property
    def nodes(self) -> int:
        return len(self.states)

    @property
    def edges(self) -> int:
        return len(self.targets)

    def neighbours(self, node: int) -> Sequence[int]:
        return self.targets[self.offsets[node] : self.offsets[node + 1]]


class Survey:
    """What is known of a graph before it is built.

    Walks begin on `starts` and count where they stop on `ends`; None is every square. They may visit `marks` at most
    `cap` times. A node's value looks forward, so folding has to keep the ends and marks in place but not the starts.
    """

    def __init__(
        self,
        board: Board,
        piece: Piece,
        starts: Collection[Position] | None,
        depth: int = FOREVER,
        *,
        ends: Collection[Position] | None = None,
        marks: Collection[Position] = (),
        cap: int = 0,
        fold: bool = True,
    ) -> None:
        self._piece, self._depth = piece, min(depth, FOREVER)
        self._region = region = _within_reach(board, piece, starts, depth) if starts else whole(board)
        self._starts = None if starts is None else region.keys(starts)
        self._ends = None if ends is None else region.keys(ends)
        self._marks = region.keys(marks)
        self._cap = cap if self._marks else 0
        self._symmetries = region.symmetries(piece._symmetries if fold else b"\0", self._ends or (), self._marks)
        self._jumps = piece._within(region.rows, region.columns)

        # A ride and its opposite share one line of squares.
        rides = [(r, c) for r, c in self._jumps if (r, c) in piece._rides]
        lines = sum(
            min((side - 1) // abs(step) for side, step in zip(region.shape, ride, strict=True) if step)
            for ride in rides
        )
        self.degree = degree = len(self._jumps) - len(rides) + lines // 2
        self.nodes = self._nodes_within(self._depth, degree)
        self.edges = self._nodes_within(self._depth - 1, degree) * max(degree, 1) if depth else 0

    def _nodes_within(self, depth: int, degree: int) -> int:
        """An upper bound. By Burnside, orbits exceed area / symmetries only by what the mirror lines hold."""
        region = self._region
        orbits = min(region.area, region.area // len(self._symmetries) + max(region.rows, region.columns))
        if self._starts is not None and min(depth, degree) < 64:
            kinds = 2 * degree if self._piece._rides else degree
            orbits = min(orbits, len(self._starts) * math.comb(depth + kinds, min(depth, kinds)))
        return orbits * (self._cap + 1)

    def build(
        self, budget: Budget, passes: float = 1, *, idle: bool = False, ordered: bool = False, free_start: bool = False
    ) -> Graph:
        """Build the graph, unless it or about `passes` passes over it would be past the limits.

        With `idle`, a square without moves gets a loop. With `ordered`, edges are in reading order. With
        `free_start`, standing on a mark before the first move is no visit.
        """
        region, size = self._region, self.nodes + self.edges
        fits = size <= MAX_ITEMS and size * passes <= MAX_WORK
        # Past the limits by estimate, the search gets a short trial: the piece may be walled in.
        limit = min(4 * size + 64, MAX_ITEMS) if fits else _TRIAL
        if self._starts is None and not fits and region.mask is None:
            limit = 0  # no walls, and every square is a start: the estimate is right
        budget.plan(16 * min(size, limit))
        narrow = region.area * (self._cap + 1) < 2**62

        def pack(keys: Sequence[int]) -> Sequence[int]:
            return array("q", keys) if narrow else keys

        starts = self._starts
        if starts is not None and self._marks and not free_start:
            marked = set(self._marks)
            starts = [key + region.area * (key in marked) for key in starts if (key in marked) <= self._cap]
        explore = kernels.search.explore if narrow else kernels.search_twin.explore
        found = explore(
            region.rows,
            region.columns,
            region.mask,
            pack(region.holes),
            pack([part for r, c in self._jumps for part in (r, c, (r, c) in self._piece._rides)]),
            ordered or self._piece._overlapping,
            idle,
            self._symmetries,
            pack(self._marks),
            self._cap,
            None if starts is None else pack(starts),
            None if self._ends is None else pack(self._ends),
            self._depth,
            limit,
            budget.tick,
        )
        if found is None:
            if size <= MAX_ITEMS:
                limit_work(size * passes)
            raise too_many_items("the graph of the squares within reach")
        complete = len(found[2]) <= self._depth
        return Graph(*found, region, self._piece._two_way and complete and not self._cap)


def _within_reach(board: Board, piece: Piece, starts: Collection[Position], depth: int) -> Region:
    jumps, limits = ((0, 0), *piece._within(*board.shape)), []
    for side, steps, places in zip(board.shape, zip(*jumps, strict=True), zip(*starts, strict=True), strict=True):
        times = side if depth >= FOREVER or (depth and piece._rides) else depth
        limits += [min(places) + min(steps) * times, max(places) + max(steps) * times + 1]
    return crop(board, *limits)


def components(graph: Graph, budget: Budget) -> list[list[int]]:
    """The strongly connected components, each after all that it leads to, by Tarjan's method."""
    found: list[list[int]] = []
    low, pending, finished = [0] * graph.nodes, list[int](), graph.nodes + 1
    for root in range(graph.nodes):
        if low[root]:
            continue
        pending.append(root)
        low[root] = 1
        trail = [(root, 1, iter(graph.neighbours(root)))]
        while trail:
            node, height, onward = trail[-1]
            for target in onward:
                if not low[target]:
                    pending.append(target)
                    low[target] = len(pending)
                    trail.append((target, len(pending), iter(graph.neighbours(target))))
                    break
                low[node] = min(low[node], low[target])
            else:
                trail.pop()
                budget.tick(1000)
                if low[node] < height:
                    low[trail[-1][0]] = min(low[trail[-1][0]], low[node])
                    continue
                found.append(sorted(pending[height - 1 :]))
                del pending[height - 1 :]
                for member in found[-1]:
                    low[member] = finished
    return found
