"""The public call: check the arguments, find the solutions, and give each its share of the time."""

from __future__ import annotations

import math
import numbers
import time
from collections.abc import Callable
from typing import SupportsIndex

from .._support.budget import SECONDS_BETWEEN_REPORTS
from .._support.checks import Progress, callback, integer, show
from ..errors import InputError, InputTypeError
from .problems import PROBLEMS, Problem
from .report import Report

PATIENCE = 0.5  # the share of the whole time that one case may take before it counts as an endless loop
MAX_SECONDS = 86_400
_PROGRESS_STEPS = 1000


def compare(
    solution: object,
    problem: str | None = None,
    *,
    seconds: float = 10,
    seed: SupportsIndex = 0,
    progress: Progress | None = None,
) -> Report:
    """Return a report on whether a solution is right within the judge's bounds, and on how its time grows.

    `solution` is the path of a Python file, a function, a `Solution` class or instance, or a `Command`. `problem` is
    "dialer", "paths" or "probability". Without it, every problem is compared that a function is named after, as
    `knightDialer` and `knight_probability` are. The call ends soon after `seconds`, and `seed` picks the random cases.

    This runs the solution with your own rights, and is no sandbox.

    >>> compare(lambda n: 10 * 2 ** (n - 1), "dialer").mismatch[:3]
    ((3,), 40, 46)
    """
    # These import subprocess, ast and inspect, which take longer than all of knightfast.
    from .entrants import find_entrants
    from .trial import Trial

    seconds, seed = _duration(seconds), integer("seed", seed)
    began = time.monotonic()
    tick = _ticker(callback(progress), began, seconds)
    entrants = find_entrants(solution, _problem(problem), tick)
    results = []
    for index, (each, candidate, runner) in enumerate(entrants):
        share = (began + seconds - time.monotonic()) / (len(entrants) - index)
        try:
            results.append(Trial(each, candidate, runner, share, PATIENCE * seconds).run(seed))
        finally:
            runner.close()
    if progress is not None:
        progress(_PROGRESS_STEPS, _PROGRESS_STEPS)
    return Report(results)


def _problem(name: object) -> Problem | None:
    if name is None:
        return None
    if not isinstance(name, str) or name not in PROBLEMS:
        error = InputError if isinstance(name, str) else InputTypeError
        raise error(f"problem must be 'dialer', 'paths' or 'probability', not {show(name)}")
    return PROBLEMS[name]


def _duration(seconds: object) -> float:
    if isinstance(seconds, bool) or not isinstance(seconds, numbers.Real):
        raise InputTypeError(f"seconds must be a number, not {show(seconds)}")
    if seconds <= 0 or not seconds <= MAX_SECONDS:
        raise InputError(f"seconds must be more than 0 and at most {MAX_SECONDS}, not {show(seconds)}")
    return float(seconds)


def _ticker(progress: Progress | None, began: float, seconds: float) -> Callable[[], None]:
    """Return a function that reports the share of the time that has gone, whenever a report is due."""
    due = began + SECONDS_BETWEEN_REPORTS

    def tick() -> None:
        nonlocal due
        now = time.monotonic()
        if progress is not None and now >= due:
            done = math.floor(_PROGRESS_STEPS * min((now - began) / seconds, 1))
            progress(min(done, _PROGRESS_STEPS - 1), _PROGRESS_STEPS)
            due = now + SECONDS_BETWEEN_REPORTS

    return tick
