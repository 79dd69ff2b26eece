"""Threads that serve all the passes of a sweep, and end with it, so that `fork` finds no pool to break."""

import os
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Self, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

Task = TypeVar("Task")
Result = TypeVar("Result")

LONGEST_WAIT = 2.0  # seconds; a straggler has at most one task left, which takes about a tenth of a second


def available() -> int:
    """Return the number of processors that this process may use."""
    if hasattr(os, "process_cpu_count"):
        return int(os.process_cpu_count() or 1)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Crew:
    """Up to `size` threads, of which the calling thread is one.

    The others start when they are first needed, and end when the outermost `with` block on the crew does. Starting one
    takes about half as long as a pass over a board of 300 x 300, so a loop of passes belongs in one such block.
    """

    def __init__(self, size: int) -> None:
        self.size = size
        self._depth = 0
        self._name = f"knightfast[{id(self)}]"
        self._pool: ThreadPoolExecutor | None = None

    def __enter__(self) -> Self:
        self._depth += 1
        return self

    def __exit__(self, *error: object) -> None:
        self._depth -= 1
        if not self._depth:
            self._dismiss()

    def _dismiss(self) -> None:
        pool, self._pool = self._pool, None
        if pool is None:
            return
        try:
            pool.shutdown()
        finally:
            self._await_stragglers()

    def _await_stragglers(self) -> None:
        """Wait for a thread that the pool has not joined, because Ctrl-C came while it was being started or joined."""
        import threading

        deadline = time.monotonic() + LONGEST_WAIT
        while any(thread.name.startswith(self._name) for thread in threading.enumerate()):
            if time.monotonic() > deadline:
                return
            time.sleep(0.001)

    def share(
        self, work: Callable[[Task], Result], tasks: Sequence[Task], threads: int, tick: Callable[[int], None]
    ) -> list[Result]:
        """Return `work(task)` for each task, in order, computed on up to so many threads.

        Only the calling thread calls `tick`, with the number of tasks newly done. Tasks must be short, because after an
        error or Ctrl-C each thread still finishes the one in hand.
        """
        waiting = deque(enumerate(tasks))
        results: dict[int, Result] = {}
        reported = 0

        def report() -> None:
            nonlocal reported
            done = len(results)
            tick(done - reported)
            reported = done

        def drain(after_each: Callable[[], None]) -> None:
            try:
                while item := _next_of(waiting):
                    results[item[0]] = work(item[1])
                    after_each()
            finally:
                waiting.clear()  # one thread's failure stops the others

        with self:
            helpers = []
            try:
                for _ in range(min(threads, self.size, len(tasks)) - 1):
                    helpers.append(self._started_pool().submit(drain, lambda: None))
            except RuntimeError:  # Python is exiting, or the system has no more threads. Fewer give the same result.
                self.size = 1
                drain(report)
                self._dismiss()
            else:
                drain(report)
            finally:
                waiting.clear()
            for helper in helpers:
                helper.result()
        report()
        return [results[index] for index in range(len(tasks))]

    def _started_pool(self) -> "ThreadPoolExecutor":
        if self._pool is None:
            from concurrent.futures import ThreadPoolExecutor  # slow to import, and most calls never need it

            self._pool = ThreadPoolExecutor(self.size - 1, thread_name_prefix=self._name)
        return self._pool


def _next_of(waiting: deque[Task]) -> Task | None:
    """Return the next item of a queue that other threads take from too, or None if it is empty."""
    try:
        return waiting.popleft()
    except IndexError:
        return None
