"""The routes that follow a rider's lines, or pass once over a board without cycles."""

from collections.abc import Sequence
from typing import Any

from .questions.count import CountQuestion
from .questions.distribution import DistributionQuestion
from .route import Route

COUNT_ROUTES: tuple[Route[CountQuestion, int], ...] = ()
SERIES_ROUTES: tuple[Route[CountQuestion, Sequence[int]], ...] = ()
DISTRIBUTION_ROUTES: tuple[Route[DistributionQuestion, Any], ...] = ()
