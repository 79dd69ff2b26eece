"""Graphs from edges that name their nodes: mappings, lists of edges, networkx graphs, and exploration."""

import sys
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

import numpy as np

from .._support.checks import show
from .._values.naming import is_collection
from ..errors import InputError, InputTypeError, TooLargeError, Use
from .assembly import Network, finished, from_edges, weight_array

# An exploration that never runs out reaches one of these within a few seconds, and in under 2 GiB.
MAX_EXPLORED_NODES = 2**21
MAX_EXPLORED_EDGES = 2**24
MAX_EXPLORED_BYTES = 2**29  # of the nodes themselves, which matters if they are ever longer strings or integers


class Numbering(dict[Hashable, int]):
    """The number of each node, in order of first appearance. Once `closed`, it takes no new node."""

    def __init__(self, nodes: Iterable[Hashable] | None = None) -> None:
        self.nodes: list[Hashable] = []
        self.closed = False
        if nodes is None:
            return
        if not isinstance(nodes, Iterable) or isinstance(nodes, str | bytes):
            raise InputTypeError(f"nodes must be a list of nodes, not {show(nodes)}")
        for expected, node in enumerate(nodes.tolist() if isinstance(nodes, np.ndarray) else nodes):
            if self.number(node) != expected:
                raise InputError(f"nodes has {show(node)} twice")
        self.closed = True

    def __missing__(self, node: Hashable) -> int:
        if node is None:
            raise InputTypeError("None cannot be a node, because it stands for every node")
        if self.closed:
            raise InputError(f"an edge names {show(node)}, which is not among the given nodes")
        number = self[node] = len(self.nodes)
        self.nodes.append(node)
        return number

    def number(self, node: Any) -> int:
        try:
            return self[node]
        except InputTypeError:
            raise
        except TypeError:
            raise InputTypeError(f"a node must be hashable, as a tuple is, not {show(node)}") from None


class EdgeList:
    """Edges as they are collected, between numbered nodes."""

    def __init__(self, numbering: Numbering) -> None:
        self.numbering = numbering
        self.sources: list[int] = []
        self.targets: list[int] = []
        self.weights: list[Any] = []

    def add_edges(self, edges: Iterable[Any]) -> None:
        """Add edges that are each (node, next) or (node, next, weight)."""
        number = self.numbering.number
        for edge in edges:
            if not isinstance(edge, tuple | list | np.ndarray) or len(edge) not in (2, 3):
                problem = f"an edge must be (node, next) or (node, next, weight), not {show(edge)}"
                raise InputTypeError(problem, advice=Use("from_matrix", "for the rows of a matrix use {}"))
            self.sources.append(number(edge[0]))
            self.targets.append(number(edge[1]))
            self.weights.append(edge[2] if len(edge) == 3 else 1)

    def add_row(self, node: Hashable, onward: Any, most: int | None = None) -> None:
        """Add the edges out of a node, or the first `most` of them, from a mapping to weights or from nodes."""
        source = self.numbering.number(node)
        if type(onward) is not list and not is_collection(onward):
            problem = f"what follows {show(node)} must be a list of nodes or a mapping to weights, not {show(onward)}"
            raise InputTypeError(problem)
        targets = list(map(self.numbering.number, islice(onward, most)))
        is_weighted = type(onward) is not list and isinstance(onward, Mapping)
        self.weights += islice(onward.values(), most) if is_weighted else [1] * len(targets)
        self.sources += [source] * len(targets)
        self.targets += targets

    def network(self, two_way: bool, normalize: bool) -> Network:
        """Return the graph of these edges; with `two_way`, also of the reverse of each that is not a loop."""
        nodes = self.numbering.nodes

        def edge_name(edge: int) -> str:
            return f"the edge from {show(nodes[self.sources[edge]])} to {show(nodes[self.targets[edge]])}"

        weights, is_whole = weight_array(self.weights, edge_name)
        sources, targets = np.array(self.sources, np.int64), np.array(self.targets, np.int64)
        if two_way:
            turned = sources != targets
            sources, targets = np.append(sources, targets[turned]), np.append(targets, sources[turned])
            weights = np.append(weights, weights[turned])
        graph = from_edges(sources, targets, weights, len(nodes), add_parallel=is_whole)
        return finished(nodes, graph, is_whole, normalize)


def read_edges(edges: Any, nodes: Iterable[Hashable] | None, two_way: bool, normalize: bool) -> Network:
    """Return the graph of a mapping, of an iterable of edges, or of a networkx graph."""
    if hasattr(edges, "__array__") or hasattr(edges, "tocoo"):
        problem = "an array could be a matrix or a list of edges, so it is not taken as edges"
        raise InputTypeError(
            problem, advice=(Use("from_matrix", "use Graph.{}"), "pass its tolist() if it holds edges")
        )
    if not is_collection(edges):
        raise InputTypeError(f"edges must be a mapping, a list of edges or a networkx graph, not {show(edges)}")
    found = EdgeList(Numbering(nodes))
    if hasattr(edges, "is_directed") and hasattr(edges, "edges"):
        for node in edges:
            found.numbering.number(node)
        found.add_edges(edges.edges(data="weight", default=1))
        two_way = two_way or not edges.is_directed()
    elif isinstance(edges, Mapping):
        for node, onward in edges.items():
            if isinstance(onward, tuple) and _is_key(onward, edges):
                problem = f"what follows {show(node)} is {show(onward)}, which could be one node or several"
                raise InputError(problem, advice="use a list")
            found.add_row(node, onward)
    else:
        found.add_edges(edges)
    return found.network(two_way, normalize)


def _is_key(value: object, mapping: Mapping[Any, Any]) -> bool:
    try:
        return value in mapping
    except TypeError:  # it is not hashable
        return False


def explore(starts: Any, step: Callable[[Any], Any], normalize: bool) -> Network:
    """Return the graph of all that `step` leads to from the starts, with its nodes in breadth-first order."""
    if not callable(step):
        raise InputTypeError(f"step must be a function of one node, not {show(step)}")
    found, size = EdgeList(Numbering()), 0
    are_several = is_collection(starts) and (isinstance(starts, range | Iterator) or not isinstance(starts, Hashable))
    for start in islice(starts, MAX_EXPLORED_NODES + 1) if are_several else [starts]:
        found.numbering.number(start)
    nodes, measured = found.numbering.nodes, 0
    for node in nodes:  # which grows as the search goes on
        size += sum(map(sys.getsizeof, nodes[measured:]))
        measured = len(nodes)
        found.add_row(node, step(node), MAX_EXPLORED_NODES + 1)
        if len(nodes) > MAX_EXPLORED_NODES or len(found.targets) > MAX_EXPLORED_EDGES or size > MAX_EXPLORED_BYTES:
            problem = "step has led past the limit of 2**21 nodes, 2**24 edges or 512 MiB of nodes"
            raise TooLargeError(problem, advice="make it run out, for instance by taking remainders")
    return found.network(False, normalize)
