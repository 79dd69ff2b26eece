"""The routes that solve for a mean, or for the dominant mode, by iterating on a symmetric matrix."""

from .._markov.scaled import Scaled
from .questions.survival import SurvivalQuestion
from .route import Route

SURVIVAL_ROUTES: tuple[Route[SurvivalQuestion, Scaled], ...] = ()
