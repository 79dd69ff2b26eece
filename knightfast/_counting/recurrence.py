"""Find the linear recurrence that a graph's counts obey, with proof.

By Cayley-Hamilton the counts on N nodes obey a monic integer recurrence of order N. So does what any other recurrence
leaves over, and if that remainder is zero for N terms in a row it is zero for ever. A recurrence of order at most N
that fits the first 2N terms therefore always holds, over the integers or modulo anything.
"""

from collections.abc import Sequence
from itertools import accumulate
from operator import mul, sub
from typing import NamedTuple

from .. import _backend as kernels
from .._support.budget import Budget
from .._support.limits import (
    limit_items,
)
from . import stepping
from .moduli import PRIME_BITS, Lift, prime_after
from .problem import Problem


class Recurrence(NamedTuple):
    """sum(coefficients[i] * a[n - i]) = 0 for n >= order, with coefficients[0] = 1; `terms` is a[0] to a[order - 1]."""

    coefficients: Sequence[int]
    terms: Sequence[int]

    @property
    def order(self) -> int:
        return len(self.coefficients) - 1

    def extended(self, count: int) -> list[int]:
        """At least the first `count` terms."""
        terms = list(self.terms)
        while len(terms) < count:
            terms.append(-sum(map(mul, self.coefficients[1:], reversed(terms))))
        return terms

    def summed(self) -> "Recurrence":
        """For the running totals."""
        coefficients = list(map(sub, [*self.coefficients, 0], [0, *self.coefficients]))
        return Recurrence(coefficients, list(accumulate(self.extended(self.order + 1))))


def modular_price(problem: Problem) -> int:
    return stepping.work(problem, 2 * problem.graph.nodes) + 3 * problem.graph.nodes**2


def integer_price(problem: Problem) -> int:
    primes = stepping.bits_bound(problem, 3 * problem.graph.nodes) // PRIME_BITS + 1
    return primes * (modular_price(problem) + 1000 * problem.graph.nodes + 30_000)


def _fit(problem: Problem, moves: int, mod: int, budget: Budget) -> Recurrence | None:
    terms = stepping.residues(problem, moves, 0, mod, budget)
    coefficients = kernels.modular.find_recurrence(terms, mod, kernels.avx2, budget.tick)
    return None if coefficients is None else Recurrence(coefficients, terms[: len(coefficients) - 1])


def modular(problem: Problem, mod: int, budget: Budget) -> Recurrence | None:
    """Modulo a word, in linear memory. Never None for a prime; None if a composite's factor gets in the way."""
    budget.plan(modular_price(problem))
    if (
        problem.graph.nodes > 1000 and _fit(problem, 100, mod, budget) is None
    ):  # a small factor shows within a few terms
        return None
    return _fit(problem, 2 * problem.graph.nodes, mod, budget)


def integer(problem: Problem, budget: Budget) -> Recurrence:
    """The shortest recurrence over the integers, lifted from primes.

    An unlucky prime finds a shorter one, and is dropped. The lift is finished when the product of the primes is more
    than any remainder could be, since the remainders are multiples of it.
    """
    advice = "use a smaller board or, for a count, a prime mod below 2**64"
    limit_items(
        problem.graph.nodes * stepping.bits_bound(problem, 3 * problem.graph.nodes) // 32,
        "the integer recurrence",
        advice,
    )
    budget.plan(integer_price(problem), advice)
    bound = stepping.bits_bound(problem, 2 * problem.graph.nodes)
    order, coefficients, terms, prime = -1, Lift(0), Lift(0), 2**PRIME_BITS
    while True:
        prime = prime_after(prime)
        found = _fit(problem, 2 * problem.graph.nodes, prime, budget)
        if found is None or found.order < order:
            continue
        if found.order > order:
            order, coefficients, terms = found.order, Lift(found.order + 1), Lift(found.order)
        coefficients.add(found.coefficients, prime)
        terms.add(found.terms, prime)
        signed = coefficients.signed()
        if terms.modulus > sum(map(abs, signed)) << bound:
            return Recurrence(signed, terms.values)
