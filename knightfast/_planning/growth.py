"""The routes for the growth rate of the counts."""

import math
from dataclasses import dataclass

from .._counting import growth
from .._counting.problem import Problem
from .._support.budget import Budget
from .._support.lazy import lazy
from .questions.count import WalkSet, build_problem
from .route import Route, always, answer, free


@dataclass
class GrowthQuestion:
    walks: WalkSet
    budget: Budget

    @lazy
    def problem(self) -> Problem:
        survey = self.walks.survey(None)
        return build_problem(survey, self.budget, 10 * math.isqrt(survey.nodes))


def growth_rate(walks: WalkSet, budget: Budget) -> float:
    """Return the limit of the k-th root of the number of walks of k moves."""
    return answer(GROWTH_ROUTES, GrowthQuestion(walks, budget))


GROWTH_ROUTES: tuple[Route[GrowthQuestion, float], ...] = (
    Route("walks die out", applies=lambda q: q.walks.longest < math.inf, cost=free, run=lambda q: 0.0),
    Route(
        "lanczos",
        applies=lambda q: q.problem.graph.symmetrizer is not None,
        cost=free,
        run=lambda q: growth.by_lanczos(q.problem.graph, q.budget),
    ),
    Route(
        "bisection",
        applies=always,
        cost=free,
        run=lambda q: growth.by_bisection(q.problem.graph, q.problem.ends, q.budget),
    ),
)
