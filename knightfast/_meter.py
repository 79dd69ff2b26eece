"""The account of one call's work, which enforces the work limit and reports progress."""

import time
from typing import Self

from ._checks import MAX_WORK, SMALLER, Progress, limit_work

_FIRST_REPORT = 0.05  # seconds
_NEXT_REPORT = 0.2


class Meter:
    """Used as a context, it reports once more when the work has ended well, with done equal to total."""

    __slots__ = ("_due", "_progress", "done", "total")

    def __init__(self, progress: Progress | None = None) -> None:
        self._progress = progress
        self._due = time.monotonic() + _FIRST_REPORT
        self.done = self.total = 0

    def plan(self, work: float, advice: str = SMALLER) -> None:
        """Announce the next stage, or refuse it."""
        limit_work(work, advice)
        self.total = max(self.total, self.done + int(work))

    def tick(self, work: int) -> None:
        self.done += work
        if self.done > 2 * MAX_WORK:  # an iteration that outlived its estimate
            limit_work(self.done)
        if self._progress is not None and time.monotonic() >= self._due:
            if self.done >= self.total:
                self.total = self.done + self.done // 4 + 1
            self._progress(self.done, self.total)
            self._due = time.monotonic() + _NEXT_REPORT

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *details: object) -> None:
        if error is None and self._progress is not None:
            total = max(self.done, self.total, 1)
            self._progress(total, total)
