"""The routes for a power of a chain's matrix, on which every question about a number of moves can fall back."""

import math
from array import array
from fractions import Fraction
from typing import Any

from .._markov import chebyshev, contour, exact_power, power_iteration, reversible, squaring
from .._markov.chain import Chain
from .._markov.exact_power import ExactPower
from .._markov.power import Kind, Power, Size
from .._markov.scaled import ScaledVector
from .._sparse.survey import Explored, Survey
from .._support.arrays import zeros
from .._support.limits import MAX_ITEMS, MAX_WORK
from .route import Route, always, answer
from .space import Walker

SURVEY_COST = 40_000  # measured: what it takes to estimate a graph without building it
CHAIN_COST = 60_000  # measured: what building the least of chains and choosing among these routes takes


def survey_setup(question: object) -> float:
    """Return the `setup` of a route that is priced by `estimate`."""
    return SURVEY_COST


def estimate(walker: Walker, survey: Survey, moves: int, kind: Kind) -> float:
    """Return the cost of building a survey's chain and taking a power of it; infinite if that is past the limits."""
    if survey.nodes + survey.edges > MAX_ITEMS:
        return math.inf
    depth = max(math.isqrt(survey.nodes), min(max(walker.space.shape), survey.nodes) // 2)
    traits = walker.space.plain_board is None, walker.space.two_way, walker.falls or kind is Kind.SUMMED
    size = Size(survey.nodes, survey.edges, survey.degree, depth, moves, kind, *traits)
    surely = min(power_iteration.cost(size, precise=not power_iteration.suits_doubles(size)), squaring.cost(size))
    at_best = min(surely, chebyshev.cost(size)) if size.is_reversible else surely
    if contour.applies(size):
        surely, at_best = min(surely, contour.cost(size)), min(at_best, contour.cost(size))
    if at_best > MAX_WORK:
        return math.inf
    # A walk that falls off often has entries too small for Chebyshev sums, so they are no reason to pass over a sweep.
    return CHAIN_COST + survey.cost + (min(surely, MAX_WORK) if walker.falls else at_best)


def explore(walker: Walker, survey: Survey, moves: int, exact: bool = False) -> tuple[Explored, Chain]:
    """Return a survey's nodes and its chain, unless even the quickest way through the moves is past the limits."""
    if walker.falls and not exact and estimate(walker, survey, moves, Kind.BACKWARD) == math.inf:
        return walker.explore(survey, moves)  # which is refused, unless the piece turns out to be walled in
    least_passes = chebyshev.TERMS_PER_ROOT * math.isqrt(min(moves, survey.nodes))
    return walker.explore(survey, min(moves, least_passes), exact=exact)


def ones(chain: Chain, exact: bool = False) -> Any:
    """Return the vector whose backward power is the chance of survival."""
    return [1] * chain.nodes if exact else array("d", [1]) * chain.nodes


def solve(power: Power) -> ScaledVector:
    """Return a power in floats."""
    return answer(POWER_ROUTES, power)


def solve_exactly(power: Power, denominator: int = 1) -> list[Fraction]:
    """Return a power whose chain and vector hold integers, divided by `denominator`."""
    return answer(EXACT_POWER_ROUTES, ExactPower(power, denominator))


def scattered(walker: Walker, survey: Survey, explored: Explored, values: Any, exact: bool = False) -> Any:
    """Return an array of the space's shape that has a value for each node, and 0 on every other square."""
    import numpy as np

    out = zeros(walker.space.shape, exact=exact)
    survey.scatter(explored, np.array(values, object) if exact else values, out)
    return out


POWER_ROUTES: tuple[Route[Power, ScaledVector], ...] = (
    Route(
        "plain steps",
        applies=lambda power: power_iteration.suits_doubles(power.size),
        cost=lambda power: power_iteration.cost(power.size, precise=False),
        run=lambda power: power_iteration.solve(power, precise=False),
    ),
    Route(
        "precise steps",
        applies=always,
        cost=lambda power: power_iteration.cost(power.size, precise=True),
        run=lambda power: power_iteration.solve(power, precise=True),
    ),
    Route("squaring", applies=always, cost=lambda power: squaring.cost(power.size), run=squaring.solve),
    Route(
        "limit",
        applies=reversible.is_mixed,
        cost=lambda power: reversible.classes_cost(power.size),
        run=reversible.limit,
        setup=survey_setup,
    ),
    Route(
        "chebyshev",
        applies=chebyshev.applies,
        cost=lambda power: chebyshev.cost(power.size),
        run=chebyshev.solve,
        setup=survey_setup,
    ),
    Route(
        "contour",
        applies=lambda power: contour.applies(power.size) and power.resolvent is not None,
        cost=lambda power: contour.cost(power.size, power.resolvent and power.resolvent.cost),
        run=contour.solve,
        setup=lambda power: contour.setup_cost(power.size),
    ),
)

EXACT_POWER_ROUTES: tuple[Route[ExactPower, list[Fraction]], ...] = (
    Route("exact steps", applies=always, cost=exact_power.stepping_cost, run=exact_power.by_stepping),
    Route(
        "exact squaring",
        applies=lambda exact: not exact.is_past_limit,
        cost=exact_power.squaring_cost,
        run=exact_power.by_squaring,
    ),
)
