"""The routes for the growth rate of the counts."""

import math
from dataclasses import dataclass

from .._counting.growth import Spectrum
from .._support.budget import Budget
from .._support.lazy import lazy
from .questions.count import WalkSet, build_problem
from .route import Route, always, answer, free


@dataclass
class GrowthQuestion:
    """How fast the number of walks grows with their length."""

    walks: WalkSet
    budget: Budget

    @lazy
    def spectrum(self) -> Spectrum:
        survey = self.walks.survey(None)
        problem = build_problem(survey, self.budget, 10 * math.isqrt(survey.nodes))
        return Spectrum(problem.graph, problem.ends, self.budget)


def growth_rate(walks: WalkSet, budget: Budget) -> float:
    """Return the limit of the k-th root of the number of walks of k moves."""
    return answer(GROWTH_ROUTES, GrowthQuestion(walks, budget))


GROWTH_ROUTES: tuple[Route[GrowthQuestion, float], ...] = (
    Route("walks die out", applies=lambda q: q.walks.longest < math.inf, cost=free, run=lambda q: 0.0),
    # These two decline once they have cost about what Noda's iteration would, so they come first at any size.
    Route("lanczos", applies=lambda q: q.spectrum.is_symmetric, cost=free, run=lambda q: q.spectrum.by_lanczos()),
    Route(
        "power iteration",
        applies=always,
        cost=lambda q: math.inf if q.spectrum.is_symmetric else 0,
        run=lambda q: q.spectrum.by_power_iteration(),
    ),
    Route("noda", applies=always, cost=free, run=lambda q: q.spectrum.by_noda()),
)
