"""Count move by move, in O(moves * edges). Valid for every graph, length and modulus."""

import math
from collections.abc import Sequence

from .. import _backend as kernels
from .._support.budget import Budget
from .._support.limits import (
    SMALLER,
    WORD,
    limit_work,
)
from ..errors import Use
from .moduli import PRIME_BITS, Lift, prime_after
from .problem import Problem

_USE_A_WORD = Use("mod=", "pass a {} below 2**64"), SMALLER
_INTERPRETED = 100  # the price of a step in Python, in compiled steps


def work(problem: Problem, moves: int) -> int:
    """Return the steps of one run. Late moves skip the nodes that are too far from the starts to matter."""
    graph, near = problem.graph, problem.levels[:moves]
    return (
        sum(graph.indptr[count] + count for count in near) + (moves - len(near)) * (graph.edges + graph.nodes + 1) + 1
    )


def bits_bound(problem: Problem, moves: int) -> int:
    """Return a bound on the bits of every count of up to so many moves."""
    thousandths = math.ceil(1000 * math.log2(max(problem.graph.max_degree, 1)) * (1 + 1e-12))
    return sum(problem.starts).bit_length() + moves * thousandths // 1000 + 1


def residues(problem: Problem, moves: int, first: int, mod: int, budget: Budget) -> Sequence[int]:
    """Return the counts of `first` to `moves` moves modulo `mod`, or exactly if that is 0."""
    graph, starts, ends, levels = problem
    count_walks = kernels.modular.count_walks if 0 < mod < WORD else kernels.modular_twin.count_walks
    return count_walks(graph.indptr, graph.indices, levels, starts, ends, moves, first, mod, budget.tick)


def in_words(problem: Problem, moves: int, first: int, mod: int | None, budget: Budget) -> Sequence[int]:
    """Return the counts by one run of the kernel. Either the modulus or every exact count fits in a word."""
    budget.plan(work(problem, moves))
    return residues(problem, moves, first, min(mod or WORD, WORD - 1), budget)


def cost_by_primes(problem: Problem, moves: int, first: int) -> float:
    """Return the cost of `by_primes`, which never pays in the twins."""
    if kernels.active.name != "compiled":
        return math.inf
    primes = bits_bound(problem, moves) // PRIME_BITS + 1
    return primes * (work(problem, moves) + 50 * _INTERPRETED + (moves - first + 1) * (4 * _INTERPRETED + 4 * primes))


def by_primes(problem: Problem, moves: int, first: int, mod: int | None, budget: Budget) -> Sequence[int]:
    """Return the counts by a run for each of several primes, and the Chinese remainder theorem."""
    bound = bits_bound(problem, moves)
    budget.plan(work(problem, moves) * (bound // PRIME_BITS + 1), _USE_A_WORD)
    lift, prime = Lift(moves - first + 1), 2**PRIME_BITS
    while lift.modulus.bit_length() <= bound:
        prime = prime_after(prime)
        lift.add(residues(problem, moves, first, prime, budget), prime)
    return lift.values if mod is None else [value % mod for value in lift.values]


def cost_in_big_integers(problem: Problem, moves: int, bits: int) -> float:
    """Return the cost of `in_big_integers`, where the last count has about so many bits."""
    return work(problem, moves) * (_INTERPRETED + bits // 32)


def in_big_integers(
    problem: Problem, moves: int, first: int, mod: int | None, bits: int, budget: Budget
) -> Sequence[int]:
    """Return the counts by one run in Python's integers."""
    limit_work(cost_in_big_integers(problem, moves, bits), _USE_A_WORD)
    budget.plan(work(problem, moves))
    return residues(problem, moves, first, mod or 0, budget)
