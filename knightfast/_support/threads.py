"""Share tasks among threads that live only as long as the call, so that `fork` finds no pool to break."""

import contextlib
import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")


def available() -> int:
    """Return the number of processors that this process may use."""
    if hasattr(os, "process_cpu_count"):
        return int(os.process_cpu_count() or 1)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def share(
    work: Callable[[Task], Result], tasks: Sequence[Task], count: int, tick: Callable[[int], None]
) -> list[Result]:
    """Return `work(task)` for each task, in order, computed on up to `count` threads.

    The calling thread is one of them, and it alone calls `tick` with the number of tasks newly done.
    Tasks must be short, because after an error or Ctrl-C each thread still finishes the one in hand.
    """
    from concurrent.futures import ThreadPoolExecutor  # slow to import, and most calls never need it

    waiting = deque(enumerate(tasks))
    results: dict[int, Result] = {}

    def drain(after_each: Callable[[], None]) -> None:
        try:
            for index, task in _popped(waiting):
                results[index] = work(task)
                after_each()
        finally:
            waiting.clear()  # one thread's failure stops the others

    reported = 0

    def report() -> None:
        nonlocal reported
        done = len(results)
        tick(done - reported)
        reported = done

    helpers = []
    with ThreadPoolExecutor(max(count - 1, 1), thread_name_prefix="knightfast") as pool:
        try:
            # No thread can start while Python exits, or if the system has none left. Fewer give the same result.
            with contextlib.suppress(RuntimeError):
                for _ in range(count - 1):
                    helpers.append(pool.submit(drain, lambda: None))
            drain(report)
        finally:
            waiting.clear()
    for helper in helpers:
        helper.result()
    report()
    return [results[index] for index in range(len(tasks))]


def _popped(waiting: deque[Task]) -> Iterator[Task]:
    """Yield items from a queue that other threads take from too, until it is empty."""
    while True:
        try:
            yield waiting.popleft()
        except IndexError:
            return
