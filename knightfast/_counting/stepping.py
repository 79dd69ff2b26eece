"""Count move by move, in O(moves * edges). Valid for every graph, length and modulus."""

import math
from collections.abc import Sequence

from .. import _backend as kernels
from .._graph import Graph
from .._support.budget import Budget
from .._support.limits import SMALLER, WORD, limit_work
from .moduli import PRIME_BITS, Lift, prime_after

_INTERPRETED = 100  # the price of a step in Python, in compiled steps


def work(graph: Graph, moves: int) -> int:
    """The steps of one run. Late moves skip the nodes that are too far from the starts to matter."""
    near = graph.levels[:moves]
    return sum(graph.offsets[count] + count for count in near) + (moves - len(near)) * (graph.edges + graph.nodes)


def bits_bound(graph: Graph, moves: int) -> int:
    """No count of up to so many moves has more bits."""
    thousandths = math.ceil(1000 * math.log2(max(graph.most_edges, 1)) * (1 + 1e-12))
    return sum(graph.weights).bit_length() + moves * thousandths // 1000 + 1


def residues(graph: Graph, moves: int, first: int, mod: int, budget: Budget) -> Sequence[int]:
    """The counts of `first` to `moves` moves; exact if `mod` is 0."""
    count_walks = kernels.modular.count_walks if 0 < mod < WORD else kernels.modular_twin.count_walks
    return count_walks(
        graph.offsets, graph.targets, graph.levels, graph.weights, graph.ends, moves, first, mod, budget.tick
    )


def _prices(graph: Graph, moves: int, first: int, bits: int) -> tuple[float, float]:
    """Of exact counts by a run for each of several primes, and by one run in Python's integers."""
    steps, primes = work(graph, moves), bits_bound(graph, moves) // PRIME_BITS + 1
    by_primes = primes * (steps + 50 * _INTERPRETED + (moves - first + 1) * (4 * _INTERPRETED + 4 * primes))
    return by_primes if kernels.active.name == "compiled" else math.inf, steps * (_INTERPRETED + bits // 32)


def price(graph: Graph, moves: int, first: int, mod: int | None, bits: int) -> float:
    """What `counts` costs. `bits` is the likely size of the last exact count."""
    if mod is not None and mod < WORD:
        return work(graph, moves)
    return min(_prices(graph, moves, first, bits if mod is None else min(bits, mod.bit_length())))


def counts(graph: Graph, moves: int, first: int, mod: int | None, bits: int, budget: Budget) -> Sequence[int]:
    steps = work(graph, moves)
    if mod is not None and mod < WORD:
        budget.plan(steps)
        return residues(graph, moves, first, mod, budget)
    bound = bits_bound(graph, moves)
    if bound < 64:
        return counts(graph, moves, first, WORD - 1, bits, budget)
    by_primes, direct = _prices(graph, moves, first, bits if mod is None else min(bits, mod.bit_length()))
    limit_work(min(by_primes, direct), "pass a mod below 2**64, or " + SMALLER)
    if direct <= by_primes:
        budget.plan(steps)
        return residues(graph, moves, first, mod or 0, budget)
    budget.plan(steps * (bound // PRIME_BITS + 1))
    lift, prime = Lift(moves - first + 1), 2**PRIME_BITS
    while lift.modulus.bit_length() <= bound:
        prime = prime_after(prime)
        lift.add(residues(graph, moves, first, prime, budget), prime)
    return lift.values if mod is None else [value % mod for value in lift.values]
