"""Share tasks among threads that live only as long as the call. With no pool, there is nothing for `fork` to break."""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import TypeVar

Task = TypeVar("Task")


def available() -> int:
    """The processors that this process may use."""
    if hasattr(os, "process_cpu_count"):
        return int(os.process_cpu_count() or 1)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def share(work: Callable[[Task], int], tasks: Sequence[Task], count: int, tick: Callable[[int], None]) -> list[int]:
    """The results, in no order. The calling thread works too, and alone calls `tick` with the tasks newly done."""
    waiting, results, errors = deque(tasks), list[int](), list[BaseException]()

    def take() -> bool:
        try:
            task = waiting.popleft()
        except IndexError:
            return False
        results.append(work(task))
        return True

    def assist() -> None:
        try:
            while take():
                pass
        except BaseException as error:
            waiting.clear()
            errors.append(error)

    helpers = [threading.Thread(target=assist, name="knightfast") for _ in range(count - 1)]
    reported = 0
    try:
        for helper in helpers:
            try:
                helper.start()
            except RuntimeError:  # the system has no more threads to give, and fewer give the same result
                break
        while take():
            done = len(results)
            tick(done - reported)
            reported = done
    finally:
        waiting.clear()
        _join(helpers)
    if errors:
        raise errors[0]
    tick(len(results) - reported)
    return results


def _join(helpers: list[threading.Thread]) -> None:
    """Each helper has at most one short task left."""
    try:
        for helper in helpers:
            if helper.ident is not None:
                helper.join()
    finally:
        # A Ctrl-C inside `start` or `join` leaves a thread that cannot be joined, but that is about to end.
        deadline = time.monotonic() + 1
        while not set(helpers).isdisjoint(threading.enumerate()) and time.monotonic() < deadline:
            time.sleep(0.001)
