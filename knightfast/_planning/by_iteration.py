"""The routes that solve for a mean, or for the dominant mode, by iterating on a symmetric matrix."""

from typing import Any

from .._markov import conjugate_gradients
from .._markov.scaled import Scaled
from .questions.mean import MeanQuestion
from .questions.survival import SurvivalQuestion
from .route import Route


def _mean(question: MeanQuestion) -> float:
    explored, chain = question.explored[0], question.transient
    sizes = question.orbit_sizes
    leaves_for_good = bool(question.targets) and question.start in (question.targets or ())
    return conjugate_gradients.mean(chain, sizes, len(explored.levels), leaves_for_good, question.walker.budget)


MEAN_ROUTES: tuple[Route[MeanQuestion, Any], ...] = (
    Route(
        "conjugate gradients",
        applies=lambda q: not q.exact and q.walker.space.two_way and q.is_certain,
        cost=lambda q: conjugate_gradients.work(q.transient.graph, len(q.explored[0].levels)),
        run=_mean,
    ),
)
SURVIVAL_ROUTES: tuple[Route[SurvivalQuestion, Scaled], ...] = ()
