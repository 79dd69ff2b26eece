"""The routes that solve for a mean, or for the dominant mode, by iterating on a symmetric matrix."""

from typing import Any

from .._markov import conjugate_gradients
from .._markov.scaled import Scaled
from .questions.mean import MeanQuestion
from .questions.survival import SurvivalQuestion
from .route import Route


def _mean(question: MeanQuestion) -> float:
    chain = question.transient
    return conjugate_gradients.solve(chain, chain.totals(), question.walker.budget)[0]


MEAN_ROUTES: tuple[Route[MeanQuestion, Any], ...] = (
    Route(
        "conjugate gradients",
        applies=lambda q: not q.exact and q.transient.graph.symmetrizer is not None and q.is_certain,
        cost=lambda q: conjugate_gradients.cost(q.transient),
        run=_mean,
    ),
)
SURVIVAL_ROUTES: tuple[Route[SurvivalQuestion, Scaled], ...] = ()
