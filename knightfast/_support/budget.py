"""The account of one call's work, which enforces the work limit and reports progress."""

import time
from typing import Self

from ..errors import Advice
from .checks import Progress
from .limits import MAX_WORK, SMALLER, limit_work

# A call that ends sooner than the first is not worth a report. The second keeps a progress bar lively and cheap.
SECONDS_TO_FIRST_REPORT = 0.05
SECONDS_BETWEEN_REPORTS = 0.2


class Budget:
    """The steps that a call has planned and done.

    Used as a context, it reports once more when the work has ended well, with done equal to total.
    """

    __slots__ = ("_due", "_progress", "done", "total")

    def __init__(self, progress: Progress | None = None) -> None:
        self._progress = progress
        self._due = time.monotonic() + SECONDS_TO_FIRST_REPORT
        self.done = self.total = 0

    def plan(self, work: float, advice: Advice = SMALLER) -> None:
        """Announce the steps of the next stage, or refuse it if they are past the limit."""
        limit_work(work, advice)
        self.total = max(self.total, self.done + int(work))

    def tick(self, work: int) -> None:
        """Record that so many steps were done, and report progress if a report is due."""
        self.done += work
        if self.done > 2 * MAX_WORK:  # an iteration that outlived its estimate
            limit_work(self.done)
        if self._progress is not None and time.monotonic() >= self._due:
            if self.done >= self.total:
                self.total = self.done + self.done // 4 + 1
            self._progress(self.done, self.total)
            self._due = time.monotonic() + SECONDS_BETWEEN_REPORTS

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *details: object) -> None:
        if error is None and self._progress is not None:
            total = max(self.done, self.total, 1)
            self._progress(total, total)
