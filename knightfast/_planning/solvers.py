"""Solve the linear equations of a chain that is sure to end."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from .._markov.absorption import numbers
from .._markov.system import System


def in_fractions(system: System, sources: Sequence[Any], transposed: bool = False) -> list[Any]:
    """Return the exact solution, by Gauss-Jordan elimination."""
    graph, exits = system.chain
    weights = numbers(graph.weights) if graph.is_weighted else [1] * graph.edges
    rows = [{node: Fraction(end)} for node, end in enumerate(numbers(exits))]
    for node in range(graph.nodes):
        for edge in range(graph.indptr[node], graph.indptr[node + 1]):
            row, column = (graph.indices[edge], node) if transposed else (node, graph.indices[edge])
            rows[node][node] += Fraction(weights[edge])
            rows[row][column] = rows[row].get(column, 0) - Fraction(weights[edge])
    values = list(map(Fraction, sources))
    for node in reversed(range(graph.nodes)):
        system.budget.tick(graph.nodes)
        for other in range(node):
            if share := rows[other].pop(node, 0) / rows[node][node]:
                values[other] -= share * values[node]
                for column in rows[node].keys() - {node}:
                    rows[other][column] = rows[other].get(column, 0) - share * rows[node][column]
    for node, entries in enumerate(rows):
        pivot = entries.pop(node)
        values[node] = (values[node] - sum(entry * values[column] for column, entry in entries.items())) / pivot
    return values


def rounded(system: System, values: list[Any]) -> Sequence[Any]:
    """Return exact values in the type of the answer."""
    return values if system.exact else [float(value) if value < 1e308 else math.inf for value in values]


def solve(system: System, sources: Sequence[Any]) -> Sequence[Any]:
    """Return x for which (D - W) x is `sources`."""
    return rounded(system, in_fractions(system, sources))


def mean_times(system: System) -> Sequence[Any]:
    """Return the mean number of moves from each node until the walk ends."""
    return solve(system, numbers(system.chain.totals())) if system.chain.nodes else []


def visits(system: System, starts: Sequence[int]) -> tuple[Any, Any]:
    """Return the mean visits to each node by walks from `starts`, as arrays of mantissas and of binary exponents."""
    import numpy as np

    pairs = zip(in_fractions(system, starts, True), numbers(system.chain.totals()), strict=True)
    counts = [value * Fraction(total) for value, total in pairs]
    return (np.array(counts, object), None) if system.exact else np.frexp(rounded(system, counts))
