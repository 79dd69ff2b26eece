"""The routes that sweep a leaper over the board with the stencil."""

from collections.abc import Sequence
from typing import Any

from .questions.count import CountQuestion
from .questions.distribution import DistributionQuestion
from .route import Route

COUNT_ROUTES: tuple[Route[CountQuestion, int], ...] = ()
SERIES_ROUTES: tuple[Route[CountQuestion, Sequence[int]], ...] = ()
DISTRIBUTION_ROUTES: tuple[Route[DistributionQuestion, Any], ...] = ()
