"""Graphs from square matrices, and matrices from graphs. An entry is the weight from its row to its column."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np

from .._support.checks import show
from .._support.limits import limit_items
from .._values.naming import is_collection
from ..errors import InputError, InputTypeError
from .assembly import Network, finished, from_edges, from_rows, weight_array
from .lists import Numbering


def read_matrix(matrix: Any, given_nodes: Iterable[Hashable] | None, normalize: bool) -> Network:
    """Return the graph of nested lists, of a NumPy array or of a SciPy sparse matrix."""
    if hasattr(matrix, "tocoo"):
        nodes, entries = _nodes(matrix.shape, given_nodes), matrix.tocoo()
        weights, is_whole = weight_array(entries.data, lambda i: _edge_name(nodes, entries.row[i], entries.col[i]))
        graph = from_edges(entries.row, entries.col, weights, len(nodes), add_parallel=is_whole)
        return finished(nodes, graph, is_whole, normalize)
    shape, values = _dense_entries(matrix)
    nodes = _nodes(shape, given_nodes)
    weights, is_whole = weight_array(values, lambda i: _edge_name(nodes, *divmod(i, len(nodes))))
    present = (weights != 0).reshape(shape)
    columns = np.broadcast_to(np.arange(len(nodes), dtype=np.int32), shape)
    graph = from_rows(np.count_nonzero(present, axis=1), columns[present], weights[present.ravel()])
    return finished(nodes, graph, is_whole, normalize)


def _dense_entries(matrix: Any) -> tuple[tuple[int, ...], Any]:
    """Return a matrix's shape, and its entries row by row."""
    if hasattr(matrix, "__array__"):
        if np.ma.is_masked(matrix):
            raise InputTypeError("matrix has masked items", advice="fill them with weights")
        if hasattr(matrix, "columns") and list(matrix.index) != list(matrix.columns):
            raise InputError("the table's rows and columns are labelled differently", advice="put both in one order")
        entries = np.asarray(matrix)
        limit_items(entries.size, "the matrix", "use a sparse one")
        return entries.shape, entries.ravel()
    if not isinstance(matrix, Sequence) or not all(isinstance(row, Sequence | np.ndarray) for row in matrix):
        raise InputTypeError(f"matrix must be nested lists, a NumPy array or a SciPy sparse array, not {show(matrix)}")
    for number, row in enumerate(matrix):
        if not is_collection(row):
            raise InputTypeError(f"row {number} of the matrix must be a list of weights, not {show(row)}")
        if len(row) != len(matrix):
            raise InputError(
                f"the matrix must be square, but it has {len(matrix)} rows and row {number} has {len(row)}"
            )
    limit_items(len(matrix) ** 2, "the matrix", "use a sparse one")
    return (len(matrix), len(matrix)), [entry for row in matrix for entry in row]


def _nodes(shape: tuple[int, ...], given: Iterable[Hashable] | None) -> Sequence[Hashable]:
    if len(shape) != 2 or shape[0] != shape[1]:
        raise InputError(f"the matrix must be square, not of shape {shape}")
    limit_items(shape[0], "the graph", "use a smaller one")
    nodes = range(shape[0]) if given is None else Numbering(given).nodes
    if len(nodes) != shape[0]:
        raise InputError(f"the matrix has {shape[0]} rows, but {len(nodes)} nodes were given")
    return nodes


def _edge_name(nodes: Sequence[Hashable], row: int, column: int) -> str:
    return f"the edge from {show(nodes[row])} to {show(nodes[column])}"
